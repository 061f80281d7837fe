#include "jump_tree.hpp"

#include <cassert>

#include "crownhead/rules/capture_walk.hpp"

namespace crownhead::endgame {

/// Lists the jumps of one piece. It is CaptureWalk for many positions at once, and `endgame verify`
/// holds the two against each other.
class JumpTree::Grower {
public:
    Grower(JumpTree& tree, bool king)
        : tree_(tree),
          geometry_(tree.geometry_),
          rules_(geometry_.rules),
          victims_(tree.victims_),
          first_word_(tree.range_.first),
          by_king_(king) {}

    template <class Cpu>
    [[gnu::flatten]] void grow(int from) {
        for (std::uint32_t word = 0; word < tree_.range_.count; ++word) {
            stack_.push_back({victims_.sound[first_word_ + word], word});
        }
        const Chain start{.left = victims_.material,
                          .men = geometry_.squares,
                          .kings = geometry_.squares,
                          .is_king = by_king_};
        add_jumps<Cpu>(start, from, without_piece({0, stack_size()}, from), {});
    }

private:
    struct LaneWord {
        Word bits;
        std::uint32_t word;
    };
    /// A set of lanes, as the words on the stack that have any.
    using Lanes = Range;

    struct Chain {
        Bits64 captured = 0;
        Bits64 touched = 0;
        Material left{};
        /// The squares on which some lane has a man, or a king, that is still to be taken.
        Bits64 men = 0;
        Bits64 kings = 0;
        CaptureMerit merit{};
        bool is_king = false;
    };

    static bool is_empty(Lanes lanes) { return lanes.begin == lanes.end; }
    std::uint32_t stack_size() const { return static_cast<std::uint32_t>(stack_.size()); }

    template <class Test>
    Lanes select(Lanes lanes, Test test) {
        Lanes kept{stack_size(), stack_size()};
        stack_.resize(kept.end + lanes.end - lanes.begin);
        for (std::uint32_t i = lanes.begin; i < lanes.end; ++i) {
            const auto [bits, word] = stack_[i];
            stack_[kept.end] = {bits & test(first_word_ + word), word};
            kept.end += stack_[kept.end].bits != 0 ? 1 : 0;
        }
        stack_.resize(kept.end);
        return kept;
    }

    Lanes without_piece(Lanes lanes, int square) {
        const Word* holders = victims_.holding(square);
        return select(lanes, [&](std::size_t i) { return ~holders[i]; });
    }

    Lanes with_victim(const Chain& chain, Lanes lanes, int square, int step, bool king) {
        const Word* holders = victims_.holding(square);
        const Word* kings = victims_.holding_king(square);
        const Word* behind = victims_.holding(square + step);
        const Word men = mask_if<Word>(!king);
        const Word removed = mask_if<Word>(has_bit(chain.captured, square + step));
        return select(lanes, [&](std::size_t i) {
            return holders[i] & (kings[i] ^ men) & (~behind[i] | removed);
        });
    }

    bool flies(const Chain& chain) const { return chain.is_king && rules_.flying_kings; }

    /// Adds the jumps from `at` in all directions but `barred`.
    template <class Cpu>
    void add_jumps(const Chain& chain, int at, Lanes lanes, BarredSteps barred) {
        const bool both_ways = chain.is_king || rules_.men_capture_backward;
        for (std::size_t i = 0; i < geometry_.jump_steps.size(); ++i) {
            const int step = geometry_.jump_steps[i];
            if ((both_ways || geometry_.is_open_to_men(i)) && !barred.has(step) &&
                (geometry_.lines[i][at] & (chain.men | chain.kings)) != 0) {
                const std::size_t height = stack_.size();
                add_line<Cpu>(chain, at, step, lanes);
                stack_.resize(height);
            }
        }
    }

    Bits64 next_free(const Chain& chain, Bits64 square, int step) const {
        const bool victims_block = rules_.removal == Removal::after_the_move;
        return geometry_.next(square, step) & ~(victims_block ? chain.captured : 0);
    }

    template <class Cpu>
    void add_line(const Chain& chain, int at, int step, Lanes lanes) {
        Bits64 passed = 0;
        for (Bits64 over = next_free(chain, Bits64{1} << at, step);
             next_free(chain, over, step) != 0 && !is_empty(lanes);
             over = next_free(chain, over, step)) {
            passed |= over;
            for (const bool king : {false, true}) {
                if (may_take(chain, over, king)) {
                    const Lanes hit = with_victim(chain, lanes, first_bit(over), step, king);
                    if (!is_empty(hit)) {
                        Cpu::template call<&Grower::add_jump<Cpu>>(
                            this, after(chain, over, passed, king), first_bit(over) + step, step,
                            hit);
                    }
                }
            }
            if (!flies(chain)) {
                break;
            }
            if ((over & (chain.men | chain.kings)) != 0) {
                lanes = without_piece(lanes, first_bit(over));
            }
        }
    }

    bool may_take(const Chain& chain, Bits64 victim, bool king) const {
        return king ? (chain.kings & victim) != 0 && chain.left.kings > 0 &&
                          (chain.is_king || rules_.men_capture_kings)
                    : (chain.men & victim) != 0 && chain.left.men > 0;
    }

    static Chain after(Chain chain, Bits64 victim, Bits64 passed, bool king) {
        chain.captured |= victim;
        chain.touched |= passed;
        --(king ? chain.left.kings : chain.left.men);
        chain.merit.add_victim(king);
        return chain;
    }

    int count_landings(const Chain& chain, int landing, int step) const {
        int count = 1;
        for (Bits64 at = Bits64{1} << landing; flies(chain) && !rules_.king_lands_behind_victim &&
                                               (at = next_free(chain, at, step)) != 0;) {
            ++count;
        }
        return count;
    }

    /// Adds the jump that `chain` ends with, after all that can follow it.
    template <class Cpu>
    [[gnu::flatten]] void add_jump(Chain chain, int landing, int step, Lanes lanes) {
        const int room = count_landings(chain, landing, step);
        Jump jump = describe(chain, landing, step, room);
        add_spreads(jump, chain, lanes);
        add_masks<Cpu>(jump, chain.captured);

        const std::size_t before = tree_.jumps_.size();
        chain.is_king = rules_.crowns_in_mid_capture ? jump.as_king : chain.is_king;
        for (int i = 0; i < room && chain.left.pieces() > 0 && !is_empty(lanes); ++i) {
            const int at = landing + i * step;
            chain.touched |= Bits64{1} << at;
            lanes = has_bit(chain.men | chain.kings, at) ? without_piece(lanes, at) : lanes;
            add_jumps<Cpu>(chain, at, lanes, barred_after(rules_, step, i));
        }
        if (tree_.jumps_.size() != before && !longer_captures_come_first(rules_)) {
            jump.onward = onward(chain.merit.pieces);
        }
        tree_.jumps_.push_back(jump);
    }

    Word* onward(int jumps) const { return &tree_.onward_[jumps * tree_.range_.count]; }

    Jump describe(const Chain& chain, int landing, int step, int room) const {
        const std::uint64_t rank = capture_rank(rules_, by_king_, chain.merit);
        MoveResults& results = tree_.ranks_.try_emplace(rank, tree_.range_.count).first->second;
        const bool stands_alone = chain.merit.pieces == 1 || longer_captures_come_first(rules_);
        const bool as_king = chain.is_king || has_bit(geometry_.crown_row, landing);
        const bool halts = rules_.king_stops_behind_king && chain.merit.ends_with_king();
        const bool ends = chain.left.pieces() == 0 || (as_king && rules_.goal == Goal::first_king);
        assert(room <= most_landings);
        return {.touched = chain.touched | Bits64{1} << landing,
                .results = &results,
                .marks = stands_alone ? results.exists.data() : onward(chain.merit.pieces - 1),
                .onward = nullptr,
                .sources = {static_cast<std::uint32_t>(tree_.sources_.size())},
                .first_spread = static_cast<std::uint32_t>(tree_.spreads_.size()),
                .first_mask = static_cast<std::uint32_t>(tree_.masks_.size()),
                .landing = static_cast<std::int8_t>(landing),
                .step = static_cast<std::int8_t>(step),
                .landings = static_cast<std::uint8_t>(halts || ends ? 1 : room),
                .as_king = as_king,
                .crowns = as_king && !by_king_,
                .reads_table = !ends};
    }

    /// Also narrows down where the chain's next victims can stand.
    void add_spreads(Jump& jump, Chain& chain, Lanes lanes) {
        auto& spreads = tree_.spreads_;
        if (jump.reads_table) {
            add_table_spreads(jump, chain, lanes);
        } else {
            for (std::uint32_t i = lanes.begin; i < lanes.end; ++i) {
                spreads.push_back({0, stack_[i].bits, 0, stack_[i].word});
            }
            tree_.sources_.push_back({{}, static_cast<std::uint32_t>(spreads.size())});
        }
        jump.sources.end = static_cast<std::uint32_t>(tree_.sources_.size());
    }

    void add_table_spreads(const Jump& jump, Chain& chain, Lanes lanes) {
        const SideIndex& index = tree_.tables_.victim[chain.left];
        const TableId table{chain.left, jump.crowns ? tree_.mover_.crowned() : tree_.mover_};
        const Bits64 captured = geometry_.turned(chain.captured);
        Army seen;
        // The men change less often than the kings.
        Bits64 men = ~Bits64{0};
        Place start{};
        TableBand band{};
        for (std::uint32_t i = lanes.begin; i < lanes.end; ++i) {
            const auto [bits, word] = stack_[i];
            for (Word rest = bits; rest != 0;) {
                const int bit = take_bit(rest);
                const Army army = victims_.list[(first_word_ + word) * 64 + bit].without(captured);
                if (army.men != men) {
                    men = army.men;
                    start = index.place(geometry_, {men, 0});
                    band = tree_.tables_.band(table, start.band);
                    seen.men |= men;
                }
                seen.kings |= army.kings;
                add_lane(jump, band, start.lane + index.king_state(geometry_, army), word, bit);
            }
        }
        chain.men = geometry_.turned(seen.men);
        chain.kings = geometry_.turned(seen.kings);
    }

    /// Lets a bit of a word take its result from a lane of `band`.
    void add_lane(const Jump& jump, TableBand band, std::uint32_t lane, std::uint32_t word,
                  int bit) {
        auto& sources = tree_.sources_;
        auto& spreads = tree_.spreads_;
        const Word from = Word{1} << lane % 64;
        const bool new_source = sources.size() == jump.sources.begin ||
                                sources.back().band.first_rows != band.first_rows;
        if (new_source) {
            sources.push_back({band, 0});
        }
        if (new_source || spreads.back().to_word != word || spreads.back().from_word != lane / 64 ||
            spreads.back().from >= from) {
            spreads.push_back({0, 0, lane / 64, word});
            sources.back().end = static_cast<std::uint32_t>(spreads.size());
        }
        spreads.back().from |= from;
        spreads.back().to |= Word{1} << bit;
    }

    template <class Cpu>
    void add_masks(const Jump& jump, Bits64 captured) {
        for (std::size_t i = jump.first_spread; jump.landings > 1 && i < tree_.spreads_.size();
             ++i) {
            const Spread& spread = tree_.spreads_[i];
            Word open = spread.to;
            for (int j = 1; j < jump.landings; ++j) {
                if (const int at = jump.landing + j * jump.step; !has_bit(captured, at)) {
                    open &= ~victims_.holding(at)[first_word_ + spread.to_word];
                }
                tree_.masks_.push_back(Cpu::move_bits(open, spread.to, spread.from));
            }
        }
    }

    JumpTree& tree_;
    const Geometry& geometry_;
    const Rules& rules_;
    const Armies& victims_;
    std::size_t first_word_;
    bool by_king_;
    std::vector<LaneWord> stack_;
};

JumpTree::JumpTree(CaptureTables tables, Material mover, const Armies& victims, WordRange range)
    : tables_(std::move(tables)),
      geometry_(tables_.mover.geometry()),
      mover_(mover),
      victims_(victims),
      range_(range),
      onward_(max_pieces * range.count) {}

[[gnu::noinline]] JumpTree::Range JumpTree::add_root(int from, bool king) {
    const auto begin = static_cast<std::uint32_t>(jumps_.size());
    Grower grower(*this, king);
    with_best_cpu([&]<class Cpu>(Cpu) { Cpu::template call<&Grower::grow<Cpu>>(&grower, from); });
    return {begin, static_cast<std::uint32_t>(jumps_.size())};
}

}  // namespace crownhead::endgame
