#pragma once

#include <string>

#include "command.hpp"
#include "crownhead/rules/variant.hpp"

namespace crownhead::cli {

/// `--variant`, `--size` and `--rows`, the same in every subcommand.
struct VariantFlags {
    /// Empty when the flag was not given.
    std::string name;
    int size = 0;
    int rows = 0;

    void add_to(Command& command);
    bool any_given() const { return !name.empty() || size != 0 || rows != 0; }
    /// English unless told otherwise. Throws a UsageError for an unknown name or impossible board.
    Variant variant() const;
};

}  // namespace crownhead::cli
