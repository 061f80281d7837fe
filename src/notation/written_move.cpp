#include "written_move.hpp"

#include <array>
#include <optional>

#include "crownhead/base/text.hpp"
#include "typed_text.hpp"

namespace crownhead {
namespace {

/// Russian books and keyboards put the Cyrillic a, c, e and x where the Latin ones belong.
TypedCharacter move_character(std::string_view text) {
    if (text.empty() || (text[0] & 0x80) == 0) {
        return first_character(text);
    }
    using LookAlike = std::pair<std::string_view, char>;
    static constexpr std::array<LookAlike, 4> look_alikes = {
        {{"\u0430", 'a'}, {"\u0441", 'c'}, {"\u0435", 'e'}, {"\u0445", 'x'}}};
    for (const auto& [cyrillic, latin] : look_alikes) {
        if (text.starts_with(cyrillic)) {
            return {latin, cyrillic.size()};
        }
    }
    return first_character(text);
}

class MoveScanner {
public:
    explicit MoveScanner(std::string_view text) : rest_(text), next_(move_character(text)) {}

    std::size_t left() const { return rest_.size(); }

    std::optional<WrittenSquare> take_square() {
        WrittenSquare square{.follows_capture_sign = after_capture_sign_};
        if (const int file = to_lower(next_.plain) - 'a'; file >= 0 && file < max_board_size) {
            square.file = static_cast<std::int8_t>(file);
            advance();
        }
        int number = 0;
        int digits = 0;
        for (; is_digit(next_.plain) && digits < 3; advance(), ++digits) {
            number = 10 * number + (next_.plain - '0');
        }
        if (digits == 3 || (digits == 0 && !square.lettered())) {
            return std::nullopt;
        }
        square.number = digits == 0 ? WrittenSquare::absent : static_cast<std::int8_t>(number);
        return square;
    }

    /// Takes what stands between `last` and the next square; false when the move ends instead.
    bool take_separator(WrittenSquare last, bool is_first) {
        const bool spaced = take_spaces();
        spaced_style_ = is_first ? spaced : spaced_style_;
        const char sign = to_lower(next_.plain);
        after_capture_sign_ = sign == 'x' || sign == ':' || sign == '*';
        // After a whole move, a star marks it or ends the game.
        starred_style_ = is_first ? sign == '*' && !spaced : starred_style_;
        if (sign == '*' && starred_style_) {
            advance();
            return true;
        }
        if (sign != '-' && sign != 'x' && sign != ':') {
            return last.lettered() && !spaced;
        }
        // The dash in `11-15 - 23-19` parts two moves, and the colon in `Game 1: 11-15` none.
        if (spaced && !spaced_style_) {
            return false;
        }
        advance();
        return !take_spaces() || spaced || sign != ':' || (last.lettered() && is_first);
    }

private:
    void advance() {
        rest_.remove_prefix(next_.length);
        next_ = move_character(rest_);
    }

    /// Columns are padded with a few spaces, and a wrapped line may break anywhere.
    bool take_spaces() {
        int count = 0;
        for (; is_space(next_.plain) && count < 4; advance()) {
            count += next_.plain == '\n' ? 3 : 1;
        }
        return count > 0;
    }

    std::string_view rest_;
    TypedCharacter next_;
    bool after_capture_sign_ = false;
    bool spaced_style_ = false;
    bool starred_style_ = false;
};

}  // namespace

std::size_t scan_move(std::string_view text, std::vector<WrittenSquare>& squares) {
    MoveScanner scanner(text);
    const auto first = scanner.take_square();
    if (!first) {
        return 0;
    }
    std::size_t length = 0;
    WrittenSquare last = *first;
    for (int count = 1; count < SquareList::capacity; ++count) {
        const auto next =
            scanner.take_separator(last, count == 1) ? scanner.take_square() : std::nullopt;
        if (!next || next->number == WrittenSquare::absent || next->lettered() != last.lettered()) {
            break;
        }
        if (count == 1) {
            squares.push_back(*first);
        }
        squares.push_back(last = *next);
        length = text.size() - scanner.left();
    }
    return length;
}

}  // namespace crownhead
