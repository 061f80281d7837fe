#pragma once

#include <cstdint>
#include <vector>

#include "crownhead/rules/game.hpp"

namespace crownhead {

inline constexpr int max_perft_depth = 64;

struct PerftSettings {
    /// Count captures with the same ends and victims once, not once for each path.
    bool merge_captures = false;
    int threads = 1;
    /// 0 for no hash table.
    int hash_mb = 0;
};

struct PerftResult {
    struct Branch {
        Move move;
        std::uint64_t leaves;
    };

    std::uint64_t leaves = 0;
    /// The share of each first move.
    std::vector<Branch> branches;
};

/// Counts the move sequences of exactly `depth` plies. Draw rules are ignored.
PerftResult perft(const Game& game, int depth, const PerftSettings& settings = {});

}  // namespace crownhead
