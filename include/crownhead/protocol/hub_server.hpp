#pragma once

#include <functional>
#include <memory>
#include <string_view>

namespace crownhead {

/// Where a Hub server's answers go. Calls come from any thread, but one at a time.
struct HubOutput {
    /// Gets a line without its end. Throwing ends the session, and `finish` throws the same.
    std::function<void(std::string_view)> write_line;
    /// Optional. Called before each line that a host waits for, to let it catch up on the others.
    std::function<void()> await_reader{};
};

/// The engine's side of Hub version 2. Searches run in the background, so `receive` returns at
/// once.
class HubServer {
public:
    explicit HubServer(HubOutput output);
    HubServer(const HubServer&) = delete;
    HubServer& operator=(const HubServer&) = delete;
    /// Stops a running search, which still gives its `done`.
    ~HubServer();

    /// As `set-param`, but throws an Error for an unknown name or a bad value.
    void set_param(std::string_view name, std::string_view value);
    /// Takes one line from the host. False once the session is over.
    bool receive(std::string_view line);
    /// Tells the host that a line could not be read. It may have been a position, so `go` is
    /// refused until the next one.
    void refuse(std::string_view reason);
    /// The input has ended. A search with a limit gets a moment to finish, for piped scripts.
    void finish();

private:
    class Impl;
    std::unique_ptr<Impl> impl_;
};

}  // namespace crownhead
