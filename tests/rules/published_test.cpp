// Checks against published perft counts and rule-book diagrams.

#include <algorithm>

#include "crownhead/base/text.hpp"
#include "crownhead/notation/move_text.hpp"
#include "crownhead/rules/perft.hpp"
#include "support/catch.hpp"
#include "support/support.hpp"

using namespace crownhead;
using namespace crownhead::test;

TEST_CASE("the small published perft counts agree", "[shared]") {
    const Texts known = variant_names();
    int checked = 0;
    for (const Row& row : read_shared_table("perft.tsv")) {
        const bool played = std::count(known.begin(), known.end(), row.at("variant")) != 0;
        // Turkish kings first have a choice of paths at depth 7.
        const std::size_t most_digits = row.at("variant") == "turkish" ? 8 : 7;
        if (!played || row.at("leaves").size() > most_digits) {
            continue;
        }
        CAPTURE(row.at("variant"), row.at("fen"), row.at("depth"), row.at("duplicates_merged"));
        const PerftSettings settings{.merge_captures = row.at("duplicates_merged") == "yes"};
        const Game game = game_from(row.at("fen"), row.at("variant"));
        CHECK(perft(game, std::stoi(row.at("depth")), settings).leaves ==
              std::stoull(row.at("leaves")));
        ++checked;
    }
    CHECK(checked > 200);
}

TEST_CASE("rule-book diagrams have the published moves", "[shared]") {
    const auto rows = read_shared_table("legal_moves.tsv");
    REQUIRE_FALSE(rows.empty());
    for (const Row& row : rows) {
        CAPTURE(row.at("variant"), row.at("fen"), row.at("article"));
        const Game game = game_from(row.at("fen"), row.at("variant"));
        std::vector<std::pair<Square, Square>> expected;
        for (const auto text : split_words(row.at("moves"))) {
            const auto from = text.substr(0, text.find_first_of("-x:"));
            const auto to = text.substr(text.find_last_of("-x:") + 1);
            expected.emplace_back(parse_square(game.variant(), from),
                                  parse_square(game.variant(), to));
        }
        std::vector<std::pair<Square, Square>> found;
        for (const Move& move : game.legal_moves()) {
            found.emplace_back(move.from(), move.to());
        }
        std::sort(expected.begin(), expected.end());
        std::sort(found.begin(), found.end());
        CHECK(found == expected);
    }
}
