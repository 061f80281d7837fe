#pragma once

#include <array>
#include <functional>
#include <map>
#include <vector>

#include "armies.hpp"
#include "bit_matrix.hpp"
#include "workspace.hpp"

namespace crownhead::endgame {

/// The best result that one kind of move gives, for each lane of a row.
struct MoveResults {
    explicit MoveResults(std::size_t words) : exists(words), wins(words), holds(words) {}

    std::vector<Word> exists;
    std::vector<Word> wins;
    /// Wins or draws.
    std::vector<Word> holds;
};

/// A stretch of the words of a row.
struct WordRange {
    std::size_t first;
    std::size_t count;
};

/// Where the results after one side's captures are found.
struct CaptureTables {
    explicit CaptureTables(const Workspace& workspace)
        : CaptureTables(workspace.indexes(), workspace.indexes(),
                        [&workspace](TableId id, std::uint32_t number) {
                            return workspace.table(id).band(number);
                        }) {}
    CaptureTables(const Indexes& of_mover, const Indexes& of_victim,
                  std::function<TableBand(TableId, std::uint32_t)> band_of)
        : mover(of_mover), victim(of_victim), band(std::move(band_of)) {}

    const Indexes& mover;
    const Indexes& victim;
    /// The rows of a table in which one of the victim's bands is to move.
    std::function<TableBand(TableId, std::uint32_t)> band;
};

/// Whether tables have both of their planes, or only say where the mover is lost.
enum class Planes : bool { lost, both };

/// The captures of a whole row at once.
///
/// The tree has every chain of jumps from a square that some waiting army allows, and the mover's
/// other pieces can only cut branches off. Taking the same victims from several armies keeps their
/// order, so the results after a chain are bits of one row of a smaller table, spread out.
class JumpTree {
public:
    /// The tree covers the lanes in `range`, and counts words from the start of it.
    JumpTree(CaptureTables tables, Material mover, const Armies& victims, WordRange range);

    /// `results` must be clear. Lanes where the two armies overlap may get any value.
    template <class Cpu, Planes planes = Planes::both>
    void add_captures(Army mover, MoveResults& results) {
        for (Bits64 rest = mover.all(); rest != 0;) {
            const int from = take_bit(rest);
            const Bits64 bit = Bits64{1} << from;
            const bool king = (mover.kings & bit) != 0;
            Range& jumps = roots_[king ? 1 : 0][from];
            if (jumps.end == not_built) {
                jumps = add_root(from, king);
            }
            others_ = {mover.men & ~bit, mover.kings & ~bit};
            placed_ = {};
            for (std::uint32_t i = jumps.begin; i < jumps.end; ++i) {
                if (const Jump& jump = jumps_[i]; (jump.touched & others_.all()) == 0) {
                    follow<Cpu, planes>(jump);
                }
            }
        }
        take_highest_ranks<planes>(results);
    }

private:
    class Grower;

    static constexpr std::uint32_t not_built = ~0U;
    static constexpr int most_landings = 8;

    struct Range {
        std::uint32_t begin = 0;
        std::uint32_t end = not_built;
    };

    /// Lanes of one word, and where their results lie in one word of a smaller table.
    struct Spread {
        Word from;
        Word to;
        std::uint32_t from_word;
        std::uint32_t to_word;
    };

    /// The spreads that read one band of a table.
    struct Source {
        TableBand band;
        std::uint32_t end;
    };

    /// The last jump of a chain. It is listed after all the jumps that can follow it.
    struct Jump {
        /// The squares up to the first landing, which the mover's other pieces must not be on.
        Bits64 touched;
        MoveResults* results;
        /// Where it marks its lanes: as having a capture, or as going on from the jump before.
        Word* marks;
        /// The lanes that later jumps have marked, and that cannot stop here. It may be null.
        Word* onward;
        Range sources;
        std::uint32_t first_spread;
        /// Each spread has a mask for each landing after the first: the bits that can reach it.
        std::uint32_t first_mask;
        std::int8_t landing;
        std::int8_t step;
        std::uint8_t landings;
        bool as_king;
        bool crowns;
        /// Unless the game ends with this jump.
        bool reads_table;
    };

    Range add_root(int from, bool king);

    /// The mover's army with the jumping piece on `landing`.
    Place place_after(const Jump& jump, int landing) {
        const int kind = jump.as_king ? 1 : 0;
        if (const Bits64 bit = Bits64{1} << landing; (placed_[kind] & bit) == 0) {
            Army after = others_;
            (jump.as_king ? after.kings : after.men) |= bit;
            placed_[kind] |= bit;
            places_[kind][landing] =
                tables_.mover[jump.crowns ? mover_.crowned() : mover_].place(geometry_, after);
        }
        return places_[kind][landing];
    }

    template <class Cpu, Planes planes>
    void follow(const Jump& jump) {
        if (!jump.reads_table) {
            follow_to_end<planes>(jump);
        } else if (jump.landings == 1) {
            follow_to_table<Cpu, planes, 1>(jump);
        } else {
            follow_to_table<Cpu, planes, most_landings>(jump);
        }
    }

    template <Planes planes>
    void follow_to_end(const Jump& jump) {
        const Word won = mask_if<Word>(geometry_.rules.goal != Goal::giveaway);
        for (std::uint32_t i = jump.first_spread; i < sources_[jump.sources.begin].end; ++i) {
            note<planes>(jump, spreads_[i], won, won);
        }
    }

    template <class Cpu, Planes planes, int Most>
    void follow_to_table(const Jump jump) {
        std::array<Place, Most> places{place_after(jump, jump.landing)};
        int open = 1;
        for (int at = jump.landing + jump.step;
             open < std::min<int>(Most, jump.landings) && !has_bit(others_.all(), at);
             at += jump.step) {
            places[open++] = place_after(jump, at);
        }
        const Spread* spread = &spreads_[jump.first_spread];
        const Word* masks = masks_.data() + jump.first_mask;
        for (std::uint32_t i = jump.sources.begin; i < jump.sources.end; ++i) {
            std::array<TableRow, Most> rows;
            rows[0] = sources_[i].band.row(places[0]);
            // The same jump of the next army mostly reads the next row.
            const std::uint8_t* next_row = rows[0].bytes + rows[0].stride;
            __builtin_prefetch(next_row + spread->from_word * sizeof(Word));
            __builtin_prefetch(next_row + spreads_[sources_[i].end - 1].from_word * sizeof(Word));
            for (int j = 1; j < open; ++j) {
                rows[j] = sources_[i].band.row(places[j]);
            }
            for (const Spread* end = spreads_.data() + sources_[i].end; spread != end; ++spread) {
                Word lost = rows[0].lost(spread->from_word);
                Word unwon = rows[0].unwon(spread->from_word);
                for (int j = 1; j < open; ++j) {
                    lost |= rows[j].lost(spread->from_word) & masks[j - 1];
                    unwon |= rows[j].unwon(spread->from_word) & masks[j - 1];
                }
                masks += Most == 1 ? 0 : jump.landings - 1;
                note<planes>(
                    jump, *spread, Cpu::move_bits(lost, spread->from, spread->to),
                    planes == Planes::both ? Cpu::move_bits(unwon, spread->from, spread->to) : 0);
            }
        }
    }

    template <Planes planes>
    static void note(const Jump& jump, const Spread spread, Word wins, Word holds) {
        Word stops = spread.to;
        if (jump.onward != nullptr) {
            stops &= ~jump.onward[spread.to_word];
            jump.onward[spread.to_word] &= ~spread.to;
        }
        jump.marks[spread.to_word] |= spread.to;
        jump.results->wins[spread.to_word] |= wins & stops;
        if constexpr (planes == Planes::both) {
            jump.results->holds[spread.to_word] |= holds & stops;
        }
    }

    template <Planes planes>
    void take_highest_ranks(MoveResults& best) {
        for (auto& entry : ranks_) {
            MoveResults& rank = entry.second;
            for (std::size_t i = 0; i < range_.count; i += vector_words) {
                const Vector outranked = load_vector(&best.exists[i]);
                const auto add = [&](std::vector<Word>& to, std::vector<Word>& from) {
                    store_vector(&to[i],
                                 load_vector(&to[i]) | (take_vector(&from[i]) & ~outranked));
                };
                add(best.exists, rank.exists);
                add(best.wins, rank.wins);
                if constexpr (planes == Planes::both) {
                    add(best.holds, rank.holds);
                }
            }
        }
    }

    CaptureTables tables_;
    const Geometry& geometry_;
    Material mover_;
    const Armies& victims_;
    WordRange range_;

    /// By man or king, and by square; built at first use.
    std::array<std::array<Range, 64>, 2> roots_{};
    std::vector<Jump> jumps_;
    std::vector<Source> sources_;
    std::vector<Spread> spreads_;
    std::vector<Word> masks_;

    // The row at hand.
    std::map<std::uint64_t, MoveResults, std::greater<>> ranks_;
    /// By the number of jumps made: the lanes that have another.
    std::vector<Word> onward_;

    // The piece at hand. Its places are by man or king, and by landing square.
    Army others_;
    std::array<Bits64, 2> placed_{};
    std::array<std::array<Place, 64>, 2> places_{};
};

}  // namespace crownhead::endgame
