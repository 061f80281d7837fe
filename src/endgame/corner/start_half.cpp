#include "half.hpp"

namespace crownhead::endgame {
namespace {

/// Wider bands are taken in parts, so that the jump tree stays in the cache.
constexpr std::size_t stretch_lines = 10;
constexpr std::size_t stretch_words = stretch_lines * line_words;

class Starter {
public:
    Starter(const CornerTables& tables, QuietPositions quiet, CornerHalf& half)
        : tables_(tables),
          geometry_(tables.geometry()),
          quiet_(quiet),
          half_(half),
          mover_(*half.mover),
          waiter_(half.waiter->armies),
          attacks_(is_attacker(tables.plan().goal, half.side)) {}

    template <class Cpu>
    [[gnu::flatten]] void fill(JumpTree* tree, std::size_t first_strip) {
        first_ = first_strip;
        count_ = std::min(stretch_lines, half_.open.strips() - first_);
        for (std::size_t top = 0; top < mover_.size(); top += line_bits) {
            const std::size_t height = std::min(line_bits, mover_.size() - top);
            for (std::size_t row = top; row < top + height; ++row) {
                fill_row<Cpu>(*tree, row);
            }
            for (std::size_t i = 0; i < count_; ++i) {
                const std::size_t lane = (first_ + i) * line_bits;
                BitLine* target = half_.fails.strip(top / line_bits) + lane;
                take_transposed<Cpu>(
                    tiles_[i], height, waiter_.size() - lane,
                    [&](std::size_t row, const LineBits& bits) { target[row].bits = bits; });
            }
        }
    }

private:
    template <class Cpu>
    void fill_row(JumpTree& tree, std::size_t row) {
        const Army army = mover_.list[row];
        if (!army.is_sound()) {
            for (std::size_t i = 0; i < count_; ++i) {
                half_.open.strip(first_ + i)[row] = BitLine{};
            }
            return;
        }
        tree.add_captures<Cpu, Planes::lost>(army, captures_);
        if (quiet_ == QuietPositions::solved) {
            add_steps(army);
            if (geometry_.rules.goal == Goal::giveaway) {
                add_stuck(army);
            }
        }
        std::array<const Word*, max_pieces> own{};
        int pieces = 0;
        for (Bits64 rest = army.all(); rest != 0;) {
            own[pieces++] = holding(take_bit(rest));
        }
        for (std::size_t i = 0; i < count_; ++i) {
            LineBits possible = load_line(&waiter_.sound[(first_ + i) * line_words]);
            for (int piece = 0; piece < pieces; ++piece) {
                possible &= ~load_line(own[piece] + i * line_words);
            }
            store(row, i, possible);
        }
    }

    void store(std::size_t row, std::size_t i, const LineBits& possible) {
        const LineBits forced = take_line(&captures_.exists[i * line_words]) & possible;
        const LineBits quiet = possible & ~forced;
        LineBits fails = forced & ~take_line(&captures_.wins[i * line_words]);
        LineBits& open = half_.open.strip(first_ + i)[row].bits;
        if (quiet_ == QuietPositions::solved) {
            open = quiet & ~std::exchange(steps_[i].bits, LineBits{});
            fails |= open & mask_if<Word>(attacks_);
        } else if (quiet_ == QuietPositions::given) {
            fails |= quiet & open;
        } else {
            fails |= quiet & mask_if<Word>(half_.side == prover);
        }
        tiles_[i][row % line_bits].bits = fails;
    }

    const Word* holding(int bit) const { return waiter_.holding(bit) + first_ * line_words; }

    void add_steps(Army army) {
        if (army.men != men_) {
            list_steps(army.men);
        }
        for (const ManStep& step : man_steps_) {
            if (has_bit(army.kings, step.to)) {
                continue;
            }
            const Word* blocked = holding(step.to);
            if (step.index == nullptr) {
                for (std::size_t i = 0; i < count_; ++i) {
                    steps_[i].bits |= ~load_line(blocked + i * line_words);
                }
                continue;
            }
            const std::uint32_t state =
                step.index->king_state(geometry_, {0, army.kings | step.crowned});
            const TableRow row = step.band.row({step.start.band, step.start.lane + state});
            const std::uint8_t* replies = row.bytes + first_ * sizeof(BitLine);
            for (std::size_t i = 0; i < count_; ++i) {
                __builtin_prefetch(replies + row.stride + i * sizeof(BitLine));
                steps_[i].bits |=
                    load_line(replies + i * sizeof(BitLine)) & ~load_line(blocked + i * line_words);
            }
        }
    }

    /// Rows with the same men come together.
    void list_steps(Bits64 men) {
        men_ = men;
        man_steps_.clear();
        for (const int step : {geometry_.steps[0], geometry_.steps[1]}) {
            for (Bits64 rest = geometry_.next(men, step) & ~men; rest != 0;) {
                const int bit = take_bit(rest);
                const Bits64 to = Bits64{1} << bit;
                const Bits64 crowned = to & geometry_.crown_row;
                ManStep& added = man_steps_.emplace_back(ManStep{bit, crowned});
                if (crowned == 0 || geometry_.rules.goal != Goal::first_king) {
                    const Material after =
                        crowned != 0 ? mover_.material.crowned() : mover_.material;
                    added.index = &tables_.indexes(half_.side)[after];
                    added.start =
                        added.index->place(geometry_, {men ^ to >> step ^ to ^ crowned, 0});
                    added.band =
                        tables_.band(1 - half_.side, {waiter_.material, after}, waiter_.band);
                }
            }
        }
    }

    /// In giveaway, a side without a move has won.
    void add_stuck(Army army) {
        for (std::size_t i = 0; i < count_; ++i) {
            LineBits stuck = ~LineBits{};
            for (Bits64 rest = geometry_.exits(army); rest != 0;) {
                stuck &= load_line(holding(take_bit(rest)) + i * line_words);
            }
            steps_[i].bits |= stuck;
        }
    }

    struct ManStep {
        int to;
        Bits64 crowned;
        /// Null when the step wins the game.
        const SideIndex* index = nullptr;
        Place start{};
        TableBand band{};
    };

    const CornerTables& tables_;
    const Geometry& geometry_;
    QuietPositions quiet_;
    CornerHalf& half_;
    const Armies& mover_;
    const Armies& waiter_;
    bool attacks_;
    /// The strips at hand.
    std::size_t first_ = 0;
    std::size_t count_ = 0;
    Bits64 men_ = 0;
    std::vector<ManStep> man_steps_;

    // Storing a row leaves these clear for the next.
    MoveResults captures_{stretch_words};
    std::array<BitLine, stretch_lines> steps_{};
    std::vector<Tile> tiles_ = std::vector<Tile>(std::min(stretch_lines, half_.open.strips()));
};

void grow_trees(const CornerTables& tables, const CornerHalf& half) {
    Victims& victims = *half.waiter;
    victims.capturer = half.mover->material;
    victims.trees.clear();
    const CaptureTables after(tables.indexes(half.side), tables.indexes(1 - half.side),
                              [&tables, side = 1 - half.side](TableId id, std::uint32_t band) {
                                  return tables.band(side, id, band);
                              });
    const std::size_t words = victims.armies.words;
    for (std::size_t first = 0; first < words; first += stretch_words) {
        victims.trees.emplace_back(after, victims.capturer, victims.armies,
                                   WordRange{first, std::min(stretch_words, words - first)});
    }
}

}  // namespace

void start_half(const CornerTables& tables, QuietPositions quiet, CornerHalf& half) {
    if (half.waiter->trees.empty() || half.waiter->capturer != half.mover->material) {
        grow_trees(tables, half);
    }
    Starter starter(tables, quiet, half);
    for (std::size_t i = 0; i < half.waiter->trees.size(); ++i) {
        with_widest_cpu([&]<class Cpu>(Cpu) {
            Cpu::template call<&Starter::fill<Cpu>>(&starter, &half.waiter->trees[i],
                                                    i * stretch_lines);
        });
    }
}

}  // namespace crownhead::endgame
