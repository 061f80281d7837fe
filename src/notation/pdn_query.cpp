#include "crownhead/notation/pdn_query.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <numeric>

#include "crownhead/base/error.hpp"
#include "crownhead/base/text.hpp"
#include "crownhead/notation/fen.hpp"
#include "crownhead/notation/move_text.hpp"
#include "pdn_words.hpp"

namespace crownhead {
namespace {

bool holds_words(std::string_view text, std::string_view wanted) {
    return wanted.empty() || WordQuery(wanted).matches(text);
}

/// `win` and `loss`, which belong to a player and not to a colour.
std::optional<Outcome> players_outcome(std::string_view text) {
    const auto is = [&](std::string_view word) { return equals_ignoring_case(text, word); };
    if (is("win") || is("wins") || is("won")) {
        return Outcome::win;
    }
    return is("loss") || is("losses") || is("lost") ? std::optional(Outcome::loss) : std::nullopt;
}

/// `side` is the player's.
PdnResult wanted_result(const PdnQuery& query, const PdnGame& game, Side side) {
    if (const auto outcome = players_outcome(query.result)) {
        return win_for(outcome == Outcome::win ? side : opponent(side));
    }
    if (const auto colour = colour_named(query.result)) {
        const Side beside = side_of_red(!query.black.empty(), !query.white.empty());
        return win_for(side_of_colour(*colour, beside == Side::white ? beside : game.red));
    }
    const auto verdict = read_verdict(query.result);
    return verdict && (verdict->colour || verdict->outcome == Outcome::draw)
               ? verdict->result(game.red, side)
               : parse_result(game.variant, query.result);
}

bool plays_moves(const PdnGame& game, std::size_t first, const std::vector<Move>& moves) {
    const auto& steps = game.main_line.steps;
    return steps.size() - first >= moves.size() &&
           std::equal(moves.begin(), moves.end(),
                      steps.begin() + static_cast<std::ptrdiff_t>(first),
                      [](const Move& move, const PdnStep& step) {
                          return !step.setup && step.move.same_effect(move);
                      });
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
    const std::string folded = fold(text);
    return std::all_of(words_.begin(), words_.end(), [&](const std::string& word) {
        return folded.find(word) != std::string::npos;
    });
}

std::uint64_t ResultCounts::games() const {
    return std::accumulate(counts_.begin(), counts_.end(), std::uint64_t{0});
}

PdnFinder::PdnFinder(PdnQuery query) : query_(std::move(query)) {
    const std::string& result = query_.result;
    if (!result.empty() && result != "*" &&
        wanted_result(query_, PdnGame(), Side::white) == PdnResult::unknown) {
        throw Error(excerpt(result) +
                    " is not a result; give white, black, draw, win, loss, * or a score as 1-0");
    }
    if (players_outcome(result) && query_.player.empty() && query_.opponent.empty()) {
        if (query_.white.empty() == query_.black.empty()) {
            throw Error(fmt::format("{} needs --player, to say whose it is", excerpt(result)));
        }
        const bool white_wins = (players_outcome(result) == Outcome::win) == query_.black.empty();
        query_.result = white_wins ? "white" : "black";
    }
}

std::optional<int> PdnFinder::add(const PdnGame& game) {
    const Target& target = target_for(game.variant);
    const auto next =
        target.fault.empty() && tags_match(game) ? find_step(game, target) : std::nullopt;
    if (!next) {
        return std::nullopt;
    }
    const auto& steps = game.main_line.steps;
    totals_.add(game.outcome());
    if (*next < steps.size() && !steps[*next].setup) {
        next_moves_[format_move(game.variant, steps[*next].move)].add(game.outcome());
    }
    return static_cast<int>(std::count_if(steps.begin(),
                                          steps.begin() + static_cast<std::ptrdiff_t>(*next),
                                          [](const PdnStep& step) { return !step.setup; }));
}

std::vector<std::pair<std::string, ResultCounts>> PdnFinder::next_moves() const {
    std::vector<std::pair<std::string, ResultCounts>> moves(next_moves_.begin(), next_moves_.end());
    std::stable_sort(moves.begin(), moves.end(), [](const auto& a, const auto& b) {
        return a.second.games() > b.second.games();
    });
    return moves;
}

std::string PdnFinder::fault() const {
    const bool none_fits = std::none_of(targets_.begin(), targets_.end(),
                                        [](const Target& target) { return target.fault.empty(); });
    return none_fits && !targets_.empty() ? targets_.front().fault : "";
}

const PdnFinder::Target& PdnFinder::target_for(const Variant& variant) {
    for (const Target& target : targets_) {
        if (target.variant == variant) {
            return target;
        }
    }
    Target& target = targets_.emplace_back(Target{variant});
    try {
        Game game(variant,
                  query_.fen.empty() ? variant.start_position() : parse_fen(variant, query_.fen));
        play_moves(game, query_.moves);
        target.position = query_.any_order ? game.position() : game.start();
        target.moves = query_.any_order ? std::vector<Move>() : game.moves();
    } catch (const Error& error) {
        target.fault = fmt::format("in {}, {}", variant.name, error.what());
    }
    return target;
}

bool PdnFinder::tags_match(const PdnGame& game) const {
    const auto plays = [&](Side side) {
        return holds_words(game.player(side), query_.player) &&
               holds_words(game.player(opponent(side)), query_.opponent) &&
               (query_.result.empty() || game.outcome() == wanted_result(query_, game, side));
    };
    const auto has_tag = [&](const PdnTag& tag) {
        return holds_words(game.tag(tag.name), tag.value);
    };
    return holds_words(game.player(Side::white), query_.white) &&
           holds_words(game.player(Side::black), query_.black) &&
           holds_words(game.event(), query_.event) && (plays(Side::white) || plays(Side::black)) &&
           std::all_of(query_.tags.begin(), query_.tags.end(), has_tag);
}

std::optional<std::size_t> PdnFinder::find_step(const PdnGame& pdn, const Target& target) const {
    if (query_.fen.empty() && !query_.any_order) {
        const bool opens_so = pdn.start == target.position && plays_moves(pdn, 0, target.moves);
        return target.moves.empty() || opens_so ? std::optional(target.moves.size()) : std::nullopt;
    }
    Game game(pdn.variant, pdn.start);
    for (std::size_t i = 0;; ++i) {
        if (game.turn() == target.position.turn && game.position() == target.position &&
            plays_moves(pdn, i, target.moves)) {
            return i + target.moves.size();
        }
        if (i == pdn.main_line.steps.size()) {
            return std::nullopt;
        }
        pdn.main_line.steps[i].apply_to(game);
    }
}

}  // namespace crownhead
