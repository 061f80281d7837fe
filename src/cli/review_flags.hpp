#pragma once

#include "crownhead/base/parallel.hpp"
#include "crownhead/review/review.hpp"
#include "flags.hpp"

namespace crownhead::cli {

/// The flags that `review` and `puzzles` share.
struct ReviewFlags {
    EngineSettings settings{.hash_mb = 256, .threads = std::min(all_cores(), max_threads)};
    std::uint64_t nodes = 0;

    void add_to(Command& command, std::uint64_t usual_nodes) {
        nodes = usual_nodes;
        command.option("--nodes", nodes, "For each position; a doubtful one gets more")
            .range(1, static_cast<double>(review::most_nodes));
        command.option("--threads", settings.threads, "Threads; all cores by default")
            .range(1, max_threads);
        add_endgame_flag(command, settings.endgame_path);
    }
};

}  // namespace crownhead::cli
