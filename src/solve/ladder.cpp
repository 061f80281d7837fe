#include "ladder.hpp"

#include <fmt/format.h>

#include "crownhead/base/error.hpp"

namespace crownhead::solve {
namespace {

constexpr double first_work = 0.5e9;
constexpr double growth = 5;
/// The whole corner is sure to answer, so it is worth this many times the work of a part.
constexpr double worth_of_whole = 2.5;
constexpr std::uint64_t positions_per_node = 1000;
/// A sample game takes about as long as this much work, and they get a tenth of the time.
constexpr double work_per_game = 10 * 15e6;

}  // namespace

double Ladder::most_by_memory() const { return 7 * static_cast<double>(workshop_.shelf.room()); }

double Ladder::most_work(const Effort& effort) const {
    const double by_time = std::min(effort.seconds_left(), 1e9) * 0.85 / workshop_.seconds_per_work;
    return std::min({most_by_memory(), by_time,
                     0.5 * positions_per_node * static_cast<double>(effort.nodes_left())});
}

std::optional<double> Ladder::next_work(const Effort& effort) const {
    const double most = most_work(effort);
    const double usual = std::max(first_work, growth * tried_);
    // A rung that would leave no room for a much larger one may as well be the last.
    const double work = tried_ > 0 && 3 * usual > most ? most : std::min(usual, most);
    return is_at_top_ || work <= least_growth * tried_ ? std::nullopt : std::optional(work);
}

bool Ladder::fits(const endgame::CornerPlan& plan) const {
    const auto size = size_of(plan, workshop_.threads);
    return size.table_bytes + size.spare_bytes <= workshop_.shelf.room();
}

std::shared_ptr<const endgame::CornerPlan> Ladder::plan(double work, std::span<const Game> starts,
                                                        Effort& effort) {
    auto chosen = planner_.whole_plan(std::min(worth_of_whole * work, most_work(effort)));
    if (chosen && fits(*chosen)) {
        return chosen;
    }
    const int spare_kings = rungs_ / 2;
    if (!planner_.has_plan(work, spare_kings)) {
        return nullptr;
    }
    const auto corners = workshop_.shelf.corners();
    const bool is_ours = !corners.empty() && corners.back()->goal() == goal_;
    const auto count = static_cast<std::size_t>(std::clamp(work / work_per_game, 16.0, 200.0));
    for (const SampleGame& game :
         workshop_.adviser.play(starts, std::max(count, 3 * starts.size()), goal_,
                                is_ours ? corners.back() : nullptr, effort)) {
        planner_.add_game(game.boards, game.succeeded);
    }
    do {
        chosen = planner_.plan(work, spare_kings);
        work *= 0.8;
    } while (chosen && !fits(*chosen) && !effort.is_over());
    return chosen && !effort.is_over() ? chosen : nullptr;
}

bool Ladder::solve(endgame::Corner& corner, double work, Effort& effort) {
    const Instant start = now();
    const bool solved = corner.solve(workshop_.threads, [&] {
        effort.report([&] {
            return fmt::format("{} {:.0f}% of a corner of {:.1f} billion positions",
                               as_question(goal_.prover, goal_.to_win), 100 * corner.progress(),
                               work / 1e9);
        });
        return effort.is_over();
    });
    effort.spend(corner.positions() / positions_per_node);
    // Small corners are slower for their size.
    if (solved && work > 5e9) {
        workshop_.seconds_per_work = 0.85 * seconds_since(start) / work;
    }
    return solved;
}

const endgame::Corner* Ladder::climb(std::span<const Game> starts, Effort& effort) {
    tried_ = next_work(effort).value_or(tried_);
    const auto chosen = plan(tried_, starts, effort);
    const auto size = chosen ? size_of(*chosen, workshop_.threads) : endgame::CornerSize{};
    if (!chosen || (size.work < 1.2 * solved_ && !size.is_whole)) {
        rungs_ += chosen ? 1 : 0;
        return nullptr;
    }
    endgame::Corner* corner = workshop_.shelf.start(chosen, size.spare_bytes);
    if (corner == nullptr || !solve(*corner, size.work, effort)) {
        return nullptr;
    }
    solved_ = size.work;
    ++rungs_;
    is_at_top_ = size.is_whole;
    workshop_.shelf.mark_solved();
    return corner;
}

}  // namespace crownhead::solve
