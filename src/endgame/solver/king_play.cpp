// The retrograde analysis itself: the moves that stay inside a unit. Those are the kings', and on
// an orthogonal board the men's steps sideways.

#include <algorithm>
#include <optional>

#include "crownhead/rules/generate.hpp"
#include "half.hpp"

namespace crownhead::endgame {
namespace {

/// One side's moves at one ply. Only rows next to one that has just changed are looked at again.
class Sweep {
public:
    Sweep(const Geometry& geometry, const KingMoves& moves, Half& half, const Half& other)
        : geometry_(geometry),
          moves_(moves),
          half_(half),
          mover_(*half.mover),
          other_(other),
          marks_(half.pending.tiles_per_strip()) {}

    [[gnu::flatten]] void run(int ply) {
        distance_ = static_cast<std::uint8_t>(std::min(ply, longest_stored_distance));
        for (std::size_t strip = 0; strip < half_.pending.strips(); ++strip) {
            free_for_men_.reset();
            if (mark_rows(other_.lost, strip, false)) {
                find_wins(strip);
            }
            // At first, a position may also be lost because no king can move.
            if (mark_rows(other_.unwon, strip, ply == 1)) {
                find_losses(strip);
            }
        }
    }

private:
    /// Marks the rows with a move to one that changed, or all when that is quicker.
    bool mark_rows(const Plane& plane, std::size_t strip, bool all) {
        const Word* changed = &plane.changed[strip * marks_.size()];
        std::size_t count = 0;
        for (std::size_t i = 0; i < marks_.size(); ++i) {
            count += count_bits(changed[i]);
        }
        if (all || count * 6 > mover_.size() || (count != 0 && !moves_.is_reversible())) {
            std::fill(marks_.begin(), marks_.end(), ~Word{0});
            marks_.back() >>= marks_.size() * 64 - mover_.size();
            return true;
        }
        for (std::size_t i = 0; count != 0 && i < marks_.size(); ++i) {
            for (Word rest = changed[i]; rest != 0;) {
                const std::size_t row = i * 64 + take_bit(rest);
                const std::uint32_t state = mover_.king_states[row];
                for (const KingMoves::Step step : moves_.from(state)) {
                    mark(row - state + step.target);
                }
                for (const std::uint32_t next : sideways_from(row)) {
                    mark(next);
                }
            }
        }
        return count != 0;
    }

    void mark(std::size_t row) { marks_[row / 64] |= Word{1} << row % 64; }

    std::span<const std::uint32_t> sideways_from(std::size_t row) const {
        return geometry_.is_orthogonal ? mover_.sideways_from(row)
                                       : std::span<const std::uint32_t>();
    }

    template <class Visit>
    void take_marked_rows(Visit visit) {
        for (std::size_t i = 0; i < marks_.size(); ++i) {
            for (Word rest = std::exchange(marks_[i], 0); rest != 0;) {
                visit(i * 64 + take_bit(rest));
            }
        }
    }

    /// The lanes where some move inside the unit leads to a position that is set in `replies`.
    Vector reach(const BitMatrix::Cell* replies, std::size_t strip, std::size_t row) {
        const std::uint32_t state = mover_.king_states[row];
        Vector found{};
        for (const std::uint32_t next : sideways_from(row)) {
            found |= replies[next].bits;
        }
        replies += row - state;
        if (!geometry_.rules.flying_kings) {
            for (const KingMoves::Step step : moves_.from(state)) {
                found |= replies[step.target].bits;
            }
            return found;
        }
        find_free_squares(strip, mover_.list[row].men);
        Vector open{};
        for (const KingMoves::Step step : moves_.from(state)) {
            open = (open & free_[step.passed].bits) |
                   mask_if<Word>(step.passed == KingMoves::no_square);
            found |= replies[step.target].bits & open;
        }
        return found;
    }

    /// Rows with the same men come together, so few squares change from one to the next.
    void find_free_squares(std::size_t strip, Bits64 men) {
        for (Bits64 rest = free_for_men_ ? *free_for_men_ ^ men : geometry_.squares; rest != 0;) {
            const int bit = take_bit(rest);
            free_[bit].bits = ~load_vector(half_.waiter->holding(bit) + strip * vector_words) &
                              mask_if<Word>(!has_bit(men, bit));
        }
        free_for_men_ = men;
    }

    void find_wins(std::size_t strip) {
        auto* unwon = half_.unwon.own.strip(strip);
        const auto* pending = half_.pending.strip(strip);
        const auto* replies = other_.lost.mirror.strip(strip);
        take_marked_rows([&](std::size_t row) {
            if (const Vector open = pending[row].bits & unwon[row].bits; any(open)) {
                const Vector won = open & reach(replies, strip, row);
                unwon[row].bits ^= won;
                note_change(half_.unwon, strip, row, won);
                if (half_.distances != nullptr) {
                    record_distance(strip, row, won);
                }
            }
        });
    }

    void find_losses(std::size_t strip) {
        auto* lost = half_.lost.own.strip(strip);
        auto* may_lose = half_.may_lose.strip(strip);
        const auto* replies = other_.unwon.mirror.strip(strip);
        take_marked_rows([&](std::size_t row) {
            if (any(may_lose[row].bits)) {
                const Vector newly_lost = may_lose[row].bits & ~reach(replies, strip, row);
                may_lose[row].bits ^= newly_lost;
                lost[row].bits |= newly_lost;
                note_change(half_.lost, strip, row, newly_lost);
            }
        });
    }

    void note_change(Plane& plane, std::size_t strip, std::size_t row, const Vector& fresh) const {
        plane.stale[strip * marks_.size() + row / 64] |= any(fresh) ? 1 : 0;
    }

    void record_distance(std::size_t strip, std::size_t row, const Vector& fresh) const {
        const std::size_t step = half_.lane_step;
        std::uint8_t* first = half_.distances + row * half_.row_step + strip * vector_bits * step;
        for (std::size_t i = 0; i < vector_words; ++i, first += 64 * step) {
            for (Word rest = fresh[i]; rest != 0;) {
                first[take_bit(rest) * step] = distance_;
            }
        }
    }

    /// By square: the lanes of the strip at hand in which a king may fly over it.
    std::array<BitMatrix::Cell, KingMoves::no_square + 1> free_{};
    /// The men that `free_` allows for, once it is set.
    std::optional<Bits64> free_for_men_;
    const Geometry& geometry_;
    const KingMoves& moves_;
    Half& half_;
    const Armies& mover_;
    const Half& other_;
    std::vector<Word> marks_;
    std::uint8_t distance_ = 0;
};

[[gnu::flatten]] bool transpose_stale_tiles(Plane* plane) {
    std::fill(plane->changed.begin(), plane->changed.end(), 0);
    const std::size_t tiles = plane->own.tiles_per_strip();
    const std::size_t marks = plane->mirror.tiles_per_strip();
    Word some = 0;
    for (std::size_t strip = 0; strip < plane->own.strips(); ++strip) {
        for (std::size_t tile = 0; tile < tiles; ++tile) {
            if (std::exchange(plane->stale[strip * tiles + tile], 0) == 0) {
                continue;
            }
            const auto rows = plane->own.transpose_tile(strip, tile, plane->mirror);
            for (std::size_t i = 0; i < vector_words && strip * vector_words + i < marks; ++i) {
                plane->changed[tile / vector_words * marks + strip * vector_words + i] |= rows[i];
                some |= rows[i];
            }
        }
    }
    return some != 0;
}

/// A finished game is one ply nearer than any conversion, so it reaches the mirror first.
void settle_stuck(const Rules& rules, Half& half) {
    Plane& plane = outcome_without_move(rules) == Outcome::loss ? half.lost : half.unwon;
    for (const auto& [row, lane] : half.stuck) {
        half.pending.flip(row, lane);
        half.may_lose.flip(row, lane);
        plane.own.flip(row, lane);
        plane.mirror.flip(lane, row);
        plane.changed[row / vector_bits * plane.mirror.tiles_per_strip() + lane / 64] |=
            Word{1} << lane % 64;
    }
}

/// Brings the mirror of a plane up to date. Returns whether it changed.
bool update_mirror(Plane& plane) {
    return with_best_cpu(
        [&]<class Cpu>(Cpu) { return Cpu::template call<transpose_stale_tiles>(&plane); });
}

}  // namespace

int play_kings(const Geometry& geometry, const std::array<KingMoves, 2>& moves,
               std::array<Half, 2>& halves) {
    std::array sweeps = {Sweep(geometry, moves[0], halves[0], halves[1]),
                         Sweep(geometry, moves[1], halves[1], halves[0])};
    for (Half& half : halves) {
        settle_stuck(geometry.rules, half);
    }
    for (int ply = 1;; ++ply) {
        for (Sweep& sweep : sweeps) {
            with_best_cpu([&]<class Cpu>(Cpu) { Cpu::template call<&Sweep::run>(&sweep, ply); });
        }
        bool changed = false;
        for (Half& half : halves) {
            changed |= update_mirror(half.lost);
            changed |= update_mirror(half.unwon);
        }
        if (!changed) {
            return ply - 1;
        }
    }
}

}  // namespace crownhead::endgame
