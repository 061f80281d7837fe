// Captures and men's moves: the moves that leave a unit.

#include <optional>

#include "jump_tree.hpp"

namespace crownhead::endgame {
namespace {

/// Captures under any rules, a position at a time.
[[gnu::noinline]] void add_each_capture(const Workspace& workspace, const GeneralFamily& family,
                                        Army mover, const Armies& waiter,
                                        const std::vector<Word>& possible, MoveResults& results) {
    MoveList<GeneralFamily> moves;
    for (std::size_t word = 0; word < possible.size(); ++word) {
        for (Word rest = possible[word]; rest != 0;) {
            const int bit = take_bit(rest);
            const BitBoard board = workspace.geometry().board(mover, waiter.list[word * 64 + bit]);
            const Bits64 pieces = capturers(family, board);
            if (pieces == 0) {
                continue;
            }
            moves.fill_captures(family, board, pieces);
            results.exists[word] |= Word{1} << bit;
            for (const auto& move : moves) {
                const Outcome reply = workspace.outcome(make_move(family, board, move));
                results.holds[word] |= Word{reply != Outcome::win} << bit;
                if (reply == Outcome::loss) {
                    results.wins[word] |= Word{1} << bit;
                    break;
                }
            }
        }
    }
}

class RowFiller {
public:
    RowFiller(const Workspace& workspace, const Table& next, Conversions which, Half& half,
              BitMatrix& possible)
        : workspace_(workspace),
          geometry_(workspace.geometry()),
          next_(next),
          which_(which),
          half_(half),
          waiter_(*half.waiter),
          possible_matrix_(possible),
          jumps_(workspace, waiter_) {
        if (!JumpTree::can_play(geometry_.rules)) {
            family_.emplace(workspace.variant());
        }
        captures_.clear(waiter_.words);
        steps_.clear(waiter_.words);
        possible_.resize(waiter_.words);
    }

    template <class Cpu>
    [[gnu::flatten]] void fill_all() {
        const Armies& mover = *half_.mover;
        for (std::uint32_t row = 0; row < mover.size(); ++row) {
            const Army army = mover.list[row];
            if ((army.men & army.kings) != 0) {
                continue;
            }
            find_possible(army);
            if (family_) {
                add_each_capture(workspace_, *family_, army, waiter_, possible_, captures_);
            } else {
                jumps_.add_captures<Cpu>(army, mover.material, captures_);
            }
            if (which_ == Conversions::all) {
                add_steps(army, mover.material);
            }
            store(row);
            find_stuck(row, army);
        }
    }

private:
    static void put(std::vector<Word>& words, std::size_t i, const Vector& value) {
        std::memcpy(&words[i], &value, sizeof(value));
    }

    /// Reads a vector and leaves zeros, ready for the next row.
    static Vector take(std::vector<Word>& words, std::size_t i) {
        const Vector value = load_vector(&words[i]);
        put(words, i, Vector{});
        return value;
    }

    void find_possible(Army army) {
        for (std::size_t i = 0; i < waiter_.words; i += vector_words) {
            Vector lanes = load_vector(&waiter_.sound[i]);
            for (Bits64 rest = army.all(); rest != 0;) {
                lanes &= ~load_vector(waiter_.holding(take_bit(rest)) + i);
            }
            put(possible_, i, lanes);
        }
    }

    void add_steps(Army army, Material material) {
        for (const int step : {geometry_.steps[0], geometry_.steps[1]}) {
            for (Bits64 rest = army.men << step & geometry_.squares & ~army.all(); rest != 0;) {
                const int bit = take_bit(rest);
                const Bits64 to = Bits64{1} << bit;
                const Bits64 others = army.men ^ to >> step;
                if ((to & geometry_.crown_row) == 0) {
                    add_step(next_, material, {others | to, army.kings});
                } else if (geometry_.rules.goal != Goal::first_king) {
                    add_step(workspace_.table(waiter_.material, material.crowned()),
                             material.crowned(), {others, army.kings | to});
                } else {
                    add_winning_step(bit);
                }
            }
        }
    }

    void add_step(const Table& table, Material material, Army after) {
        const TableRow row =
            table.row(waiter_.band, workspace_.indexes()[material].number(geometry_, after));
        Word* __restrict wins = steps_.wins.data();
        Word* __restrict holds = steps_.holds.data();
        for (std::size_t i = 0, words = (waiter_.size() + 63) / 64; i < words; ++i) {
            wins[i] |= row.lost(i);
            holds[i] |= row.unwon(i);
        }
    }

    void add_winning_step(int bit) {
        for (std::size_t i = 0; i < waiter_.words; ++i) {
            steps_.wins[i] |= ~waiter_.holding(bit)[i];
            steps_.holds[i] |= ~waiter_.holding(bit)[i];
        }
    }

    void store(std::size_t row) {
        for (std::size_t i = 0; i < waiter_.words; i += vector_words) {
            const Vector possible = load_vector(&possible_[i]);
            const Vector forced = take(captures_.exists, i) & possible;
            const Vector quiet = possible & ~forced;
            const Vector won = take(captures_.wins, i) | (take(steps_.wins, i) & quiet);
            const std::size_t strip = i / vector_words;
            possible_matrix_.strip(strip)[row].bits = possible;
            half_.quiet.strip(strip)[row].bits = quiet;
            half_.unwon.own.strip(strip)[row].bits = possible & ~won;
            half_.lost.own.strip(strip)[row].bits = forced & ~take(captures_.holds, i);
            half_.pending.strip(strip)[row].bits = quiet & ~won;
            half_.may_lose.strip(strip)[row].bits = quiet & ~take(steps_.holds, i);
        }
    }

    void find_stuck(std::uint32_t row, Army army) {
        const auto& steps = geometry_.steps;
        const Bits64 exits = (army.all() << steps[0] | army.all() << steps[1] |
                              army.kings >> steps[0] | army.kings >> steps[1]) &
                             geometry_.squares & ~army.all();
        if (count_bits(exits) > waiter_.material.pieces()) {
            return;
        }
        for (std::size_t i = 0; i < waiter_.words; ++i) {
            Word lanes = half_.quiet.word(row, i);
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
    const Table& next_;
    Conversions which_;
    Half& half_;
    const Armies& waiter_;
    BitMatrix& possible_matrix_;
    JumpTree jumps_;
    /// Only where the jump tree cannot serve.
    std::optional<GeneralFamily> family_;

    // The row at hand.
    std::vector<Word> possible_;
    MoveResults captures_;
    MoveResults steps_;
};

}  // namespace

void apply_conversions(const Workspace& workspace, const Table& next, Conversions which, Half& half,
                       BitMatrix& possible) {
    RowFiller filler(workspace, next, which, half, possible);
    with_best_cpu([&]<class Cpu>(Cpu) { Cpu::template call<&RowFiller::fill_all<Cpu>>(&filler); });
}

}  // namespace crownhead::endgame
