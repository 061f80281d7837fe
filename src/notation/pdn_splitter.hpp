#pragma once

#include <cassert>
#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "crownhead/notation/pdn_reader.hpp"
#include "pdn_lexer.hpp"

namespace crownhead {

/// One game's text, cut up but not yet played through under any rules.
struct RawGame {
    struct Item {
        TokenKind kind;
        std::uint8_t square_count;
        /// A move's first place in `squares`; for an opening bracket, the index of its partner.
        std::uint32_t link;
        /// The item's place in `text`.
        std::uint32_t begin;
        std::uint32_t end;
        std::uint64_t line;
        /// Its place in the file, as `PdnRecord::offset` counts.
        std::uint64_t offset;

        bool operator==(const Item&) const = default;
    };

    /// 0 when the file has no more games.
    std::uint64_t line = 0;
    std::uint64_t offset = 0;
    std::vector<PdnTag> tags{};
    std::vector<std::uint64_t> tag_lines{};
    /// The moves and all among them, as written.
    std::string text{};
    std::vector<Item> items{};
    std::vector<WrittenSquare> squares{};
    /// The result that ends the moves, if one does.
    std::string terminator{};
    std::optional<PdnNote> error{};
    std::vector<PdnNote> warnings{};
    std::optional<PdnNote> loss{};
    /// Text before the game that belongs to none.
    std::optional<PdnNote> skipped{};
    std::string skipped_text{};

    std::string_view text_of(const Item& item) const {
        return std::string_view(text).substr(item.begin, item.end - item.begin);
    }
    WrittenMove move_of(const Item& item) const {
        assert(item.kind == TokenKind::move && item.link + item.square_count <= squares.size());
        return {squares.data() + item.link, item.square_count};
    }
    /// The value of a move number, with or without its dots.
    std::optional<int> number_of(const Item& item) const;
    /// The game's first line when it has no such tag.
    std::uint64_t line_of_tag(std::string_view name) const;
    /// Whether the two differ in nothing that bears on the moves.
    bool has_moves_of(const RawGame& other) const {
        return items == other.items && squares == other.squares;
    }
    /// Empties it, but keeps its memory for the next game.
    void clear();
};

/// The items of one line of play: the whole game's, or those between two brackets.
struct ItemRange {
    std::size_t begin;
    std::size_t end;
};

/// The index of the next item at the same depth.
inline std::size_t next_item(const RawGame& raw, std::size_t index) {
    const RawGame::Item& item = raw.items[index];
    return (item.kind == TokenKind::open ? item.link : index) + 1;
}

/// Finds where games begin and end, which real files often fail to mark.
class PdnSplitter {
public:
    explicit PdnSplitter(TextSource source) : lexer_(std::move(source)) {}

    void read(RawGame& game);
    std::uint64_t bytes_read() const { return lexer_.bytes_read(); }

private:
    enum class State : std::uint8_t { unstarted, reading, after_refusal };

    bool find_game(RawGame& game);
    void read_game(RawGame& game);
    bool is_in_footnote();
    bool take_loose_setup(RawGame& game);
    bool take_tag(RawGame& game);
    bool take_result(RawGame& game);
    bool left_column_goes_on(const RawGame& game) const;
    bool starts_another_game(const RawGame& game) const;
    void note_footnote_mark(const RawGame& game);
    void take_item(RawGame& game, TokenKind kind);
    void refuse(RawGame& game, std::string why);

    PdnLexer lexer_;
    State state_ = State::unstarted;

    // About the game being read.
    std::vector<std::uint32_t> open_brackets_;
    std::size_t tag_bytes_ = 0;
    int plies_ = 0;
    bool numbered_past_one_ = false;
    /// A Result tag, such as `4-6`, that the lexer would not know at the end of the moves.
    std::string own_result_;
    /// The letters that its moves carry, which label notes below it, even after its result.
    std::string footnotes_;
    bool in_footnote_ = false;
};

}  // namespace crownhead
