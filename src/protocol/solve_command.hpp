#pragma once

#include <functional>
#include <memory>

#include "crownhead/base/json.hpp"
#include "crownhead/solve/solver.hpp"

namespace crownhead {

/// The protocol's `solve`. What it has proved stays for as long as the host asks about one game,
/// so playing a position out costs little after the first answer.
class SolveCommand {
public:
    struct Request {
        solve::SolveLimits limits;
        bool wants_keys = true;
        int plies = 0;
    };

    /// Throws an Error for bad arguments.
    static Request parse(std::string_view arguments);

    Json run(const Request& request, const Game& game, EngineSettings settings,
             Resources& resources, const std::function<void(std::string_view)>& write_line,
             std::function<bool()> should_stop);

private:
    std::unique_ptr<solve::Solver> solver_;
    /// What `solver_` was made with, and the start of its last game.
    std::string setup_;
    Position start_;
};

}  // namespace crownhead
