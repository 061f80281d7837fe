#pragma once

#include <optional>
#include <string>

#include "command.hpp"
#include "crownhead/base/program/output_file.hpp"
#include "crownhead/engine/settings.hpp"
#include "crownhead/notation/position_input.hpp"

// The flags that several subcommands have, so that they mean the same in each.
namespace crownhead::cli {

/// `--variant`, `--rules`, `--size` and `--rows`.
struct VariantFlags {
    /// Empty when the flag was not given.
    std::string name;
    int size = 0;
    int rows = 0;
    std::string rules{};

    void add_to(Command& command);
    /// Only `--variant`, with this `help`, and `--rules`.
    void add_without_board(Command& command, const std::string& help);
    bool any_given() const { return !name.empty() || !rules.empty() || size != 0 || rows != 0; }
    /// English unless told otherwise. Throws a UsageError for an unknown name or impossible board.
    Variant variant() const;
    /// As InputSettings::game_from.
    Game game_from(const std::optional<std::string>& fen) const;
};

/// The flags that choose `variant`'s rules and board, each after a space.
std::string flags_for(const Variant& variant);

void add_encoding_flag(Command& command);
/// Settings that obey `flags` and `--encoding`, and whose messages go to standard error.
InputSettings input_settings(const VariantFlags& flags = {});

/// The option `names`, which takes the path, and `--force`.
Option add_output_flags(Command& command, OutputFile& output, const std::string& names,
                        const std::string& help);

/// The position itself, `--moves`, `--game`, `--ply` and `--encoding`.
void add_position_flags(Command& command, PositionInput& input, const std::string& ply_help);

/// `--endgame`, for EngineSettings::endgame_path.
void add_endgame_flag(Command& command, std::string& path);

/// `--depth`, `--nodes`, `--level`, `--skill`, `--threads`, `--hash` and `--endgame`.
struct EngineFlags {
    EngineSettings settings;
    Limits limits;
    std::string level{level_name(settings.level)};

    void add_to(Command& command);
    /// `settings` with the level. Throws a UsageError for an unknown one.
    EngineSettings chosen() const;
};

}  // namespace crownhead::cli
