#include "pdn_words.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <vector>

#include "crownhead/base/text.hpp"
#include "pdn_text.hpp"
#include "typed_text.hpp"

namespace crownhead {
namespace {

// Each list is as `fold` gives it.
constexpr std::array<std::string_view, 3> colour_words = {
    "white whites weiss wit blanc blancs bianco bianchi blancas brancas bily bile biale белые "
    "белых",
    "black blacks schwarz zwart noir noirs nero neri negras pretas cerny cerne czarne черные "
    "черных",
    "red reds"};
/// In the order of `Outcome`.
constexpr std::array<std::string_view, 3> outcome_words = {
    "loses lost resigns resigned resign verliest verliert abandonnent abbandona сдались проиграли",
    "draw drawn draws remise remis remiza nulle patta pari tablas empate ничья",
    "wins win won wint gewinnt gagnent vince ganan vencem выиграли выигрывают победа"};
constexpr std::string_view verdict_fillers =
    "and a the game is was result agreed by agreement on time forfeit etc les il las as и";
constexpr std::string_view one_king_words = "king k dam dame dama дамка д";
constexpr std::string_view kings_words = "kings dammen dames damen damas damy дамки";
constexpr std::string_view men_words =
    "man men piece pieces schijf schijven pion pions steine pedina pedine простая простые шашка "
    "шашки";
constexpr std::string_view list_fillers = "on at and to play move - op en et e und auf и на";

constexpr std::size_t longest_verdict = 60;
constexpr std::size_t longest_setup = 1000;

bool is_listed(std::string_view word, std::string_view list) {
    for (std::size_t at = list.find(word); at != list.npos; at = list.find(word, at + 1)) {
        const std::size_t end = at + word.size();
        if ((at == 0 || list[at - 1] == ' ') && (end == list.size() || list[end] == ' ')) {
            return word.find(' ') == word.npos;
        }
    }
    return false;
}

template <class Meaning>
std::optional<Meaning> look_up(std::string_view word,
                               const std::array<std::string_view, 3>& lists) {
    for (std::size_t i = 0; i < lists.size(); ++i) {
        if (is_listed(word, lists[i])) {
            return static_cast<Meaning>(i);
        }
    }
    return std::nullopt;
}

/// Folded, and without punctuation.
std::vector<std::string> plain_words(std::string_view text) {
    std::string plain = fold(plain_punctuation(text));
    const auto parts_words = [](char c) { return std::string_view(".,;:!(){}\"").find(c) + 1; };
    std::replace_if(plain.begin(), plain.end(), parts_words, ' ');
    const auto words = split_words(plain);
    return {words.begin(), words.end()};
}

bool names_a_colour(std::string_view text) {
    const auto words = plain_words(text);
    return std::any_of(words.begin(), words.end(),
                       [](const std::string& word) { return look_up<Colour>(word, colour_words); });
}

/// A square, or a range of them, as a FEN writes it. Empty for any other word.
std::string squares_in(const std::string& word) {
    const bool is_range = word.find('-') != std::string::npos;
    const std::string pair = is_range ? word : word + '-' + word;
    std::vector<WrittenSquare> ends;
    if (scan_move(pair, ends) != pair.size()) {
        return "";
    }
    return ends[0].lettered() && !is_range ? algebraic_name({ends[0].file, ends[0].number - 1})
                                           : word;
}

/// Collects each colour's squares from the words of a position.
class PieceLists {
public:
    void take(const std::string& word) {
        if (const auto colour = look_up<Colour>(word, colour_words)) {
            close_list();
            open_ = colour;
        } else if (!open_ || is_listed(word, list_fillers) || take_squares(word)) {
            return;
        } else if (is_listed(word, one_king_words) || is_listed(word, kings_words)) {
            kings_ = is_listed(word, kings_words) ? max_squares : 1;
            king_awaited_ = true;
        } else if (is_listed(word, men_words)) {
            kings_ = 0;
        } else if (look_up<Outcome>(word, outcome_words)) {
            close_list();  // As in `White to play and win in 5`.
        } else {
            after_unknown_word_ = true;
        }
    }

    /// Nothing for a heading that only happens to hold colours and numbers.
    std::optional<std::string> fen() {
        close_list();
        auto [white, black, red] = lists_;
        (side_of_red(!black.empty(), !white.empty()) == Side::white ? white : black) += red;
        if (white.empty() || black.empty() || squares_ < (unclear_ ? 5 : 3)) {
            return std::nullopt;
        }
        // The first move tells whose turn it is.
        return unclear_ ? "" : fmt::format("?:W{}:B{}", white, black);
    }

private:
    bool take_squares(const std::string& word) {
        const bool marked = word.size() > 1 && (word.front() == 'k' || word.back() == 'k');
        const std::string squares =
            squares_in(marked ? word.substr(word.front() == 'k' ? 1 : 0, word.size() - 1) : word);
        if (squares.empty()) {
            return false;
        }
        const bool king = marked || kings_-- > 0;
        lists_[static_cast<std::size_t>(open_.value())] += (king ? "K" : "") + squares + ',';
        squares_ += squares.find('-') == std::string::npos ? 1 : 2;
        unclear_ = unclear_ || after_unknown_word_;
        king_awaited_ = false;
        return true;
    }

    void close_list() {
        unclear_ = unclear_ || std::exchange(king_awaited_, false);
        open_.reset();
        kings_ = 0;
        after_unknown_word_ = false;
    }

    std::array<std::string, 3> lists_;
    std::optional<Colour> open_;
    int squares_ = 0;
    /// How many of the next squares hold kings.
    int kings_ = 0;
    bool king_awaited_ = false;
    bool after_unknown_word_ = false;
    bool unclear_ = false;
};

/// Brackets with a number hold a count, as in `Black (3 men)`.
std::string without_counts(std::string_view text) {
    std::string kept;
    for (; !text.empty(); text.remove_prefix(1)) {
        const std::size_t close = text.substr(0, 16).find(')');
        if (text[0] == '(' && close != text.npos && is_digit(text[1])) {
            text.remove_prefix(close);
        }
        kept += text[0];
    }
    return kept;
}

/// Where the first line of moves begins. Ranges of squares look like moves, but follow a colour.
std::size_t start_of_moves(std::string_view text) {
    for (std::size_t at = 0; at < text.size(); at += first_line(text.substr(at)).size() + 1) {
        const std::string_view line = trim(first_line(text.substr(at)));
        if (starts_with_tag(line)) {
            break;
        }
        if (reads_as_moves(line) && !names_a_colour(line)) {
            return at;
        }
    }
    return text.npos;
}

/// A FEN ends at a space that stands beside no comma or colon.
std::size_t bare_fen_length(std::string_view line) {
    std::size_t at = equals_ignoring_case(line.substr(0, 3), "fen") ? 3 : 0;
    at = std::min(line.find_first_not_of(" :\"", at), line.size());
    const std::string start = to_lower(line.substr(at, 3));
    if (start.size() < 3 || start.find_first_not_of("wbr:") != start.npos || start[1] != ':') {
        return 0;
    }
    const auto joins = [](char c) { return c == ',' || c == ':'; };
    while (at < line.size() && (!is_space(line[at]) || joins(line[at - 1]))) {
        ++at;
    }
    // `B: Brown` names a player.
    return std::count(line.begin(), line.begin() + at, ':') > 1 ? at : 0;
}

}  // namespace

std::optional<Colour> colour_named(std::string_view word) {
    return look_up<Colour>(fold(word), colour_words);
}

PdnResult Verdict::result(Side red, Side to_move) const {
    if (outcome == Outcome::draw) {
        return PdnResult::draw;
    }
    const Side side = colour ? side_of_colour(*colour, red) : to_move;
    return win_for(outcome == Outcome::win ? side : opponent(side));
}

std::optional<Verdict> read_verdict(std::string_view text) {
    auto words = plain_words(text.size() <= longest_verdict ? text : "");
    // Books shorten `White wins` to `W. wins`, `W.W.` and `WW`.
    const std::string joined = join(words, "");
    const std::size_t initial = std::string_view("wbr").find(joined.c_str()[0]);
    if (initial != std::string_view::npos && is_listed(joined.substr(1), "w wins")) {
        return Verdict{Outcome::win, static_cast<Colour>(initial)};
    }
    std::optional<Outcome> outcome;
    std::optional<Colour> colour;
    for (const std::string& word : words) {
        if (!colour && (colour = look_up<Colour>(word, colour_words))) {
            continue;
        }
        if (!outcome && (outcome = look_up<Outcome>(word, outcome_words))) {
            continue;
        }
        if (!is_listed(word, verdict_fillers)) {
            return std::nullopt;
        }
    }
    if (!outcome || (!colour && outcome != Outcome::draw && !joined.starts_with("resign"))) {
        return std::nullopt;
    }
    return Verdict{*outcome, colour};
}

std::optional<LooseSetup> scan_loose_setup(std::string_view text) {
    text = text.substr(0, longest_setup);
    // This is how most games start, so it is ruled out before any word is looked up.
    if (text.empty() || (is_digit(text[0]) && reads_as_moves(text))) {
        return std::nullopt;
    }
    if (const std::size_t length = bare_fen_length(first_line(text)); length != 0) {
        return start_of_moves(text.substr(length)) == text.npos
                   ? std::nullopt
                   : std::optional(LooseSetup{length, std::string(text.substr(0, length))});
    }
    const std::size_t end = names_a_colour(first_line(text)) ? start_of_moves(text) : text.npos;
    if (end == text.npos) {
        return std::nullopt;
    }
    text = trim(text.substr(0, end));
    PieceLists lists;
    for (const std::string& word : plain_words(without_counts(text))) {
        lists.take(word);
    }
    const auto fen = lists.fen();
    return fen ? std::optional(LooseSetup{text.size(), *fen, true}) : std::nullopt;
}

}  // namespace crownhead
