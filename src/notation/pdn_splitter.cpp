#include "pdn_splitter.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <utility>

#include "crownhead/base/text.hpp"
#include "pdn_tags.hpp"
#include "pdn_text.hpp"
#include "pdn_words.hpp"

namespace crownhead {
namespace {

/// The lines that were passed over between two games.
class SkippedText {
public:
    void add(const PdnToken& token) {
        first_line_ = first_line_ == 0 ? token.line : first_line_;
        last_line_ = std::max(last_line_, token.line);
        if (text_.size() <= max_pdn_game_bytes) {
            constexpr std::array gaps = {"", " ", "\n", "\n\n"};
            text_ += text_.empty() ? "" : gaps[static_cast<std::size_t>(token.gap)];
            text_ += token.text;
        }
    }

    void give_to(RawGame& game) {
        if (first_line_ == 0) {
            return;
        }
        const std::string rest =
            last_line_ > first_line_ ? fmt::format(" and on to line {}", last_line_) : "";
        game.skipped = {first_line_, fmt::format("skipped text outside any game: {}{}",
                                                 excerpt(trim(first_line(text_))), rest)};
        game.skipped_text = text_.size() <= max_pdn_game_bytes ? std::move(text_) : "";
    }

private:
    std::uint64_t first_line_ = 0;
    std::uint64_t last_line_ = 0;
    std::string text_;
};

bool is_first_move_number(std::string_view text) { return text == "1." || text == "01."; }

bool is_capitalised_word(std::string_view word) {
    return word[0] != to_lower(word[0]) && std::none_of(word.begin(), word.end(), is_digit);
}

}  // namespace

std::optional<int> RawGame::number_of(const Item& item) const {
    const std::string_view digits = text_of(item).substr(0, text_of(item).find('.'));
    const bool is_number =
        item.kind == TokenKind::move_number || item.kind == TokenKind::bare_number;
    const auto number = is_number ? to_integer(digits) : std::nullopt;
    return number && *number <= max_game_plies ? std::optional(static_cast<int>(*number))
                                               : std::nullopt;
}

std::uint64_t RawGame::line_of_tag(std::string_view name) const {
    const PdnTag* tag = find_tag(tags, name);
    return tag != nullptr ? tag_lines[tag - tags.data()] : line;
}

void RawGame::clear() {
    line = 0;
    tags.clear();
    tag_lines.clear();
    text.clear();
    items.clear();
    squares.clear();
    terminator.clear();
    error.reset();
    warnings.clear();
    loss.reset();
    skipped.reset();
    skipped_text.clear();
}

void PdnSplitter::read(RawGame& game) {
    game.clear();
    open_brackets_.clear();
    tag_bytes_ = 0;
    plies_ = 0;
    numbered_past_one_ = false;
    own_result_.clear();
    // A refused game is reported before the rest of it, which may be endless, is passed over.
    if (state_ == State::after_refusal) {
        lexer_.skip_to_next_game();
    } else if (state_ == State::unstarted) {
        lexer_.advance();
    }
    state_ = State::reading;
    game.offset = lexer_.offset();
    if (find_game(game)) {
        game.line = lexer_.token().line;
        footnotes_.clear();
        read_game(game);
    }
}

/// Whether the token starts a line of a lettered note. Each token must be asked about once.
bool PdnSplitter::is_in_footnote() {
    const PdnToken& token = lexer_.token();
    if (footnotes_.empty() || token.gap < Gap::line_end || !open_brackets_.empty()) {
        return in_footnote_ = false;
    }
    const bool goes_on = in_footnote_ && token.gap == Gap::line_end &&
                         (token.kind == TokenKind::move || token.kind == TokenKind::word);
    return in_footnote_ =
               goes_on || footnotes_.find(footnote_label(lexer_.ahead())) != std::string::npos;
}

/// Passes over prose. Comments are kept, to open the game that follows them.
bool PdnSplitter::find_game(RawGame& game) {
    SkippedText skipped;
    SkippedText with_comments;
    const PdnToken& token = lexer_.token();
    for (; token.kind != TokenKind::end && token.kind != TokenKind::tag; lexer_.advance()) {
        const bool has_room = game.items.size() < max_pdn_game_items / 2 &&
                              game.text.size() + token.text.size() < max_pdn_game_bytes / 2;
        if (is_in_footnote()) {
            lexer_.widen_to_line();
            skipped.add(token);
        } else if (token.kind == TokenKind::comment && has_room) {
            take_item(game, token.kind);
        } else if (token.kind == TokenKind::comment) {
            skipped.add(token);
        } else if (token.kind == TokenKind::broken || token.kind == TokenKind::setup ||
                   (token.kind != TokenKind::result &&
                    (lexer_.line_holds_moves() || scan_loose_setup(lexer_.ahead())))) {
            break;
        } else if (token.text != "*") {
            // A spare result need not take a game on the same line with it.
            if (token.kind != TokenKind::result) {
                lexer_.widen_to_line();
            }
            skipped.add(token);
        } else {
            continue;
        }
        with_comments.add(token);
    }
    (token.kind == TokenKind::end ? with_comments : skipped).give_to(game);
    return token.kind != TokenKind::end;
}

void PdnSplitter::read_game(RawGame& game) {
    const PdnToken& token = lexer_.token();
    bool in_prose = false;
    for (; token.kind != TokenKind::end; lexer_.advance()) {
        if (!own_result_.empty() && token.kind != TokenKind::broken) {
            lexer_.accept_as_result(own_result_);
        }
        if (token.gap >= Gap::line_end && !take_loose_setup(game)) {
            break;
        }
        // A paragraph of a book may name moves that are not the game's.
        in_prose = token.kind == TokenKind::word && open_brackets_.empty() &&
                   token.gap >= (in_prose || is_capitalised_word(token.text) ? Gap::line_end
                                                                             : Gap::blank_line) &&
                   !lexer_.line_holds_moves();
        if (is_in_footnote() || in_prose) {
            lexer_.widen_to_line();
        }
        bool goes_on = true;
        if (token.kind == TokenKind::broken) {
            refuse(game, std::string(token.text));
        } else if (token.kind == TokenKind::tag) {
            goes_on = take_tag(game);
        } else if (token.kind == TokenKind::result) {
            goes_on = take_result(game);
        } else if (token.gap >= Gap::line_end && starts_another_game(game)) {
            goes_on = false;
        } else {
            take_item(game, token.kind);
        }
        if (!goes_on || state_ == State::after_refusal) {
            break;
        }
    }
    if (!open_brackets_.empty() && !game.error) {
        game.error = {game.items[open_brackets_.front()].line,
                      "a variation opens with ( and is not closed"};
    }
}

/// Makes a FEN tag of a position that starts here. False when it opens the next game.
bool PdnSplitter::take_loose_setup(RawGame& game) {
    const PdnToken& token = lexer_.token();
    const bool may_be_one = token.kind == TokenKind::word || game.items.empty();
    if (!may_be_one || token.kind == TokenKind::tag || token.kind == TokenKind::comment ||
        token.kind == TokenKind::broken || !open_brackets_.empty()) {
        return true;
    }
    const auto setup = scan_loose_setup(lexer_.ahead());
    const bool has_setup = !tag_value(game.tags, "FEN").empty();
    if (setup && plies_ > 0) {
        // Otherwise it is a diagram in mid-game.
        return !starts_with_first_move(trim(lexer_.ahead().substr(setup->length, 100))) &&
               !has_setup;
    }
    if (setup && (!has_setup || !setup->in_words)) {
        if (setup->fen.empty()) {
            game.error = {token.line, "this position in words is not clear; give it as a FEN tag"};
        }
        lexer_.accept_as_fen(setup->length, setup->fen);
        if (setup->in_words) {
            take_item(game, TokenKind::comment);
        }
    }
    return true;
}

/// False when the tag opens the next game.
bool PdnSplitter::take_tag(RawGame& game) {
    const PdnToken& token = lexer_.token();
    PdnTag& tag = lexer_.tag();
    const PdnTag* same = find_tag(game.tags, tag.name);
    const bool repeated = same != nullptr;
    if (plies_ > 0 || (repeated && same == game.tags.data()) ||
        (token.gap == Gap::blank_line && (repeated || repeats_a_tag(lexer_.ahead(), game.tags)))) {
        return false;
    }
    tag_bytes_ += token.text.size();
    if (game.tags.size() == max_pdn_tags || tag_bytes_ > max_pdn_game_bytes) {
        refuse(game, fmt::format("a game may have at most {} tags, of {} MB together", max_pdn_tags,
                                 max_pdn_game_bytes >> 20));
        return false;
    }
    if (repeated && same->value != tag.value) {
        game.warnings.push_back(
            {token.line, fmt::format("a second {} tag, {}; the first one counts", tag.name,
                                     excerpt(tag.value))});
        game.loss = is_derived_tag(tag) ? game.warnings.back() : game.loss;
    }
    if (!repeated && equals_ignoring_case(tag.name, "Result")) {
        const std::string_view value = trim(tag.value);
        own_result_ = value == "*" || scan_result(value).length == value.size() ? "" : value;
    }
    game.tags.push_back(std::move(tag));
    game.tag_lines.push_back(token.line);
    return true;
}

/// False when the result ends the game.
bool PdnSplitter::take_result(RawGame& game) {
    const PdnToken& token = lexer_.token();
    // Books star the only good move, as in `3-8*`.
    const bool stars_move = token.text == "*" && token.gap == Gap::none && !game.items.empty() &&
                            game.items.back().kind == TokenKind::move;
    if ((stars_move || !open_brackets_.empty()) && !lexer_.game_ends_after_token()) {
        take_item(game, stars_move ? TokenKind::nag : TokenKind::comment);
        return true;
    }
    if (std::exchange(game.terminator, token.text).empty() && left_column_goes_on(game)) {
        return true;
    }
    for (lexer_.advance(); token.kind == TokenKind::comment && token.gap < Gap::line_end;
         lexer_.advance()) {
        take_item(game, token.kind);
        if (state_ == State::after_refusal) {
            break;
        }
    }
    return false;
}

/// On a score sheet the result ends the right column, which may be the shorter.
bool PdnSplitter::left_column_goes_on(const RawGame& game) const {
    const std::string_view rest = trim(lexer_.ahead().substr(lexer_.token().text.size(), 40));
    const std::int64_t next = to_integer(rest.substr(0, rest.find('.'))).value_or(0);
    const auto is_numbered = [&](std::int64_t number) {
        return std::any_of(game.items.begin(), game.items.end(), [&](const RawGame::Item& item) {
            return game.number_of(item) == number;
        });
    };
    // The next line fills a gap in the numbers.
    return next > 1 && plies_ > 2 * next - 2 && is_numbered(next - 1) && !is_numbered(next);
}

/// A list of moves with no result is over when a line starts again at move 1 or with a heading, or
/// when a paragraph has ended in a verdict.
bool PdnSplitter::starts_another_game(const RawGame& game) const {
    const PdnToken& token = lexer_.token();
    if (plies_ < 2 || !open_brackets_.empty()) {
        return false;
    }
    const bool new_paragraph = token.gap == Gap::blank_line;
    return (is_first_move_number(token.text) && (numbered_past_one_ || new_paragraph)) ||
           (token.kind == TokenKind::word && lexer_.at_game_heading()) ||
           (new_paragraph && game.tags.empty() && ends_in_verdict(game.text_of(game.items.back())));
}

/// Remembers the token if it sends the reader from a move to a note, as in `11-15A` or `11-15 (a)`.
void PdnSplitter::note_footnote_mark(const RawGame& game) {
    const PdnToken& token = lexer_.token();
    const bool is_mark = token.kind == TokenKind::open ||
                         (token.kind == TokenKind::word &&
                          (token.gap == Gap::none || is_capitalised_word(token.text)));
    if (is_mark && token.gap < Gap::line_end && plies_ > 0 &&
        game.items.back().kind != TokenKind::word) {
        const char label = footnote_label(lexer_.ahead());
        if (label != '\0' && footnotes_.find(label) == std::string::npos) {
            footnotes_ += label;
        }
    }
}

void PdnSplitter::take_item(RawGame& game, TokenKind kind) {
    const PdnToken& token = lexer_.token();
    if (game.text.size() + token.text.size() > max_pdn_game_bytes ||
        game.items.size() == max_pdn_game_items) {
        return refuse(game,
                      fmt::format("a game may hold at most {} MB and {} moves and other items",
                                  max_pdn_game_bytes >> 20, with_thousands(max_pdn_game_items)));
    }
    if (token.gap != Gap::none) {
        game.text += token.gap == Gap::space ? ' ' : '\n';
    }
    const auto begin = static_cast<std::uint32_t>(game.text.size());
    const auto index = static_cast<std::uint32_t>(game.items.size());
    game.text += token.text;
    RawGame::Item item{
        kind,           0, 0, begin, static_cast<std::uint32_t>(game.text.size()), token.line,
        lexer_.offset()};
    const bool in_main_line = open_brackets_.empty();
    note_footnote_mark(game);
    switch (kind) {
    case TokenKind::move:
        item.link = static_cast<std::uint32_t>(game.squares.size());
        item.square_count = static_cast<std::uint8_t>(lexer_.move().size());
        for (const WrittenSquare square : lexer_.move()) {
            game.squares.push_back(square);
        }
        plies_ += in_main_line ? 1 : 0;
        break;
    case TokenKind::move_number:
        numbered_past_one_ = numbered_past_one_ || (in_main_line && plies_ > 1);
        break;
    case TokenKind::setup:
        // Numbering may start again here, and a tag still means another game.
        plies_ = in_main_line ? 1 : plies_;
        break;
    case TokenKind::open:
        if (open_brackets_.size() == max_pdn_nesting) {
            return refuse(game,
                          fmt::format("variations may be nested at most {} deep", max_pdn_nesting));
        }
        open_brackets_.push_back(index);
        break;
    case TokenKind::close:
        if (!in_main_line) {
            game.items[open_brackets_.back()].link = index;
            open_brackets_.pop_back();
        } else if (index > 0 && game.items.back().kind == TokenKind::bare_number) {
            game.items.back().kind = TokenKind::move_number;  // As in `1) 11-15`.
        } else {
            item.kind = TokenKind::word;
        }
        break;
    default:
        break;
    }
    game.items.push_back(item);
}

void PdnSplitter::refuse(RawGame& game, std::string why) {
    game.error = {lexer_.token().line, std::move(why)};
    state_ = State::after_refusal;
}

}  // namespace crownhead
