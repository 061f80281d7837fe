#pragma once

#include <optional>

#include "crownhead/rules/thinking.hpp"

namespace crownhead {

struct BenchSettings {
    int hash_mb = 16;
    int threads = 1;
    /// By default 28 in English, and otherwise 20.
    std::optional<int> depth{};
};

/// Searches fixed positions, and gives the nodes and the time in all. On one thread the nodes are
/// the signature of the search and the evaluation.
Report bench(const Variant& variant, const BenchSettings& settings = {});

}  // namespace crownhead
