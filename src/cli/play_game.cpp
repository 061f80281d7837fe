#include "play_game.hpp"

#include <fmt/format.h>

#include "crownhead/base/error.hpp"
#include "crownhead/base/text.hpp"
#include "crownhead/engine/points.hpp"
#include "crownhead/notation/pdn_date.hpp"

namespace crownhead::cli {

const char* colour_name(Side side) { return side == Side::white ? "Red" : "Black"; }

std::string in_board_colours(std::string message) {
    const std::string_view white = side_name(Side::white);
    for (auto at = message.find(white); at != std::string::npos; at = message.find(white, at)) {
        message.replace(at, white.size(), colour_name(Side::white));
    }
    return message;
}

std::optional<Players> Players::named_in(const PdnGame& game) {
    for (const Side side : {Side::white, Side::black}) {
        for (const std::string& level : level_names()) {
            const Players players{.person = opponent(side), .level = parse_level(level)};
            if (equals_ignoring_case(game.player(side), players.name(side))) {
                return players;
            }
        }
    }
    return std::nullopt;
}

std::string Players::name(Side side) const {
    std::string title(level_name(level));
    title[0] = static_cast<char>(title[0] - 'a' + 'A');
    return is_computer(side) ? "Crownhead " + title : "Player";
}

std::optional<std::string> CasualGame::ending() const {
    if (resigned) {
        return fmt::format("{} wins: {} resigned.", colour_name(opponent(*resigned)),
                           colour_name(*resigned));
    }
    const auto result = game.result();
    if (!result) {
        return std::nullopt;
    }
    const std::string reason = in_board_colours(describe(*result, game.variant()));
    return result->winner ? fmt::format("{} wins: {}.", colour_name(*result->winner), reason)
                          : fmt::format("Draw: {}.", reason);
}

int CasualGame::points(Side side) const {
    return points_of(game, side) + (resigned == opponent(side) ? points_for_win : 0);
}

PdnGame CasualGame::pdn() const {
    PdnGame record(game);
    record.set_tag("Event", "Casual game");
    record.set_tag("Date", pdn_date_today());
    for (const Side side : {Side::white, Side::black}) {
        record.set_tag(side_name(side), players.name(side));
    }
    if (resigned) {
        record.set_winner(opponent(*resigned));
    }
    return record;
}

void CasualGame::play(const Move& move) {
    game.play(move);
    undone.clear();
}

void CasualGame::resign() {
    resigned = players.computer ? players.person : game.turn();
    undone.clear();
}

void CasualGame::undo() {
    if (resigned) {
        resigned.reset();
        return;
    }
    const int plies = players.is_computer(opponent(game.turn())) ? 2 : 1;
    if (game.plies() < plies) {
        throw Error("there is no move of yours to take back");
    }
    for (int i = 0; i < plies; ++i) {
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
    } while (!undone.empty() && players.is_computer(game.turn()));
}

}  // namespace crownhead::cli
