#include "crownhead/rules/variant.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "crownhead/base/error.hpp"
#include "crownhead/base/text.hpp"
#include "crownhead/rules/house_rules.hpp"

namespace crownhead {

const Variant& usual_variant(std::string_view name) {
    const auto variants = all_variants();
    const auto exact = std::find_if(variants.begin(), variants.end(),
                                    [&](const Variant& variant) { return variant.name == name; });
    if (exact != variants.end()) {
        return *exact;
    }
    const std::string wanted = to_lower(trim(name));
    for (const Variant& variant : variants) {
        const auto aliases = split_words(variant.aliases);
        if (variant.name == wanted || std::count(aliases.begin(), aliases.end(), wanted) != 0) {
            return variant;
        }
    }
    throw Error(fmt::format("unknown variant {}; choose from {}", excerpt(name),
                            join(variant_names(), ", ")));
}

Position Variant::start_position() const {
    Position position;
    position.turn = first_mover;
    for (Square square = 1; square <= board.square_count(); ++square) {
        for (const Side side : {Side::white, Side::black}) {
            const int row = board.rows_advanced(side, square) - board.empty_back_rows();
            if (row >= 0 && row < start_rows) {
                position[square] = man_of(side);
            }
        }
    }
    return position;
}

bool Variant::is_custom() const { return *this != usual_variant(name); }

bool Variant::has_custom_board() const {
    Variant usual = usual_variant(name);
    usual.rules = rules;
    return *this != usual;
}

Coordinates Variant::lettered(Coordinates at) const {
    const int last = board.size() - 1;
    if (!lettered_from_right) {
        return at;
    }
    return first_mover == Side::white ? Coordinates{last - at.file, at.rank}
                                      : Coordinates{at.file, last - at.rank};
}

std::string Variant::lettered_name(Square square) const {
    return algebraic_name(lettered(board.coordinates(square)));
}

std::string Variant::square_name(Square square) const {
    return algebraic ? lettered_name(square) : std::to_string(square);
}

std::string algebraic_name(Coordinates at) {
    return static_cast<char>('a' + at.file) + std::to_string(at.rank + 1);
}

std::vector<std::string> variant_names() {
    std::vector<std::string> names;
    for (const Variant& variant : all_variants()) {
        names.emplace_back(variant.name);
    }
    return names;
}

const Variant& english_variant() { return all_variants().front(); }

std::string stored_name(const Variant& variant) {
    std::string name(variant.name);
    for (const HouseRule& rule : house_rules_of(variant)) {
        name += fmt::format("+{}", rule.name);
    }
    return name;
}

Variant variant_of_file(std::string_view name, std::string_view file) {
    try {
        const auto parts = split(name, '+');
        Variant variant = usual_variant(parts.at(0));
        for (const std::string_view rule : std::span(parts).subspan(1)) {
            variant = with_house_rules(variant, rule);
        }
        return variant;
    } catch (const Error&) {
        throw Error(fmt::format("{} is for an unknown variant, {}", file, excerpt(name)));
    }
}

Variant make_variant(std::string_view name, int size, int start_rows,
                     std::string_view house_rules) {
    Variant variant = with_house_rules(usual_variant(name), house_rules);
    const Board& usual = usual_variant(name).board;
    size = size == 0 ? usual.size() : size;
    if (size < usual.min_size() || size > usual.max_size()) {
        throw Error(fmt::format("the board size must be from {} to {}, not {}", usual.min_size(),
                                usual.max_size(), size));
    }
    variant.board = usual.resized(size);
    const int most_rows = variant.board.most_start_rows();
    if (start_rows < 0 || start_rows > most_rows) {
        throw Error(fmt::format("a board of size {} has room for 1 to {} starting rows, not {}",
                                size, most_rows, start_rows));
    }
    // A game with fewer rows than fill its board keeps them on any other.
    const int filling = variant.board.usual_start_rows();
    const bool is_sparse = variant.start_rows < usual.usual_start_rows();
    const int usual_rows = is_sparse ? std::min(variant.start_rows, filling) : filling;
    variant.start_rows = start_rows == 0 ? usual_rows : start_rows;
    return variant;
}

}  // namespace crownhead
