#pragma once

#include <optional>
#include <string>

#include "command.hpp"
#include "crownhead/rules/game.hpp"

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
    /// The same for a FEN. With no flag, one that does not look English is Frisian if it says so,
    /// and is otherwise refused with an Error that names the flag.
    Variant variant_for(std::string_view fen) const;
    /// The game that starts from `fen`, or else from the usual start.
    Game game_from(const std::optional<std::string>& fen) const;
};

}  // namespace crownhead::cli
