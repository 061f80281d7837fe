#include "crownhead/base/json.hpp"

#include "crownhead/notation/fen.hpp"
#include "crownhead/notation/move_text.hpp"
#include "crownhead/notation/pdn_json.hpp"
#include "wording.hpp"

namespace crownhead::solve {
namespace {

Json name_or_null(std::optional<Outcome> outcome) {
    return outcome ? Json(outcome_name(*outcome)) : Json();
}

void add_audit(Json& object, const SolvedProblem& solved, const Audit& audit) {
    const Variant& variant = solved.solution.game.variant();
    object["stated"] = name_or_null(solved.problem.stated_outcome());
    object["verdict"] = soundness_name(audit.verdict());
    object["complete"] = audit.is_complete;
    object["solution"] = moves_to_json(variant, audit.line);
    Json& flaws = object["flaws"] = Json::array();
    for (const Flaw& flaw : audit.flaws) {
        flaws.push_back({{"kind", soundness_name(flaw.kind)},
                         {"ply", flaw.ply},
                         {"line", moves_to_json(variant, flaw.line)},
                         {"text", describe(flaw, solved)}});
    }
}

}  // namespace

Json bounds_to_json(const Bounds& bounds) {
    return {{"outcome", name_or_null(bounds.outcome())},
            {"at_least", outcome_name(bounds.least)},
            {"at_most", outcome_name(bounds.most)},
            {"theory", name_or_null(bounds.in_theory)}};
}

Json solution_to_json(const Solution& solution) {
    const Variant& variant = solution.game.variant();
    Json object = {{"fen", format_fen(variant, solution.game.position())}};
    object.update(bounds_to_json(solution.bounds));
    object["text"] = describe(solution.bounds, solution.game.turn());
    object["keys"] = moves_to_json(variant, solution.keys());
    object["undecided"] = moves_to_json(variant, solution.undecided());
    object["line"] = moves_to_json(variant, solution.line);
    Json& moves = object["moves"] = Json::array();
    for (const auto& [move, bounds] : solution.moves) {
        moves.push_back({{"move", format_move(variant, move)}});
        moves.back().update(bounds_to_json(bounds));
    }
    object["nodes"] = solution.nodes;
    object["seconds"] = solution.elapsed.count();
    return object;
}

std::string solved_json_line(const SolvedProblem& solved) {
    Json object = solution_to_json(solved.solution);
    if (!solved.problem.title.empty()) {
        object["name"] = solved.problem.title;
    }
    if (solved.audit) {
        add_audit(object, solved, *solved.audit);
    }
    return json_line(object);
}

}  // namespace crownhead::solve
