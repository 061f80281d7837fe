#include <algorithm>
#include <array>
#include <map>
#include <set>

#include "crownhead/notation/ballots.hpp"
#include "crownhead/notation/move_text.hpp"

namespace crownhead {
namespace {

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

std::vector<NumberedBallot> numbered_ballots() {
    std::set<std::uint64_t> accepted;
    for (const Game& game : three_move_lines(false)) {
        accepted.insert(game.key());
    }
    std::map<std::uint64_t, Game> by_position;
    for (const char* moves : written_the_other_way) {
        Game game;
        play_moves(game, moves);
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
        ballots.push_back({game, ballot_name(number), !accepted.contains(game.key())});
    }
    return ballots;
}

}  // namespace crownhead
