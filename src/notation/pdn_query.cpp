#include "crownhead/notation/pdn_query.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <numeric>

#include "crownhead/base/error.hpp"
#include "crownhead/base/text.hpp"
#include "crownhead/notation/fen.hpp"
#include "crownhead/notation/move_text.hpp"

namespace crownhead {
namespace {

/// The small letter for a capital of Latin-1, Latin Extended-A or Cyrillic, the alphabets of most
/// players' names.
unsigned small_letter(unsigned code) {
    if ((code >= 0xc0 && code <= 0xde && code != 0xd7) || (code >= 0x410 && code <= 0x42f)) {
        return code + 0x20;
    }
    if (code >= 0x400 && code <= 0x40f) {
        return code + 0x50;
    }
    const bool odd_capitals = (code >= 0x139 && code <= 0x148) || (code >= 0x179 && code <= 0x17e);
    const bool capital = code >= 0x100 && code <= 0x17e && (code % 2 == 1) == odd_capitals;
    return capital ? code + 1 : code;
}

/// In small letters, with spaces for commas.
std::string folded(std::string_view text) {
    std::string fold = to_lower(text);
    std::replace(fold.begin(), fold.end(), ',', ' ');
    for (std::size_t i = 0; i + 1 < fold.size(); ++i) {
        if ((fold[i] & 0xe0) == 0xc0) {
            const unsigned code = small_letter((fold[i] & 0x1f) << 6 | (fold[i + 1] & 0x3f));
            fold[i] = static_cast<char>(0xc0 | code >> 6);
            fold[++i] = static_cast<char>(0x80 | (code & 0x3f));
        }
    }
    return fold;
}

bool holds_words(std::string_view text, std::string_view wanted) {
    if (wanted.empty()) {
        return true;
    }
    const std::string fold = folded(text);
    const std::string wanted_fold = folded(wanted);
    const auto words = split_words(wanted_fold);
    return std::all_of(words.begin(), words.end(),
                       [&](std::string_view word) { return fold.find(word) != std::string::npos; });
}

PdnResult wanted_result(const Variant& variant, std::string_view text) {
    const std::string word = to_lower(text);
    if (word == "white" || word == "red") {
        return PdnResult::white_wins;
    }
    if (word == "black") {
        return PdnResult::black_wins;
    }
    return word == "draw" ? PdnResult::draw : parse_result(variant, text);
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

std::uint64_t ResultCounts::games() const {
    return std::accumulate(counts_.begin(), counts_.end(), std::uint64_t{0});
}

PdnFinder::PdnFinder(PdnQuery query) : query_(std::move(query)) {
    const std::string& result = query_.result;
    if (!result.empty() && result != "*" &&
        wanted_result(english_variant(), result) == PdnResult::unknown) {
        throw Error(fmt::format("{} is not a result; give white, black, draw, * or a score as 1-0",
                                excerpt(result)));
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
               holds_words(game.player(opponent(side)), query_.opponent);
    };
    const auto has_tag = [&](const PdnTag& tag) {
        return holds_words(game.tag(tag.name), tag.value);
    };
    return (query_.result.empty() ||
            game.outcome() == wanted_result(game.variant, query_.result)) &&
           holds_words(game.player(Side::white), query_.white) &&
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
