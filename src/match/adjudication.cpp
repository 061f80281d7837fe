#include "crownhead/match/adjudication.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cstdlib>

#include "crownhead/base/error.hpp"
#include "crownhead/base/text.hpp"
#include "crownhead/endgame/advice.hpp"
#include "crownhead/rules/house_rules.hpp"
#include "key_value.hpp"

namespace crownhead::match {
namespace {

constexpr int longest_game = max_game_plies / 2;

/// Whether the last `moves` scores all pass `test`, as the side now to move would see them. They
/// are those of both engines, or only of the one that has just moved.
template <class Test>
bool recent_scores_pass(std::span<const Reply> replies, int moves, bool both, Test test) {
    for (int back = 1; back <= 2 * moves; back += both ? 1 : 2) {
        if (back > std::ssize(replies)) {
            return false;
        }
        const auto& score = replies[replies.size() - back].score;
        if (!score || !test(back % 2 == 0 ? *score : -*score)) {
            return false;
        }
    }
    return true;
}

Verdict verdict_for(Side mover, Outcome outcome, Ending ending, std::string_view grounds) {
    const std::optional<Side> winner = winner_of(outcome, mover);
    return {winner, ending,
            winner ? fmt::format("{} wins by {}", side_name(*winner), grounds)
                   : fmt::format("drawn by {}", grounds)};
}

std::optional<Verdict> judge_scores(const Adjudication& rules, const Game& game,
                                    std::span<const Reply> replies) {
    const auto verdict = [&](Outcome outcome, bool both) {
        return verdict_for(game.turn(), outcome, Ending::score,
                           both ? "the scores of both engines" : "the loser's own scores");
    };
    if (const auto& win = rules.win) {
        if (recent_scores_pass(replies, win->moves, win->two_sided,
                               [&](Score score) { return score >= win->score; })) {
            return verdict(Outcome::win, win->two_sided);
        }
        if (win->two_sided && recent_scores_pass(replies, win->moves, true, [&](Score score) {
                return score <= -win->score;
            })) {
            return verdict(Outcome::loss, true);
        }
    }
    const auto& draw = rules.draw;
    if (draw && game.plies() >= 2 * draw->from_move &&
        recent_scores_pass(replies, draw->moves, true,
                           [&](Score score) { return std::abs(score) <= draw->score; })) {
        return verdict(Outcome::draw, true);
    }
    return std::nullopt;
}

}  // namespace

std::optional<Verdict> Adjudication::judge(const Game& game, std::span<const Reply> replies) const {
    if (const auto result = game.result()) {
        return Verdict{result->winner, Ending::rules, describe(*result, game.variant())};
    }
    if (const auto known = database ? database(game) : std::nullopt) {
        return verdict_for(game.turn(), *known, Ending::database, "the endgame database");
    }
    if (auto verdict = judge_scores(*this, game, replies)) {
        return verdict;
    }
    if (game.plies() >= 2 * std::min(max_moves.value_or(longest_game), longest_game)) {
        return verdict_for(game.turn(), Outcome::draw, Ending::length, "the limit on moves");
    }
    return std::nullopt;
}

void Adjudication::use_database(const Variant& variant, const std::string& source, int most_pieces,
                                const std::function<void(std::string_view)>& warn) {
    const bool built_in = source == "built-in";
    const std::string folder = built_in ? "" : endgame::resolve_folder(source);
    const auto opened = std::make_shared<const endgame::Database>(variant, folder, most_pieces);
    // Checking every file now keeps that work, and any warnings, out of the games.
    opened->slices();
    std::ranges::for_each(opened->take_warnings(), warn);
    const bool named = !built_in && source != "auto";
    if (opened->pieces() == 0 || (named && endgame::folder_reach(variant, folder).outcomes == 0)) {
        throw Error(
            fmt::format("there are no {} endgame databases {}", name_with_rules(variant),
                        built_in ? "built in" : "in " + (folder.empty() ? source : folder)));
    }
    database = [opened](const Game& game) {
        // With more pieces a long proof seldom finishes, and would take seconds after every move.
        const int most_for_long_proofs = game.variant().rules.flying_kings ? 4 : 6;
        const std::uint64_t share = game.position().piece_count() <= most_for_long_proofs ? 1 : 200;
        return endgame::outcome_under_rules(*opened, game, endgame::usual_proof_effort / share);
    };
    database_pieces = opened->pieces();
}

Adjudication::Win Adjudication::Win::parse(const std::vector<std::string>& words) {
    Win rule;
    for (const std::string& word : words) {
        const KeyValue setting(word);
        if (setting.key == "movecount") {
            rule.moves = setting.integer(1, max_game_plies);
        } else if (setting.key == "score") {
            rule.score = setting.integer(1, win_score);
        } else if (setting.key == "twosided") {
            rule.two_sided = setting.is("true", "false");
        } else {
            setting.refuse("movecount, score and twosided");
        }
    }
    return rule;
}

Adjudication::Draw Adjudication::Draw::parse(const std::vector<std::string>& words) {
    Draw rule;
    for (const std::string& word : words) {
        const KeyValue setting(word);
        if (setting.key == "movenumber") {
            rule.from_move = setting.integer(0, max_game_plies);
        } else if (setting.key == "movecount") {
            rule.moves = setting.integer(1, max_game_plies);
        } else if (setting.key == "score") {
            rule.score = setting.integer(0, max_estimate);
        } else {
            setting.refuse("movenumber, movecount and score");
        }
    }
    return rule;
}

std::string Adjudication::text() const {
    std::vector<std::string> parts;
    if (win) {
        parts.push_back(fmt::format("resign movecount={} score={}{}", win->moves, win->score,
                                    win->two_sided ? "" : " twosided=false"));
    }
    if (draw) {
        parts.push_back(fmt::format("draw movenumber={} movecount={} score={}", draw->from_move,
                                    draw->moves, draw->score));
    }
    if (max_moves) {
        parts.push_back(fmt::format("at most {} moves", *max_moves));
    }
    if (database) {
        parts.push_back(fmt::format("endgame database of {} pieces", database_pieces));
    }
    return parts.empty() ? "none" : join(parts, "; ");
}

}  // namespace crownhead::match
