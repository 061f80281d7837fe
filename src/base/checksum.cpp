#include "crownhead/base/checksum.hpp"

#include <array>
#include <bit>
#include <cstring>

#include "crownhead/base/random.hpp"

namespace crownhead {
namespace {

static_assert(std::endian::native == std::endian::little, "stored words are little-endian");

using Lanes = std::array<std::uint64_t, 4>;

/// Each step can be undone, so damage within one word always changes the result.
void absorb(Lanes& lanes, const Lanes& words) {
    for (std::size_t i = 0; i < lanes.size(); ++i) {
        lanes[i] = std::rotl((lanes[i] ^ words[i]) * 0x9e3779b97f4a7c15, 29) * 0xbf58476d1ce4e5b9;
    }
}

}  // namespace

std::uint64_t checksum(std::string_view bytes, std::uint64_t seed) {
    std::uint64_t sum = scramble(seed + 1) + bytes.size();
    Lanes lanes = {1, 2, 3, 4};
    for (; bytes.size() >= sizeof(Lanes); bytes.remove_prefix(sizeof(Lanes))) {
        Lanes words;
        std::memcpy(words.data(), bytes.data(), sizeof(Lanes));
        absorb(lanes, words);
    }
    Lanes rest{};
    bytes.copy(reinterpret_cast<char*>(rest.data()), bytes.size());
    absorb(lanes, rest);
    for (const std::uint64_t lane : lanes) {
        sum = scramble(scramble(sum) + lane);
    }
    return sum;
}

}  // namespace crownhead
