#include "crownhead/solve/audit.hpp"

#include <algorithm>

namespace crownhead::solve {
namespace {

constexpr int longest_refutation = 21;
constexpr std::size_t longest_true_play = 80;
/// Of a main line that stands in for a solution.
constexpr std::size_t longest_own_line = 15;

/// The main line until the first captures are over. After those, most moves keep the result.
std::vector<Move> point_of(const std::vector<Move>& line) {
    const auto most =
        line.begin() + static_cast<std::ptrdiff_t>(std::min(line.size(), longest_own_line));
    const auto first =
        std::find_if(line.begin() + (line.empty() ? 0 : 1), most, std::mem_fn(&Move::is_capture));
    return {line.begin(), std::find_if_not(first, most, std::mem_fn(&Move::is_capture))};
}

/// One of the hero's moves at one point of the line.
struct Choice {
    std::vector<Move> path;
    bool is_stated;
    bool is_key;
};

class Auditor {
public:
    Auditor(Solver& solver, const Solution& solution, Audit& audit, Outcome result)
        : solver_(solver), solution_(solution), audit_(audit), result_(result) {}

    void check_choices() {
        const std::vector<Choice> choices = list_choices();
        std::vector<Question> questions;
        for (const Choice& choice : choices) {
            if (!judge(choice)) {
                questions.push_back(question_of(choice.path, result_));
            }
        }
        solver_.decide(questions);
        audit_.is_complete = true;
        for (const Choice& choice : choices) {
            const auto keeps_result = judge(choice);
            audit_.is_complete &= keeps_result.has_value();
            if (keeps_result == !choice.is_stated) {
                add_flaw(choice);
            }
            // The rest of the line is no longer about the problem.
            if (choice.is_stated && keeps_result == false) {
                break;
            }
        }
    }

private:
    /// At each point the stated move comes last.
    std::vector<Choice> list_choices() const {
        std::vector<Choice> choices;
        Game game = solver_.game();
        bool has_chosen = false;
        for (const Move& stated : audit_.line) {
            const std::vector<Move> moves = game.legal_moves();
            const auto add = [&](const Move& move, bool is_stated) {
                choices.push_back({game.moves(), is_stated, !has_chosen});
                choices.back().path.push_back(move);
            };
            if (game.turn() == audit_.hero && moves.size() > 1 && !game.result()) {
                for (const Move& move : moves) {
                    if (!move.same_effect(stated)) {
                        add(move, false);
                    }
                }
                add(stated, true);
                has_chosen = true;
            }
            game.play(stated);
        }
        return choices;
    }

    std::optional<bool> judge(const Choice& choice) {
        return solution_.keeps(solver_.bounds(choice.path).for_opponent(), result_);
    }

    void add_flaw(const Choice& choice) {
        const Soundness kind = choice.is_stated
                                   ? Soundness::wrong_solution
                                   : (choice.is_key ? Soundness::second_key : Soundness::dual);
        Flaw flaw{kind, static_cast<int>(choice.path.size()) - 1,
                  solver_.main_line(choice.path, longest_refutation - 1)};
        flaw.line.insert(flaw.line.begin(), choice.path.back());
        audit_.flaws.push_back(std::move(flaw));
    }

    Solver& solver_;
    const Solution& solution_;
    Audit& audit_;
    /// For the hero.
    Outcome result_;
};

}  // namespace

std::optional<Outcome> Problem::stated_outcome() const {
    const PdnResult result = game.outcome();
    if (result == PdnResult::unknown || result == PdnResult::both_lose) {
        return std::nullopt;
    }
    if (result == PdnResult::draw) {
        return Outcome::draw;
    }
    return result == win_for(game.start.turn) ? Outcome::win : Outcome::loss;
}

std::vector<Move> Problem::stated_solution() const {
    std::vector<Move> moves;
    for (const PdnStep& step : game.main_line.steps) {
        if (step.setup) {
            break;
        }
        moves.push_back(step.move);
    }
    return moves;
}

Soundness Audit::verdict() const {
    Soundness worst = is_complete ? Soundness::sound : Soundness::undecided;
    for (const Flaw& flaw : flaws) {
        worst = std::min(worst, flaw.kind);
    }
    return worst;
}

Audit audit_problem(Solver& solver, const Problem& problem, const Solution& solution,
                    bool all_choices) {
    const Side mover = solution.game.turn();
    const Bounds bounds = solver.limits().in_theory ? solution.bounds.by_theory() : solution.bounds;
    const auto stated = problem.stated_outcome();
    const auto result = stated ? stated : bounds.theory();
    Audit audit{result == Outcome::loss ? opponent(mover) : mover, problem.stated_solution()};
    if (stated && (*stated < bounds.least || *stated > bounds.most)) {
        audit.flaws.push_back({Soundness::wrong_result, 0, solution.line});
        audit.flaws.back().line.resize(
            std::min<std::size_t>(solution.line.size(), longest_true_play));
        return audit;
    }
    if (audit.line.empty()) {
        audit.line = point_of(solution.line);
    }
    if (all_choices && result && result == bounds.outcome() &&
        (!audit.line.empty() || solution.game.result())) {
        Auditor(solver, solution, audit, audit.hero == mover ? *result : opposite(*result))
            .check_choices();
    }
    return audit;
}

}  // namespace crownhead::solve
