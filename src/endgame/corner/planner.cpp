#include <algorithm>
#include <cmath>
#include <set>

#include "crownhead/endgame/move_generator.hpp"
#include "plan.hpp"

namespace crownhead::endgame {
namespace {

// A formation's weight is about the chance that a game needs it. These are the shares of it that
// pass on to the formations after a step of a man, and after the capture of a piece.
constexpr double step_share_to_hold = 0.7;
constexpr double step_share_to_win = 0.95;
constexpr double capture_share = 0.1;
constexpr double lost_game_weight = 0.2;

/// The most sets of men, or of kings, that an index may have.
constexpr std::uint64_t most_sets = 4'000'000;
/// A side with more formations in one layer takes too long even to plan for.
constexpr std::size_t most_formations = 60'000;
/// Setting up a formation's rows takes at least as long as this many armies.
constexpr double least_armies = 128;

struct Visit {
    double weight = 0;
    /// By the side to move: whether a move leads to it.
    std::array<bool, 2> entered{};
    bool solved = false;
};

/// By progress, so that a step leads to a later one.
using Visits = std::map<std::pair<int, Formation>, Visit>;
/// By layer.
using SideVisits = std::array<Visits, material_ids>;

/// Numbers of armies.
struct Totals {
    double solved = 0;
    std::array<double, 2> halves{};
    double largest_band = 0;
};

struct Opponent {
    std::map<Formation, Roles> formations;
    /// By layer.
    std::array<Totals, material_ids> totals{};
    bool is_whole = true;
};

/// Nothing unless the databases have all of a layer. Otherwise, whether the count of kings' moves
/// lets all its wins stand.
std::optional<bool> has_only_quick_wins(const Database& database, Layer layer) {
    const Rules& rules = database.variant().rules;
    bool quick = true;
    for (const Material own : materials_of(layer.pieces[0])) {
        for (const Material other : materials_of(layer.pieces[1])) {
            const auto longest = database.longest_wins(own, other);
            if (!longest) {
                return std::nullopt;
            }
            quick &=
                std::max(longest->here, longest->after_conversion) <= 2 * rules.draws.king_moves;
        }
    }
    return quick;
}

}  // namespace

class CornerPlanner::Impl {
public:
    Impl(const Database& database, const Position& root, CornerGoal goal)
        : geometry_(database.variant()) {
        base_.database = &database;
        base_.goal = goal;
        base_.root = MoveGenerator(database.variant()).board_of(root);
        base_.root_king_plies = root.counters.clock.king_plies;
        base_.is_in_theory = goal.to_win && geometry_.rules.draws.has_endings();
        root_ = base_.armies(geometry_, base_.root);
        most_kings_ = count_bits(root_[opponent_side].kings);
        const Layer top = Layer::of(root_);
        for (int total = top.total(); total >= 2; --total) {
            for (int own = 1; own <= top.pieces[prover] && own < total; ++own) {
                if (total - own <= top.pieces[opponent_side]) {
                    add_layer({{own, total - own}});
                }
            }
        }
    }

    void add_game(std::span<const BitBoard> boards, bool succeeded) {
        std::set<std::pair<int, Formation>> seen;
        for (const BitBoard& board : boards) {
            const auto armies = base_.armies(geometry_, board);
            const Layer layer = Layer::of(armies);
            seen.emplace(layer.id(), Formation::of(armies[prover]));
            if (succeeded && layer.lead() <= 0 && !is_loaded(layer)) {
                most_kings_ = std::max(most_kings_, count_bits(armies[opponent_side].kings));
            }
        }
        const double weight = succeeded ? 1 : lost_game_weight;
        for (const auto& [layer, formation] : seen) {
            played_[layer][formation] += weight;
            played_anywhere_.insert(formation);
        }
        total_weight_ += weight;
    }

    std::shared_ptr<const CornerPlan> plan(double work, int spare_kings) const {
        const auto& opponent = plan_opponent(most_kings_ + spare_kings);
        if (!opponent) {
            return nullptr;
        }
        auto best = plan_prover(*opponent, 1, work);
        // The bar's exponent, by bisection.
        double too_low = -24;
        double high = 0;
        for (int i = 0; i < 8 && best; ++i) {
            const double middle = (too_low + high) / 2;
            auto next = plan_prover(*opponent, std::pow(10, middle), work);
            (next ? high : too_low) = middle;
            best = next ? std::move(next) : std::move(best);
        }
        return finished(std::move(best), *opponent);
    }

    bool has_plan(double work, int spare_kings) const {
        const auto& opponent = plan_opponent(most_kings_ + spare_kings);
        return opponent && plan_prover(*opponent, 1, work);
    }

    std::shared_ptr<const CornerPlan> whole_plan(double work) const {
        const auto& opponent = plan_opponent(max_pieces);
        return opponent ? finished(plan_prover(*opponent, 0, work), *opponent) : nullptr;
    }

private:
    bool is_loaded(Layer layer) const { return (base_.loaded & layer.bit()) != 0; }

    /// The root's own layer is always solved, since the count may be running there.
    void add_layer(Layer layer) {
        base_.layers.push_back(layer);
        const auto quick = has_only_quick_wins(*base_.database, layer);
        if (base_.layers.size() > 1 && quick && (*quick || !base_.goal.by_count)) {
            base_.loaded |= layer.bit();
            base_.is_in_theory |= base_.goal.to_win && !*quick;
        }
    }

    Visit& visit(Visits& visits, Formation formation) const {
        return visits[{formation.progress(geometry_), formation}];
    }

    SideVisits start(int side) const {
        SideVisits visits;
        visit(visits[base_.layers[0].id()], Formation::of(root_[side])) = {1, {true, true}};
        return visits;
    }

    /// Captures are forced, so all that they lead to is needed.
    void spread_captures(int side, Layer layer, SideVisits& visits) const {
        for (const auto& [key, from] : visits[layer.id()]) {
            for (int mover = 0; mover < 2; ++mover) {
                if (!from.solved && !from.entered[mover]) {
                    continue;
                }
                Layer lower = layer;
                double weight = from.weight;
                for (const auto& list : mover == side ? after_capturing(geometry_, key.second,
                                                                        layer.pieces[1 - side] - 1)
                                                      : after_losses(key.second)) {
                    --lower.pieces[1 - mover];
                    weight *= capture_share;
                    for (const Formation next : list) {
                        Visit& to = visit(visits[lower.id()], next);
                        to.entered[1 - mover] = true;
                        to.weight += weight / static_cast<double>(list.size());
                    }
                }
            }
        }
    }

    Totals add_roles(const Visits& visits, Layer layer, std::map<Formation, Roles>& roles) const {
        Totals totals;
        for (const auto& [key, own] : visits) {
            const double armies = key.second.armies(geometry_);
            for (int mover = 0; mover < 2; ++mover) {
                if (own.solved || own.entered[mover]) {
                    roles[key.second].halves[mover] |= layer.bit();
                    totals.halves[mover] += armies;
                    totals.largest_band = std::max(totals.largest_band, armies);
                }
            }
            if (own.solved) {
                roles[key.second].solved |= layer.bit();
                totals.solved += armies;
            }
        }
        totals.largest_band = std::max(
            {totals.largest_band, 512.0, std::min<double>(totals.halves[0], corner_band_width)});
        return totals;
    }

    const std::optional<Opponent>& plan_opponent(int most_kings) const {
        most_kings =
            base_.goal.to_win ? std::min(most_kings, base_.layers[0].pieces[opponent_side]) : 0;
        if (!opponents_.contains(most_kings)) {
            opponents_[most_kings] = list_opponent(most_kings);
        }
        return opponents_[most_kings];
    }

    std::optional<Opponent> list_opponent(int most_kings) const {
        Opponent opponent;
        SideVisits visits = start(opponent_side);
        for (const Layer layer : base_.layers) {
            Visits& own = visits[layer.id()];
            for (auto at = own.begin(); at != own.end() && !is_loaded(layer); ++at) {
                const Formation formation = at->first.second;
                if (own.size() > most_formations) {
                    return std::nullopt;
                }
                if (base_.goal.to_win && layer.lead() <= 0 && formation.kings > most_kings) {
                    opponent.is_whole = false;
                    continue;
                }
                at->second.solved = true;
                for (const FormationStep& step : steps_from(geometry_, formation)) {
                    visit(own, step.next).entered[prover] = true;
                }
            }
            spread_captures(opponent_side, layer, visits);
            opponent.totals[layer.id()] = add_roles(own, layer, opponent.formations);
        }
        return opponent;
    }

    /// A few paths to the crowning row serve better than many first steps. So the leading man goes
    /// on, by way of the sample games if it can, and off the edge.
    double appeal(const FormationStep& step) const {
        const Bits64 to = Bits64{1} << step.to;
        const bool on_edge = (geometry_.next(to, geometry_.steps[0]) == 0) !=
                             (geometry_.next(to, geometry_.steps[1]) == 0);
        return std::exp2(geometry_.row_of[step.from] - (on_edge ? 1 : 0) +
                         (played_anywhere_.contains(step.next) ? 3 : 0));
    }

    void spread_steps(Formation formation, double weight, Visits& visits) const {
        const auto steps = steps_from(geometry_, formation);
        double sum = 0;
        for (const FormationStep& step : steps) {
            sum += appeal(step);
        }
        weight *= base_.goal.to_win ? step_share_to_win : step_share_to_hold;
        for (const FormationStep& step : steps) {
            visit(visits, step.next).weight += weight * appeal(step) / sum;
        }
    }

    /// Solves the formations with a weight of at least `bar` for each army, and those that a
    /// capture leads to unless the prover is then behind. False when they pass `most_armies`.
    bool select(Layer layer, double bar, double most_armies, Visits& visits) const {
        for (const auto& [formation, weight] : played_[layer.id()]) {
            visit(visits, formation).weight += weight / total_weight_;
        }
        const bool is_behind = layer.lead() < base_.layers[0].lead();
        for (auto& [key, own] : visits) {
            const double armies = key.second.armies(geometry_);
            own.solved = ((own.entered[0] || own.entered[1]) && !is_behind) ||
                         own.weight >= bar * std::max(armies, least_armies);
            if (own.solved) {
                spread_steps(key.second, own.weight, visits);
                if ((most_armies -= armies) < 0 || visits.size() > most_formations) {
                    return false;
                }
            }
        }
        return true;
    }

    /// `bar` is the least weight for each position. Null when it needs more than `work`.
    std::unique_ptr<CornerPlan> plan_prover(const Opponent& opponent, double bar,
                                            double work) const {
        auto plan = std::make_unique<CornerPlan>(base_);
        SideVisits visits = start(prover);
        for (const Layer layer : base_.layers) {
            const Totals& theirs = opponent.totals[layer.id()];
            Visits& own = visits[layer.id()];
            if (!is_loaded(layer) && theirs.solved > 0) {
                if (!select(layer, bar * theirs.solved, (work - plan->work) / 2 / theirs.solved,
                            own)) {
                    return nullptr;
                }
                plan->is_whole &= std::all_of(
                    own.begin(), own.end(), [](const auto& entry) { return entry.second.solved; });
            }
            spread_captures(prover, layer, visits);
            const Totals mine = add_roles(own, layer, plan->formations[prover]);
            const double positions =
                mine.halves[0] * theirs.halves[0] + mine.halves[1] * theirs.halves[1];
            plan->positions += positions;
            // A position whose captures alone are worked out takes half as long.
            plan->work += positions / 2 + mine.solved * theirs.solved;
            plan->largest_unit =
                std::max(plan->largest_unit, mine.largest_band * theirs.largest_band);
            if (plan->work > work) {
                return nullptr;
            }
        }
        return plan;
    }

    static std::unique_ptr<CornerPlan> finished(std::unique_ptr<CornerPlan> plan,
                                                const Opponent& opponent) {
        if (plan) {
            plan->formations[opponent_side] = opponent.formations;
            plan->is_whole &= opponent.is_whole;
        }
        return plan;
    }

    Geometry geometry_;
    CornerPlan base_;
    std::array<Army, 2> root_;
    /// By layer: the weights of the games that had each of the prover's formations.
    std::array<std::map<Formation, double>, material_ids> played_;
    std::set<Formation> played_anywhere_;
    double total_weight_ = 0;
    int most_kings_ = 0;
    /// By the most kings.
    mutable std::map<int, std::optional<Opponent>> opponents_;
};

bool CornerPlanner::can_plan(const Variant& variant, const Position& root) {
    const int pieces = std::max(root.count(Side::white), root.count(Side::black));
    // A corner rests on every man's move going forward, and on captures that cannot be declined.
    const bool fits_rules = !variant.board.is_orthogonal() && !variant.rules.optional_captures;
    return is_supported(variant) && fits_rules && pieces < max_pieces &&
           pieces < root.piece_count() && choose(variant.board.square_count(), pieces) <= most_sets;
}

CornerPlanner::CornerPlanner(const Database& database, const Position& root, CornerGoal goal)
    : impl_(std::make_unique<Impl>(database, root, goal)) {}

CornerPlanner::~CornerPlanner() = default;

void CornerPlanner::add_game(std::span<const BitBoard> boards, bool succeeded) {
    impl_->add_game(boards, succeeded);
}

std::shared_ptr<const CornerPlan> CornerPlanner::plan(double work, int spare_kings) const {
    return impl_->plan(work, spare_kings);
}

bool CornerPlanner::has_plan(double work, int spare_kings) const {
    return impl_->has_plan(work, spare_kings);
}

std::shared_ptr<const CornerPlan> CornerPlanner::whole_plan(double work) const {
    return impl_->whole_plan(work);
}

CornerSize size_of(const CornerPlan& plan, int threads) {
    // A thread works in four matrices, and a unit that is solved again has its rounds too.
    const double matrices = std::max(4 * threads, 4 + round_digit_count);
    const double trees =
        200.0 * threads * std::min<double>(most_kept_armies, std::sqrt(plan.positions));
    // Rows are filled up to whole words.
    return {plan.work, static_cast<std::uint64_t>(1.1 * plan.positions / 8),
            static_cast<std::uint64_t>(matrices * plan.largest_unit / 8 + trees), plan.is_whole};
}

}  // namespace crownhead::endgame
