#include <algorithm>
#include <atomic>
#include <list>

#include "crownhead/base/parallel.hpp"
#include "schedule.hpp"
#include "unit_worker.hpp"

namespace crownhead::endgame {
namespace {

/// The units of a layer, with the bands of the side that has more armies as the rows.
struct Grid {
    Grid(const CornerTables& tables, Layer of)
        : layer(of),
          bands{tables.bands(0, layer), tables.bands(1, layer)},
          row_side(armies(0) > armies(1) ? 0 : 1),
          schedule(progress(row_side), progress(1 - row_side)) {}

    std::size_t armies(int side) const {
        std::size_t sum = 0;
        for (const CornerBand* band : bands[side]) {
            sum += band->size;
        }
        return sum;
    }

    std::vector<int> progress(int side) const {
        std::vector<int> list;
        list.reserve(bands[side].size());
        for (const CornerBand* band : bands[side]) {
            list.push_back(band->progress);
        }
        return list;
    }

    CornerUnit unit(Schedule::Task task) const {
        CornerUnit found{};
        found[row_side] = bands[row_side][task.row];
        found[1 - row_side] = bands[1 - row_side][task.column];
        return found;
    }

    Layer layer;
    std::array<std::vector<const CornerBand*>, 2> bands;
    int row_side;
    Schedule schedule;
};

/// Where a position is in the tables.
struct Cell {
    Layer layer;
    CornerUnit unit;
    /// By side.
    std::array<Place, 2> places;
    int mover;
};

}  // namespace

class Corner::Impl {
public:
    Impl(std::shared_ptr<const CornerPlan> plan, const Allocate& allocate)
        : plan_(std::move(plan)),
          tables_(*plan_, allocate),
          most_plies_(2 * tables_.geometry().rules.draws.king_moves),
          root_(locate(plan_->root).value().unit) {}

    bool solve(int threads, const std::function<bool()>& should_stop) {
        std::vector<std::array<CornerHalf, 2>> halves(threads);
        return std::all_of(plan_->layers.rbegin(), plan_->layers.rend(), [&](Layer layer) {
            Grid grid(tables_, layer);
            for_each_index(halves.size(), threads, [&](std::size_t i, int /*thread*/) {
                try {
                    work(grid, halves[i], should_stop);
                } catch (...) {
                    grid.schedule.cancel();
                    throw;
                }
            });
            return grid.schedule.is_done();
        });
    }

    bool succeeds(const BitBoard& board, int king_plies) const {
        const auto cell = locate(board);
        if (!cell || !is_success(*cell)) {
            return false;
        }
        if (!plan_->goal.to_win) {
            return !plan_->goal.by_count || cell->unit != root_ ||
                   king_plies >= plan_->root_king_plies;
        }
        const int spare = most_plies_ - king_plies - (cell->mover == prover ? 1 : 0);
        return king_plies == 0 || (is_solved(*cell) && 2 * rounds_.at(cell->unit) <= spare);
    }

    std::optional<int> clock_limit(const BitBoard& board) {
        const auto cell = locate(board);
        if (!cell || !is_success(*cell)) {
            return std::nullopt;
        }
        const CornerGoal& goal = plan_->goal;
        if (!is_solved(*cell) || (!goal.to_win && !goal.by_count)) {
            return 0;
        }
        const int round = round_of(*cell);
        if (goal.to_win) {
            return most_plies_ - std::max(2 * round, 1);
        }
        return round == 0 ? 0 : std::max(most_plies_ + 4 - 2 * round, 0);
    }

private:
    friend Corner;

    struct Replay {
        CornerUnit unit;
        std::vector<LineMatrix> digits;
    };

    std::optional<Cell> locate(const BitBoard& board) const {
        const auto armies = plan_->armies(tables_.geometry(), board);
        Cell cell{
            Layer::of(armies), {}, {}, board.turn == plan_->goal.prover ? prover : opponent_side};
        for (int side = 0; side < 2; ++side) {
            const Material material = armies[side].material();
            if (material.pieces() == 0 || material.pieces() > plan_->layers[0].pieces[side]) {
                return std::nullopt;
            }
            cell.places[side] =
                tables_.indexes(side)[material].place(tables_.geometry(), armies[side]);
            cell.unit[side] = tables_.band_at(side, material, cell.places[side]);
            if (cell.unit[side] == nullptr) {
                return std::nullopt;
            }
        }
        return cell;
    }

    bool is_solved(const Cell& cell) const {
        return quiet_positions(*plan_, cell.layer, cell.unit) == QuietPositions::solved;
    }

    bool is_success(const Cell& cell) const {
        const CornerBand& mover = *cell.unit[cell.mover];
        const TableRow row =
            tables_
                .band(cell.mover, {mover.material, cell.unit[1 - cell.mover]->material},
                      mover.number)
                .row(cell.places[1 - cell.mover]);
        const std::uint32_t lane = cell.places[cell.mover].lane;
        return has_bit(row.lost(lane / 64), static_cast<int>(lane % 64)) != (cell.mover == prover);
    }

    /// A round's distances are known only to within a few plies, so these err on the safe side. No
    /// conversion leads to the root's unit, where the count may be running already.
    int most_rounds(const CornerUnit& unit) const {
        const int plies = most_plies_ - (unit == root_ ? plan_->root_king_plies : 0);
        if (plan_->goal.to_win) {
            return (plies - 1) / 2;
        }
        return plan_->goal.by_count ? (plies + 1) / 2 + 2 : std::numeric_limits<int>::max() - 1;
    }

    void work(Grid& grid, std::array<CornerHalf, 2>& halves,
              const std::function<bool()>& should_stop) {
        UnitWorker worker(tables_, grid.layer, grid.row_side, halves);
        for (auto task = grid.schedule.next({}); task; task = grid.schedule.next(task)) {
            const CornerUnit unit = grid.unit(*task);
            const int rounds = worker.solve(unit, most_rounds(unit));
            positions_ += worker.store(unit);
            if (quiet_positions(*plan_, grid.layer, unit) == QuietPositions::solved) {
                const std::lock_guard lock(mutex_);
                rounds_[unit] = rounds;
            }
            if (should_stop()) {
                grid.schedule.cancel();
            }
        }
    }

    /// The round that decided a position with the opponent to move, or 0 if none did.
    int round_of(const Cell& cell) {
        const auto is_wanted = [&](const Replay& replay) { return replay.unit == cell.unit; };
        auto found = std::find_if(replays_.begin(), replays_.end(), is_wanted);
        const Replay& replay = found != replays_.end() ? *found : add_replay(cell);
        int round = 0;
        for (int digit = 0; digit < round_digit_count; ++digit) {
            if (replay.digits[digit].at(cell.places[opponent_side].lane,
                                        cell.places[prover].lane)) {
                round |= 1 << digit;
            }
        }
        return round;
    }

    const Replay& add_replay(const Cell& cell) {
        const auto placements = [](const CornerUnit& unit) {
            return static_cast<double>(unit[opponent_side]->size) *
                   static_cast<double>(lines_for(unit[prover]->size) * line_bits);
        };
        double kept = placements(cell.unit);
        replays_.remove_if([&](const Replay& replay) {
            return (kept += placements(replay.unit)) > plan_->largest_unit;
        });
        std::array<CornerHalf, 2> halves;
        auto& digits = halves[opponent_side].round_digits;
        digits.resize(round_digit_count);
        for (LineMatrix& digit : digits) {
            digit.resize(cell.unit[opponent_side]->size, cell.unit[prover]->size);
        }
        UnitWorker(tables_, cell.layer, 0, halves).solve(cell.unit, (1 << round_digit_count) - 1);
        return replays_.emplace_front(Replay{cell.unit, std::move(digits)});
    }

    std::shared_ptr<const CornerPlan> plan_;
    CornerTables tables_;
    int most_plies_;
    CornerUnit root_;
    std::atomic<std::uint64_t> positions_ = 0;
    std::mutex mutex_;
    /// Of each unit that is solved in full.
    std::map<CornerUnit, int> rounds_;
    /// The latest first.
    std::list<Replay> replays_;
};

Corner::Corner(std::shared_ptr<const CornerPlan> plan, const Allocate& allocate)
    : impl_(std::make_unique<Impl>(std::move(plan), allocate)) {}

Corner::~Corner() = default;

bool Corner::solve(int threads, const std::function<bool()>& should_stop) {
    return impl_->solve(threads, should_stop);
}

std::uint64_t Corner::positions() const { return impl_->positions_; }

double Corner::progress() const { return static_cast<double>(positions()) / plan().positions; }

const CornerPlan& Corner::plan() const { return *impl_->plan_; }
const CornerGoal& Corner::goal() const { return plan().goal; }
bool Corner::is_in_theory() const { return plan().is_in_theory; }

bool Corner::succeeds(const BitBoard& board, int king_plies) const {
    return impl_->succeeds(board, king_plies);
}

std::optional<int> Corner::clock_limit(const BitBoard& board) { return impl_->clock_limit(board); }

}  // namespace crownhead::endgame
