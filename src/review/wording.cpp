#include "wording.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <array>

#include "crownhead/base/text.hpp"
#include "crownhead/notation/move_text.hpp"
#include "crownhead/review/report.hpp"

namespace crownhead::review {
namespace {

constexpr std::size_t plies_shown = 10;

constexpr std::array<VerdictWords, 4> verdict_words{{
    {Verdict::only_move, "only_move", "only_moves", "Only move", "Only moves", "!"},
    {Verdict::inaccuracy, "inaccuracy", "inaccuracies", "Inaccuracy", "Inaccuracies", "?!"},
    {Verdict::mistake, "mistake", "mistakes", "Mistake", "Mistakes", "?"},
    {Verdict::blunder, "blunder", "blunders", "Blunder", "Blunders", "??"},
}};

std::string summary_of(const GameReview& review, Side side) {
    std::vector<std::string> errors;
    for (const VerdictWords& words : verdict_words) {
        if (const int count = review.count(side, words.verdict);
            count > 0 && is_error(words.verdict)) {
            errors.push_back(
                fmt::format("{} {}", count, to_lower(count == 1 ? words.name : words.plural)));
        }
    }
    const auto accuracy = review.accuracy(side);
    return fmt::format("{}{} ({})", side_name(side),
                       accuracy ? fmt::format(" {:.0f}%", *accuracy) : "",
                       errors.empty() ? "no errors" : join(errors, ", "));
}

}  // namespace

std::span<const VerdictWords> all_verdicts() { return verdict_words; }

const VerdictWords& words_for(Verdict verdict) {
    return verdict_words.at(static_cast<std::size_t>(verdict) - 1);
}

std::string numbered(const Variant& variant, const MoveReview& move) {
    return fmt::format("{}{} {}", move.number, move.side() == variant.first_mover ? "." : "...",
                       format_move(variant, move.move));
}

std::string remark_on(const GameReview& review, std::size_t index) {
    const MoveReview& move = review.moves[index];
    return fmt::format("{}{}{}: {}.", words_for(move.verdict).name,
                       review.losing_move == index ? ", and the losing move" : "",
                       move.is_proven() ? " (proven)" : "", move.reason);
}

std::span<const Move> better_line(const MoveReview& move) {
    std::size_t length = std::min(move.best_line.size(), plies_shown);
    // It must not break off in the middle of an exchange.
    while (length < move.best_line.size() && move.best_line[length].is_capture()) {
        ++length;
    }
    return std::span(move.best_line).first(length);
}

std::string summary(const PdnGame& game, const GameReview& review) {
    const Side first = game.variant.first_mover;
    std::string text = summary_of(review, first) + ", " + summary_of(review, opponent(first));
    if (review.losing_move) {
        text += "; lost by " + numbered(game.variant, review.moves[*review.losing_move]);
    }
    return text;
}

}  // namespace crownhead::review
