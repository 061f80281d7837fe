#include <fmt/format.h>

#include "crownhead/match/suite.hpp"
#include "crownhead/notation/fen.hpp"
#include "crownhead/notation/move_text.hpp"
#include "examinee_flags.hpp"
#include "json.hpp"

namespace crownhead::cli {
namespace {

struct SuiteArguments {
    std::string file;
    ExamineeFlags flags;
};

Json answer_json(const std::string& engine, const match::SuiteProblem& problem,
                 const match::SuiteAnswer& answer) {
    const Variant& variant = problem.game.variant();
    const auto& solved = answer.solved;
    return {{"engine", engine},
            {"line", problem.line},
            {"name", problem.name},
            {"fen", format_fen(variant, problem.game.position())},
            {"move", answer.move ? Json(format_move(variant, *answer.move)) : Json()},
            {"ok", solved.has_value()},
            {"found_seconds", solved ? Json(solved->time.count()) : Json()},
            {"found_depth", solved ? or_null(solved->depth) : Json()},
            {"seconds", answer.time.count()},
            {"error", answer.failure ? Json(answer.failure->reason) : Json()}};
}

std::string answer_text(const match::SuiteProblem& problem, const match::SuiteAnswer& answer) {
    const Variant& variant = problem.game.variant();
    std::string outcome = answer.failure ? answer.failure->reason : "resigned";
    if (const auto& solved = answer.solved) {
        outcome = fmt::format("{} after {:.3f} s{}", format_move(variant, answer.move.value()),
                              solved->time.count(),
                              solved->depth ? fmt::format(", at depth {}", *solved->depth) : "");
    } else if (answer.move && !answer.failure) {
        outcome =
            format_move(variant, *answer.move) +
            (problem.best.empty() ? "" : ", not " + format_moves(variant, problem.best, " or "));
    }
    return fmt::format("{:<7} {}: {}\n{}", answer.solved ? "solved" : "missed",
                       problem.name.empty() ? fmt::format("line {}", problem.line) : problem.name,
                       outcome, answer.failure ? answer.failure->replay : "");
}

void run_engine(match::Examinee& engine, const std::vector<match::SuiteProblem>& problems,
                bool json) {
    const std::string& name = engine.spec().name;
    if (const auto failure = engine.start()) {
        throw Error(fmt::format("{} {}", name, failure->reason));
    }
    int solved = 0;
    Seconds time{};
    for (const match::SuiteProblem& problem : problems) {
        const match::SuiteAnswer answer = answer_problem(engine, problem);
        solved += answer.solved ? 1 : 0;
        time += answer.time;
        print(json ? json_line(answer_json(name, problem, answer)) : answer_text(problem, answer));
    }
    if (json) {
        print_json({{"engine", name},
                    {"solved", solved},
                    {"total", problems.size()},
                    {"seconds", time.count()}});
    } else {
        print_line(fmt::format("{} solved {} of {} in {:.1f} s", name, solved, problems.size(),
                               time.count()));
    }
}

int run_suite(SuiteArguments& arguments) {
    ExamineeFlags& flags = arguments.flags;
    const auto engines = flags.engines({"movetime=1000", "tc=60/60"});
    const auto problems = match::read_suite(arguments.file, input_settings(flags.variant));
    flags.open_log(engines, {arguments.file});
    for (const match::EngineSpec& spec : engines) {
        run_engine(*flags.examinee(spec, problems[0].game.variant()), problems, flags.json);
    }
    return exit_success;
}

}  // namespace

void add_suite_command(Command& program) {
    Command command =
        program.subcommand("suite", "Run engines on positions with best or bad moves");
    auto& arguments = command.run_with(run_suite);
    command.option("file FILE", arguments.file, "Lines of FEN bm MOVE... or FEN am MOVE...")
        .required();
    arguments.flags.add_to(command, "movetime=1000");
    add_encoding_flag(command);
    command.examples({"crownhead suite problems.txt --engine cmd=./engine movetime=100"});
}

}  // namespace crownhead::cli
