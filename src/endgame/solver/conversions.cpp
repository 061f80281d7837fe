// Captures and men's advances: the moves that leave a unit.

#include <algorithm>

#include "half.hpp"
#include "jump_tree.hpp"

namespace crownhead::endgame {
namespace {

/// Wider bands are taken in parts, so that the jump tree stays in the cache.
constexpr std::size_t most_words = 80;

class RowFiller {
public:
    RowFiller(const Workspace& workspace, Conversions which, Half& half, BitMatrix& possible,
              WordRange range)
        : workspace_(workspace),
          geometry_(workspace.geometry()),
          which_(which),
          half_(half),
          material_(half.mover->material),
          waiter_(*half.waiter),
          possible_(possible),
          range_(range),
          compulsory_(mask_if<Word>(!geometry_.rules.optional_captures)),
          plays_on_(mask_if<Word>(!geometry_.rules.draws.one_piece_each ||
                                  material_.pieces() + waiter_.material.pieces() > 2)),
          jumps_(CaptureTables(workspace), material_, waiter_, range),
          captures_(range.count),
          steps_(range.count) {}

    template <class Cpu>
    [[gnu::flatten]] void fill_all() {
        for (std::uint32_t row = 0; row < half_.mover->size(); ++row) {
            const Army army = half_.mover->list[row];
            if (!army.is_sound()) {
                continue;
            }
            jumps_.add_captures<Cpu>(army, captures_);
            if (which_ == Conversions::all && plays_on_ != 0) {
                add_steps(army);
                find_stuck(row, army);
            }
            store(row, army);
        }
    }

private:
    void add_steps(Army army) {
        for (const int step : geometry_.forward_steps()) {
            for (Bits64 rest = army.men << step & geometry_.squares & ~army.all(); rest != 0;) {
                const int bit = take_bit(rest);
                const Bits64 to = Bits64{1} << bit;
                const Bits64 others = army.men ^ to >> step;
                if ((to & geometry_.crown_row) == 0) {
                    add_step(material_, {others | to, army.kings});
                } else if (geometry_.rules.goal != Goal::first_king) {
                    add_step(material_.crowned(), {others, army.kings | to});
                } else {
                    add_winning_step(bit);
                }
            }
        }
    }

    void add_step(Material material, Army after) {
        const TableRow row =
            workspace_.table({waiter_.material, material})
                .row(waiter_.band, workspace_.indexes()[material].place(geometry_, after));
        Word* __restrict wins = steps_.wins.data();
        Word* __restrict holds = steps_.holds.data();
        const std::size_t first = range_.first;
        const std::size_t count = std::min(range_.count, (waiter_.size() + 63) / 64 - first);
        for (std::size_t i = 0; i < count; ++i) {
            wins[i] |= row.lost(first + i);
            holds[i] |= row.unwon(first + i);
        }
    }

    void add_winning_step(int bit) {
        for (std::size_t i = 0; i < range_.count; ++i) {
            steps_.wins[i] |= ~waiter_.holding(bit)[range_.first + i];
            steps_.holds[i] |= ~waiter_.holding(bit)[range_.first + i];
        }
    }

    Vector possible_lanes(Army army, std::size_t word) const {
        Vector lanes = load_vector(&waiter_.sound[word]);
        for (Bits64 rest = army.all(); rest != 0;) {
            lanes &= ~load_vector(waiter_.holding(take_bit(rest)) + word);
        }
        return lanes;
    }

    void store(std::size_t row, Army army) {
        for (std::size_t i = 0; i < range_.count; i += vector_words) {
            const Vector possible = possible_lanes(army, range_.first + i);
            const Vector forced = take_vector(&captures_.exists[i]) & possible & compulsory_;
            const Vector quiet = possible & ~forced;
            const Vector won =
                take_vector(&captures_.wins[i]) | (take_vector(&steps_.wins[i]) & quiet);
            const Vector held = take_vector(&captures_.holds[i]);
            const std::size_t strip = (range_.first + i) / vector_words;
            possible_.strip(strip)[row].bits = possible;
            half_.quiet.strip(strip)[row].bits = quiet;
            half_.unwon.own.strip(strip)[row].bits = possible & ~won;
            half_.lost.own.strip(strip)[row].bits = forced & ~held;
            half_.pending.strip(strip)[row].bits = quiet & ~won & plays_on_;
            half_.may_lose.strip(strip)[row].bits =
                quiet & ~held & ~take_vector(&steps_.holds[i]) & plays_on_;
        }
    }

    void find_stuck(std::uint32_t row, Army army) {
        const Bits64 exits = geometry_.exits(army);
        if (count_bits(exits) > waiter_.material.pieces()) {
            return;
        }
        for (std::size_t i = range_.first; i < range_.first + range_.count; ++i) {
            Word lanes = waiter_.sound[i] & ~captures_.exists[i - range_.first];
            for (Bits64 rest = army.all(); rest != 0;) {
                lanes &= ~waiter_.holding(take_bit(rest))[i];
            }
            for (Bits64 rest = exits; rest != 0;) {
                lanes &= waiter_.holding(take_bit(rest))[i];
            }
            while (lanes != 0) {
                half_.stuck.emplace_back(row, i * 64 + take_bit(lanes));
            }
        }
    }

    const Workspace& workspace_;
    const Geometry& geometry_;
    Conversions which_;
    Half& half_;
    Material material_;
    const Armies& waiter_;
    BitMatrix& possible_;
    WordRange range_;
    /// All ones, unless a capture may be declined.
    Word compulsory_;
    /// All ones, unless this material is a draw whenever there is no capture.
    Word plays_on_;
    JumpTree jumps_;

    // The row at hand. Storing it leaves these clear for the next.
    MoveResults captures_;
    MoveResults steps_;
};

}  // namespace

void apply_conversions(const Workspace& workspace, Conversions which, Half& half,
                       BitMatrix& possible) {
    const std::size_t words = vectors_for(half.waiter->size()) * vector_words;
    for (std::size_t first = 0; first < words; first += most_words) {
        RowFiller filler(workspace, which, half, possible,
                         {first, std::min(most_words, words - first)});
        with_best_cpu(
            [&]<class Cpu>(Cpu) { Cpu::template call<&RowFiller::fill_all<Cpu>>(&filler); });
    }
}

}  // namespace crownhead::endgame
