#include "half.hpp"

namespace crownhead::endgame {
namespace {

/// One side's moves in one round. Only rows next to one that has just changed are looked at again.
class Round {
public:
    Round(const CornerTables& tables, CornerHalf& half, const CornerHalf& other, bool attacks)
        : geometry_(tables.geometry()),
          kings_(tables.kings(half.mover->material)),
          half_(half),
          mover_(*half.mover),
          other_(other),
          flip_(mask_if<Word>(!attacks)),
          marks_(lines_for(mover_.size()) * line_words),
          changed_words_(half.open.strips() * line_words) {}

    /// Returns whether anything changed.
    template <class Cpu>
    [[gnu::flatten]] bool run(int number) {
        number_ = number;
        half_.changed.assign(half_.fails.strips() * changed_words_, 0);
        bool changed = false;
        for (std::size_t strip = 0; strip < half_.open.strips(); ++strip) {
            free_for_men_.reset();
            if (mark_rows(strip, number == 1)) {
                for (std::size_t tile = 0; tile < half_.fails.strips(); ++tile) {
                    changed |= play_tile<Cpu>(strip, tile);
                }
            }
        }
        return changed;
    }

private:
    /// Marks the rows with a move to one that changed, or all when that is quicker.
    bool mark_rows(std::size_t strip, bool all) {
        const Word* changed = all ? nullptr : &other_.changed[strip * marks_.size()];
        std::size_t count = 0;
        for (std::size_t i = 0; !all && i < marks_.size(); ++i) {
            count += count_bits(changed[i]);
        }
        if (all || count * 6 > mover_.size() || (count != 0 && !kings_.moves.is_reversible())) {
            std::fill_n(marks_.begin(), mover_.size() / 64, ~Word{0});
            if (mover_.size() % 64 != 0) {
                marks_[mover_.size() / 64] = (Word{1} << mover_.size() % 64) - 1;
            }
            return true;
        }
        for (std::size_t i = 0; count != 0 && i < marks_.size(); ++i) {
            for (Word rest = changed[i]; rest != 0;) {
                const std::size_t row = i * 64 + take_bit(rest);
                for_each_target(
                    row, [&](std::size_t next) { marks_[next / 64] |= Word{1} << next % 64; });
            }
        }
        return count != 0;
    }

    template <class Visit>
    void for_each_target(std::size_t row, Visit visit) const {
        const std::uint32_t state = mover_.king_states[row];
        const std::size_t first = row - state;
        if (const std::size_t width = kings_.even.width; width != 0) {
            const std::uint32_t* targets = &kings_.even.targets[state * width];
            for (const std::uint32_t* end = targets + width; targets != end; targets += 4) {
                visit(first + targets[0]);
                visit(first + targets[1]);
                visit(first + targets[2]);
                visit(first + targets[3]);
            }
        } else {
            for (const KingMoves::Step step : kings_.moves.from(state)) {
                visit(first + step.target);
            }
        }
    }

    /// The lanes where some king's move leaves the other side failing.
    LineBits reach(std::size_t strip, std::size_t row) {
        const BitLine* replies = other_.fails.strip(strip);
        LineBits found{};
        if (!geometry_.rules.flying_kings) {
            for_each_target(row, [&](std::size_t next) { found |= replies[next].bits; });
            return found;
        }
        find_free_squares(strip, mover_.list[row].men);
        const std::uint32_t state = mover_.king_states[row];
        LineBits clear{};
        for (const KingMoves::Step step : kings_.moves.from(state)) {
            clear = (clear & free_[step.passed].bits) |
                    mask_if<Word>(step.passed == KingMoves::no_square);
            found |= replies[row - state + step.target].bits & clear;
        }
        return found;
    }

    void find_free_squares(std::size_t strip, Bits64 men) {
        for (Bits64 rest = free_for_men_ ? *free_for_men_ ^ men : geometry_.squares; rest != 0;) {
            const int bit = take_bit(rest);
            free_[bit].bits = ~load_line(half_.waiter->armies.holding(bit) + strip * line_words) &
                              mask_if<Word>(!has_bit(men, bit));
        }
        free_for_men_ = men;
    }

    /// The attacker succeeds where it has a good move, and the defender fails where it has none.
    template <class Cpu>
    bool play_tile(std::size_t strip, std::size_t tile) {
        const std::size_t top = tile * line_bits;
        BitLine* open = half_.open.strip(strip) + top;
        std::size_t count = 0;
        for (std::size_t i = 0; i < line_words; ++i) {
            for (Word rest = std::exchange(marks_[tile * line_words + i], 0); rest != 0;) {
                const std::size_t row = i * 64 + take_bit(rest);
                const LineBits fresh = open[row].bits & (reach(strip, top + row) ^ flip_);
                open[row].bits ^= fresh;
                fresh_[row].bits = fresh;
                fresh_rows_[count] = static_cast<std::uint16_t>(row);
                count += any(fresh) ? 1 : 0;
            }
        }
        pass_on<Cpu>(strip, tile, std::span(fresh_rows_).first(count));
        return count != 0;
    }

    /// Takes the `rows` of `fresh_` that have any bits to where the other side reads them.
    template <class Cpu>
    void pass_on(std::size_t strip, std::size_t tile, std::span<const std::uint16_t> rows) {
        const std::size_t top = tile * line_bits;
        LineBits lanes{};
        for (const std::size_t row : rows) {
            lanes |= fresh_[row].bits;
        }
        std::memcpy(&half_.changed[tile * changed_words_ + strip * line_words], &lanes,
                    sizeof(lanes));
        for (Bits64 digits = half_.round_digits.empty() ? 0 : number_; digits != 0;) {
            BitLine* lines = half_.round_digits[take_bit(digits)].strip(strip) + top;
            for (const std::size_t row : rows) {
                lines[row].bits |= fresh_[row].bits;
            }
        }

        BitLine* target = half_.fails.strip(tile) + strip * line_bits;
        if (rows.size() <= few_rows) {
            for (const std::size_t row : rows) {
                flip_each(std::exchange(fresh_[row], BitLine{}), target, row);
            }
        } else {
            take_transposed<Cpu>(
                fresh_, std::min(line_bits, mover_.size() - top),
                half_.fails.rows() - strip * line_bits,
                [&](std::size_t row, const LineBits& bits) { target[row].bits ^= bits; });
        }
    }

    static void flip_each(const BitLine& fresh, BitLine* target, std::size_t row) {
        Bits64 words = 0;
        for (std::size_t i = 0; i < line_words; ++i) {
            words |= Bits64{fresh.bits[i] != 0} << i;
        }
        while (words != 0) {
            const std::size_t i = take_bit(words);
            for (Word rest = fresh.bits[i]; rest != 0;) {
                // Not in one statement, since GCC evaluates the left of a vector's `^=` twice.
                BitLine& line = target[i * 64 + take_bit(rest)];
                line.bits[row / 64] ^= Word{1} << row % 64;
            }
        }
    }

    /// Transposing a whole tile is not worth it for the bits of so few.
    static constexpr std::size_t few_rows = 96;

    /// Clear between tiles.
    Tile fresh_{};
    /// By square: the lanes of the strip at hand in which a king may fly over it.
    std::array<BitLine, KingMoves::no_square + 1> free_{};
    std::array<std::uint16_t, line_bits + 1> fresh_rows_{};
    /// The men that `free_` allows for, once it is set.
    std::optional<Bits64> free_for_men_;
    const Geometry& geometry_;
    const CornerTables::Kings& kings_;
    CornerHalf& half_;
    const Armies& mover_;
    const CornerHalf& other_;
    /// All ones for the defender.
    Word flip_;
    int number_ = 0;
    std::vector<Word> marks_;
    std::size_t changed_words_;
};

bool play(Round& round, int number) {
    return with_widest_cpu(
        [&]<class Cpu>(Cpu) { return Cpu::template call<&Round::run<Cpu>>(&round, number); });
}

}  // namespace

int play_rounds(const CornerTables& tables, CornerHalf& attacker, CornerHalf& defender,
                int most_rounds) {
    const auto attack = std::make_unique<Round>(tables, attacker, defender, true);
    const auto defence = std::make_unique<Round>(tables, defender, attacker, false);
    for (int number = 1; number <= most_rounds; ++number) {
        if (!play(*defence, number) && number > 1) {
            return number - 1;
        }
        if (!play(*attack, number)) {
            return number;
        }
    }
    return most_rounds;
}

}  // namespace crownhead::endgame
