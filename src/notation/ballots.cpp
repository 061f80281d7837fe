#include "crownhead/notation/ballots.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <map>
#include <tuple>
#include <unordered_set>

#include "crownhead/base/error.hpp"
#include "crownhead/base/text.hpp"
#include "crownhead/notation/move_text.hpp"

namespace crownhead {
namespace {

/// The federation's own judgement, which no rule gives.
constexpr std::array barred_ballots{"9-13 21-17 10-14",  "9-13 23-18 10-14",  "9-13 24-19 10-15",
                                    "9-13 24-20 12-16",  "9-14 22-18 12-16",  "9-14 22-18 14-17",
                                    "9-14 23-19 10-15",  "9-14 24-19 10-15",  "10-14 24-19 11-15",
                                    "10-15 21-17 9-14",  "10-15 22-17 9-14",  "10-15 24-20 11-16",
                                    "11-15 21-17 10-14", "11-16 21-17 10-14", "11-16 22-18 10-15",
                                    "11-16 24-19 10-15", "12-16 23-18 9-14",  "12-16 23-19 16x23"};

Game english_game(std::string_view moves) {
    Game game;
    play_moves(game, moves);
    return game;
}

int search_material(Game& game, int depth, int low, int high) {
    const std::vector<Move> moves = game.legal_moves();
    if (moves.empty() || (depth <= 0 && !game.must_capture())) {
        const Position position = game.position();
        const int lead = position.count(game.turn()) - position.count(opponent(game.turn()));
        return std::clamp(lead, low, high);
    }
    for (std::size_t i = 0; i < moves.size() && low < high; ++i) {
        game.play(moves[i]);
        low = -search_material(game, depth - 1, -high, -low);
        game.undo();
    }
    return low;
}

/// Calls `visit` after every line of `plies` moves, in order of their square numbers.
template <class Visit>
void for_each_line(Game& game, int plies, const Visit& visit) {
    if (plies == 0) {
        visit(game);
        return;
    }
    std::vector<Move> moves = game.legal_moves();
    std::sort(moves.begin(), moves.end(), [](const Move& a, const Move& b) {
        return std::tuple(a.from(), a.to()) < std::tuple(b.from(), b.to());
    });
    for (const Move& move : moves) {
        game.play(move);
        for_each_line(game, plies - 1, visit);
        game.undo();
    }
}

bool moves_a_back_row_man(const Game& game) {
    return std::any_of(game.moves().begin(), game.moves().end(),
                       [](const Move& move) { return move.from() <= 4 || move.from() >= 29; });
}

/// Where two orders of moves reach a ballot, the federation writes the lower one, except for these.
constexpr std::array written_the_other_way{
    "9-14 22-18 14-17", "10-14 22-18 6-10", "10-14 23-19 6-10", "10-14 24-19 6-10",
    "10-14 24-20 6-10", "10-15 21-17 9-13", "10-15 22-17 9-14", "11-15 21-17 9-13",
    "11-15 23-19 9-13", "11-15 23-19 9-14", "11-16 21-17 9-13", "11-16 24-20 16-19",
    "12-16 21-17 9-13", "12-16 24-20 8-12", "12-16 24-20 10-15"};

std::string_view ballot_name(int number) {
    static const std::map<int, std::string_view> names = {
        {5, "Dreaded Edinburgh"}, {6, "Inferno"},
        {8, "Edinburgh Single"},  {9, "Wilderness I"},
        {16, "Wilderness II"},    {34, "Twilight Zone"},
        {35, "Dundee Barred"},    {46, "Double Cross"},
        {48, "Rattlesnake"},      {60, "Black Hole"},
        {62, "Gemini I"},         {65, "Fraser's Inferno"},
        {68, "White Doctor"},     {71, "Diabolical Denny"},
        {86, "Octopus"},          {87, "Tyne"},
        {94, "Nutcracker"},       {96, "Skull-Cracker"},
        {105, "Gemini II"},       {133, "Octopus"},
        {137, "Shark"},           {145, "Cheetah"},
        {153, "Black Widow"},     {174, "Skunk"},
    };
    return names.contains(number) ? names.at(number) : "";
}

std::vector<int> ends_of_moves(const Game& game) {
    std::vector<int> squares;
    for (const Move& move : game.moves()) {
        squares.push_back(move.from());
        squares.push_back(move.to());
    }
    return squares;
}

}  // namespace

int material_lead(Game game, int depth, int low, int high) {
    return search_material(game, depth, low, high);
}

bool keeps_material_level(Game game, int depth) { return search_material(game, depth, -1, 1) == 0; }

// A ballot is any position after three plies in which neither side wins a man by force. Of the 216
// positions 174 pass, however far past four plies one looks.
std::vector<Game> three_move_lines(bool with_barred) {
    std::vector<Game> ballots;
    std::unordered_set<std::uint64_t> seen;
    if (!with_barred) {
        for (const char* moves : barred_ballots) {
            seen.insert(english_game(moves).key());
        }
    }
    Game start;
    for_each_line(start, 3, [&](const Game& game) {
        if (seen.insert(game.key()).second && keeps_material_level(game, 4)) {
            ballots.push_back(game);
        }
    });
    return ballots;
}

// Each side gives up a man that is not on its back row, then moves another such man.
std::vector<Game> eleven_man_lines() {
    std::vector<Game> ballots;
    std::unordered_set<std::uint64_t> seen;
    for (Square black = 5; black <= 12; ++black) {
        for (Square white = 21; white <= 28; ++white) {
            Position position = english_variant().start_position();
            position[black] = position[white] = Piece::none;
            Game start(english_variant(), position);
            for_each_line(start, 2, [&](const Game& game) {
                if (!moves_a_back_row_man(game) && seen.insert(game.key()).second) {
                    ballots.push_back(game);
                }
            });
        }
    }
    return ballots;
}

std::vector<NumberedBallot> numbered_ballots() {
    std::unordered_set<std::uint64_t> accepted;
    for (const Game& game : three_move_lines(false)) {
        accepted.insert(game.key());
    }
    std::map<std::uint64_t, Game> by_position;
    for (const char* moves : written_the_other_way) {
        const Game game = english_game(moves);
        by_position.emplace(game.key(), game);
    }
    std::map<std::vector<int>, Game> in_order;
    for (const Game& found : three_move_lines(true)) {
        const Game& written = by_position.emplace(found.key(), found).first->second;
        in_order.emplace(ends_of_moves(written), written);
    }
    std::vector<NumberedBallot> ballots;
    for (const auto& [squares, game] : in_order) {
        const int number = static_cast<int>(ballots.size()) + 1;
        ballots.push_back({game, ballot_name(number), !accepted.contains(game.key()), number});
    }
    return ballots;
}

NumberedBallot find_ballot(std::string_view text) {
    text = trim(text);
    const bool is_moves = !text.empty() && is_digit(text[0]) && !to_integer(text);
    const std::uint64_t key = is_moves ? english_game(text).key() : 0;
    const std::vector<NumberedBallot> ballots = numbered_ballots();
    std::vector<NumberedBallot> found;
    std::vector<std::string> names;
    for (const NumberedBallot& ballot : ballots) {
        const bool is_named = !ballot.name.empty() && equals_ignoring_case(ballot.name, text);
        if (is_named || to_integer(text) == ballot.number || ballot.game.key() == key) {
            found.push_back(ballot);
            names.push_back(std::to_string(ballot.number));
        }
    }
    if (found.size() > 1) {
        throw Error(fmt::format("{} is the name of ballots {}; give the number", excerpt(text),
                                join(names, " and ")));
    }
    if (found.empty()) {
        throw Error(
            fmt::format("{} is no ballot; give a number from 1 to {}, a name such as White Doctor, "
                        "or its moves",
                        excerpt(text), ballots.size()));
    }
    return found.front();
}

}  // namespace crownhead
