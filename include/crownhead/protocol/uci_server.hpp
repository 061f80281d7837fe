#pragma once

#include <functional>
#include <memory>
#include <optional>
#include <string>
#include <string_view>

namespace crownhead {

/// Serves one host in the UCI-style protocol; docs/protocol.md is the reference. Commands are
/// carried out in order on a thread of the server's own, so the caller is always free to read the
/// next line, which may be a `stop`.
class UciServer {
public:
    /// `write_line` is called from the server's threads, never from two at once. If it throws, the
    /// server gives up, and `finish` throws the same exception.
    ///
    /// With a `library`, that CheckerBoard engine plays in place of ours. Throws an Error when it
    /// cannot be loaded.
    explicit UciServer(std::function<void(std::string_view)> write_line,
                       const std::optional<std::string>& library = std::nullopt);
    UciServer(const UciServer&) = delete;
    UciServer& operator=(const UciServer&) = delete;
    /// Without `finish`, this is a `quit`.
    ~UciServer();

    /// Takes a line from the host. False once no more are wanted.
    bool receive(std::string_view line);
    /// Reports a line that could not be read. It may have been a `position`, and counts as a
    /// refused one.
    void refuse(std::string_view reason);
    /// The input has ended: carries out what is left. A search with no limit is stopped.
    void finish();

private:
    class Impl;
    std::unique_ptr<Impl> impl_;
};

class UciSession;

/// The same protocol where there are no threads, as in a browser. Each command is finished before
/// `receive` returns, so a search cannot hear a `stop` line, and asks `should_stop` instead.
class DirectUciServer {
public:
    DirectUciServer(std::function<void(std::string_view)> write_line,
                    std::function<bool()> should_stop);
    ~DirectUciServer();

    void receive(std::string_view line);

private:
    std::unique_ptr<UciSession> session_;
};

}  // namespace crownhead
