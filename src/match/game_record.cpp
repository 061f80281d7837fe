#include <fmt/format.h>

#include <cassert>

#include "crownhead/match/referee.hpp"
#include "crownhead/notation/pdn.hpp"
#include "crownhead/notation/pdn_date.hpp"
#include "crownhead/notation/score_text.hpp"

namespace crownhead::match {
namespace {

/// In men for the mover, or as `+M5` for a win in five moves, which chess tools can read.
std::string score_text(Score score) {
    if (has_distance(score)) {
        return fmt::format("{}M{}", score > 0 ? '+' : '-', moves_to_end(score));
    }
    return score_in_words(score);
}

/// "+0.35/12 0.104s", as chess tools write it, less what the engine did not tell.
std::string comment_on(const Reply& reply) {
    std::string text = reply.score ? score_text(*reply.score) : "";
    if (reply.depth) {
        text += fmt::format("/{}", *reply.depth);
    }
    return fmt::format("{}{}{:.3f}s", text, text.empty() ? "" : " ", reply.time.count());
}

/// The standard value of PGN's Termination tag.
const char* termination_of(Ending ending) {
    switch (ending) {
    case Ending::rules:
    case Ending::resignation:
        return "normal";
    case Ending::time:
        return "time forfeit";
    case Ending::crash:
    case Ending::hang:
        return "abandoned";
    default:
        return is_forfeit(ending) ? "rules infraction" : "adjudication";
    }
}

std::string pdn_of(const GameRecord& record, const std::array<Seat, 2>& seats,
                   const PlayedGame& played) {
    PdnGame pdn(played.game);
    pdn.set_winner(played.verdict.winner);
    pdn.set_tag("Event", "Crownhead match");
    pdn.set_tag("Date", pdn_date_today());
    pdn.set_tag("Round", std::to_string(record.number + 1));
    for (const Side side : {Side::white, Side::black}) {
        const EngineSpec& spec = *seats[index(side)].spec;
        pdn.set_tag(side_name(side), spec.name);
        pdn.set_tag(fmt::format("{}Limits", side_name(side)), spec.limits_text());
    }
    pdn.set_tag("Opening", record.opening);
    pdn.set_tag("Termination", termination_of(record.ending));
    pdn.set_tag("TerminationDetails", record.reason);

    auto& steps = pdn.main_line.steps;
    assert(played.replies.size() <= steps.size());
    const std::size_t book_plies = steps.size() - played.replies.size();
    for (std::size_t ply = 0; ply < steps.size(); ++ply) {
        steps[ply].comment =
            ply < book_plies ? "book" : comment_on(played.replies[ply - book_plies]);
    }
    return format_pdn(pdn);
}

}  // namespace

GameRecord record_of(const Fixture& fixture, const std::string& opening,
                     const std::array<Seat, 2>& seats, const PlayedGame& played) {
    const Side first = played.game.variant().first_mover;
    GameRecord record{.number = fixture.number,
                      .opening = opening,
                      .outcome = outcome_of(played.verdict.winner, first),
                      .ending = played.verdict.ending,
                      .reason = played.verdict.reason,
                      .plies = played.game.plies(),
                      .time = {played.time[index(first)], played.time[index(opponent(first))]},
                      .pdn = {}};
    record.pdn = pdn_of(record, seats, played);
    if (const auto winner = played.verdict.winner; winner && is_forfeit(record.ending)) {
        const auto& transcript = seats[index(opponent(*winner))].transcript;
        record.replay = transcript ? replay_of(played.game, *transcript) : "";
    }
    return record;
}

}  // namespace crownhead::match
