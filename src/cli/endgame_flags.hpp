#pragma once

#include <optional>
#include <string>

#include "crownhead/endgame/database.hpp"
#include "flags.hpp"

namespace crownhead::cli {

/// The flags that every `endgame` subcommand has.
struct EndgameFlags {
    VariantFlags variant_flags;
    std::string dir = "auto";
    std::optional<int> pieces;
    int threads = 0;
    bool json = false;

    void add_to(Command& command, const std::string& pieces_help);
    /// Throws an Error for a variant that can have no databases.
    Variant variant() const;
    /// Empty for none.
    std::string folder() const;
    /// "crownhead endgame build ...", to get databases of so many pieces.
    std::string build_command(int wanted) const;
    /// Prints the warnings, and throws an Error when there is nothing in `database`.
    void require_any(const endgame::Database& database) const;
};

/// Throws an Error for a variant that can have no databases.
void require_support(const Variant& variant);
void print_warnings(const endgame::Database& database);

void add_endgame_probe(Command& endgame);
void add_endgame_stats(Command& endgame);
void add_endgame_bench(Command& endgame);

}  // namespace crownhead::cli
