#include <fmt/format.h>

#include "crownhead/base/large_memory.hpp"
#include "crownhead/base/parallel.hpp"
#include "crownhead/base/program/interrupt.hpp"
#include "crownhead/base/program/progress.hpp"
#include "crownhead/base/text.hpp"
#include "crownhead/notation/fen.hpp"
#include "crownhead/notation/position_input.hpp"
#include "crownhead/rules/house_rules.hpp"
#include "crownhead/solve/report.hpp"
#include "crownhead/solve/work_folder.hpp"
#include "flags.hpp"
#include "json.hpp"

namespace crownhead::cli {
namespace {

constexpr double default_solve_seconds = 60;

struct SolveArguments {
    PositionInput input{.problems_at_start = true};
    VariantFlags variant;
    EngineSettings settings{.hash_mb = static_cast<int>(std::clamp<std::uint64_t>(
                                usable_memory() / 2 >> 20, solve::least_hash_mb, max_hash_mb)),
                            .threads = std::min(all_cores(), max_threads)};
    std::optional<double> seconds;
    std::optional<std::uint64_t> nodes;
    bool infinite = false;
    bool outcome_only = false;
    bool theory = false;
    bool report = false;
    bool json = false;
    std::string work = "auto";
    std::optional<std::string> check;
    std::optional<std::string> title;
    OutputFile proof;
    OutputFile pdn;
    OutputFile html;

    solve::SolveLimits limits() const {
        if (infinite && (seconds || nodes)) {
            throw UsageError("--infinite cannot go with --nodes or --time");
        }
        const bool is_timed = seconds || !(nodes || infinite);
        return {is_timed ? std::optional(Seconds(seconds.value_or(default_solve_seconds)))
                         : std::nullopt,
                nodes, theory};
    }
};

int check(const SolveArguments& arguments, const std::string& path) {
    if (arguments.input.source || arguments.proof.is_given() || arguments.pdn.is_given() ||
        arguments.html.is_given()) {
        throw UsageError("--check takes a proof alone, with no position and no file to write");
    }
    const Instant start = now();
    const solve::Proof proof = solve::read_proof(path);
    const auto database = Resources().database(proof.variant, arguments.settings);
    Progress progress("Checking", proof.size());
    try {
        solve::check_proof(proof, *database, arguments.settings.threads,
                           [&](std::uint64_t done) { progress.update(done); });
    } catch (const Error& error) {
        const bool lacks_databases = database->pieces() < proof.database_pieces;
        throw Error(fmt::format(
            "the proof in {} fails: {}{}", path, error.what(),
            lacks_databases
                ? fmt::format("; it was made with databases of {} pieces, and those here have {}",
                              proof.database_pieces, database->pieces())
                : ""));
    }
    const std::string fen = format_fen(proof.variant, proof.root);
    if (arguments.json) {
        Json object = {{"fen", fen},
                       {"variant", proof.variant.name},
                       {"rules", house_rules_text(proof.variant)},
                       {"ok", true}};
        object.update(solve::bounds_to_json(proof.bounds()));
        object.update({{"positions", proof.size()}, {"seconds", seconds_since(start)}});
        print_json(object);
    } else {
        print(fmt::format("{}\n{}\nThe proof holds for {}. It lists {}.\n", fen,
                          solve::describe(proof.bounds(), proof.root.turn),
                          title_with_rules(proof.variant), counted(proof.size(), "position")));
    }
    return exit_success;
}

/// The problems of one command.
class SolveRun {
public:
    explicit SolveRun(SolveArguments& arguments)
        : arguments_(arguments), limits_(arguments.limits()), work_(arguments.work) {
        int to_standard_output = arguments.json ? 1 : 0;
        for (OutputFile* output : {&arguments.proof, &arguments.pdn, &arguments.html}) {
            output->force = arguments.proof.force;
            to_standard_output += output->is_standard_output() ? 1 : 0;
            if (to_standard_output > 1 || arguments.proof.is_standard_output()) {
                throw UsageError(
                    "only one of --json, --pdn and --html can go to standard output, and no proof");
            }
            output->open({arguments.input.file().value_or("")});
        }
        prints_text_ = to_standard_output == 0;
    }

    void solve(const InputPosition& position) {
        const Game& game = position.game.value();
        solve::SolvedProblem solved{
            {position.problem.value_or(PdnGame(Game(game.variant(), game.position()))),
             position.title},
            {}};
        solve::Solver& solver = fresh_solver(game.variant());
        {
            Progress progress("Solving", 0);
            const InterruptCatcher interrupt;
            solver.start(
                game.position(), limits_,
                {[&](const solve::SolveProgress& state) { show(progress, state, game.turn()); },
                 interrupted, print_warning});
            work_.resume(solver);
            work_on(solver, solved);
            work_.leave(solver, !interrupted() && is_finished(solved));
            if (arguments_.proof.is_given()) {
                write_proof(solver);
            }
        }
        if (solved.solution.lacks_memory) {
            print_note("The solver has run out of memory. A larger --hash would let it go on.");
        }
        write(position, solved);
    }

    /// Returns whether all that was asked for has been written.
    bool finish() {
        for (OutputFile* output : {&arguments_.pdn, &arguments_.html}) {
            if (interrupted() && output->replaces_a_file()) {
                output->give_up("the solving was stopped");
            }
            if (output->is_given() && count_ > 0) {
                output->commit();
            }
        }
        if (!interrupted()) {
            work_.clear();
        }
        return !lacks_proof_;
    }

private:
    /// Memory that has been used once is quicker to use again.
    solve::Solver& fresh_solver(const Variant& variant) {
        if (!solver_ || solver_->variant() != variant) {
            return solver_.emplace(variant, arguments_.settings, resources_,
                                   arguments_.proof.is_given());
        }
        solver_->forget();
        return *solver_;
    }

    static void show(Progress& progress, const solve::SolveProgress& state, Side mover) {
        const bool is_known = state.bounds != solve::Bounds{};
        progress.update(
            0, state.activity + (is_known ? ". " + solve::describe(state.bounds, mover) : ""));
    }

    bool is_finished(const solve::SolvedProblem& solved) const {
        const solve::Bounds& bounds = solved.solution.bounds;
        return (arguments_.theory ? bounds.theory() : bounds.outcome()) &&
               (arguments_.outcome_only || (solved.solution.undecided().empty() &&
                                            (!solved.audit || solved.audit->is_complete)));
    }

    void work_on(solve::Solver& solver, solve::SolvedProblem& solved) {
        solve::Solution& solution = solved.solution = solve::solve_outcome(solver);
        if (!arguments_.outcome_only) {
            solve::find_keys(solver, solution);
        }
        const bool is_stated =
            solved.problem.stated_outcome() || !solved.problem.stated_solution().empty();
        if (is_stated || arguments_.report || arguments_.pdn.is_given()) {
            solved.audit =
                solve::audit_problem(solver, solved.problem, solution, !arguments_.outcome_only);
            solution.nodes = solver.nodes();
            solution.elapsed = solver.elapsed();
        }
    }

    /// The result is printed even when there is no proof.
    void write_proof(solve::Solver& solver) {
        try {
            const auto proof = solver.proof();
            if (!proof) {
                throw Error("nothing was proven");
            }
            arguments_.proof.write(solve::format_proof(*proof));
            arguments_.proof.commit();
        } catch (const Error& error) {
            print_error(fmt::format("{} was not written: {}", arguments_.proof.path, error.what()));
            lacks_proof_ = true;
        }
    }

    void write(const InputPosition& position, const solve::SolvedProblem& solved) {
        if (arguments_.pdn.is_given()) {
            arguments_.pdn.write(format_pdn(solve::annotated(solved)));
        }
        if (OutputFile& html = arguments_.html; html.is_given()) {
            const std::string diagram = book_.add(solved);
            html.write((count_ == 0
                            ? solve::ProblemBook::opening(arguments_.title.value_or("Problems"))
                            : "") +
                       diagram);
            html.set_closing(book_.closing());
        }
        if (arguments_.json) {
            print(solve::solved_json_line(solved));
        } else if (prints_text_) {
            const std::string heading =
                without_controls(trim(position.place + "  " + position.title));
            print((count_ == 0 ? "" : "\n") + heading + (heading.empty() ? "" : "\n") +
                  solve::solved_text(solved));
        }
        ++count_;
    }

    SolveArguments& arguments_;
    solve::SolveLimits limits_;
    solve::WorkFolder work_;
    Resources resources_;
    std::optional<solve::Solver> solver_;
    solve::ProblemBook book_;
    int count_ = 0;
    bool prints_text_ = true;
    bool lacks_proof_ = false;
};

int run_solve(SolveArguments& arguments) {
    if (arguments.check) {
        return check(arguments, *arguments.check);
    }
    SolveRun run(arguments);
    int status = exit_success;
    const auto visit = [&](const InputPosition& position) {
        if (position.game) {
            run.solve(position);
        } else {
            print_error(position.place + ": " + position.error);
            status = exit_bad_data;
        }
        return !interrupted();
    };
    const InputSettings settings = input_settings(arguments.variant);
    if (arguments.proof.is_given()) {
        visit(arguments.input.only(settings, "--proof is for one position"));
    } else {
        arguments.input.for_each(settings, visit);
    }
    return run.finish() ? status : exit_bad_data;
}

}  // namespace

void add_solve_command(Command& program) {
    Command command =
        program.subcommand("solve", "Prove positions won, drawn or lost, and audit problems");
    auto& arguments = command.run_with(run_solve);
    add_position_flags(command, arguments.input,
                       "Of a PDN game, the position after this many plies");
    arguments.variant.add_to(command);
    command
        .option("--time SECONDS", arguments.seconds, "For each position; 60 when no limit is given")
        .range(0, 1e9);
    command.option("--nodes", arguments.nodes, "For each position").range(1, 1e18);
    command.flag("--infinite", arguments.infinite, "Go on until all is proven, or Ctrl-C");
    command.option("--threads", arguments.settings.threads, "Threads; all cores by default")
        .range(1, max_threads);
    command
        .option("--hash MB", arguments.settings.hash_mb,
                "The most memory to use; half of the machine's by default")
        .range(solve::least_hash_mb, max_hash_mb);
    add_endgame_flag(command, arguments.settings.endgame_path);
    command.option("--work FOLDER", arguments.work,
                   "Keep the work here, to go on from later; auto keeps it only until the command "
                   "ends, and none never");
    command.flag("--outcome-only", arguments.outcome_only,
                 "Do not go on to find every key and dual");
    command.flag("--theory", arguments.theory,
                 "Take the wins in the databases as they are, whatever the draw rules say");
    command.flag("--report", arguments.report, "Audit even a position without a stated result");
    command.flag("--json", arguments.json, "Print one JSON object for each position");
    command.option("--pdn FILE", arguments.pdn.path, "Write the report as annotated PDN");
    command.option("--html FILE", arguments.html.path,
                   "Write a page to print, with the diagrams first and the solutions at the end");
    command.option("--title TEXT", arguments.title, "The heading of that page");
    add_output_flags(command, arguments.proof, "--proof", "Write a proof of the outcome");
    command.option("--check FILE", arguments.check, "Solve nothing, and verify this proof");
    command.examples(
        {"crownhead solve \"W:W19,27,31:B5,12,17\"",
         "crownhead solve \"W:WK15,20:B12,K28\" --proof first.proof",
         "crownhead solve --check first.proof",
         "crownhead solve problems.pdn --time 30 --pdn audited.pdn --html problems.html"});
}

}  // namespace crownhead::cli
