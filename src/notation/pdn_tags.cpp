#include "pdn_tags.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <utility>

#include "crownhead/base/error.hpp"
#include "crownhead/base/text.hpp"
#include "crownhead/rules/house_rules.hpp"
#include "pdn_words.hpp"
#include "typed_text.hpp"

namespace crownhead {
namespace {

constexpr int pool_type = 23;
constexpr int spanish_type = 24;
constexpr int portuguese_type = 28;
constexpr int international_type = 20;
/// lidraughts and PlayStrategy give it to International from a set-up position.
constexpr int from_position_type = 99;

/// A variant with no number of its own takes that of the game it is derived from, whose moves
/// include all of its own.
int game_type_of(const Variant& variant) {
    if (variant.game_type != 0) {
        return variant.game_type;
    }
    const Board board = make_variant(variant.name).board;
    const auto all = all_variants();
    return std::find_if(all.begin(), all.end(),
                        [&](const Variant& parent) {
                            return parent.board == board &&
                                   parent.first_mover == variant.first_mover;
                        })
        ->game_type;
}

/// Where square 1 or a1 lies for the first mover: 0 near left, 1 near right, 2 far left and 3 far
/// right.
int first_square_corner(const Variant& variant) {
    const int numbered = variant.board.numbered_from_white() ? 1 : 2;
    if (variant.lettered_from_right) {
        return 1;
    }
    const int for_white = variant.algebraic ? 0 : numbered;
    return variant.first_mover == Side::white ? for_white : 3 - for_white;
}

std::optional<Variant> variant_named(std::string_view name) {
    if (name.empty()) {
        return std::nullopt;
    }
    for (const Variant& variant : all_variants()) {
        if (equals_ignoring_case(variant.title, name)) {
            return variant;
        }
    }
    // `American/English` and `Pool checkers`: each word must be a name of the same game.
    std::string words = to_lower(name);
    std::replace(words.begin(), words.end(), '/', ' ');
    std::optional<Variant> found;
    for (const std::string_view word : split_words(words)) {
        if (found && (word == "checkers" || word == "draughts")) {
            continue;
        }
        try {
            const Variant named = make_variant(word == "brkthru" ? "breakthrough" : word);
            if (std::exchange(found, named).value_or(named) != named) {
                return std::nullopt;
            }
        } catch (const Error&) {
            return std::nullopt;
        }
    }
    return found;
}

std::optional<Variant> variant_numbered(std::string_view text) {
    const auto number = to_integer(text);
    if (!number) {
        return variant_named(text);
    }
    std::int64_t type = *number == portuguese_type ? spanish_type : *number;
    type = type == from_position_type ? international_type : type;
    for (const Variant& variant : all_variants()) {
        if (type != 0 && variant.game_type == type) {
            return variant;
        }
    }
    return std::nullopt;
}

/// Jamaican shares Pool's number, and differs by its mirrored board.
std::optional<Variant> variant_of_type(const std::vector<std::string_view>& fields) {
    const bool is_jamaican = to_integer(trim(fields[0])) == pool_type && fields.size() > 5 &&
                             trim(fields[4]) == "A1" && trim(fields[5]) == "1";
    return is_jamaican ? make_variant("jamaican") : variant_numbered(trim(fields[0]));
}

int board_size_of(const std::vector<std::string_view>& fields) {
    if (fields.size() < 4) {
        return 0;
    }
    const auto width =
        parse_integer(trim(fields[2]), "GameType's board width", min_board_size, max_board_size);
    if (to_integer(trim(fields[3])) != width) {
        throw Error("GameType gives a board that is not square");
    }
    return static_cast<int>(width);
}

/// The points of one side at the front of `text`, doubled. Removes them.
std::optional<int> take_half_points(std::string_view& text) {
    using Spelling = std::pair<std::string_view, int>;
    static constexpr std::array<Spelling, 7> spellings = {
        {{"1/2", 1}, {"\u00bd", 1}, {"0.5", 1}, {"0,5", 1}, {"0", 0}, {"1", 2}, {"2", 4}}};
    for (const auto& [spelling, points] : spellings) {
        if (text.starts_with(spelling)) {
            text.remove_prefix(spelling.size());
            return text.empty() || !is_digit(text[0]) ? std::optional(points) : std::nullopt;
        }
    }
    return std::nullopt;
}

}  // namespace

const PdnTag* find_tag(const std::vector<PdnTag>& tags, std::string_view name) {
    for (const PdnTag& tag : tags) {
        if (equals_ignoring_case(tag.name, name)) {
            return &tag;
        }
    }
    return nullptr;
}

std::string_view tag_value(const std::vector<PdnTag>& tags, std::string_view name) {
    const PdnTag* tag = find_tag(tags, name);
    return tag != nullptr ? tag->value : std::string_view();
}

std::vector<PdnTag> tags_of_variant(const Variant& variant) {
    const Board& board = variant.board;
    const bool custom = variant.has_custom_board();
    std::string type = std::to_string(game_type_of(variant));
    if (custom || variant.lettered_from_right) {
        type += fmt::format(",{0},{1},{1},{2}{3},{4}", side_name(variant.first_mover)[0],
                            board.size(), variant.algebraic ? 'A' : 'N',
                            first_square_corner(variant), board.a1_in_play() ? 0 : 1);
    }
    std::vector<PdnTag> tags = {{"GameType", type}};
    if (variant.game_type == 0) {
        tags.push_back({"Variant", std::string(variant.name)});
    }
    if (custom && variant.start_rows != make_variant(variant.name, board.size()).start_rows) {
        tags.push_back({"StartRows", std::to_string(variant.start_rows)});
    }
    if (std::string rules = house_rules_text(variant); !rules.empty()) {
        tags.push_back({"HouseRules", std::move(rules)});
    }
    return tags;
}

std::optional<Variant> variant_of_tags(const std::vector<PdnTag>& tags) {
    std::optional<Variant> variant = variant_named(trim(tag_value(tags, "Variant")));
    const std::string_view type = trim(tag_value(tags, "GameType"));
    const std::string_view house_rules = trim(tag_value(tags, "HouseRules"));
    const auto fields = split(type, ',');
    if (!type.empty() && type != "?") {
        const auto numbered = variant_of_type(fields);
        if (!numbered && !variant) {
            throw Error(
                fmt::format("GameType {} is not a game that is played here", excerpt(type)));
        }
        // A name may narrow the number down, as Giveaway does 21, but never contradict it.
        const bool narrowed =
            variant && numbered &&
            (variant->board == numbered->board || variant->game_type == numbered->game_type);
        variant = !numbered || narrowed || (variant && to_integer(type) == from_position_type)
                      ? variant
                      : numbered;
    }
    if (!variant && !house_rules.empty()) {
        throw Error("HouseRules needs a GameType tag, to say which game they change");
    }
    if (!variant) {
        return std::nullopt;
    }
    const std::string_view rows = trim(tag_value(tags, "StartRows"));
    const auto start_rows = rows.empty() ? 0 : parse_integer(rows, "StartRows", 1, max_board_size);
    if (const int size = board_size_of(fields); size != 0 || start_rows != 0) {
        variant = make_variant(variant->name, size, static_cast<int>(start_rows));
    }
    // The other fields are often wrong in real files, and only Pool has forms that differ by them.
    const std::string_view letters = variant->lettered_from_right ? "A1" : "A0";
    const bool lettered = fields.size() > 4 && trim(fields[1]) == "W" && trim(fields[4]) == letters;
    return with_house_rules(lettered ? with_lettered_pool(*variant) : *variant, house_rules);
}

Variant with_lettered_pool(Variant variant) {
    if (variant.game_type == pool_type) {
        variant.first_mover = Side::white;
        variant.algebraic = true;
    }
    return variant;
}

std::string_view unknown_variant_name(const std::vector<PdnTag>& tags) {
    const std::string_view name = trim(tag_value(tags, "Variant"));
    const bool names_none =
        name == "?" || name == "-" || equals_ignoring_case(name, "From Position");
    return names_none || variant_named(name) ? std::string_view() : name;
}

void name_players(PdnGame& game) {
    std::array<bool, 3> named{};
    std::vector<std::pair<PdnTag*, Colour>> players;
    for (PdnTag& tag : game.tags) {
        const bool white_first = game.variant.first_mover == Side::white;
        const bool numbered = tag.name == "P1" || tag.name == "P2";
        const Colour by_number = white_first == (tag.name == "P1") ? Colour::white : Colour::black;
        if (const auto colour = numbered ? by_number : colour_named(tag.name)) {
            named[static_cast<std::size_t>(*colour)] = true;
            players.emplace_back(&tag, *colour);
        }
    }
    const auto [white, black, red] = named;
    game.red = side_of_red(red && black, white);
    for (const auto& [tag, colour] : players) {
        const Side side = side_of_colour(colour, game.red);
        if (game.player(side).empty() && find_tag(game.tags, side_name(side)) == nullptr) {
            tag->name = side_name(side);
        }
    }
}

bool is_derived_tag(const PdnTag& tag) {
    for (const std::string_view name :
         {"Result", "GameType", "StartRows", "HouseRules", "FEN", "SetUp"}) {
        if (equals_ignoring_case(tag.name, name)) {
            return true;
        }
    }
    return equals_ignoring_case(tag.name, "Variant") && variant_named(trim(tag.value));
}

PdnResult WrittenResult::in(const Variant& variant) const {
    if (length == 0) {
        return PdnResult::unknown;
    }
    if (first == second) {
        return first == 0 ? PdnResult::both_lose : PdnResult::draw;
    }
    return win_for(first > second ? variant.first_mover : opponent(variant.first_mover));
}

WrittenResult scan_result(std::string_view text) {
    std::string_view rest = text;
    const auto skip_spaces = [&] {
        rest.remove_prefix(std::min(rest.find_first_not_of(' '), rest.size()));
    };
    const auto first = take_half_points(rest);
    if (!first) {
        return {};
    }
    const WrittenResult alone =
        first == 1 ? WrittenResult{text.size() - rest.size(), 1, 1} : WrittenResult{};
    skip_spaces();
    const TypedCharacter sign = first_character(rest);
    if (sign.plain != '-' && sign.plain != ':') {
        return alone;
    }
    rest.remove_prefix(sign.length);
    skip_spaces();
    const auto second = take_half_points(rest);
    const bool drawn = first == second && *first < 4;
    const bool won = second && *first * *second == 0 && *first + *second > 1;
    return second && (drawn || won) ? WrittenResult{text.size() - rest.size(), *first, *second}
                                    : alone;
}

std::string plain_comment(std::string_view text) {
    std::string plain(trim(text));
    std::replace(plain.begin(), plain.end(), '{', '(');
    std::replace(plain.begin(), plain.end(), '}', ')');
    return plain;
}

}  // namespace crownhead
