#pragma once

#include <cstddef>
#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

#include "crownhead/base/text_source.hpp"
#include "crownhead/notation/pdn.hpp"
#include "written_move.hpp"

namespace crownhead {

enum class TokenKind : std::uint8_t {
    end,
    tag,
    move,
    move_number,  ///< With its dots.
    bare_number,
    mark,
    nag,
    comment,  ///< With its braces, or its leading `%` or `;`.
    open,
    close,
    setup,
    result,  ///< `*` too.
    punctuation,
    word,    ///< Anything else.
    broken,  ///< Cannot be read; the text says why.
};

/// What stands before a token, least first.
enum class Gap : std::uint8_t { none, space, line_end, blank_line };

struct PdnToken {
    TokenKind kind = TokenKind::end;
    Gap gap = Gap::blank_line;
    std::uint64_t line = 1;
    std::string_view text;
};

/// Cuts a stream into PDN's tokens, with a bounded look ahead. Views last until it moves on.
class PdnLexer {
public:
    /// There is no token until the first `advance`.
    explicit PdnLexer(TextSource source) : source_(std::move(source)) {}

    const PdnToken& token() const { return token_; }
    /// The parts of a tag token and of a move token.
    PdnTag& tag() { return tag_; }
    WrittenMove move() const { return squares_; }
    /// The text from the token on, as far as it has been read.
    std::string_view ahead() const { return std::string_view(buffer_).substr(at_); }
    std::uint64_t bytes_read() const { return source_.bytes_read(); }
    /// Where the token starts in the decoded text.
    std::uint64_t offset() const { return dropped_ + at_; }

    void advance();
    /// Makes the token one word that runs to the end of its line, or to a tag on that line.
    void widen_to_line();
    /// Makes the token a result if `text` stands here and no more of the game follows it.
    void accept_as_result(std::string_view text);
    /// Makes the next `length` bytes a FEN tag.
    void accept_as_fen(std::size_t length, std::string fen);
    /// Passes over raw lines, without reading them as PDN, to where another game seems to start.
    void skip_to_next_game();

    /// Whether the line, from the token on, reads as moves rather than as a sentence.
    bool line_holds_moves() const;
    bool at_game_heading() const;
    /// Whether the token is followed by the end, a tag, a blank line or the first move of a game.
    bool game_ends_after_token() const { return game_ends_at(token_.text.size()); }

private:
    bool fill(std::size_t wanted);
    void consume(std::size_t length);
    Gap skip_spaces();
    void unescape_line();
    bool game_ends_at(std::size_t offset) const;

    void set(TokenKind kind, std::size_t length) {
        token_.kind = kind;
        token_.text = std::string_view(buffer_.data() + at_, length);
    }
    void set_broken(std::string why);
    void read_token(TokenKind previous);
    void read_comment();
    void read_square_bracket(bool after_tag);
    void read_number_or_move(TokenKind previous);
    bool read_move();
    bool read_lone_sign(TokenKind previous);
    void read_word();

    TextSource source_;
    std::string buffer_;
    /// Where the token starts.
    std::size_t at_ = 0;
    /// The bytes that came before the buffer.
    std::uint64_t dropped_ = 0;
    bool ended_ = false;
    bool started_ = false;
    bool compact_moves_ = false;
    std::uint64_t line_ = 1;
    PdnToken token_;
    PdnTag tag_;
    std::vector<WrittenSquare> squares_;
    std::string problem_;
};

}  // namespace crownhead
