#pragma once

#include <array>
#include <cassert>
#include <vector>

#include "unit.hpp"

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
    static bool can_play(const Rules& rules) {
        return !rules.flying_kings && !rules.men_capture_backward && !rules.straight_captures &&
               !rules.crowns_in_mid_capture && rules.men_capture_kings &&
               rules.capture_choice == CaptureChoice::free && rules.goal != Goal::first_king;
    }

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
                    ? TableRow{no_pieces_row_.data(), 1}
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

    [[gnu::noinline]] Range add_root(int from, bool king) {
        no_pieces_row_.fill(outcome_without_move(geometry_.rules) == Outcome::loss ? 1 : 0);
        std::vector<Word> lanes = victims_.sound;
        for (std::size_t i = 0; i < lanes.size(); ++i) {
            lanes[i] &= ~victims_.holding(from)[i];
        }
        const auto begin = static_cast<std::uint32_t>(chains_.size());
        add_chains(from, king, 0, 0, lanes);
        return {begin, static_cast<std::uint32_t>(chains_.size())};
    }

    /// Adds the chain that has reached `at` in `lanes`, and all that go on from it.
    void add_chains(int at, bool king, Bits64 captured, Bits64 touched,
                    const std::vector<Word>& lanes) {
        std::array<std::vector<Word>, 4> onward;
        std::array<Bits64, 4> landings{};
        int count = 0;
        const bool some_left = count_bits(captured) < victims_.material.pieces();
        for (int direction = 0; some_left && direction < (king ? 4 : 2); ++direction) {
            const int step = geometry_.steps[direction];
            const Bits64 victim = shifted(Bits64{1} << at, step) & geometry_.squares & ~captured;
            const Bits64 landing = shifted(victim, step) & geometry_.squares;
            if (landing == 0) {
                continue;
            }
            std::vector<Word> next(lanes.size());
            Word some = 0;
            for (std::size_t i = 0; i < lanes.size(); ++i) {
                next[i] =
                    lanes[i] & victims_.holding(at + step)[i] & ~victims_.holding(at + 2 * step)[i];
                some |= next[i];
            }
            if (some != 0) {
                add_chains(at + 2 * step, king, captured | victim, touched | victim | landing,
                           next);
                landings[count] = landing;
                onward[count++] = std::move(next);
            }
        }
        if (captured != 0) {
            // The piece cannot jump back over its last victim.
            assert(count <= 3);
            const auto first_source = static_cast<std::uint32_t>(sources_.size());
            const auto first_spread = static_cast<std::uint32_t>(spreads_.size());
            add_spreads(geometry_.turned(captured), lanes, onward);
            chains_.push_back({touched,
                               Bits64{1} << at,
                               {landings[0], landings[1], landings[2]},
                               {first_source, static_cast<std::uint32_t>(sources_.size())},
                               first_spread});
        }
    }

    void add_spreads(Bits64 captured, const std::vector<Word>& lanes,
                     const std::array<std::vector<Word>, 4>& onward) {
        const std::size_t first_source = sources_.size();
        // The men change less often than the kings.
        Bits64 men = ~Bits64{0};
        Material material;
        Place start{};
        for (std::uint32_t word = 0; word < lanes.size(); ++word) {
            for (Word rest = lanes[word]; rest != 0;) {
                const int bit = take_bit(rest);
                const Army army = victims_.list[word * 64 + bit];
                if (army.men != men) {
                    men = army.men;
                    material = Army{men & ~captured, army.kings & ~captured}.material();
                    start = material.pieces() == 0 ? Place{}
                                                   : workspace_.indexes()[material].place(
                                                         geometry_, {men & ~captured, 0});
                }
                const std::uint32_t lane = start.lane + geometry_.rank(army.kings & ~captured);
                const Word from = Word{1} << lane % 64;
                const bool new_source = sources_.size() == first_source ||
                                        sources_.back().material != material ||
                                        sources_.back().band != start.band;
                if (new_source) {
                    sources_.push_back({material, start.band, 0});
                }
                if (new_source || spreads_.back().to_word != word ||
                    spreads_.back().from_word != lane / 64 || spreads_.back().from >= from) {
                    const auto part = [&](int i) {
                        return onward[i].empty() ? 0 : onward[i][word];
                    };
                    spreads_.push_back({0, 0, {part(0), part(1), part(2)}, lane / 64, word});
                    sources_.back().end = static_cast<std::uint32_t>(spreads_.size());
                }
                spreads_.back().from |= from;
                spreads_.back().to |= Word{1} << bit;
            }
        }
    }

    const Workspace& workspace_;
    const Geometry& geometry_;
    const Armies& victims_;
    /// By man or king, and by square; built at first use.
    std::array<std::array<Range, 64>, 2> roots_{};
    std::vector<Chain> chains_;
    std::vector<Source> sources_;
    std::vector<Spread> spreads_;
    /// The results of a side that has no pieces left.
    mutable std::array<std::uint8_t, 2> no_pieces_row_{};
};

}  // namespace crownhead::endgame
