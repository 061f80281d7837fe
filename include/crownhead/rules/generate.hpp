#pragma once

#include <algorithm>
#include <array>
#include <vector>

#include "crownhead/rules/capture_walk.hpp"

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
        Collector<mode> collector{*this};
        collector.clear();
        CaptureWalk walk(family, position, collector);
        if (!walk.run(pieces)) {
            overflowed_ = true;
        }
        jumps_tried_ = walk.jumps_tried();
    }

    /// Lists the plain moves, which are legal only when there is no capture.
    void fill_plain_moves(const Family& family, const PositionOf<Family>& position);

    /// Lists the legal moves, whether or not the game is over by a first king or a draw.
    template <Captures mode = Captures::merged>
    void fill(const Family& family, const PositionOf<Family>& position) {
        if (const auto pieces = capturers(family, position); pieces != 0) {
            fill_captures<mode>(family, position, pieces);
        } else {
            fill_plain_moves(family, position);
        }
    }

private:
    template <Captures mode>
    struct Collector {
        static constexpr bool needs_trail = false;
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

    int size_ = 0;
    int jumps_tried_ = 0;
    bool overflowed_ = false;
    std::array<Item, Family::max_moves> moves_;
};

/// The mover's pieces, less a king that has made all the plain moves in a row that it may.
template <class Family>
typename Family::Bits free_to_move(const Family& family, const PositionOf<Family>& position) {
    using Bits = typename Family::Bits;
    const int limit = family.rules.king_run_limit;
    const bool tired = limit != 0 && position.my_run.length >= limit;
    return tired ? position.mine & ~(Bits{1} << position.my_run.bit) : position.mine;
}

/// Calls `visit(destinations, distance)` with sets of plain moves: each ends on one of
/// `destinations` and starts `distance` bits before it.
template <class Family, class Visit>
void for_plain_moves(const Family& family, const PositionOf<Family>& position, Visit visit) {
    using L = typename Family::BitLayout;
    using Bits = typename Family::Bits;
    const Bits empty = empty_squares(family, position);
    const Bits pieces = free_to_move(family, position);
    const auto [up, down] = headings(position.turn, pieces, position.kings);
    visit(up << L::up_left & empty, L::up_left);
    visit(up << L::up_right & empty, L::up_right);
    visit(down >> L::up_left & empty, -L::up_left);
    visit(down >> L::up_right & empty, -L::up_right);

    const Bits kings = pieces & position.kings;
    if (family.rules.flying_kings && kings != 0) {
        for (const int step : capture_steps(family).first(4)) {
            Bits reached = shifted(kings, step) & empty;
            for (int length = 2; (reached = shifted(reached, step) & empty) != 0; ++length) {
                visit(reached, length * step);
            }
        }
    }
}

template <class Family>
void MoveList<Family>::fill_plain_moves(const Family& family, const PositionOf<Family>& position) {
    Item* next = begin();
    // The position is copied because the compiler must assume that storing a byte changes it.
    for_plain_moves(family, PositionOf<Family>(position), [&](auto destinations, int distance) {
        while (destinations != 0) {
            const int to = take_bit(destinations);
            *next++ = {0, static_cast<std::uint8_t>(to - distance), static_cast<std::uint8_t>(to),
                       false};
        }
    });
    size_ = static_cast<int>(next - begin());
    jumps_tried_ = 0;
    overflowed_ = false;
}

template <class Family>
int count_plain_moves(const Family& family, const PositionOf<Family>& position) {
    int count = 0;
    for_plain_moves(family, position, [&](auto moves, int) { count += count_bits(moves); });
    return count;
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

/// Every legal move in standard squares, with every path of each capture.
template <class Family>
void list_paths(const Family& family, const PositionOf<Family>& position, std::vector<Move>& paths);

extern template void list_paths(const EnglishFamily&, const BitPosition<Bits64>&,
                                std::vector<Move>&);
extern template void list_paths(const GeneralFamily&, const BitPosition<Bits64>&,
                                std::vector<Move>&);
extern template void list_paths(const WideFamily&, const BitPosition<Bits128>&, std::vector<Move>&);

/// A legal move of `position` in standard squares, by the first of its paths.
template <class Family>
Move from_bits(const Family& family, const PositionOf<Family>& position,
               const MoveOf<Family>& move) {
    std::vector<Move> paths;
    list_paths(family, position, paths);
    const auto is_it = [&](const Move& path) { return to_bits(family, position, path) == move; };
    return paths.at(std::find_if(paths.begin(), paths.end(), is_it) - paths.begin());
}

}  // namespace crownhead
