#pragma once

#include "command.hpp"
#include "crownhead/base/parallel.hpp"
#include "crownhead/base/program/console.hpp"
#include "crownhead/base/program/interrupt.hpp"
#include "crownhead/base/program/progress.hpp"
#include "crownhead/review/review.hpp"

// What `review` and `puzzles` share.
namespace crownhead::cli {

struct ReviewFlags {
    EngineSettings settings{.hash_mb = 256, .threads = std::min(all_cores(), max_threads)};
    std::uint64_t nodes = 0;

    void add_to(Command& command, std::uint64_t usual_nodes) {
        nodes = usual_nodes;
        command.option("--nodes", nodes, "For each position; a doubtful one gets more")
            .range(1, static_cast<double>(review::most_nodes));
        command.option("--threads", settings.threads, "Threads; all cores by default")
            .range(1, max_threads);
        command
            .option("--endgame", settings.endgame_path,
                    "The folder of endgame databases; none for only the built-in ones")
            .value_name("DIR");
    }
};

/// Shows warnings, and stops at Ctrl-C.
inline review::ReviewListener terminal_listener(Progress& progress,
                                                std::function<void(int, int)> on_progress) {
    return {std::move(on_progress), interrupted, [&progress](const std::string& warning) {
                progress.clear();
                print_warning(warning);
            }};
}

}  // namespace crownhead::cli
