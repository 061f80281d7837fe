#include "pdn_annotations.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cassert>

#include "crownhead/base/text.hpp"
#include "pdn_tags.hpp"

namespace crownhead {
namespace {

/// `$7`, which books write as a star.
constexpr int only_move_nag = 7;
/// Between a move number and its move, as in `12 . . . 22-18`.
constexpr std::size_t most_fillers = 8;

bool is_filler(TokenKind kind) {
    return kind == TokenKind::punctuation || kind == TokenKind::move_number;
}

/// A move number without its dot stands right before a move.
bool is_move_number(const RawGame& raw, std::size_t index) {
    const auto rest = std::span(raw.items).subspan(index + 1);
    const auto close_by = rest.first(std::min(rest.size(), most_fillers));
    const auto next = std::find_if(close_by.begin(), close_by.end(),
                                   [](const auto& item) { return !is_filler(item.kind); });
    return next != close_by.end() && next->kind == TokenKind::move;
}

bool is_prose(const RawGame& raw, std::size_t index) {
    const TokenKind kind = raw.items[index].kind;
    return kind == TokenKind::word ||
           (kind == TokenKind::bare_number && !is_move_number(raw, index));
}

/// Such as `11-`, `1l-15`, `c3-d` or a lone `11`, but not `2nd` or `1946-47`.
bool looks_like_move(std::string_view word) {
    const std::size_t start = !word.empty() && is_letter(word[0]) ? 1 : 0;
    const auto digits = std::min(word.find_first_not_of("0123456789", start), word.size()) - start;
    const bool has_sign = word.find_first_of("-xX:") != std::string_view::npos;
    const bool one_word = word.find(' ') == std::string_view::npos;
    return digits > 0 && one_word &&
           (has_sign ? digits < 4 : digits < 3 && start + digits == word.size());
}

std::string_view comment_text(std::string_view token) {
    if (token.starts_with('{')) {
        return token.substr(1, token.size() - 2);
    }
    return token.substr(token.starts_with('%') || token.starts_with(';') ? 1 : 0);
}

class LineAnnotator {
public:
    LineAnnotator(const RawGame& raw, const Variant& variant, const Position& start, PdnLine& line,
                  std::vector<PdnNote>& warnings)
        : raw_(raw), variant_(variant), start_(start), line_(line), warnings_(warnings) {}

    void run(ItemRange range) {
        for (std::size_t i = range.begin; i < range.end; i = next_item(raw_, i)) {
            const RawGame::Item& item = raw_.items[i];
            if (item.kind == TokenKind::move || item.kind == TokenKind::setup) {
                comment_ = &line_.steps[passed_++].comment;
            } else if (item.kind == TokenKind::mark || item.kind == TokenKind::nag) {
                add_mark(item);
            } else if (item.kind == TokenKind::comment) {
                add_braced_comment(item);
            } else if (item.kind == TokenKind::open) {
                add_brackets(i);
            } else if (is_prose(raw_, i)) {
                i = add_prose(i, range.end);
            }
        }
    }

private:
    void add_comment(std::string_view text) {
        const std::string plain = plain_comment(text);
        *comment_ += comment_->empty() || plain.empty() ? "" : " ";
        *comment_ += plain;
    }

    void add_braced_comment(const RawGame::Item& item) {
        const std::string_view text = raw_.text_of(item);
        if (text.starts_with('{') &&
            std::count(text.begin(), text.end(), '{') > std::count(text.begin(), text.end(), '}')) {
            warnings_.push_back({item.line, "a comment holds another {; is a } missing?"});
        }
        add_comment(comment_text(text));
    }

    void add_mark(const RawGame::Item& item) {
        const std::string_view text = raw_.text_of(item);
        if (passed_ == 0 || line_.steps[passed_ - 1].setup) {
            return add_comment(text);
        }
        PdnStep& step = line_.steps[passed_ - 1];
        if (item.kind == TokenKind::nag) {
            step.nags.push_back(
                static_cast<int>(to_integer(text.substr(1)).value_or(only_move_nag)));
        } else {
            step.mark += text.starts_with('(') ? text.substr(1, text.size() - 2) : text;
        }
    }

    /// Takes a run of words and returns the index of its last.
    std::size_t add_prose(std::size_t first, std::size_t end) {
        std::size_t last = first;
        for (std::size_t i = first + 1; i < end; ++i) {
            const bool sentence_end = is_filler(raw_.items[i].kind) && !is_move_number(raw_, i);
            if (!is_prose(raw_, i) && !sentence_end) {
                break;
            }
            last = i;
        }
        const std::string_view text = text_between(first, last);
        warnings_.push_back(
            {raw_.items[first].line,
             fmt::format("{} is no move and was kept as a comment", excerpt(text))});
        add_comment(text);
        return last;
    }

    /// Round brackets hold a variation or, in older files, a remark.
    void add_brackets(std::size_t open) {
        const ItemRange inside{open + 1, raw_.items[open].link};
        bool has_move = false;
        bool has_prose = false;
        for (std::size_t i = inside.begin; i < inside.end; i = next_item(raw_, i)) {
            const TokenKind kind = raw_.items[i].kind;
            has_move = has_move || kind == TokenKind::move || kind == TokenKind::setup;
            has_prose = has_prose || is_prose(raw_, i);
        }
        if (!has_move || has_prose || !add_variation(inside)) {
            const std::string_view text = text_between(open, inside.end);
            add_comment(text.substr(1, text.size() - 2));
        }
    }

    /// A variation replaces the move before it. Some authors put it before the move instead.
    bool add_variation(ItemRange inside) {
        std::optional<PdnNote> failure;
        const std::size_t last = std::min(passed_ + 1, line_.steps.size());
        for (std::size_t step = passed_ == 0 ? 0 : passed_ - 1; step < last; ++step) {
            const Position start = position_before(step);
            Replay replay = replay_line(raw_, inside, variant_, start);
            if (replay.failed_item) {
                failure = failure ? failure : explain_failure(raw_, replay, variant_, start);
                continue;
            }
            warnings_.insert(warnings_.end(), replay.guesses.begin(), replay.guesses.end());
            PdnLine& variation = line_.steps[step].variations.emplace_back();
            variation.steps = std::move(replay.steps);
            LineAnnotator(raw_, variant_, start, variation, warnings_).run(inside);
            comment_ = step < passed_ ? &variation.comment_after : comment_;
            return true;
        }
        const PdnNote why = failure.value_or(
            PdnNote{raw_.items[inside.begin].line, "there is no move for it to replace"});
        warnings_.push_back({why.line, "a variation was kept as a comment: " + why.message});
        return false;
    }

    /// Only the step last passed and the next one are ever asked for.
    Position position_before(std::size_t step) {
        assert(step + 1 >= passed_ && step <= passed_ && step < line_.steps.size());
        if (!cursor_) {
            cursor_.emplace(variant_, start_);
        }
        for (; applied_ + 1 < passed_; ++applied_) {
            line_.steps[applied_].apply_to(*cursor_);
        }
        if (step == applied_) {
            return cursor_->position();
        }
        Game after(variant_, cursor_->position());
        line_.steps[applied_].apply_to(after);
        return after.position();
    }

    std::string_view text_between(std::size_t first, std::size_t last) const {
        const std::size_t begin = raw_.items[first].begin;
        return std::string_view(raw_.text).substr(begin, raw_.items[last].end - begin);
    }

    const RawGame& raw_;
    const Variant& variant_;
    const Position& start_;
    PdnLine& line_;
    std::vector<PdnNote>& warnings_;
    /// Where the next comment goes.
    std::string* comment_ = &line_.comment;
    /// The steps that the text has passed, and those of them played on `cursor_`.
    std::size_t passed_ = 0;
    std::size_t applied_ = 0;
    std::optional<Game> cursor_;
};

}  // namespace

std::optional<PdnNote> find_mangled_move(const RawGame& raw) {
    // In a sentence, such as `wins in 5`, a number is only a number.
    bool in_sentence = false;
    for (std::size_t i = 0; i < raw.items.size(); i = next_item(raw, i)) {
        const RawGame::Item& item = raw.items[i];
        const bool prose = item.kind != TokenKind::move && is_prose(raw, i);
        if (prose && !in_sentence && looks_like_move(raw.text_of(item))) {
            return PdnNote{item.line, excerpt(raw.text_of(item)) + " is not a move"};
        }
        in_sentence = prose || (in_sentence && item.kind == TokenKind::punctuation);
    }
    return std::nullopt;
}

void annotate(const RawGame& raw, PdnGame& game, std::vector<PdnNote>& warnings) {
    LineAnnotator(raw, game.variant, game.start, game.main_line, warnings)
        .run({0, raw.items.size()});
}

}  // namespace crownhead
