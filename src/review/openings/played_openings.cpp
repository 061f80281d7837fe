#include <algorithm>
#include <cassert>
#include <utility>

#include "crownhead/review/openings.hpp"
#include "judgement.hpp"

namespace crownhead::review {
namespace {

/// `$2`, `$4` and `$6` are the glyphs for ?, ?? and ?!.
bool is_marked_bad(const PdnStep& step) {
    return step.mark.starts_with('?') ||
           std::any_of(step.nags.begin(), step.nags.end(),
                       [](int nag) { return nag == 2 || nag == 4 || nag == 6; });
}

std::size_t place_of_move(const PlayedPosition& position, const Move& move) {
    const auto is_it = [&](const PlayedMove& known) { return known.move.same_effect(move); };
    return std::find_if(position.moves.begin(), position.moves.end(), is_it) -
           position.moves.begin();
}

}  // namespace

void PlayedOpenings::add(const PdnGame& pdn) {
    assert(pdn.variant == variant_);
    const std::uint64_t serial = ++games_;
    const int by_lot = ballot_plies(pdn);
    const auto count_once = [&](auto& counted) {
        counted.games += std::exchange(counted.last_game, serial) != serial ? 1 : 0;
    };
    pdn.for_each_move(plies_, [&](const Game& game, const PdnStep& step, bool in_main_line) {
        PlayedPosition* position = position_for(game);
        if (position == nullptr) {
            return;
        }
        const std::size_t place = place_of_move(*position, step.move);
        if (place == position->moves.size()) {
            position->moves.push_back({.move = step.move, .source = pdn.title()});
        }
        PlayedMove& move = position->moves[place];
        const bool is_first_time = move.last_game != serial;
        count_once(*position);
        count_once(move);
        if (game.plies() < by_lot) {
            return;
        }
        const std::string_view name = pdn.player(game.turn());
        const bool is_studied = player_.is_empty() || (in_main_line && player_.matches(name));
        const bool is_named = name.find_first_not_of("?- ") != std::string_view::npos;
        // An annotator who marks a variation as bad knows it already.
        move.is_judged |= is_studied && (in_main_line || !is_marked_bad(step));
        position->wants_novelty |= player_.matches(pdn.player(opponent(game.turn())));
        if (is_studied && in_main_line && is_named && is_first_time) {
            ++move.players[std::string(name)];
        }
    });
}

/// Null when there is no room for a new one.
PlayedPosition* PlayedOpenings::position_for(const Game& game) {
    if (const auto found = index_of_.find(game.key()); found != index_of_.end()) {
        return &positions_[found->second];
    }
    if (is_full()) {
        return nullptr;
    }
    PlayedPosition position{game.position()};
    if (game.plies() > 0) {
        Game before = game;
        before.undo();
        const std::size_t parent = index_of_.at(before.key());
        position.parent = {parent, place_of_move(positions_[parent], game.moves().back())};
    }
    index_of_.emplace(game.key(), positions_.size());
    return &positions_.emplace_back(std::move(position));
}

Game PlayedOpenings::game_at(std::size_t index) const {
    const auto& parent = positions_[index].parent;
    if (!parent) {
        return {variant_, positions_[index].position};
    }
    Game game = game_at(parent->first);
    game.play(positions_[parent->first].moves[parent->second].move);
    return game;
}

std::uint64_t PlayedOpenings::games_with(const Game& game, const Move& move) const {
    const auto found = index_of_.find(game.key());
    if (found == index_of_.end()) {
        return 0;
    }
    const PlayedPosition& position = positions_[found->second];
    const std::size_t place = place_of_move(position, move);
    return place < position.moves.size() ? position.moves[place].games : 0;
}

}  // namespace crownhead::review
