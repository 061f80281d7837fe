#include "wording.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <span>

#include "crownhead/base/text.hpp"
#include "crownhead/notation/move_text.hpp"
#include "crownhead/review/report.hpp"

namespace crownhead::review {
namespace {

constexpr std::size_t plies_shown = 10;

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

/// At least `plies` of the line, and on to the end of any exchange.
std::vector<Move> opening_of(std::vector<Move> line, std::size_t plies) {
    while (plies < line.size() && line[plies].is_capture()) {
        ++plies;
    }
    line.resize(std::min(plies, line.size()));
    return line;
}

bool game_follows(const GameReview& review, std::size_t index, const std::vector<Move>& line) {
    const auto rest = std::span(review.moves).subspan(index);
    return rest.size() >= line.size() && std::equal(line.begin(), line.end(), rest.begin(),
                                                    [](const Move& move, const MoveReview& played) {
                                                        return played.move.same_effect(move);
                                                    });
}

}  // namespace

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

std::vector<ShownLine> lines_to_show(const GameReview& review, std::size_t index) {
    const MoveReview& move = review.moves[index];
    std::vector<ShownLine> lines;
    if (is_error(move.verdict)) {
        lines.push_back({ShownLine::better,
                         opening_of(move.best_line, std::max(plies_shown, move.cited.best_line))});
    }
    std::vector<Move> expected = opening_of(move.reply, move.cited.reply);
    expected.insert(expected.begin(), move.move);
    if (move.cited.reply > 0 && !game_follows(review, index, expected)) {
        lines.push_back({ShownLine::expected, expected});
    }
    for (const std::vector<Move>& other : move.others) {
        const std::size_t cited = &other == &move.others.front() ? move.cited.other : 0;
        lines.push_back({ShownLine::rejected, opening_of(other, std::max(plies_shown, cited))});
    }
    return lines;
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
