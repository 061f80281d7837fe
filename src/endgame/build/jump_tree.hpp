#pragma once

#include <array>
#include <vector>

#include "half.hpp"

namespace crownhead::endgame {

/// The best result that one kind of move gives, for each lane of a row.
struct MoveResults {
    void clear(std::size_t words) {
        for (auto* plane : {&exists, &wins, &holds}) {
            plane->assign(words, 0);
        }
    }

    std::vector<Word> exists;
    std::vector<Word> wins;
    /// Wins or draws.
    std::vector<Word> holds;
};

/// Captures for a whole row at once, where pieces jump as in English checkers.
///
/// The tree has every chain of jumps from a square that some army of the band allows. Taking the
/// same victims from several armies keeps their order, so the results after a chain are bits of
/// one row of a smaller table, spread out.
class JumpTree {
public:
    static bool can_play(const Rules& rules);

    JumpTree(const Workspace& workspace, const Armies& victims)
        : workspace_(workspace), geometry_(workspace.geometry()), victims_(victims) {}

    template <class Cpu>
    void add_captures(Army mover, Material material, MoveResults& results) {
        for (Bits64 rest = mover.all(); rest != 0;) {
            const int from = take_bit(rest);
            const Bits64 bit = Bits64{1} << from;
            const bool king = (mover.kings & bit) != 0;
            Range& chains = roots_[king ? 1 : 0][from];
            if (chains.end == not_built) {
                chains = add_root(from, king);
            }
            const Army others{mover.men & ~bit, mover.kings & ~bit};
            for (std::uint32_t i = chains.begin; i < chains.end; ++i) {
                const Chain& chain = chains_[i];
                if ((chain.touched & others.all()) == 0) {
                    const bool crowns = !king && (chain.landing & geometry_.crown_row) != 0;
                    Army after = others;
                    (king || crowns ? after.kings : after.men) |= chain.landing;
                    follow<Cpu>(chain, after, crowns ? material.crowned() : material, results);
                }
            }
        }
    }

private:
    static constexpr std::uint32_t not_built = ~0U;

    struct Range {
        std::uint32_t begin = 0;
        std::uint32_t end = not_built;
    };

    /// Lanes of one word, and where their results lie in one word of a smaller table.
    struct Spread {
        Word from;
        Word to;
        /// For each of the chain's `onward` jumps: the lanes that have it, and cannot stop here.
        std::array<Word, 3> onward;
        std::uint32_t from_word;
        std::uint32_t to_word;
    };

    /// The spreads that read one band of one material.
    struct Source {
        Material material;
        std::uint32_t band;
        std::uint32_t end;
    };

    struct Chain {
        /// The victims and landing squares, which the mover's other pieces must not be on.
        Bits64 touched;
        Bits64 landing;
        /// The landing squares of the jumps that could follow.
        std::array<Bits64, 3> onward;
        Range sources;
        std::uint32_t first_spread;
    };

    template <class Cpu>
    void follow(const Chain& chain, Army after, Material material, MoveResults& results) const {
        const std::uint32_t number = workspace_.indexes()[material].number(geometry_, after);
        const auto open = [&](int i) {
            return mask_if<Word>((chain.onward[i] & after.all()) == 0);
        };
        const std::array<Word, 3> goes_on = {open(0), open(1), open(2)};
        const Spread* spread = &spreads_[chain.first_spread];
        for (std::uint32_t i = chain.sources.begin; i < chain.sources.end; ++i) {
            const Source& source = sources_[i];
            const TableRow row =
                source.material.pieces() == 0
                    ? no_pieces_row()
                    : workspace_.table(source.material, material).row(source.band, number);
            for (const Spread* end = spreads_.data() + source.end; spread != end; ++spread) {
                const Word stops =
                    ~((spread->onward[0] & goes_on[0]) | (spread->onward[1] & goes_on[1]) |
                      (spread->onward[2] & goes_on[2]));
                const auto moved = [&](Word word) {
                    return Cpu::move_bits(word, spread->from, spread->to) & stops;
                };
                results.exists[spread->to_word] |= spread->to;
                results.wins[spread->to_word] |= moved(row.lost(spread->from_word));
                results.holds[spread->to_word] |= moved(row.unwon(spread->from_word));
            }
        }
    }

    /// The results of a side that has no pieces left.
    TableRow no_pieces_row() const { return {no_pieces_row_.data(), 1}; }

    [[gnu::noinline]] Range add_root(int from, bool king);
    void add_chains(int at, bool king, Bits64 captured, Bits64 touched,
                    const std::vector<Word>& lanes);
    void add_spreads(Bits64 captured, const std::vector<Word>& lanes,
                     const std::array<std::vector<Word>, 4>& onward);

    const Workspace& workspace_;
    const Geometry& geometry_;
    const Armies& victims_;
    /// By man or king, and by square; built at first use.
    std::array<std::array<Range, 64>, 2> roots_{};
    std::vector<Chain> chains_;
    std::vector<Source> sources_;
    std::vector<Spread> spreads_;
    mutable std::array<std::uint8_t, 2> no_pieces_row_{};
};

}  // namespace crownhead::endgame
