#include "find_flags.hpp"

#include <limits>

#include "crownhead/notation/pdn_report.hpp"
#include "json.hpp"

namespace crownhead::cli {

void QueryFlags::add_to(Command& command) {
    command.option("--player NAME", query.player, "Words of either player's name");
    command.option("--opponent NAME", query.opponent, "Words of the other's name");
    command.option("--white NAME", query.white, "Words of White's name");
    command.option("--black NAME", query.black, "Words of Black's name");
    command.option("--event NAME", query.event, "Words of the event's name");
    command.option("--tag NAME=WORDS", tag, "Words of any other tag");
    command.option("--result RESULT", query.result,
                   "white, black, draw, *, a score such as 1-0, or win or loss for --player");
    command.option("--since DATE", query.since, "Played in or after 1946, 1946.07 or 1946.07.12");
    command.option("--until DATE", query.until, "Played in or before it");
    command.option("--fen FEN", query.fen, "A position that the game reaches");
    command.option("--ballot BALLOT", query.ballot, "A three-move ballot's number or name");
    command.option("--moves MOVES", query.moves, "The opening moves, or those that follow --fen");
    command.flag("--any-order", query.any_order,
                 "Find the position after --moves, however it arose");
    command.option("--pattern PATTERN", query.pattern,
                   "Pieces and empty squares, as W22,K23:B14:E17,18; the rest are free");
    command.option("--material MATERIAL", query.material,
                   "White's and then Black's, as 2m1k-3k or 4-3");
    command.flag("--mirror", query.mirror, "Also find it with the colours reversed");
}

PdnFinder QueryFlags::finder() const {
    PdnQuery whole = query;
    if (const std::size_t sign = tag.find('='); sign != std::string::npos) {
        whole.tags.push_back({tag.substr(0, sign), tag.substr(sign + 1)});
    } else if (!tag.empty()) {
        throw UsageError("--tag takes a name and words, as in Date=1946");
    }
    return from_flag([&] { return PdnFinder(whole); });
}

void require_query_fits(const PdnFinder& finder) {
    if (const std::string fault = finder.fault(); !fault.empty()) {
        throw Error("--fen, --moves or --pattern fits none of the games' rules: " + fault);
    }
}

void FindOutput::add_to(Command& command) {
    command.option("--limit", limit_, "List at most this many games; all are counted");
    add_output_flags(command, file, "--pdn", "Save the games found to this file");
    command.flag("--json", json_, "Print one JSON object for each game, then the counts");
}

std::uint64_t FindOutput::games_wanted() const {
    return limit_ && !file.is_given() ? *limit_ : std::numeric_limits<std::uint64_t>::max();
}

void FindOutput::add(const std::string& source, const PdnRecord& record, const PdnMatch& match,
                     const std::function<std::string()>& pdn, std::optional<std::uint64_t> id) {
    if (file.is_given()) {
        file.is_open() ? file.write(pdn()) : printed_.add(pdn());
    }
    if (file.is_standard_output() || (limit_ && ++added_ > *limit_)) {
        return;
    }
    if (!json_) {
        printed_.add(found_text(source, record, match));
        return;
    }
    Json object = found_json(source, record, match);
    if (id) {
        object["id"] = *id;
    }
    printed_.add(json_line(object));
}

void FindOutput::print_summary(const PdnFinder& finder, std::uint64_t searched) const {
    if (!file.is_standard_output()) {
        print(json_ ? json_line(find_summary_json(finder, searched))
                    : find_summary_text(finder, searched));
    }
}

}  // namespace crownhead::cli
