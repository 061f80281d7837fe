#pragma once

#include <algorithm>
#include <unordered_map>
#include <vector>

#include "crownhead/endgame/move_generator.hpp"
#include "crownhead/rules/draw_clock.hpp"

namespace crownhead::test {

/// Solves every ending of a few pieces under the counts, from the moves alone. A state is a board
/// with the counts of its endings, and its value is the plies that a win needs of the kings' count.
class SlowSolver {
public:
    static constexpr int never = 10'000;

    struct State {
        endgame::BitBoard board;
        DrawClock clock;
        std::size_t first_edge = 0;
        std::size_t edges = 0;
        int plies_to_win = never;
        int plies_to_lose = never;
    };

    SlowSolver(const Variant& variant, int pieces)
        : variant_(variant), generator_(variant), limit_(2 * variant.rules.draws.king_moves) {
        Position empty;
        place(empty, 1, pieces);
        for (std::size_t i = 0; i < states_.size(); ++i) {
            expand(i);
        }
        while (improve_all()) {
        }
    }

    const std::vector<State>& states() const { return states_; }

    Outcome outcome(const State& state, int king_plies) const {
        const auto in_time = [&](int plies) { return plies == 0 || king_plies + plies <= limit_; };
        if (in_time(state.plies_to_win)) {
            return Outcome::win;
        }
        return in_time(state.plies_to_lose) ? Outcome::loss : Outcome::draw;
    }

    Game game(const State& state, int king_plies) const {
        Position position = generator_.position_of(state.board);
        position.counters.clock = {static_cast<std::uint16_t>(king_plies), state.clock.endings};
        return {variant_, position};
    }

private:
    struct Edge {
        std::uint32_t to;
        bool converts;
    };

    void place(Position& position, Square from, int pieces) {
        if (position.count(Side::white) != 0 && position.count(Side::black) != 0) {
            for (const Side turn : {Side::white, Side::black}) {
                position.turn = turn;
                const DrawClock fresh = Game(variant_, position).position().counters.clock;
                number_of(generator_.board_of(position), fresh);
            }
        }
        for (Square square = from; square <= variant_.board.square_count() && pieces > 0;
             ++square) {
            for (const Side side : {Side::white, Side::black}) {
                for (const Piece piece : {man_of(side), king_of(side)}) {
                    if (is_king(piece) ? variant_.rules.goal != Goal::first_king
                                       : !variant_.board.is_crowning_square(side, square)) {
                        position[square] = piece;
                        place(position, square + 1, pieces - 1);
                    }
                }
            }
            position[square] = Piece::none;
        }
    }

    std::uint32_t number_of(const endgame::BitBoard& board, DrawClock clock) {
        clock.king_plies = 0;
        std::uint64_t key = hash_key(EnglishFamily(), board);
        for (const std::uint8_t count : clock.endings) {
            key = key * 257 + count;
        }
        const auto [entry, is_new] = numbers_.try_emplace(key, states_.size());
        if (is_new) {
            states_.push_back({board, clock});
        }
        return entry->second;
    }

    void expand(std::size_t i) {
        const State state = states_[i];
        if (const auto outcome = generator_.final_outcome(state.board)) {
            states_[i].plies_to_win = outcome == Outcome::win ? 0 : never;
            states_[i].plies_to_lose = outcome == Outcome::loss ? 0 : never;
        } else if (state.clock.is_no_later_than(last_clock(variant_.rules.draws, state.board))) {
            const std::size_t first = edges_.size();
            for (const endgame::Successor& next : generator_.successors(state.board)) {
                const DrawClock clock = generator_.advance(state.clock, state.board, next);
                edges_.push_back({number_of(next.board, clock), next.converts});
            }
            states_[i].first_edge = first;
            states_[i].edges = edges_.size() - first;
        }
    }

    int plies_by(const Edge& edge, int rest) const {
        if (rest > limit_) {
            return never;
        }
        return edge.converts ? 1 : rest + 1;
    }

    bool improve_all() {
        bool changed = false;
        const State* states = states_.data();
        for (State* state = states_.data() + states_.size(); state-- != states;) {
            int to_win = never;
            int to_lose = 0;
            const Edge* first = edges_.data() + state->first_edge;
            for (const Edge* edge = first; edge != first + state->edges; ++edge) {
                to_win = std::min(to_win, plies_by(*edge, states[edge->to].plies_to_lose));
                to_lose = std::max(to_lose, plies_by(*edge, states[edge->to].plies_to_win));
            }
            if (state->edges != 0 &&
                (to_win != state->plies_to_win || to_lose != state->plies_to_lose)) {
                state->plies_to_win = to_win;
                state->plies_to_lose = to_lose;
                changed = true;
            }
        }
        return changed;
    }

    Variant variant_;
    endgame::MoveGenerator generator_;
    int limit_;
    std::vector<State> states_;
    std::vector<Edge> edges_;
    std::unordered_map<std::uint64_t, std::uint32_t> numbers_;
};

}  // namespace crownhead::test
