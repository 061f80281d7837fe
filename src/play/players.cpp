#include "crownhead/play/players.hpp"

#include <fmt/format.h>

#include <cmath>

#include "crownhead/base/error.hpp"
#include "crownhead/base/text.hpp"
#include "crownhead/base/version.hpp"

namespace crownhead::play {
namespace {

constexpr std::string_view person_name = "Player";
constexpr double usual_master_seconds = 1;
/// A search of fixed depth stops by itself. This only bounds a deep one on a crowded board.
constexpr double longest_search_seconds = 30;

}  // namespace

const char* colour_name(Side side) { return side == Side::white ? "Red" : "Black"; }

std::string in_board_colours(std::string message) {
    const std::string_view white = side_name(Side::white);
    for (auto at = message.find(white); at != std::string::npos; at = message.find(white, at)) {
        message.replace(at, white.size(), colour_name(Side::white));
    }
    return message;
}

std::optional<Computer> Computer::named(std::string_view name) {
    for (const std::string& each : level_names()) {
        for (int value = max_skill; value >= 1; --value) {
            const Computer computer{.level = parse_level(each), .skill = value};
            if (equals_ignoring_case(name, computer.name())) {
                return computer;
            }
        }
    }
    return std::nullopt;
}

std::string Computer::name() const {
    std::string title(level_name(level));
    title[0] = static_cast<char>(title[0] - 'a' + 'A');
    return is_sparring() ? fmt::format("{} Skill {}", program_name, skill)
                         : fmt::format("{} {}", program_name, title);
}

Limits Computer::limits() const {
    const bool master = level == Level::master;
    const double usual = master && depth == 0 ? usual_master_seconds : longest_search_seconds;
    return {.depth = master && depth != 0 ? std::optional(depth) : std::nullopt,
            .move_time = Milliseconds(std::llround(1000 * seconds.value_or(usual)))};
}

void Computer::set_level(std::string_view text) {
    Computer chosen{.level = parse_level(take_word(text)), .skill = skill};
    text = trim(text);
    if (!text.empty() && chosen.level == Level::master) {
        chosen.seconds = to_real(text);
        if (!chosen.seconds || *chosen.seconds < 0 || *chosen.seconds > max_thinking_seconds) {
            throw Error(fmt::format("the seconds must be from 0 to {}, not {}",
                                    max_thinking_seconds, excerpt(text)));
        }
    } else if (!text.empty() && chosen.level >= Level::club) {
        chosen.depth = static_cast<int>(parse_integer(text, "the depth", 1, max_search_depth));
    } else if (!text.empty()) {
        throw Error(fmt::format("{} takes no depth or time", level_name(chosen.level)));
    }
    *this = chosen;
}

Players Players::against(Side person, const std::optional<Computer>& rival) {
    Players players{person};
    players.computers[index(opponent(person))] = rival;
    return players;
}

std::optional<Players> Players::named_in(const PdnGame& game) {
    for (const Side side : {Side::white, Side::black}) {
        if (const auto computer = Computer::named(game.player(side))) {
            return against(opponent(side), computer);
        }
    }
    if (game.player(Side::white) == person_name && game.player(Side::black) == person_name) {
        return Players{game.replay().turn()};
    }
    return std::nullopt;
}

std::string Players::name(Side side) const {
    return computer(side) ? computer(side)->name() : std::string(person_name);
}

std::string Players::kind(Side side) const {
    if (const auto& player = computer(side)) {
        return player->is_sparring() ? "sparring" : std::string(level_name(player->level));
    }
    return "person";
}

}  // namespace crownhead::play
