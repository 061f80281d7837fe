#include "crownhead/rules/variant.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "crownhead/base/error.hpp"
#include "crownhead/base/text.hpp"

namespace crownhead {
namespace {

const Variant& find_variant(std::string_view name) {
    const std::string wanted = to_lower(trim(name));
    for (const Variant& variant : all_variants()) {
        const auto aliases = split_words(variant.aliases);
        if (variant.name == wanted || std::count(aliases.begin(), aliases.end(), wanted) != 0) {
            return variant;
        }
    }
    throw Error(fmt::format("unknown variant {}; choose from {}", excerpt(name),
                            join(variant_names(), ", ")));
}

}  // namespace

Position Variant::start_position() const {
    Position position;
    position.turn = first_mover;
    for (Square square = 1; square <= board.square_count(); ++square) {
        for (const Side side : {Side::white, Side::black}) {
            if (board.rows_advanced(side, square) < start_rows) {
                position[square] = man_of(side);
            }
        }
    }
    return position;
}

bool Variant::is_custom() const { return *this != find_variant(name); }

std::string Variant::square_name(Square square) const {
    return algebraic ? algebraic_name(board.coordinates(square)) : std::to_string(square);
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

const Variant& variant_of_file(std::string_view name, std::string_view file) {
    try {
        return find_variant(name);
    } catch (const Error&) {
        throw Error(fmt::format("{} is for an unknown variant, {}", file, excerpt(name)));
    }
}

Variant make_variant(std::string_view name, int size, int start_rows) {
    Variant variant = find_variant(name);
    size = size == 0 ? variant.board.size() : size;
    if (size < min_board_size || size > max_board_size) {
        throw Error(fmt::format("the board size must be from {} to {}, not {}", min_board_size,
                                max_board_size, size));
    }
    const int most_rows = most_start_rows(size);
    if (start_rows < 0 || start_rows > most_rows) {
        throw Error(fmt::format("a board of size {} has room for 1 to {} starting rows, not {}",
                                size, most_rows, start_rows));
    }
    // A one-row game stays one on any board.
    const int usual_rows = variant.start_rows == 1 ? 1 : usual_start_rows(size);
    variant.start_rows = start_rows == 0 ? usual_rows : start_rows;
    variant.board = Board(size, variant.board.a1_in_play(), variant.board.numbered_from_white());
    return variant;
}

}  // namespace crownhead
