#include <fmt/format.h>

#include <algorithm>

#include "crownhead/base/error.hpp"
#include "crownhead/base/text.hpp"
#include "crownhead/notation/pdn_date.hpp"
#include "crownhead/notation/pdn_query.hpp"
#include "pdn_words.hpp"

namespace crownhead {
namespace {

/// `win` and `loss`, which belong to a player and not to a colour.
std::optional<Outcome> players_outcome(std::string_view text) {
    const auto is = [&](std::string_view word) { return equals_ignoring_case(text, word); };
    if (is("win") || is("wins") || is("won")) {
        return Outcome::win;
    }
    return is("loss") || is("losses") || is("lost") ? std::optional(Outcome::loss) : std::nullopt;
}

std::optional<int> day_of(const std::string& text, int DateSpan::*end) {
    const auto span = read_date(text);
    if (!span && !text.empty()) {
        throw Error(excerpt(text) + " is not a date; give it as 1946, 1946.07 or 1946.07.12");
    }
    return span ? std::optional(*span.*end) : std::nullopt;
}

}  // namespace

WordQuery::WordQuery(std::string_view words) {
    std::string folded = fold(words);
    std::replace(folded.begin(), folded.end(), ',', ' ');
    for (const std::string_view word : split_words(folded)) {
        words_.emplace_back(word);
    }
}

bool WordQuery::matches(std::string_view text) const {
    const std::string folded = is_empty() ? "" : fold(text);
    return std::all_of(words_.begin(), words_.end(), [&](const std::string& word) {
        return folded.find(word) != std::string::npos;
    });
}

TagQuery::TagQuery(const PdnQuery& query)
    : player_(query.player),
      opponent_(query.opponent),
      white_(query.white),
      black_(query.black),
      event_(query.event),
      result_(query.result),
      since_(day_of(query.since, &DateSpan::first)),
      until_(day_of(query.until, &DateSpan::last)),
      is_empty_(player_.is_empty() && opponent_.is_empty() && white_.is_empty() &&
                black_.is_empty() && event_.is_empty() && query.tags.empty() && result_.empty() &&
                !since_ && !until_) {
    for (const auto& [name, words] : query.tags) {
        tags_.emplace_back(name, WordQuery(words));
    }
    if (!result_.empty() && result_ != "*" &&
        wanted_result(PdnGame(), Side::white) == PdnResult::unknown) {
        throw Error(excerpt(result_) +
                    " is not a result; give white, black, draw, win, loss, * or a score as 1-0");
    }
    if (players_outcome(result_) && player_.is_empty() && opponent_.is_empty()) {
        if (white_.is_empty() == black_.is_empty()) {
            throw Error(fmt::format("{} needs --player, to say whose it is", excerpt(result_)));
        }
        const bool white_wins = (players_outcome(result_) == Outcome::win) == black_.is_empty();
        result_ = white_wins ? "white" : "black";
    }
}

/// `side` is the player's.
PdnResult TagQuery::wanted_result(const PdnGame& game, Side side) const {
    if (const auto outcome = players_outcome(result_)) {
        return win_for(outcome == Outcome::win ? side : opponent(side));
    }
    if (const auto colour = colour_named(result_)) {
        const Side beside = side_of_red(!black_.is_empty(), !white_.is_empty());
        return win_for(side_of_colour(*colour, beside == Side::white ? beside : game.red));
    }
    const auto verdict = read_verdict(result_);
    return verdict && (verdict->colour || verdict->outcome == Outcome::draw)
               ? verdict->result(game.red, side)
               : parse_result(game.variant, result_);
}

bool TagQuery::matches(const PdnGame& game) const {
    const auto plays = [&](Side side) {
        return player_.matches(game.player(side)) &&
               opponent_.matches(game.player(opponent(side))) &&
               (result_.empty() || game.outcome() == wanted_result(game, side));
    };
    const auto has_tag = [&](const auto& tag) { return tag.second.matches(game.tag(tag.first)); };
    const auto is_in_time = [&] {
        const auto date = read_date(game.tag("Date"));
        return date && date->last >= since_.value_or(date->last) &&
               date->first <= until_.value_or(date->first);
    };
    return white_.matches(game.player(Side::white)) && black_.matches(game.player(Side::black)) &&
           event_.matches(game.event()) && (plays(Side::white) || plays(Side::black)) &&
           std::all_of(tags_.begin(), tags_.end(), has_tag) &&
           ((!since_ && !until_) || is_in_time());
}

}  // namespace crownhead
