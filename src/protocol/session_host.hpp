#pragma once

#include <functional>
#include <memory>
#include <string_view>

namespace crownhead {

namespace collection {
class GameArchive;
}

/// How a session of the UCI-style protocol reaches the server that runs it.
struct SessionHost {
    std::function<void(std::string_view)> write_line;
    /// Called on the working thread, after the answer of each search or review that started.
    std::function<void()> on_answered = [] {};
    /// Only a server without threads has this. The work is then done on the caller's thread.
    std::function<bool()> should_stop{};
    /// The games that the host may explore, if any.
    std::shared_ptr<collection::GameArchive> games{};

    bool has_threads() const { return !should_stop; }
};

}  // namespace crownhead
