#pragma once

#include <cstdint>
#include <string_view>

namespace crownhead {

/// A 64-bit checksum for stored files, the same on every platform and for ever. It finds damage at
/// several gigabytes a second, and is no defence against forgery. To cover several pieces, pass one
/// piece's checksum as the next one's `seed`.
std::uint64_t checksum(std::string_view bytes, std::uint64_t seed = 0);

}  // namespace crownhead
