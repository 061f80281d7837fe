#include "pdn_layouts.hpp"

#include <algorithm>
#include <array>
#include <map>

#include "pdn_tags.hpp"

namespace crownhead {
namespace {

/// The indices of the moves, line by line. Empty unless they form a bare table whose last column
/// alone may be short.
std::vector<std::vector<std::size_t>> table_of_moves(const RawGame& raw) {
    std::vector<std::vector<std::size_t>> rows;
    bool interrupted = false;
    for (std::size_t i = 0; i < raw.items.size(); ++i) {
        const RawGame::Item& item = raw.items[i];
        if (item.kind != TokenKind::move) {
            interrupted = interrupted || (!rows.empty() && item.kind != TokenKind::punctuation);
            continue;
        }
        if (interrupted) {
            return {};
        }
        if (rows.empty() || raw.items[rows.back().back()].line != item.line) {
            rows.emplace_back();
        }
        rows.back().push_back(i);
    }
    const auto longer = [](const auto& a, const auto& b) { return a.size() > b.size(); };
    if (rows.size() < 2 || !std::is_sorted(rows.begin(), rows.end(), longer) ||
        rows.front().size() > rows.back().size() + 1) {
        return {};
    }
    return rows;
}

std::optional<RawGame> down_columns(const RawGame& raw, const Variant& /*variant*/) {
    const auto rows = table_of_moves(raw);
    if (rows.empty()) {
        return std::nullopt;
    }
    RawGame turned = raw;
    std::size_t ply = 0;
    for (const auto& row : rows) {
        for (const std::size_t place : row) {
            turned.items[place] = raw.items[rows[ply % rows.size()][ply / rows.size()]];
            ++ply;
        }
    }
    return turned;
}

/// Appends items of `raw` whose brackets all close among them.
void append_items(const RawGame& raw, ItemRange range, std::vector<RawGame::Item>& items) {
    for (std::size_t i = range.begin; i < range.end; ++i) {
        RawGame::Item item = raw.items[i];
        if (item.kind == TokenKind::open) {
            item.link = static_cast<std::uint32_t>(items.size() + item.link - i);
        }
        items.push_back(item);
    }
}

/// A score sheet has its later moves in a second column.
std::optional<RawGame> by_move_numbers(const RawGame& raw, const Variant& /*variant*/) {
    std::multimap<int, ItemRange> parts;
    auto part = parts.insert({0, {0, 0}});
    for (std::size_t i = 0; i < raw.items.size(); i = next_item(raw, i)) {
        if (const auto number = raw.number_of(raw.items[i])) {
            part = parts.insert({*number, {i, i}});
        }
        part->second.end = next_item(raw, i);
    }
    RawGame sorted = raw;
    sorted.items.clear();
    for (const auto& [number, range] : parts) {
        append_items(raw, range, sorted.items);
    }
    return sorted;
}

/// Nobody can move from the square that the other side has just reached.
std::optional<RawGame> jumps_joined(const RawGame& raw, const Variant& /*variant*/) {
    RawGame joined = raw;
    joined.squares.clear();
    RawGame::Item* last = nullptr;
    for (RawGame::Item& item : joined.items) {
        if (item.kind != TokenKind::move) {
            last = item.kind == TokenKind::open || item.kind == TokenKind::close ? nullptr : last;
            continue;
        }
        const WrittenMove move = raw.move_of(item);
        if (last != nullptr && !is_lone_sign(move) && move.front() == joined.squares.back() &&
            last->square_count + move.size() <= SquareList::capacity) {
            joined.squares.insert(joined.squares.end(), move.begin() + 1, move.end());
            last->square_count += move.size() - 1;
            item.kind = TokenKind::punctuation;
        } else {
            item.link = static_cast<std::uint32_t>(joined.squares.size());
            joined.squares.insert(joined.squares.end(), move.begin(), move.end());
            last = &item;
        }
    }
    return joined;
}

std::optional<RawGame> replies_unbracketed(const RawGame& raw, const Variant& /*variant*/) {
    RawGame plain = raw;
    for (std::size_t i = 0; i < raw.items.size(); i = next_item(raw, i)) {
        const auto inside = std::span(raw.items).subspan(i, next_item(raw, i) - i);
        const auto count = [&](TokenKind kind) {
            return std::count_if(inside.begin(), inside.end(),
                                 [&](const RawGame::Item& item) { return item.kind == kind; });
        };
        if (count(TokenKind::open) == 1 && count(TokenKind::move) == 1 &&
            count(TokenKind::word) + count(TokenKind::move_number) == 0) {
            plain.items[i].kind = plain.items[raw.items[i].link].kind = TokenKind::punctuation;
        }
    }
    return plain;
}

/// Russian print marks the move that ends the game with an x.
std::optional<RawGame> without_closing_sign(const RawGame& raw, const Variant& /*variant*/) {
    RawGame plain = raw;
    const auto last = std::find_if(plain.items.rbegin(), plain.items.rend(),
                                   [](const auto& item) { return item.kind == TokenKind::move; });
    if (last == plain.items.rend() || !is_lone_sign(raw.move_of(*last))) {
        return std::nullopt;
    }
    last->kind = TokenKind::punctuation;
    return plain;
}

template <bool FlipsFiles, bool FlipsRanks>
std::optional<RawGame> letters_flipped(const RawGame& raw, const Variant& variant) {
    if (!tag_value(raw.tags, "FEN").empty()) {
        return std::nullopt;
    }
    RawGame turned = raw;
    const auto flip = [&](std::int8_t& place, int first) {
        const int flipped = variant.board.size() - 1 + 2 * first - place;
        place = place == WrittenSquare::absent || flipped < first
                    ? place
                    : static_cast<std::int8_t>(flipped);
    };
    for (WrittenSquare& square : turned.squares) {
        if (FlipsRanks && square.lettered()) {
            flip(square.number, 1);
        }
        if (FlipsFiles) {
            flip(square.file, 0);
        }
    }
    return turned;
}

/// Games that number their squares have no agreed corner for a1.
template <bool FlipsFiles, bool FlipsRanks>
std::optional<RawGame> numbered_game_flipped(const RawGame& raw, const Variant& variant) {
    return variant.algebraic ? std::nullopt : letters_flipped<FlipsFiles, FlipsRanks>(raw, variant);
}

std::optional<RawGame> lettered_from_left(const RawGame& raw, const Variant& variant) {
    return variant.lettered_from_right ? letters_flipped<true, false>(raw, variant) : std::nullopt;
}

constexpr std::array<MoveLayout, 9> layouts = {{
    {down_columns, "the moves were read down the columns"},
    {by_move_numbers, "the moves were read in the order of their numbers"},
    {jumps_joined, "a capture that is written jump by jump was read as one move"},
    {replies_unbracketed, "the moves in brackets were read as the other side's"},
    {without_closing_sign, "the last x was read as the end of the game"},
    {numbered_game_flipped<true, true>, "the letters were read from the first mover's side"},
    {numbered_game_flipped<false, true>, "the letters were read on a mirrored board"},
    {numbered_game_flipped<true, false>, "the letters were read on a mirrored board"},
    {lettered_from_left, "the files were read from the left, though Jamaican has a1 on the right"},
}};

}  // namespace

std::span<const MoveLayout> other_layouts() { return layouts; }

std::vector<RawGame> split_into_lines(const RawGame& raw) {
    std::vector<RawGame> games;
    if (!raw.tags.empty() || !raw.terminator.empty()) {
        return games;
    }
    bool has_move = true;
    for (std::size_t i = 0; i < raw.items.size(); i = next_item(raw, i)) {
        const RawGame::Item& item = raw.items[i];
        if (has_move && (i == 0 || item.line != raw.items[i - 1].line)) {
            games.push_back({.line = item.line, .offset = i == 0 ? raw.offset : item.offset});
            has_move = false;
        }
        has_move = has_move || item.kind == TokenKind::move;
        append_items(raw, {i, next_item(raw, i)}, games.back().items);
    }
    if (!has_move && games.size() > 1) {
        append_items(games.back(), {0, games.back().items.size()}, games[games.size() - 2].items);
        games.pop_back();
    }
    for (RawGame& game : games) {
        const std::uint32_t begin = game.items.front().begin;
        game.text = raw.text.substr(begin, game.items.back().end - begin);
        for (RawGame::Item& item : game.items) {
            item.begin -= begin;
            item.end -= begin;
            if (item.kind == TokenKind::move) {
                const WrittenMove move = raw.move_of(item);
                item.link = static_cast<std::uint32_t>(game.squares.size());
                game.squares.insert(game.squares.end(), move.begin(), move.end());
            }
        }
    }
    return games;
}

}  // namespace crownhead
