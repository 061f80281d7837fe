#include "crownhead/play/session.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cassert>
#include <random>

#include "crownhead/base/error.hpp"
#include "crownhead/base/text.hpp"
#include "crownhead/notation/fen.hpp"
#include "crownhead/notation/pdn_files.hpp"

namespace crownhead::play {

std::string complete_choice(std::string_view answer, const std::vector<std::string>& choices) {
    const auto fits = [&](const std::string& word) { return word.starts_with(to_lower(answer)); };
    if (std::count_if(choices.begin(), choices.end(), fits) != 1) {
        throw Error(
            fmt::format("expected one of {}, not {}", join(choices, ", "), excerpt(answer)));
    }
    return *std::find_if(choices.begin(), choices.end(), fits);
}

void Setup::set_colour(std::string_view text) {
    const bool red = equals_ignoring_case(text, "white") || equals_ignoring_case(text, "r");
    const std::string name = red ? "red" : complete_choice(text, {"red", "black", "random"});
    colour =
        name == "random" ? std::nullopt : std::optional(name == "red" ? Side::white : Side::black);
}

void Setup::set_position(const Variant& variant, std::string_view fen) {
    Game start(variant, parse_fen(variant, fen));
    start.legal_paths();  // Refuses a board with too many captures.
    if (const auto reason = why_unplayable(start)) {
        throw Error("no game can start there: " + in_board_colours(*reason));
    }
    game = std::move(start);
}

void Setup::load(const PdnGame& saved) {
    Game loaded = saved.replay();
    loaded.legal_paths();  // Refuses a board with too many captures.
    game = std::move(loaded);
    const auto named = Players::named_in(saved);
    for (const Side side : {Side::white, Side::black}) {
        earlier_names[index(side)] = is_casual_name(saved.player(side)) ? saved.player(side) : "";
    }
    const Players players = named.value_or(Players{game.turn()});
    colour = players.person;
    const auto& rival = players.rival();
    against_computer = named ? rival.has_value() : against_computer;
    // The tags hold no time or greater depth, so those in use stay if the opponent does.
    if (rival && rival->name() != computer.name()) {
        computer = *rival;
    }
}

void Setup::load_file(const std::string& path, std::uint64_t number, const InputSettings& input) {
    if (path == "-") {
        throw Error("standard input is for the moves, so the game must come from a file");
    }
    const PdnRecord record = PdnFile(path, input.open(path), input).game(number);
    if (record.error) {
        throw Error(place_of(path, record) + ": " + record.error->message);
    }
    load(record.game);
}

Setup Setup::rematch() const {
    Setup again = *this;
    again.game = Game(game.variant(), game.start());
    return again;
}

Session::Session(std::uint64_t seed) : random_(seed != 0 ? seed : std::random_device()()) {}

void Session::start(Setup setup) {
    setup_ = std::move(setup);
    const Side drawn = random_.below(2) == 0 ? Side::white : Side::black;
    const Side person = setup_.colour.value_or(drawn);
    casual_ = CasualGame{setup_.game, Players{person}};
    for (int ply = 0; ply < setup_.game.plies(); ++ply) {
        casual_.movers.push_back(setup_.earlier_names[index(casual_.side_to_move_at(ply))]);
    }
    // A loaded game counts for a best score only if this level made the opponent's moves in it.
    if (setup_.game.plies() > (setup_.game.start().turn == person ? 1 : 0)) {
        const auto earlier = Computer::named(setup_.earlier_names[index(opponent(person))]);
        casual_.faced.insert(Players::against(person, earlier).kind(opponent(person)));
    }
    seat_opponent();
    engine_seed_ = random_.next() | 1;
    engine_.new_game();
}

void Session::use_computer(bool on) {
    setup_.against_computer = on;
    seat_opponent();
}

void Session::set_level(std::string_view text) {
    setup_.computer.set_level(text);
    seat_opponent();
}

void Session::set_skill(int skill) {
    assert(skill >= 1 && skill <= max_skill);
    if (setup_.computer.level != Level::master) {
        setup_.computer = {.level = Level::master};
    }
    setup_.computer.skill = skill;
    seat_opponent();
}

void Session::seat_opponent() {
    const auto rival = setup_.against_computer ? std::optional(setup_.computer) : std::nullopt;
    casual_.players = Players::against(casual_.players.person, rival);
}

bool Session::is_computers_turn() const {
    return casual_.players.computer(casual_.game.turn()) && !casual_.ending();
}

Move Session::computer_move() {
    assert(is_computers_turn());
    return think(setup_.computer);
}

Move Session::hint() {
    assert(!casual_.ending());
    const Move move = think({.level = Level::master, .seconds = 0.4});
    // What the hint learned must not change the replies of a seeded opponent.
    engine_.new_game();
    return move;
}

Move Session::think(const Computer& computer) {
    engine_.configure({.level = computer.level,
                       .level_depth = computer.depth,
                       .skill = computer.skill,
                       .seed = engine_seed_,
                       .own_book = true});
    return engine_.think(casual_.game, computer.limits()).best_move().value();
}

}  // namespace crownhead::play
