#pragma once

#include <chrono>

namespace crownhead {

using Seconds = std::chrono::duration<double>;
using Instant = std::chrono::steady_clock::time_point;

inline Instant now() { return std::chrono::steady_clock::now(); }
inline Instant from_now(Seconds wait) {
    return now() + std::chrono::duration_cast<Instant::duration>(wait);
}
inline double seconds_since(Instant start) { return Seconds(now() - start).count(); }

}  // namespace crownhead
