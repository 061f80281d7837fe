#pragma once

#include <algorithm>
#include <array>
#include <cassert>
#include <optional>
#include <type_traits>
#include <vector>

#include "crownhead/rules/capture_walk.hpp"
#include "crownhead/rules/game.hpp"

// The move generator that the search, perft and the public Game all share.
namespace crownhead {

/// Whether captures with the same ends and victims are listed once or once for each path.
enum class Captures : bool { every_path, merged };

template <class Family>
class MoveList {
public:
    using Item = MoveOf<Family>;

    int size() const { return size_; }
    bool empty() const { return size_ == 0; }
    const Item& operator[](std::size_t i) const { return moves_[i]; }
    Item& operator[](std::size_t i) { return moves_[i]; }
    const Item* begin() const { return moves_.data(); }
    const Item* end() const { return begin() + size_; }
    Item* begin() { return moves_.data(); }
    Item* end() { return begin() + size_; }

    /// The captures passed a limit, and the list must not be used.
    bool overflowed() const { return overflowed_; }
    /// The work it took to list the captures, so that a search can watch its clock.
    int jumps_tried() const { return jumps_tried_; }

    /// Lists the captures of `pieces`, which come from `capturers`.
    template <Captures mode = Captures::merged>
    void fill_captures(const Family& family, const PositionOf<Family>& position,
                       typename Family::Bits pieces) {
        assert(pieces != 0 && (pieces & ~position.mine) == 0);
        if (!fill_single_jumps(family, position, pieces)) {
            fill_chains<mode>(family, position, pieces);
        }
    }

    /// Lists the plain moves, which are legal only when no capture is forced.
    void fill_plain_moves(const Family& family, const PositionOf<Family>& position);

    /// After `fill_captures`, adds the plain moves where the rules let a capture be declined.
    void add_declining_moves(const Family& family, const PositionOf<Family>& position) {
        if (family.rules.optional_captures) [[unlikely]] {
            append_plain_moves(family, position);
        }
    }

    /// Lists the legal moves, captures first, even if the game is over by a first king or a draw.
    template <Captures mode = Captures::merged>
    void fill(const Family& family, const PositionOf<Family>& position) {
        if (const auto pieces = capturers(family, position); pieces != 0) {
            fill_captures<mode>(family, position, pieces);
            add_declining_moves(family, position);
        } else {
            fill_plain_moves(family, position);
        }
    }

private:
    template <Captures mode>
    struct Collector {
        static constexpr bool needs_trail = false;
        static constexpr bool wants_every_path = mode == Captures::every_path;
        MoveList& list;

        void clear() {
            list.size_ = 0;
            list.overflowed_ = false;
        }

        void add(const Item& move, const CaptureTrail& /*trail*/, int jumps) {
            if (mode == Captures::merged && jumps > 1 &&
                std::find(list.begin(), list.end(), move) != list.end()) {
                return;
            }
            if (list.size_ == Family::max_moves) {
                list.overflowed_ = true;
            } else {
                list.moves_[list.size_++] = move;
            }
        }
    };

    bool fill_single_jumps(const Family& family, PositionOf<Family> position,
                           typename Family::Bits pieces);
    [[gnu::noinline]] void append_plain_moves(const Family& family,
                                              const PositionOf<Family>& position);

    template <Captures mode>
    [[gnu::noinline]] void fill_chains(const Family& family, const PositionOf<Family>& position,
                                       typename Family::Bits pieces) {
        Collector<mode> collector{*this};
        collector.clear();
        CaptureWalk walk(family, position, collector);
        if (!walk.run(pieces)) {
            overflowed_ = true;
        }
        jumps_tried_ = walk.jumps_tried();
    }

    void end_at(const Item* last) {
        size_ = static_cast<int>(last - begin());
        assert(size_ <= Family::max_moves);
        jumps_tried_ = 0;
        overflowed_ = false;
    }

    int size_ = 0;
    int jumps_tried_ = 0;
    bool overflowed_ = false;
    std::array<Item, Family::max_moves> moves_;
};

/// Whether any short jump may be played when no capture goes further.
constexpr bool jumps_are_simple(const Rules& rules) {
    return (rules.capture_choice == CaptureChoice::free ||
            rules.capture_choice == CaptureChoice::most_pieces) &&
           rules.men_capture_kings && !rules.crowns_in_mid_capture && !rules.straight_captures;
}

/// Most captures are one short jump. This lists those in the order that a walk would, or returns
/// false as soon as it meets anything more.
template <class Family>
bool MoveList<Family>::fill_single_jumps(const Family& family, PositionOf<Family> position,
                                         typename Family::Bits pieces) {
    using Bits = typename Family::Bits;
    const Rules& rules = family.rules;
    if (!jumps_are_simple(rules) || (rules.flying_kings && (pieces & position.kings) != 0)) {
        return false;
    }
    const Bits empty = empty_squares(family, position);
    Item* next = begin();
    do {
        const int from = take_bit(pieces);
        const bool both_ways = rules.men_capture_backward || has_bit(position.kings, from);
        const auto ways = headings(position.turn, ~Bits{0}, mask_if<Bits>(both_ways));
        const auto victims_near = [&](int at) {
            const Bits bit = Bits{1} << at;
            return short_jump_victims(family, {bit & ways.up, bit & ways.down}, position.theirs,
                                      empty);
        };
        Bits victims = victims_near(from);
        do {
            const int victim = take_bit(victims);
            const int to = 2 * victim - from;
            // The start still counts as occupied, which rules out jumping straight back.
            if (victims_near(to) != 0) {
                return false;
            }
            *next++ = {Bits{1} << victim, static_cast<std::uint8_t>(from),
                       static_cast<std::uint8_t>(to), false};
        } while (victims != 0);
    } while (pieces != 0);
    end_at(next);
    return true;
}

/// The mover's pieces, less a king that has made all the plain moves in a row that it may.
template <class Family>
typename Family::Bits movable_pieces(const Family& family, const PositionOf<Family>& position) {
    using Bits = typename Family::Bits;
    const int limit = family.rules.king_run_limit;
    const bool must_rest = limit != 0 && position.my_run.length >= limit;
    return must_rest ? position.mine & ~(Bits{1} << position.my_run.bit) : position.mine;
}

/// Calls `visit(destinations, distance)` with sets of plain moves: each ends on one of
/// `destinations` and starts `distance` bits before it.
template <class Family, class Visit>
void for_plain_moves(const Family& family, const PositionOf<Family>& position, Visit visit) {
    using L = typename Family::BitLayout;
    using Bits = typename Family::Bits;
    const Bits empty = empty_squares(family, position);
    const Bits pieces = movable_pieces(family, position);
    const auto [up, down] = headings(position.turn, pieces, position.kings);
    const auto step_by = [&](int step, Bits heading) {
        visit(L::shift(L::is_sideways(step) ? pieces : heading, step) & empty, step);
    };
    step_by(L::steps[0], up);
    step_by(L::steps[1], up);
    step_by(L::steps[2], down);
    step_by(L::steps[3], down);

    const Bits kings = pieces & position.kings;
    if (family.rules.flying_kings && kings != 0) {
        for (const int step : capture_steps(family).first(4)) {
            Bits reached = L::shift(kings, step) & empty;
            for (int length = 2; (reached = L::shift(reached, step) & empty) != 0; ++length) {
                visit(reached, length * step);
            }
        }
    }
}

/// Calls `visit(move)` for each plain move, in the order of `for_plain_moves`.
template <class Family, class Visit>
void for_each_plain_move(const Family& family, const PositionOf<Family>& position, Visit visit) {
    const auto emit = [&](int to, int distance) {
        visit(MoveOf<Family>{0, static_cast<std::uint8_t>(to - distance),
                             static_cast<std::uint8_t>(to), false});
    };
    if constexpr (std::is_same_v<Family, EnglishFamily>) {
        // The end of each loop is a mispredicted branch. This board is small enough for both
        // steps up to share a word and a loop, and likewise both steps down.
        using L = typename Family::BitLayout;
        std::array<Bits64, 4> ends{};
        int way = 0;
        for_plain_moves(family, position, [&](Bits64 moves, int) { ends[way++] = moves; });
        for (Bits64 up = ends[0] >> L::up_left | ends[1] << (32 - L::up_left); up != 0;) {
            const int bit = take_bit(up);
            emit(bit % 32 + L::up_left, L::up_left + bit / 32);
        }
        for (Bits64 down = ends[2] | ends[3] << 32; down != 0;) {
            const int bit = take_bit(down);
            emit(bit % 32, -L::up_left - bit / 32);
        }
    } else {
        for_plain_moves(family, position, [&](auto destinations, int distance) {
            while (destinations != 0) {
                emit(take_bit(destinations), distance);
            }
        });
    }
}

template <class Family>
void MoveList<Family>::fill_plain_moves(const Family& family, const PositionOf<Family>& position) {
    Item* next = begin();
    // The position is copied because the compiler must assume that storing a byte changes it.
    for_each_plain_move(family, PositionOf<Family>(position),
                        [&](const Item& move) { *next++ = move; });
    end_at(next);
}

template <class Family>
void MoveList<Family>::append_plain_moves(const Family& family,
                                          const PositionOf<Family>& position) {
    for_each_plain_move(family, position, [&](const Item& move) {
        if (size_ == Family::max_moves) {
            overflowed_ = true;
        } else {
            moves_[size_++] = move;
        }
    });
}

template <class Family>
int count_plain_moves(const Family& family, const PositionOf<Family>& position) {
    int count = 0;
    for_plain_moves(family, position, [&](auto moves, int) { count += count_bits(moves); });
    return count;
}

/// Whether men that only jump forward, having landed on `landings`, ever have two ways to go on.
template <class Family, class Bits = typename Family::Bits>
bool forward_chains_fork(const Family& family, const PositionOf<Family>& position, Bits landings) {
    using L = typename Family::BitLayout;
    const int left = position.turn == Side::white ? L::steps[0] : L::steps[2];
    const int right = position.turn == Side::white ? L::steps[1] : L::steps[3];
    const auto may_jump = [&](int step) {
        return shifted(position.theirs & shifted(empty_squares(family, position), -step), -step);
    };
    Bits reached = landings;
    for (int rows_left = family.layout.board.size() - 3; rows_left >= 4; rows_left -= 2) {
        reached |= shifted(reached & may_jump(left), 2 * left) |
                   shifted(reached & may_jump(right), 2 * right);
    }
    return (reached & may_jump(left) & may_jump(right)) != 0;
}

/// The number of legal moves, when it can be had from whole bitboards without listing them: that
/// is, when each first jump starts exactly one legal capture.
template <class Family>
std::optional<int> count_moves_quickly(const Family& family, const PositionOf<Family>& position) {
    using L = typename Family::BitLayout;
    using Bits = typename Family::Bits;
    const Rules& rules = family.rules;
    const bool has_king = (position.mine & position.kings) != 0;
    if (L::is_orthogonal || rules.optional_captures || !jumps_are_simple(rules) ||
        (rules.flying_kings && has_king)) {
        return capturers(family, position) == 0 ? std::optional(count_plain_moves(family, position))
                                                : std::nullopt;
    }
    const Bits empty = empty_squares(family, position);
    const auto [up, down] = headings(position.turn, position.mine,
                                     position.kings | mask_if<Bits>(rules.men_capture_backward));
    Bits landings = 0;
    int jumps = 0;
    const auto add_jumps = [&](Bits pieces, int step) {
        const Bits ends = shifted(shifted(pieces, step) & position.theirs, step) & empty;
        landings |= ends;
        jumps += count_bits(ends);
    };
    add_jumps(up, L::steps[0]);
    add_jumps(up, L::steps[1]);
    add_jumps(down, L::steps[2]);
    add_jumps(down, L::steps[3]);

    const bool both_ways = has_king || rules.men_capture_backward;
    if (!both_ways && rules.capture_choice == CaptureChoice::free) {
        if (forward_chains_fork(family, position, landings)) {
            return std::nullopt;
        }
    } else if (short_jumpers(family, headings(position.turn, landings, mask_if<Bits>(both_ways)),
                             position.theirs, empty) != 0) {
        return std::nullopt;
    }
    // Whether there is a capture is too random to branch on.
    return jumps + (count_plain_moves(family, position) & mask_if<int>(jumps == 0));
}

template <class Family>
bool has_plain_move(const Family& family, const PositionOf<Family>& position) {
    typename Family::Bits any = 0;
    for_plain_moves(family, position, [&](auto moves, int) { any |= moves; });
    return any != 0;
}

template <class Family>
bool has_move(const Family& family, const PositionOf<Family>& position) {
    return has_plain_move(family, position) || capturers(family, position) != 0;
}

/// Whether the game was to the first king, and there is one.
template <class Family>
bool first_king_made(const Family& family, const PositionOf<Family>& position) {
    return family.rules.goal == Goal::first_king && position.kings != 0;
}

/// The outcome for a side that has no move on its turn.
constexpr Outcome outcome_without_move(const Rules& rules) {
    return rules.goal == Goal::giveaway ? Outcome::win : Outcome::loss;
}

/// The outcome for the side to move if the board shows that the game is over, and otherwise
/// nothing. The other draw rules need the game's history, so `BitGame::result` applies those.
/// `has_capture` saves work for a caller that has already found one.
template <class Family>
std::optional<Outcome> final_outcome(const Family& family, const PositionOf<Family>& position,
                                     bool has_capture = false) {
    if (first_king_made(family, position)) {
        return (position.theirs & position.kings) != 0 ? Outcome::loss : Outcome::win;
    }
    if (family.rules.draws.one_piece_each && count_bits(position.mine) == 1 &&
        count_bits(position.theirs) == 1 && capturers(family, position) == 0) [[unlikely]] {
        return Outcome::draw;
    }
    if (has_capture || has_move(family, position)) {
        return std::nullopt;
    }
    return outcome_without_move(family.rules);
}

/// Every legal move in standard squares, with every path of each capture.
template <class Family>
void list_paths(const Family& family, const PositionOf<Family>& position, std::vector<Move>& paths);

extern template void list_paths(const EnglishFamily&, const BitPosition<Bits64>&,
                                std::vector<Move>&);
extern template void list_paths(const GeneralFamily&, const BitPosition<Bits64>&,
                                std::vector<Move>&);
extern template void list_paths(const WideFamily&, const BitPosition<Bits128>&, std::vector<Move>&);
extern template void list_paths(const OrthogonalFamily&, const BitPosition<Bits64>&,
                                std::vector<Move>&);

/// A legal move of `position` in standard squares, by the first of its paths.
template <class Family>
Move from_bits(const Family& family, const PositionOf<Family>& position,
               const MoveOf<Family>& move) {
    std::vector<Move> paths;
    list_paths(family, position, paths);
    const auto matches = [&](const Move& path) { return to_bits(family, position, path) == move; };
    return paths.at(std::find_if(paths.begin(), paths.end(), matches) - paths.begin());
}

}  // namespace crownhead
