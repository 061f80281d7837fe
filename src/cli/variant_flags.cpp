#include "variant_flags.hpp"

#include <fmt/format.h>

#include "crownhead/base/error.hpp"
#include "crownhead/base/text.hpp"
#include "crownhead/notation/fen.hpp"

namespace crownhead::cli {

void VariantFlags::add_to(Command& command) {
    command.option("--variant", name, "The rules: " + join(variant_names(), ", "))
        .value_name("NAME");
    command.option("--size", size, "Squares along a side of the board, if not the usual")
        .range(min_board_size, max_board_size);
    command.option("--rows", rows, "Rows of men at the start, if not the usual")
        .range(1, max_board_size);
}

Variant VariantFlags::variant() const {
    try {
        return make_variant(name.empty() ? english_variant().name : name, size, rows);
    } catch (const Error& error) {
        throw UsageError(error.what());
    }
}

Variant VariantFlags::variant_for(std::string_view fen) const {
    if (any_given()) {
        return variant();
    }
    const FenClues clues = clues_in_fen(fen);
    if (clues.has_king_runs) {
        return make_variant("frisian");
    }
    // Several games share each of these forms, and their moves differ.
    if (clues.has_letters) {
        throw Error(
            "lettered squares do not tell which game this is; name it, as with --variant "
            "russian, brazilian, czech, pool or english");
    }
    if (clues.highest_square > english_variant().board.square_count()) {
        throw Error(
            fmt::format("square {} is off the board of English checkers; name a larger "
                        "game, as with --variant international, frisian or canadian",
                        clues.highest_square));
    }
    return english_variant();
}

Game VariantFlags::game_from(const std::optional<std::string>& fen) const {
    const Variant rules = fen ? variant_for(*fen) : variant();
    return {rules, fen ? parse_fen(rules, *fen) : rules.start_position()};
}

}  // namespace crownhead::cli
