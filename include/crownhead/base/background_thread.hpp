#pragma once

#include <functional>
#include <thread>

namespace crownhead {

/// A thread that takes no signals, so the others get them as if it were not there: a match learns
/// of Ctrl-Z from a SIGCONT that every thread blocks. Throws as std::thread does.
std::thread start_background_thread(std::function<void()> work);

}  // namespace crownhead
