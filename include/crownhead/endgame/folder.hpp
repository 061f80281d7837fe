#pragma once

#include <string>
#include <string_view>

#include "crownhead/rules/variant.hpp"

namespace crownhead::endgame {

/// Where databases are built and found unless told otherwise: $CROWNHEAD_ENDGAMES if that is set,
/// or else in the user's data folder. Empty when there is none.
std::string default_folder();

/// The folder that a user's setting means: the default for "auto"; none for "", "none", "off" or
/// "<empty>"; otherwise a path, which may be in quotes or start with "~/".
std::string resolve_folder(std::string_view setting);

/// The most pieces that a folder has a file for, sound or not; 0 when it has none.
struct FolderReach {
    int outcomes = 0;
    int distances = 0;
};
FolderReach folder_reach(const Variant& variant, const std::string& folder);

}  // namespace crownhead::endgame
