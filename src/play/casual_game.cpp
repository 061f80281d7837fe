#include "crownhead/play/casual_game.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cassert>

#include "crownhead/base/error.hpp"
#include "crownhead/rules/house_rules.hpp"

namespace crownhead::play {

std::optional<Ending> CasualGame::ending() const {
    if (const auto result = game.result()) {
        return Ending{result->winner, describe(*result, game.variant())};
    }
    if (resigned) {
        return Ending{opponent(*resigned), fmt::format("{} resigned", side_name(*resigned))};
    }
    return std::nullopt;
}

Captures CasualGame::captures(Side side) const {
    Captures taken;
    Game replay(game.variant(), game.start());
    for (const Move& move : game.moves()) {
        for (const Square victim : move.captured) {
            const Piece piece = replay.position()[victim];
            taken.men += piece == man_of(opponent(side)) ? 1 : 0;
            taken.kings += piece == king_of(opponent(side)) ? 1 : 0;
        }
        replay.play(move);
    }
    return taken;
}

int CasualGame::points(Side side) const {
    const int taken = game.start().count(opponent(side)) - game.position().count(opponent(side));
    const auto end = ending();
    return points_per_capture * taken + (end && end->winner == side ? points_for_win : 0);
}

std::string CasualGame::name(Side side) const {
    std::vector<std::string> names;
    for (int ply = 0; ply < std::min(game.plies(), static_cast<int>(movers.size())); ++ply) {
        if (side_to_move_at(ply) == side) {
            names.push_back(movers[ply]);
        }
    }
    const std::string joint = joint_name(names);
    return joint.empty() ? players.name(side) : joint;
}

bool CasualGame::counts_for_best() const {
    const auto& rival = players.rival();
    if (!rival || rival->is_sparring() || players.computer(players.person) || practice ||
        !house_rules_of(game.variant()).empty() ||
        game.start() != game.variant().start_position()) {
        return false;
    }
    return std::all_of(faced.begin(), faced.end(),
                       [&](const std::string& kind) { return kind == level_name(rival->level); });
}

bool CasualGame::beats(int best) const {
    return ending() && counts_for_best() && points(players.person) > best;
}

PdnGame CasualGame::pdn(std::string_view date) const {
    PdnGame record(game);
    record.set_tag("Event", "Casual game");
    record.set_tag("Date", date);
    for (const Side side : {Side::white, Side::black}) {
        record.set_tag(side_name(side), name(side));
    }
    if (const auto end = ending()) {
        record.set_winner(end->winner);
    }
    return record;
}

Side CasualGame::side_to_move_at(int ply) const {
    return ply % 2 == 0 ? game.start().turn : opponent(game.start().turn);
}

bool CasualGame::is_undo_stop(int ply) const {
    const Side side = side_to_move_at(ply);
    return ply >= opening_plies && (!players.computer(side) || players.computer(opponent(side)));
}

void CasualGame::play(const Move& move) {
    assert(!ending());
    const Side mover = game.turn();
    game.play(move);
    undone.clear();
    movers.resize(game.plies());
    movers.back() = players.name(mover);
    if (mover != players.person) {
        faced.insert(players.kind(mover));
    }
}

void CasualGame::resign() {
    assert(!ending());
    resigned = players.rival() ? players.person : game.turn();
    undone.clear();
}

void CasualGame::undo() {
    if (resigned) {
        resigned.reset();
        return;
    }
    const int stop = game.plies() - (is_undo_stop(game.plies() - 1) ? 1 : 2);
    if (stop < opening_plies) {
        throw Error("there is no move of yours to take back");
    }
    while (game.plies() > stop) {
        undone.push_back(game.moves().back());
        game.undo();
    }
}

void CasualGame::redo() {
    if (undone.empty()) {
        throw Error("there is no move to play again");
    }
    do {
        game.play(undone.back());
        undone.pop_back();
    } while (!undone.empty() && !is_undo_stop(game.plies()));
}

std::optional<std::string> why_unplayable(const Game& game) {
    for (const Side side : {Side::black, Side::white}) {
        if (game.position().count(side) == 0) {
            return fmt::format("{} needs at least one piece", side_name(side));
        }
    }
    if (const auto result = game.result()) {
        return "the game is already over. " + describe(*result, game.variant());
    }
    return std::nullopt;
}

}  // namespace crownhead::play
