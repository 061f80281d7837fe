#include "crownhead/match/referee.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cstdlib>

#include "crownhead/base/text.hpp"
#include "key_value.hpp"

namespace crownhead::match {
namespace {

/// A CheckerBoard library aims at a time on average, and single moves take several times that.
constexpr int library_stretch = 4;
constexpr int longest_game = max_game_plies / 2;

/// Never zero, which some engines take for no limit at all.
Milliseconds sendable(Seconds time) {
    return std::max(std::chrono::floor<Milliseconds>(time + Seconds(1e-6)), Milliseconds(1));
}

class Referee {
public:
    Referee(Game opening, std::array<Seat, 2>& seats, const Adjudication& adjudication)
        : played_{.game = std::move(opening)}, seats_(seats), adjudication_(adjudication) {
        for (std::size_t i = 0; i < seats.size(); ++i) {
            if (const EngineSpec& spec = *seats[i].spec; spec.clock) {
                clocks_[i].emplace(*spec.clock, spec.margin);
            }
        }
    }

    PlayedGame run() && {
        std::optional<Verdict> verdict;
        while (!verdict) {
            verdict = play_move();
        }
        played_.verdict = *verdict;
        return std::move(played_);
    }

private:
    std::optional<Verdict> play_move() {
        const Side side = played_.game.turn();
        Seat& seat = seats_[index(side)];
        try {
            const Reply reply = ask(side);
            if (!reply.move) {
                return Verdict{opponent(side), Ending::resignation, seat.spec->name + " resigned"};
            }
            played_.game.play(*reply.move);
            played_.replies.push_back(reply);
        } catch (const Fault& fault) {
            seat.player.reset();
            return forfeit(seat, side, fault);
        }
        return judge();
    }

    Limits limits_for(Side side) const {
        const EngineSpec& spec = *seats_[index(side)].spec;
        Limits limits{.depth = spec.depth, .nodes = spec.nodes};
        if (spec.move_time) {
            limits.move_time = sendable(*spec.move_time);
        }
        if (const auto& own = clocks_[index(side)]) {
            limits.moves_to_go = own->moves_to_go();
            for (std::size_t i = 0; i < clocks_.size(); ++i) {
                const Clock& clock = clocks_[i] ? *clocks_[i] : *own;
                limits.clocks[i] = {sendable(clock.remaining()),
                                    std::chrono::round<Milliseconds>(clock.control().increment)};
            }
        }
        return limits;
    }

    /// Nothing for an engine that is limited only by depth or nodes.
    std::optional<Seconds> time_allowed(Side side) const {
        const EngineSpec& spec = *seats_[index(side)].spec;
        if (spec.move_time) {
            const int stretch = spec.protocol == Protocol::checkerboard ? library_stretch : 1;
            return *spec.move_time * stretch + spec.margin;
        }
        const auto& clock = clocks_[index(side)];
        return clock ? std::optional(clock->allowance()) : std::nullopt;
    }

    Reply ask(Side side) {
        const Seat& seat = seats_[index(side)];
        const std::optional<Seconds> allowed = time_allowed(side);
        const Seconds patience = allowed.value_or(seat.spec->move_timeout);
        const auto count_time = [&](Seconds time) { played_.time[index(side)] += {1, time, time}; };
        const auto late = [&] {
            return Fault(Ending::time,
                         fmt::format("lost on time, with no move in the {:.0f} ms it had",
                                     patience.count() * 1000));
        };
        Reply reply;
        try {
            reply = seat.player->think(played_.game, limits_for(side), patience);
        } catch (const Fault& fault) {
            if (fault.ending() != Ending::hang || !allowed) {
                throw;
            }
            count_time(patience);
            throw late();
        }
        count_time(reply.time);
        auto& clock = clocks_[index(side)];
        if (clock) {
            clock->credit(reply.promised_extra);
        }
        if (clock ? !clock->charge(reply.time) : allowed && reply.time > *allowed) {
            throw late();
        }
        return reply;
    }

    /// Whether each of the last `moves` moves of both sides has a score that passes `test`, as
    /// the side now to move would see that score.
    template <class Test>
    bool scores_agree(int moves, Test test) const {
        const auto& replies = played_.replies;
        for (int back = 1; back <= 2 * moves; ++back) {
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

    /// Whether the side that has just moved has seen itself lost for long enough.
    bool last_mover_resigns(const Adjudication::Win& rule) const {
        const auto& replies = played_.replies;
        for (int back = 1; back < 2 * rule.moves; back += 2) {
            if (back > std::ssize(replies) ||
                replies[replies.size() - back].score.value_or(0) > -rule.score) {
                return false;
            }
        }
        return true;
    }

    Verdict verdict_for_mover(Outcome outcome, Ending ending, std::string_view grounds) const {
        if (outcome == Outcome::draw) {
            return {std::nullopt, ending, fmt::format("drawn by {}", grounds)};
        }
        const Side mover = played_.game.turn();
        const Side winner = outcome == Outcome::win ? mover : opponent(mover);
        return {winner, ending, fmt::format("{} wins by {}", side_name(winner), grounds)};
    }

    std::optional<Outcome> outcome_by_score() const {
        if (const auto& win = adjudication_.win; win && win->two_sided) {
            if (scores_agree(win->moves, [&](Score score) { return score >= win->score; })) {
                return Outcome::win;
            }
            if (scores_agree(win->moves, [&](Score score) { return score <= -win->score; })) {
                return Outcome::loss;
            }
        }
        const auto& draw = adjudication_.draw;
        if (draw && played_.game.plies() >= 2 * draw->from_move &&
            scores_agree(draw->moves,
                         [&](Score score) { return std::abs(score) <= draw->score; })) {
            return Outcome::draw;
        }
        return std::nullopt;
    }

    std::optional<Verdict> judge() const {
        const Game& game = played_.game;
        if (const auto result = game.result()) {
            return Verdict{result->winner, Ending::rules, describe(*result, game.variant())};
        }
        if (const auto known =
                adjudication_.database ? adjudication_.database(game) : std::nullopt) {
            return verdict_for_mover(*known, Ending::database, "the endgame database");
        }
        if (const auto& win = adjudication_.win;
            win && !win->two_sided && last_mover_resigns(*win)) {
            return verdict_for_mover(Outcome::win, Ending::score, "the loser's own scores");
        }
        if (const auto agreed = outcome_by_score()) {
            return verdict_for_mover(*agreed, Ending::score, "the scores of both engines");
        }
        if (game.plies() >=
            2 * std::min(adjudication_.max_moves.value_or(longest_game), longest_game)) {
            return verdict_for_mover(Outcome::draw, Ending::length, "the limit on moves");
        }
        return std::nullopt;
    }

    PlayedGame played_;
    std::array<Seat, 2>& seats_;
    const Adjudication& adjudication_;
    std::array<std::optional<Clock>, 2> clocks_;
};

}  // namespace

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

Verdict forfeit(const Seat& seat, Side side, const Fault& fault) {
    return {opponent(side), fault.ending(), fmt::format("{} {}", seat.spec->name, fault.what())};
}

PlayedGame play_game(Game opening, std::array<Seat, 2>& seats, const Adjudication& adjudication) {
    return Referee(std::move(opening), seats, adjudication).run();
}

}  // namespace crownhead::match
