#include "match_flags.hpp"

#include "crownhead/base/program/console.hpp"
#include "crownhead/endgame/slice.hpp"

namespace crownhead::cli {

void OpeningFlags::add_to(Command& command) {
    variant.add_to(command);
    command.option("--openings SET|FILE", choice.source,
                   "three-move (usual in English), eleven-man, unbalanced, balanced, random (usual "
                   "elsewhere), start, or a FEN or PDN file");
    command.flag("--barred", choice.barred, "Add the 18 barred ballots to three-move");
    command
        .option("--opening-plies", choice.plies,
                "Length of a random opening (6), or where to cut a PDN game")
        .range(0, 1000);
    command.option("--order ORDER", order,
                   "random (usual for a built-in set) or sequential (usual for a file)");
    command.option("--seed", choice.seed, "Decides the order, and the random openings");
    add_encoding_flag(command);
}

match::Openings OpeningFlags::openings() const {
    match::OpeningChoice chosen = choice;
    chosen.input = input_settings(variant);
    if (order == "random" || order == "sequential") {
        chosen.shuffle = order == "random";
    } else if (!order.empty()) {
        throw UsageError("--order must be random or sequential");
    }
    return {variant.variant(), chosen};
}

void AdjudicationFlags::add_to(Command& command) {
    command.option(
        "--resign KEY=VALUE", resign,
        "Award a game that both engines see as won: movecount=4 score=400 twosided=true");
    command.option("--draw KEY=VALUE", draw,
                   "Draw a game that both see as level: movenumber=40 movecount=10 score=10");
    command.option(
        "--database DIR", database,
        "End a game that endgame databases decide: a folder, auto for your own, or built-in");
    command.option("--database-pieces", database_pieces, "Use none that are larger")
        .range(2, endgame::max_pieces);
    command.option("--max-moves", max_moves, "Draw a game after this many moves a side")
        .range(1, max_game_plies);
}

match::Adjudication AdjudicationFlags::adjudication(const Variant& variant) const {
    using match::Adjudication;
    Adjudication rules;
    if (!resign.empty()) {
        rules.win = from_flag([&] { return Adjudication::Win::parse(resign); }, "--resign");
    }
    if (!draw.empty()) {
        rules.draw = from_flag([&] { return Adjudication::Draw::parse(draw); }, "--draw");
    }
    if (database) {
        rules.use_database(variant, *database, database_pieces.value_or(endgame::max_pieces),
                           print_warning);
    } else if (database_pieces) {
        throw UsageError("--database-pieces needs --database");
    }
    rules.max_moves = max_moves;
    return rules;
}

}  // namespace crownhead::cli
