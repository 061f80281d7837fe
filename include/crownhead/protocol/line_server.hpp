#pragma once

#include <functional>
#include <memory>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace crownhead {

namespace collection {
class GameArchive;
}

/// Serves one host in a protocol of lines. Searches run in the background, so the caller is always
/// free to read the next line, which may be a `stop`. Destroying the server stops a running search,
/// which still gives its answer.
class LineServer {
public:
    /// Gets a line without its end, from any thread but never from two at once. If it throws, the
    /// server gives up, and `finish` throws the same exception.
    using WriteLine = std::function<void(std::string_view)>;

    virtual ~LineServer() = default;

    /// Takes a line from the host. False once no more are wanted.
    virtual bool receive(std::string_view line) = 0;
    /// Reports a line that could not be read. It may have been a position, and counts as a refused
    /// one.
    virtual void refuse(std::string_view reason) = 0;
    /// The input has ended. A search with a limit may finish, for the sake of piped scripts.
    virtual void finish() = 0;
};

/// The UCI-style protocol of docs/protocol.md. With a `library`, that CheckerBoard engine plays in
/// place of ours; this throws an Error when it cannot be loaded. `games` are for `explore`.
std::unique_ptr<LineServer> make_uci_server(LineServer::WriteLine write_line,
                                            const std::optional<std::string>& library = {},
                                            std::shared_ptr<collection::GameArchive> games = {});

/// Hub version 2. Each of `params` is "NAME=VALUE", and a bad one throws a UsageError.
/// `await_reader` is called before each line that a host waits for, to let it read the others.
std::unique_ptr<LineServer> make_hub_server(
    LineServer::WriteLine write_line, const std::vector<std::string>& params,
    std::function<void()> await_reader = [] {});

}  // namespace crownhead
