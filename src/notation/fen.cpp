#include "crownhead/notation/fen.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <optional>
#include <span>
#include <utility>

#include "crownhead/base/error.hpp"
#include "crownhead/base/text.hpp"
#include "crownhead/rules/game.hpp"
#include "fen_counters.hpp"
#include "piece_list.hpp"
#include "typed_text.hpp"

namespace crownhead {
namespace {

/// Strips a `[FEN "..."]` tag, quotes and a final full stop.
std::string_view unwrap(std::string_view text) {
    const auto strip = [&](std::string_view front, std::string_view back) {
        text = trim(text);
        text.remove_prefix(std::min(text.find_first_not_of(front), text.size()));
        text = text.substr(0, text.find_last_not_of(back) + 1);
    };
    strip("[\"' \t", "]\"'.;, \t");
    if (equals_ignoring_case(text.substr(0, 3), "fen")) {
        text.remove_prefix(3);
        strip("\"': \t", "");
    }
    return text;
}

std::optional<Side> side_of_letter(char letter) {
    switch (to_lower(letter)) {
    case 'w':
        return Side::white;
    case 'b':
        return Side::black;
    default:
        return std::nullopt;
    }
}

Side parse_turn(std::string_view field) {
    const auto turn = field.size() == 1 ? side_of_letter(field[0]) : std::nullopt;
    if (!turn) {
        throw Error(fmt::format(
            "a FEN starts with the side to move, W or B, as in B:W21-32:B1-12, not with {}",
            excerpt(field)));
    }
    return *turn;
}

/// The fields of a FEN, as views of its text.
struct FenFields {
    std::string_view turn;
    std::vector<std::string_view> lists;
    std::vector<std::string_view> counters;
};

FenFields split_fen(std::string_view text) {
    const auto fields = split(unwrap(text), ':');
    FenFields parts{trim(fields[0]), {}, {}};
    for (const std::string_view untrimmed : std::span(fields).subspan(1)) {
        if (const std::string_view field = trim(untrimmed); !field.empty()) {
            (parts.lists.size() >= 2 && is_counter_field(field) ? parts.counters : parts.lists)
                .push_back(field);
        }
    }
    // Some libraries put a letter of their own before the side to move.
    if (parts.lists.size() == 3 && parts.turn.size() == 1 && parts.lists[0].size() == 1) {
        parts.turn = parts.lists[0];
        parts.lists.erase(parts.lists.begin());
    }
    return parts;
}

/// Red is the first mover, Black, beside White, and the second beside Black.
void name_red(const FenFields& parts, std::string& text) {
    const auto has_list = [&](char letter) {
        return std::any_of(parts.lists.begin(), parts.lists.end(),
                           [&](auto list) { return to_lower(list[0]) == letter; });
    };
    if (!has_list('r') || has_list('w') == has_list('b')) {
        return;
    }
    const char red = has_list('w') ? 'B' : 'W';
    for (const std::string_view field : {parts.turn, parts.lists.front(), parts.lists.back()}) {
        if (!field.empty() && to_lower(field[0]) == 'r') {
            text[field.data() - text.data()] = red;
        }
    }
}

}  // namespace

Position parse_fen(const Variant& variant, std::string_view text) {
    std::string plain = plain_punctuation(text);
    const FenFields parts = split_fen(plain);
    name_red(parts, plain);
    Position position;
    position.turn = parse_turn(parts.turn);

    std::array<bool, 2> listed{};
    for (const std::string_view field : parts.lists) {
        const auto side = side_of_letter(field[0]);
        if (!side) {
            throw Error("a list of pieces starts with W or B, unlike " + excerpt(field));
        }
        if (std::exchange(listed[index(*side)], true)) {
            throw Error(fmt::format("{}'s pieces are listed twice", side_name(*side)));
        }
        place_pieces(variant, field.substr(1), *side, position);
    }
    for (const Side side : {Side::white, Side::black}) {
        if (!listed[index(side)]) {
            throw Error(fmt::format("the FEN has no list of {}'s pieces; write :{} if it has none",
                                    side_name(side), side_name(side)[0]));
        }
    }
    if (position.piece_count() == 0) {
        throw Error("the board is empty");
    }
    check_position(variant, position);
    position.counters = parse_counters(variant, position, parts.counters);
    return position;
}

FenClues clues_in_fen(std::string_view text) {
    const std::string plain = plain_punctuation(text);
    const FenFields parts = split_fen(plain);
    FenClues clues;
    clues.has_king_runs = std::any_of(parts.counters.begin(), parts.counters.end(),
                                      [](auto field) { return field[0] == '+'; });
    for (const std::string_view list : parts.lists) {
        for (std::size_t i = 1; i < list.size(); ++i) {
            if (is_digit(list[i]) && !is_digit(list[i - 1])) {
                const std::size_t end = list.find_first_not_of("0123456789", i);
                const auto number = to_integer(list.substr(i, end - i)).value_or(0);
                const char before = i > 1 ? to_lower(list[i - 1]) : ' ';
                const bool is_rank = before >= 'a' && before < 'k' && number <= max_board_size;
                clues.has_letters = clues.has_letters || is_rank;
                if (!is_rank && number <= max_squares) {
                    clues.highest_square =
                        std::max(clues.highest_square, static_cast<Square>(number));
                }
            }
        }
    }
    return clues;
}

std::string format_fen(const Variant& variant, const Position& position) {
    std::string text(1, side_name(position.turn)[0]);
    for (const Side side : {Side::white, Side::black}) {
        text += ':';
        text += side_name(side)[0];
        const char* separator = "";
        for (Square square = 1; square <= variant.board.square_count(); ++square) {
            if (belongs_to(position[square], side)) {
                text += std::exchange(separator, ",");
                text += is_king(position[square]) ? "K" : "";
                text += variant.square_name(square);
            }
        }
    }
    return text + format_counters(variant, position);
}

bool needs_counters(const Variant& variant, const Position& position) {
    return format_fen(variant, position) != format_fen(variant, position.without_counters());
}

}  // namespace crownhead
