#pragma once

#include <string_view>

namespace crownhead::endgame {

/// The English files of up to `built_in_pieces`, end to end: for each slice in the order of
/// `slices_up_to`, its outcomes and then its distances.
std::string_view built_in_files();

}  // namespace crownhead::endgame
