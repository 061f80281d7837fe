#include "flags.hpp"

#include <fmt/format.h>

#include "crownhead/base/program/console.hpp"
#include "crownhead/base/text.hpp"
#include "crownhead/rules/house_rules.hpp"

namespace crownhead::cli {
namespace {

/// A process runs one command, so all share the flag.
std::string& chosen_encoding() {
    static std::string name;
    return name;
}

}  // namespace

void VariantFlags::add_without_board(Command& command, const std::string& help) {
    command.option("--variant NAME", name, help);
    command.option("--rules NAME,...", rules, "House rules: " + join(house_rule_names(), ", "));
}

void VariantFlags::add_to(Command& command) {
    add_without_board(command, "The rules: " + join(variant_names(), ", "));
    command.option("--size", size, "Squares along a side of the board, if not the usual")
        .range(min_board_size, max_board_size);
    command.option("--rows", rows, "Rows of men at the start, if not the usual")
        .range(1, max_board_size);
}

Variant VariantFlags::variant() const {
    return from_flag([&] {
        return make_variant(name.empty() ? english_variant().name : name, size, rows, rules);
    });
}

Game VariantFlags::game_from(const std::optional<std::string>& fen) const {
    return input_settings(*this).game_from(fen);
}

std::string flags_for(const Variant& variant) {
    std::string text;
    if (variant.name != english_variant().name) {
        text += fmt::format(" --variant {}", variant.name);
    }
    if (variant.board != usual_variant(variant.name).board) {
        text += fmt::format(" --size {}", variant.board.size());
    }
    if (const std::string rules = house_rules_text(variant); !rules.empty()) {
        text += " --rules " + rules;
    }
    return text;
}

void add_encoding_flag(Command& command) {
    command
        .option("--encoding NAME", chosen_encoding(),
                "Of the files read, such as windows-1251; by default it is detected")
        .check([](const std::string& name) { return Decoder(name); });
}

InputSettings input_settings(const VariantFlags& flags) {
    return {.variant = flags.any_given() ? std::optional(flags.variant()) : std::nullopt,
            .encoding = chosen_encoding(),
            .on_note = [](std::string_view note) { print_note("note: " + std::string(note)); },
            .on_warning = print_warning,
            .on_error = print_error};
}

Option add_output_flags(Command& command, OutputFile& output, const std::string& names,
                        const std::string& help) {
    Option option = command.option(names + " FILE", output.path, help);
    command.flag("--force", output.force, "Replace that file if it exists");
    return option;
}

void add_position_flags(Command& command, PositionInput& input, const std::string& ply_help) {
    command.option(
        "position FEN|FILE", input.source,
        "A FEN, startpos, a file with one FEN a line, a PDN file, or - for standard input; by "
        "default what is piped in, or the start when there is no pipe");
    command.option("--moves MOVES", input.moves, "Play these first, as in \"11-15 23-19\"");
    command.option("--game", input.game_number, "Of a PDN file, only this game, from 1")
        .range(1, 1e18);
    command.option("--ply", input.ply, ply_help).range(0, 1e9);
    add_encoding_flag(command);
}

void add_endgame_flag(Command& command, std::string& path) {
    command.option("--endgame DIR", path,
                   "The folder of endgame databases; none for only the small endings");
}

void EngineFlags::add_to(Command& command) {
    command.option("--depth", limits.depth, "Stop at this depth").range(1, max_search_depth);
    command.option("--nodes", limits.nodes, "Stop after this many nodes").range(1, 1e18);
    command.option("--level NAME", level, join(level_names(), ", "));
    command.option("--skill", settings.skill, "Of master; below 20 it errs as people do")
        .range(1, max_skill);
    command.option("--threads", settings.threads, "Threads").range(1, max_threads);
    command.option("--hash MB", settings.hash_mb, "Size of the hash table").range(1, max_hash_mb);
    add_endgame_flag(command, settings.endgame_path);
}

EngineSettings EngineFlags::chosen() const {
    EngineSettings result = settings;
    result.level = from_flag([&] { return parse_level(level); });
    return result;
}

}  // namespace crownhead::cli
