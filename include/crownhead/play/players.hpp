#pragma once

#include <array>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "crownhead/engine/settings.hpp"
#include "crownhead/notation/pdn.hpp"

// Who plays a casual game, and what they are called.
namespace crownhead::play {

inline constexpr double max_thinking_seconds = 3600;

/// "Red" or "Black". In a casual game the pieces that notation calls White are red.
const char* colour_name(Side side);
/// A message of the rules, with "White" replaced by "Red".
std::string in_board_colours(std::string message);

/// The computer as a player.
struct Computer {
    Level level = Level::medium;
    /// For `club`, `expert` and `master`; 0 for the level's usual.
    int depth = 0;
    /// The master's time for a move; nothing for its usual.
    std::optional<double> seconds{};
    /// Only the master uses it.
    int skill = max_skill;

    /// The inverse of `name`. Nothing for a person's name.
    static std::optional<Computer> named(std::string_view name);
    /// "Crownhead Hard". A weakened level says so: "Crownhead Skill 3", "Crownhead Expert Depth 1".
    std::string name() const;
    /// Whether its skill or depth makes it weaker than its level.
    bool is_sparring() const;
    Limits limits() const;

    /// Reads a level's name, perhaps followed by its depth or the master's seconds. Throws an
    /// Error, changing nothing, for any other text.
    void set_level(std::string_view text);
};

struct Players {
    /// The side of the person who chose the colour. Best scores are theirs.
    Side person = Side::black;
    /// By side. Nothing for a person.
    std::array<std::optional<Computer>, 2> computers{};

    static Players against(Side person, const std::optional<Computer>& rival);
    /// The last players of a saved casual game. Nothing if the tags name neither the computer nor
    /// two unnamed people.
    static std::optional<Players> named_in(const PdnGame& game);

    const std::optional<Computer>& computer(Side side) const { return computers[index(side)]; }
    /// The computer that plays against `person`, if one does.
    const std::optional<Computer>& rival() const { return computer(opponent(person)); }
    /// As the PDN's tags give it. A person is "Player".
    std::string name(Side side) const;
    /// What best scores tell apart: the level's name, "sparring" or "person".
    std::string kind(Side side) const;
};

/// The name of a side whose moves were made by each of `names`: "Player / Crownhead Hard". Empty
/// and repeated names are left out.
std::string joint_name(const std::vector<std::string>& names);
/// Whether a casual game could have given a side this name.
bool is_casual_name(std::string_view name);

}  // namespace crownhead::play
