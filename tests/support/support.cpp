#include "support/support.hpp"

#include <algorithm>
#include <fstream>

#include "crownhead/base/text.hpp"
#include "crownhead/base/text_source.hpp"
#include "crownhead/notation/fen.hpp"
#include "crownhead/notation/move_text.hpp"
#include "crownhead/rules/house_rules.hpp"

namespace crownhead::test {

Game game_from(std::string_view fen, std::string_view variant, int size) {
    const Variant named = variant_of_file(variant, "a test");
    const Variant rules = make_variant(named.name, size, 0, house_rules_text(named));
    return {rules, parse_fen(rules, fen)};
}

std::vector<Variant> house_variants(int size) {
    std::vector<Variant> variants;
    for (const std::string& rule : house_rule_names()) {
        variants.push_back(make_variant("english", size, 0, rule));
    }
    for (const char* name : {"italian", "frisian", "giveaway", "breakthrough", "thai", "turkish"}) {
        variants.push_back(make_variant(name, size, 0, join(house_rule_names(), ",")));
    }
    return variants;
}

std::string fen_of(const Game& game) { return format_fen(game.variant(), game.position()); }

Texts moves_of(const Game& game) {
    Texts texts;
    for (const Move& move : game.legal_moves()) {
        texts.push_back(format_move(game.variant(), move));
    }
    std::sort(texts.begin(), texts.end());
    return texts;
}

Position with_colours_swapped(const Variant& variant, const Position& position) {
    const int squares = variant.board.square_count();
    Position swapped{.turn = opponent(position.turn)};
    for (Square square = 1; square <= squares; ++square) {
        if (const Piece piece = position[square]; piece != Piece::none) {
            const Side side = belongs_to(piece, Side::white) ? Side::black : Side::white;
            swapped[squares + 1 - square] = is_king(piece) ? king_of(side) : man_of(side);
        }
    }
    return swapped;
}

std::string project_path(const std::string& relative) {
    return CROWNHEAD_SOURCE_DIR "/" + relative;
}

std::string shared_path(const std::string& relative) {
    return project_path("../shared/data/" + relative);
}

bool has_shared_data() { return std::ifstream(shared_path("perft.tsv")).is_open(); }

std::vector<Row> read_shared_table(const std::string& relative) {
    LineReader reader(TextSource::from_file(shared_path(relative)));
    const std::string header = reader.next().value_or("");
    const auto names = split(header, '\t');
    std::vector<Row> rows;
    while (const auto line = reader.next()) {
        auto cells = split(*line, '\t');
        cells.resize(names.size());
        Row& row = rows.emplace_back();
        for (std::size_t i = 0; i < names.size(); ++i) {
            row.emplace(names[i], cells[i]);
        }
    }
    return rows;
}

}  // namespace crownhead::test
