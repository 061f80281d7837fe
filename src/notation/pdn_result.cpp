#include "pdn_result.hpp"

#include <fmt/format.h>

#include <utility>

#include "crownhead/base/text.hpp"
#include "pdn_tags.hpp"
#include "pdn_text.hpp"

namespace crownhead {
namespace {

void warn_of_loss(const RawGame& raw, PdnRecord& record, std::string message) {
    record.loss =
        record.warnings.emplace_back(PdnNote{raw.line_of_tag("Result"), std::move(message)});
}

/// A score is often written the wrong way round, and words are not.
void check_against_words(const RawGame& raw, PdnResult in_words, PdnRecord& record) {
    PdnGame& game = record.game;
    const std::string written = std::exchange(game.result, format_result(game.variant, in_words));
    if (written != "*" && written != game.result) {
        warn_of_loss(raw, record,
                     fmt::format("the result {} contradicts the words after the moves; read as {}",
                                 written, game.result));
    }
}

void check_against_board(const RawGame& raw, const GameResult& on_board, PdnRecord& record) {
    PdnGame& game = record.game;
    const PdnResult written = game.outcome();
    if (!on_board.winner || written == PdnResult::unknown || written == PdnResult::both_lose ||
        written == win_for(*on_board.winner)) {
        return;
    }
    const std::string wrong = game.result;
    game.set_winner(on_board.winner);
    const std::string remark =
        written == PdnResult::draw
            ? ""
            : fmt::format(". The first number is {}'s, so check this file's other results too",
                          side_name(game.variant.first_mover));
    warn_of_loss(
        raw, record,
        fmt::format("the result {} contradicts the final board, where in {} {} has won; "
                    "read as {}{}",
                    wrong, game.variant.name, side_name(*on_board.winner), game.result, remark));
}

}  // namespace

std::optional<Verdict> take_verdict(RawGame& raw) {
    std::size_t first = 0;
    for (std::size_t i = 0; i < raw.items.size(); i = next_item(raw, i)) {
        first = raw.items[i].kind == TokenKind::move ? i + 1 : first;
    }
    // Beside a Result tag or a score, a comment is only a comment.
    const bool comments_count = tag_value(raw.tags, "Result").empty() && raw.terminator.size() <= 1;
    for (std::size_t i = first; first != 0 && i < raw.items.size(); i = next_item(raw, i)) {
        const RawGame::Item& item = raw.items[i];
        const std::string_view line =
            first_line(std::string_view(raw.text).substr(item.begin, 100));
        if (item.kind == TokenKind::word) {
            const auto whole = read_verdict(line);
            for (; whole && i < raw.items.size() && raw.items[i].line == item.line &&
                   raw.items[i].kind == TokenKind::word;
                 ++i) {
                raw.items[i].kind = TokenKind::punctuation;
            }
            return whole ? whole : read_verdict(line.substr(0, line.find_first_of(".{(")));
        }
        if (comments_count && (item.kind == TokenKind::comment || item.kind == TokenKind::open)) {
            if (const auto verdict = read_verdict(line)) {
                return verdict;
            }
        }
    }
    return std::nullopt;
}

void read_result(const RawGame& raw, const std::optional<Verdict>& verdict,
                 const std::optional<GameResult>& on_board, PdnRecord& record) {
    PdnGame& game = record.game;
    const auto result_of = [&](const std::optional<Verdict>& words) {
        return words ? words->result(game.red, record.final_position.turn) : PdnResult::unknown;
    };
    const std::string_view tag = trim(tag_value(raw.tags, "Result"));
    const auto tag_words = read_verdict(tag);
    const PdnResult tagged = tag_words ? result_of(tag_words) : parse_result(game.variant, tag);
    const PdnResult scored = parse_result(game.variant, raw.terminator);
    const bool blank = tag.empty() || tag == "*" || tag == "?" || tag == "-";
    if (tagged == PdnResult::unknown && !blank) {
        game.result = tag;
        return;
    }
    game.result = format_result(game.variant, blank ? scored : tagged);
    if (!blank && scored != PdnResult::unknown && scored != tagged) {
        warn_of_loss(raw, record,
                     fmt::format("the Result tag says {} but the moves end in {}; the tag counts",
                                 tag, raw.terminator));
    }
    if (verdict) {
        check_against_words(raw, result_of(verdict), record);
    }
    if (on_board) {
        check_against_board(raw, *on_board, record);
    }
}

}  // namespace crownhead
