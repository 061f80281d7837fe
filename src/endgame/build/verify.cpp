// Checks the solver's results a position at a time, with the move generator that plays the games.

#include <fmt/format.h>

#include <algorithm>
#include <mutex>

#include "../format/move_generator.hpp"
#include "builder.hpp"
#include "crownhead/base/cpu.hpp"

namespace crownhead::endgame {
namespace {

/// Checks one unit, with either side to move.
class UnitCheck {
public:
    UnitCheck(const Workspace& workspace, const MoveGenerator& generator, const Slice& slice,
              UnitBands bands, const SliceFile* distances)
        : workspace_(workspace), generator_(generator), slice_(slice), distances_(distances) {
        for (int side = 0; side < 2; ++side) {
            const SideIndex& index = workspace.indexes()[slice.sides[side]];
            const std::vector<Bits64>& kings = workspace.king_moves(slice.sides[side].kings).sets;
            const Band& band = index.bands()[bands[side]];
            for (std::uint32_t lane = 0; lane < band.size; ++lane) {
                armies_[side].push_back({index.men(band.first + lane), kings[lane % kings.size()]});
            }
        }
        for (int turn = 0; turn < 2 && distances != nullptr; ++turn) {
            load_distances(turn, bands);
        }
    }

    /// Returns the tallies by turn. Throws a WrongValue.
    [[gnu::flatten]] std::array<Tally, 2> run() {
        std::array<Tally, 2> tallies{};
        for (int turn = 0; turn < 2; ++turn) {
            for_each_position(turn, [&](const BitBoard& board, std::size_t cell) {
                ++tallies[turn][static_cast<int>(check_outcome(turn, board, cell))];
            });
        }
        for (int turn = 0; turn < 2; ++turn) {
            if (!slow_wins_[turn].empty()) {
                find_loss_distances(1 - turn);
                check_win_distances(turn);
            }
        }
        return tallies;
    }

private:
    using Lanes = std::array<std::size_t, 2>;

    std::size_t cell_at(Lanes lanes) const { return lanes[1] * armies_[0].size() + lanes[0]; }
    Lanes lanes_at(std::size_t cell) const {
        return {cell % armies_[0].size(), cell / armies_[0].size()};
    }
    BitBoard board_at(int turn, Lanes lanes) const {
        return workspace_.geometry().board(armies_[turn][lanes[turn]],
                                           armies_[1 - turn][lanes[1 - turn]]);
    }

    /// An even slice keeps the second side's turn as the first side's, in the mirrored unit.
    void load_distances(int turn, UnitBands bands) {
        const int across = turn < slice_.turns() ? 0 : 1;
        const std::vector<std::uint8_t> stored =
            distances_->values(turn - across, {bands[across], bands[1 - across]});
        const std::size_t row = distances_->row_length(bands[across]);
        plies_[turn].resize(armies_[0].size() * armies_[1].size());
        for (Lanes lanes{}; lanes[1] < armies_[1].size(); ++lanes[1]) {
            for (lanes[0] = 0; lanes[0] < armies_[0].size(); ++lanes[0]) {
                plies_[turn][cell_at(lanes)] = stored[lanes[1 - across] * row + lanes[across]];
            }
        }
    }

    template <class Visit>
    void for_each_position(int turn, Visit visit) const {
        for (Lanes lanes{}; lanes[1] < armies_[1].size(); ++lanes[1]) {
            for (lanes[0] = 0; lanes[0] < armies_[0].size(); ++lanes[0]) {
                const BitBoard board = board_at(turn, lanes);
                if (count_bits(board.occupied()) == slice_.pieces()) {
                    visit(board, cell_at(lanes));
                }
            }
        }
    }

    /// Also sets the distance of each win that the file leaves out.
    Outcome check_outcome(int turn, const BitBoard& board, std::size_t cell) {
        generator_.expand(board, list_);
        Outcome best =
            list_.empty() ? outcome_without_move(workspace_.variant().rules) : Outcome::loss;
        for (const Successor& next : list_) {
            if (next.converts && best != Outcome::win) {
                best = std::max(best, opposite(workspace_.outcome(next.board)));
            }
        }
        const bool at_once = best == Outcome::win;
        for (const Successor& next : list_) {
            if (!next.converts && best != Outcome::win) {
                best = std::max(best, opposite(workspace_.outcome(next.board)));
            }
        }
        if (const Outcome stored = workspace_.outcome(board); stored != best) {
            throw WrongValue{
                FileKind::outcomes,
                fmt::format("{} is stored as a {}, but its moves make it a {}", describe(board),
                            outcome_name(stored), outcome_name(best))};
        }
        if (distances_ != nullptr && at_once) {
            plies_[turn][cell] = list_.empty() ? 0 : 1;
        } else if (distances_ != nullptr && best == Outcome::win) {
            slow_wins_[turn].push_back(static_cast<std::uint32_t>(cell));
        }
        return best;
    }

    /// The distance by way of a king's move, as the file would hold it.
    int plies_by(int turn, Lanes lanes, const Successor& next) const {
        const Army moved = workspace_.geometry().armies(next.board)[1];
        lanes[turn] =
            workspace_.indexes()[slice_.sides[turn]].place(workspace_.geometry(), moved).lane;
        return std::min(plies_[1 - turn][cell_at(lanes)] + 1, 255);
    }

    void find_loss_distances(int turn) {
        for_each_position(turn, [&](const BitBoard& board, std::size_t cell) {
            if (workspace_.outcome(board) == Outcome::loss) {
                generator_.expand(board, list_);
                const Lanes lanes = lanes_at(cell);
                int longest = 0;
                for (const Successor& next : list_) {
                    longest = std::max(longest, next.converts ? 1 : plies_by(turn, lanes, next));
                }
                plies_[turn][cell] = static_cast<std::uint8_t>(longest);
            }
        });
    }

    void check_win_distances(int turn) {
        for (const std::uint32_t cell : slow_wins_[turn]) {
            const Lanes lanes = lanes_at(cell);
            const BitBoard board = board_at(turn, lanes);
            generator_.expand(board, list_);
            int nearest = 255;
            for (const Successor& next : list_) {
                if (!next.converts && workspace_.outcome(next.board) == Outcome::loss) {
                    nearest = std::min(nearest, plies_by(turn, lanes, next));
                }
            }
            if (plies_[turn][cell] != nearest) {
                throw WrongValue{FileKind::distances,
                                 fmt::format("{} is stored as {} plies, but its moves make it {}",
                                             describe(board), plies_[turn][cell], nearest)};
            }
        }
    }

    [[gnu::noinline]] std::string describe(const BitBoard& board) const {
        const Position position = generator_.position_of(board);
        std::string text = "White to move with";
        for (const Side side : {Side::white, Side::black}) {
            text += side == Side::black ? " against" : "";
            for (Square square = 1; square <= workspace_.variant().board.square_count(); ++square) {
                if (belongs_to(position[square], side)) {
                    text += (is_king(position[square]) ? " K" : " ") +
                            workspace_.variant().square_name(square);
                }
            }
        }
        return text;
    }

    const Workspace& workspace_;
    const MoveGenerator& generator_;
    const Slice& slice_;
    const SliceFile* distances_;
    std::array<std::vector<Army>, 2> armies_;
    /// By turn and cell.
    std::array<std::vector<std::uint8_t>, 2> plies_;
    /// By turn: the cells of the wins whose distance is stored.
    std::array<std::vector<std::uint32_t>, 2> slow_wins_;
    std::vector<Successor> list_;
};

}  // namespace

void verify_slice(Builder& builder, const SliceSummary& summary, const SliceFile* distances) {
    const MoveGenerator generator(builder.workspace().variant());
    std::mutex mutex;
    std::array<Tally, 2> total{};
    builder.for_each_unit(summary.slice, [&](UnitBands bands, int /*thread*/) {
        UnitCheck check(builder.workspace(), generator, summary.slice, bands, distances);
        const auto tallies = with_best_cpu(
            [&]<class Cpu>(Cpu) { return Cpu::template call<&UnitCheck::run>(&check); });
        const std::lock_guard lock(mutex);
        add_tallies(total, tallies);
    });
    if (total != summary.tallies) {
        throw WrongValue{FileKind::outcomes, "its counts of wins, draws and losses are wrong"};
    }
}

}  // namespace crownhead::endgame
