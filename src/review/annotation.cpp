// Writes a review into a game's PDN, and takes an earlier one out again.

#include <fmt/format.h>

#include <algorithm>
#include <regex>
#include <utility>

#include "crownhead/base/text.hpp"
#include "crownhead/base/version.hpp"
#include "crownhead/review/report.hpp"
#include "wording.hpp"

namespace crownhead::review {
namespace {

/// By kind. A variation of ours opens with the program's name and one of these.
constexpr std::array<std::string_view, 3> variation_verbs{"prefers", "expects", "rejects"};
constexpr std::string_view signature_dash = "--";

/// "Crownhead:", which signs a remark that stands beside an author's words. "Crownhead agrees:"
/// shows that the move's mark is the author's own, and must outlast the review.
std::string signature(bool agrees) {
    return fmt::format("{}{}:", program_name, agrees ? " agrees" : "");
}

std::string accuracy_tag(Side side) { return fmt::format("{}Accuracy", side_name(side)); }

bool begins_with(const PdnLine& line, std::span<const Move> moves) {
    return line.steps.size() >= moves.size() &&
           std::equal(moves.begin(), moves.end(), line.steps.begin(),
                      [](const Move& move, const PdnStep& step) {
                          return !step.setup && step.move.same_effect(move);
                      });
}

void add_variation(PdnStep& step, const ShownLine& shown) {
    if (std::any_of(step.variations.begin(), step.variations.end(),
                    [&](const PdnLine& held) { return begins_with(held, shown.moves); })) {
        return;
    }
    PdnLine& line = step.variations.emplace_back();
    line.comment = fmt::format("{} {}", program_name, variation_verbs.at(shown.kind));
    for (const Move& move : shown.moves) {
        line.steps.push_back({.move = move});
    }
}

void annotate(PdnStep& step, const GameReview& review, std::size_t index) {
    const MoveReview& move = review.moves[index];
    if (move.verdict == Verdict::none) {
        return;
    }
    const std::string_view mark = words_for(move.verdict).mark;
    if (!step.comment.empty()) {
        step.comment += fmt::format(" {} ", signature_dash);
    }
    if (!step.comment.empty() || step.mark == mark) {
        step.comment += signature(step.mark == mark) + ' ';
    }
    step.comment += remark_on(review, index);
    if (step.mark.empty()) {
        step.mark = mark;
    }
    for (const ShownLine& line : lines_to_show(review, index)) {
        add_variation(step, line);
    }
}

/// More than any remark of ours. The matcher's stack grows with the length of its text.
constexpr std::size_t longest_remark = 400;

/// Every sentence that a review writes or, in files that people keep, once wrote. A remark may
/// stand unsigned, so only its exact form tells it from an author's "Mistake: too slow."
std::regex remark_form() {
    const std::string move = "[a-l]?[0-9]+([-x:][a-l]?[0-9]+)+";
    const std::string moves = fmt::format("{0}( {0})*", move);
    const std::string gain =
        fmt::format("(a man|a king|a piece|\\w+ pieces) (after {}|within \\w+ moves, starting {})",
                    moves, move);
    const std::string success = fmt::format(
        "(an? \\w+-for-\\w+ shot starting {0}(, after {1})?|the win of {2}|"
        "a (block|forced win|way to a king) starting {0})",
        move, moves, gain);
    const std::string reason = fmt::format(
        "((allows|misses|finds) {0}|loses {1}|lets a man through to be crowned, starting {2}|"
        "turns a won ending into a draw|settles for a draw|nothing else (holds|wins)|"
        "(leads to a lost ending|loses by force|leaves (a losing position|the harder game)|"
        "eases the pressure|lets the (advantage|win) slip)( after {2})?)",
        success, gain, move);
    return std::regex(fmt::format(
        "[\\w ]+(, and the losing move)?( \\(proven\\))?: {0}(; the next best, {1}, {0})?\\.",
        reason, move));
}

/// An editor may have wrapped the comment anew.
bool is_remark(std::string_view sentence) {
    static const std::regex form = remark_form();
    const auto words = split_words(sentence);
    return std::regex_match(join({words.begin(), words.end()}, " "), form);
}

/// Removes `words` and the space around them from the end of `text`, if they stand there.
bool take_last(std::string_view& text, std::string_view words) {
    std::string_view rest = text;
    for (auto wanted = split_words(words); !wanted.empty(); wanted.pop_back()) {
        rest = trim(rest);
        if (!rest.ends_with(wanted.back())) {
            return false;
        }
        rest.remove_suffix(wanted.back().size());
    }
    text = trim(rest);
    return true;
}

std::string joined(std::string_view first, std::string_view second) {
    return fmt::format("{}{}{}", first, first.empty() || second.empty() ? "" : " ", second);
}

/// The verdict whose name begins `text`.
const VerdictWords* verdict_at(std::string_view text) {
    for (const VerdictWords& words : verdict_words) {
        if (text.starts_with(words.name)) {
            return &words;
        }
    }
    return nullptr;
}

/// Takes our remarks out of the comment, and the mark that came with the first.
void remove_remarks(PdnStep& step) {
    bool first = true;
    for (std::size_t at = 0; at < step.comment.size();) {
        const std::string_view comment = step.comment;
        const VerdictWords* verdict = verdict_at(comment.substr(at));
        const std::size_t stop =
            verdict != nullptr ? comment.substr(at, longest_remark).find('.') : std::string::npos;
        if (stop == std::string::npos || !is_remark(comment.substr(at, stop + 1))) {
            ++at;
            continue;
        }
        std::string_view before = comment.substr(0, at);
        const bool authors_mark = take_last(before, signature(true));
        if (!authors_mark) {
            take_last(before, signature(false));
        }
        take_last(before, signature_dash);
        if (std::exchange(first, false) && !authors_mark && step.mark == verdict->mark) {
            step.mark.clear();
        }
        before = trim(before);
        const std::size_t kept = before.size();
        step.comment = joined(before, trim(comment.substr(at + stop + 1)));
        at = kept;
    }
}

/// One in which someone has written has become theirs.
bool is_our_variation(const PdnLine& line) {
    const auto words = split_words(line.comment);
    const auto is_bare = [](const PdnStep& step) { return step == PdnStep{.move = step.move}; };
    return words.size() == 2 && words[0] == program_name &&
           std::count(variation_verbs.begin(), variation_verbs.end(), words[1]) > 0 &&
           std::all_of(line.steps.begin(), line.steps.end(), is_bare);
}

/// In variations too, since one may have been the main line when it was reviewed.
void remove_annotations(PdnLine& line) {
    for (PdnStep& step : line.steps) {
        remove_remarks(step);
        for (PdnLine& variation : step.variations) {
            if (is_our_variation(variation)) {
                step.comment = joined(step.comment, variation.comment_after);
            }
        }
        std::erase_if(step.variations, is_our_variation);
        std::for_each(step.variations.begin(), step.variations.end(), remove_annotations);
    }
}

bool is_our_tag(const PdnTag& tag) {
    const auto words = split_words(tag.value);
    return equals_ignoring_case(tag.name, accuracy_tag(Side::white)) ||
           equals_ignoring_case(tag.name, accuracy_tag(Side::black)) ||
           (equals_ignoring_case(tag.name, "Annotator") && words.size() == 2 &&
            words[0] == program_name && is_digit(words[1].front()));
}

}  // namespace

PdnGame annotated(PdnGame game, const GameReview& review) {
    game = without_review(std::move(game));
    std::size_t index = 0;
    for (PdnStep& step : game.main_line.steps) {
        if (!step.setup) {
            annotate(step, review, index++);
        }
    }
    if (game.tag("Annotator").empty()) {
        game.set_tag("Annotator", fmt::format("{} {}", program_name, program_version()));
    }
    for (const Side side : {Side::white, Side::black}) {
        if (const auto accuracy = review.accuracy(side)) {
            game.set_tag(accuracy_tag(side), fmt::format("{:.0f}", *accuracy));
        }
    }
    return game;
}

PdnGame without_review(PdnGame game) {
    // A game with no sign of a review keeps even the comments that read like ours.
    if (std::erase_if(game.tags, is_our_tag) > 0 ||
        format_pdn(game).find(program_name) != std::string::npos) {
        remove_annotations(game.main_line);
    }
    return game;
}

}  // namespace crownhead::review
