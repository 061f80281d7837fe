#pragma once

#include <cstdint>
#include <optional>
#include <string>

// The limits that Linux's control groups put on this process: the tightest of its own group and of
// every group above it, in version 1 or 2. `/proc` and `/sys` are looked for under `root`.
namespace crownhead {

/// In bytes.
std::optional<std::uint64_t> cgroup_memory_limit(const std::string& root = "/");
/// In cores, rounded up.
std::optional<std::uint64_t> cgroup_core_limit(const std::string& root = "/");

}  // namespace crownhead
