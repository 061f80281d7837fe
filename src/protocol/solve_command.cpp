#include "solve_command.hpp"

#include "crownhead/base/large_memory.hpp"
#include "crownhead/solve/report.hpp"
#include "json_request.hpp"

namespace crownhead {

SolveCommand::Request SolveCommand::parse(std::string_view arguments) {
    const JsonRequest json = JsonRequest::parse(arguments);
    Request request{
        {}, json["keys"] != false, static_cast<int>(json.integer("plies", 1, 400, 400))};
    if (json.has("nodes")) {
        request.limits.nodes = json.integer("nodes", 1, std::int64_t{1} << 50);
    }
    if (json.has("seconds") || !json.has("nodes")) {
        request.limits.time = Seconds(json.integer("seconds", 1, 1'000'000, 60));
    }
    return request;
}

Json SolveCommand::run(const Request& request, const Game& game, EngineSettings settings,
                       Resources& resources,
                       const std::function<void(std::string_view)>& write_line,
                       std::function<bool()> should_stop) {
    const auto share = static_cast<int>(std::min<std::uint64_t>(usable_memory() / 4 >> 20, 4096));
    settings.hash_mb = std::max(settings.hash_mb, share);
    const std::string setup =
        fmt::format("{}\n{}\n{}\n{}\n{}", settings.threads, settings.hash_mb,
                    settings.endgame_pieces, settings.endgame_path, settings.eval_file);
    if (!solver_ || solver_->variant() != game.variant() || setup != setup_) {
        solver_.reset();
        solver_ = std::make_unique<solve::Solver>(game.variant(), settings, resources);
    } else if (game.start() != start_ || solver_->lacks_memory()) {
        solver_->forget();
    }
    setup_ = setup;
    start_ = game.start();

    const auto on_progress = [write_line](const solve::SolveProgress& progress) {
        Json state = solve::bounds_to_json(progress.bounds);
        state.update({{"activity", progress.activity}, {"seconds", progress.elapsed.count()}});
        write_line("info " + answer_line("solve", state));
    };
    solver_->start(game.position(), request.limits,
                   {on_progress, std::move(should_stop), [write_line](const std::string& warning) {
                        write_line("info string warning: " + warning);
                    }});
    solve::Solution solution = solve::solve_outcome(*solver_, request.plies);
    if (request.wants_keys) {
        solve::find_keys(*solver_, solution);
    }
    return solve::solution_to_json(solution);
}

}  // namespace crownhead
