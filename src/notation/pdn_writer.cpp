#include <algorithm>
#include <set>

#include "crownhead/base/text.hpp"
#include "crownhead/notation/fen.hpp"
#include "crownhead/notation/move_text.hpp"
#include "crownhead/notation/pdn.hpp"
#include "pdn_tags.hpp"

namespace crownhead {
namespace {

constexpr std::size_t line_width = 79;

/// The name as the grammar wants it: a capital, then letters, digits and underscores.
std::string strict_tag_name(std::string_view written) {
    const std::string folded = fold(written);
    const std::string_view name = folded == to_lower(written) ? written : folded;
    std::string strict = name.empty() || !is_letter(name[0]) ? "X" : "";
    for (const char c : name) {
        strict += is_letter(c) || is_digit(c) ? c : '_';
    }
    strict[0] = static_cast<char>(to_lower(strict[0]) - 'a' + 'A');
    return strict;
}

/// A reader takes a repeated tag for the start of another game, or lets it hide the first, so the
/// second `Event` becomes `Event_2`. `used` holds the names so far, in lower case.
std::string unused_tag_name(std::string_view name, std::set<std::string>& used) {
    const std::string strict = strict_tag_name(name);
    std::string unused = strict;
    for (int number = 2; !used.insert(to_lower(unused)).second; ++number) {
        unused = strict + '_' + std::to_string(number);
    }
    return unused;
}

void write_tag(std::string& text, std::string_view name, std::string_view value) {
    text += '[' + std::string(name) + " \"";
    for (const char c : value) {
        if (c == '"' || c == '\\') {
            text += '\\';
        }
        text += is_space(c) ? ' ' : c;
    }
    text += "\"]\n";
}

/// By its ends, unless another capture shares them.
std::string pdn_move(const Game& game, const Move& move) {
    const auto& paths = game.legal_paths();
    const auto same_ends = [&](const Move& other) {
        return other.from() == move.from() && other.to() == move.to();
    };
    if (move.path.size() == 2 || std::count_if(paths.begin(), paths.end(), same_ends) > 1) {
        return format_move(game.variant(), move);
    }
    return format_move(game.variant(), {{move.from(), move.to()}, move.captured});
}

class BodyWriter {
public:
    explicit BodyWriter(std::string& text) : text_(text), line_start_(text.size()) {}

    void write_game(const PdnGame& pdn) {
        Game game(pdn.variant, pdn.start);
        write_line(pdn.main_line, game, pdn.first_move_number);
        write_comment(pdn.main_line.comment_after);
        // The standard allows no other end; the result stands in its tag.
        write_word("*");
    }

private:
    void write_line(const PdnLine& line, Game& game, int number) {
        write_comment(line.comment);
        bool interrupted = true;
        for (const PdnStep& step : line.steps) {
            const bool opens_pair = game.turn() == game.variant().first_mover;
            if (step.setup) {
                write_word("/FEN \"" + format_fen(game.variant(), *step.setup) + "\"/");
            } else if (opens_pair || interrupted) {
                write_word(std::to_string(number) + (opens_pair ? ". " : "... ") +
                           pdn_move(game, step.move) + step.mark);
            } else {
                write_word(pdn_move(game, step.move) + step.mark);
            }
            write_annotations(step, game, number);
            step.apply_to(game);
            number += !step.setup && !opens_pair ? 1 : 0;
            interrupted = step.setup || !step.comment.empty() || !step.variations.empty();
        }
    }

    void write_annotations(const PdnStep& step, const Game& before, int number) {
        for (const int nag : step.nags) {
            write_word('$' + std::to_string(nag));
        }
        write_comment(step.comment);
        for (const PdnLine& variation : step.variations) {
            if (variation.steps.empty()) {
                write_comment(variation.comment + ' ' + variation.comment_after);
                continue;
            }
            // Only the position matters, and copying the whole game would cost its length.
            Game branch(before.variant(), before.position());
            opening_ += '(';
            write_line(variation, branch, number);
            text_ += ')';
            write_comment(variation.comment_after);
        }
    }

    /// A comment keeps its own line breaks, since it may hold a table or a diagram.
    void write_comment(std::string_view comment) {
        if (const std::string plain = plain_comment(comment); !plain.empty()) {
            write_word('{' + plain + '}');
        }
    }

    void write_word(std::string_view word) {
        const std::size_t column = text_.size() - line_start_;
        if (column + 1 + opening_.size() + word.size() > line_width && column > 0) {
            text_ += '\n';
            line_start_ = text_.size();
        } else if (column > 0) {
            text_ += ' ';
        }
        text_ += opening_;
        opening_.clear();
        text_ += word;
    }

    std::string& text_;
    std::size_t line_start_;
    /// Brackets that wait for the word they stand before.
    std::string opening_;
};

}  // namespace

std::string format_pdn(const PdnGame& game) {
    const std::vector<PdnTag> variant_tags = tags_of_variant(game.variant);
    std::set<std::string> used;
    for (const PdnTag& tag : variant_tags) {
        used.insert(to_lower(tag.name));
    }
    std::string text;
    for (const PdnTag& tag : game.tags) {
        if (!is_derived_tag(tag)) {
            // Without its accent, a name such as `Résult` would gain a meaning.
            const bool clashes = is_derived_tag({strict_tag_name(tag.name), tag.value});
            write_tag(text, unused_tag_name((clashes ? "X" : "") + tag.name, used), tag.value);
        }
    }
    write_tag(text, "Result", game.result);
    for (const PdnTag& tag : variant_tags) {
        write_tag(text, tag.name, tag.value);
    }
    if (game.start != game.variant.start_position() || game.variant.has_custom_board()) {
        write_tag(text, "FEN", format_fen(game.variant, game.start));
    }
    text += '\n';
    BodyWriter(text).write_game(game);
    return text + "\n\n";
}

}  // namespace crownhead
