#include "crownhead/play/players.hpp"

#include <fmt/format.h>

#include <algorithm>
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

bool has_reduced_skill(const Computer& computer) {
    return computer.level == Level::master && computer.skill < max_skill;
}

bool has_reduced_depth(const Computer& computer) {
    return computer.depth != 0 && computer.level >= Level::club &&
           (computer.level == Level::master || computer.depth < usual_depth(computer.level));
}

/// The inverse of `joint_name`. There is always one part at least.
std::vector<std::string_view> name_parts(std::string_view name) {
    std::vector<std::string_view> parts = split(name, '/');
    std::transform(parts.begin(), parts.end(), parts.begin(), trim);
    return parts.empty() ? std::vector{name} : parts;
}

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
    const auto last_number = to_integer(name.substr(name.rfind(' ') + 1)).value_or(0);
    const auto depth = static_cast<int>(std::clamp<std::int64_t>(last_number, 0, max_search_depth));
    for (const std::string& each : level_names()) {
        for (int value = max_skill; value >= 1; --value) {
            Computer computer{.level = parse_level(each), .skill = value};
            computer.depth = equals_ignoring_case(name, computer.name()) ? 0 : depth;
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
    title = has_reduced_skill(*this) ? fmt::format("Skill {}", skill) : title;
    const std::string limit = has_reduced_depth(*this) ? fmt::format(" Depth {}", depth) : "";
    return fmt::format("{} {}{}", program_name, title, limit);
}

bool Computer::is_sparring() const { return has_reduced_skill(*this) || has_reduced_depth(*this); }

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
    const auto last = [&](Side side) { return name_parts(game.player(side)).back(); };
    for (const Side side : {Side::white, Side::black}) {
        if (const auto computer = Computer::named(last(side))) {
            return against(opponent(side), computer);
        }
    }
    if (last(Side::white) == person_name && last(Side::black) == person_name) {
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

std::string joint_name(const std::vector<std::string>& names) {
    std::vector<std::string> distinct;
    for (const std::string& name : names) {
        for (const std::string_view part : name_parts(name)) {
            if (!part.empty() && std::count(distinct.begin(), distinct.end(), part) == 0) {
                distinct.emplace_back(part);
            }
        }
    }
    return join(distinct, " / ");
}

bool is_casual_name(std::string_view name) {
    const auto parts = name_parts(name);
    return std::all_of(parts.begin(), parts.end(), [](std::string_view part) {
        return part == person_name || Computer::named(part);
    });
}

}  // namespace crownhead::play
