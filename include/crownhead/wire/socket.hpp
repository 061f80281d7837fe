#pragma once

#include <chrono>
#include <cstdint>
#include <deque>
#include <memory>
#include <optional>
#include <string>
#include <string_view>
#include <utility>

#include "crownhead/base/error.hpp"

// Blocking TCP with time-outs. Asio stays inside socket.cpp, since it is slow to compile.
namespace crownhead {

inline constexpr std::string_view loopback_host = "127.0.0.1";

struct Endpoint {
    std::string host{loopback_host};
    std::uint16_t port = 0;

    /// "HOST:PORT", with an IPv6 address in brackets.
    std::string text() const;
    bool operator==(const Endpoint&) const = default;
};

/// Reads "PORT", "HOST:PORT" or "[IPV6]:PORT". A missing host is the loopback address.
Endpoint parse_endpoint(std::string_view text);

/// The other end closed the connection, or the connection failed.
class ConnectionLost : public Error {
public:
    using Error::Error;
};

/// One end of a TCP connection. Only `wake` may be called from a second thread.
class Connection {
public:
    /// Throws an Error when the call is refused or not answered in time.
    static Connection open(const Endpoint& peer, std::chrono::milliseconds timeout);

    Connection(Connection&& other) noexcept;
    Connection& operator=(Connection&& other) noexcept;
    ~Connection();

    /// Sends at once. Throws ConnectionLost, also when the peer has long stopped reading.
    void send(std::string_view bytes);
    /// Whatever has arrived; empty after `timeout` or a `wake`. Throws ConnectionLost.
    std::string receive(std::chrono::milliseconds timeout);
    /// Whether `receive` would return or throw at once.
    bool is_readable();
    /// Makes the current or the next `receive` return early.
    void wake();
    /// Stops sending, then waits up to `timeout` for the peer to close. Closing with input unread
    /// would reset the connection, and the peer could lose the last message.
    void finish(std::chrono::milliseconds timeout);
    const Endpoint& peer() const;

private:
    friend class PortListener;
    struct State;
    explicit Connection(std::unique_ptr<State> state);

    std::unique_ptr<State> state_;
};

class PortListener {
public:
    /// Port 0 picks a free one. Throws an Error when the address cannot be had.
    explicit PortListener(const Endpoint& address);
    PortListener(PortListener&& other) noexcept;
    PortListener& operator=(PortListener&& other) noexcept;
    ~PortListener();

    Endpoint address() const;
    /// The next caller, or nothing after `timeout`.
    std::optional<Connection> accept(std::chrono::milliseconds timeout);

private:
    struct State;
    std::unique_ptr<State> state_;
};

/// Callers who wait their turn at a program that serves one at a time.
class Lobby {
public:
    /// With `needs_input`, a caller is not ready until it has sent something, or hung up.
    Lobby(PortListener listener, bool needs_input)
        : listener_(std::move(listener)), needs_input_(needs_input) {}

    Endpoint address() const { return listener_.address(); }
    /// Whether a caller is ready, after waiting up to `timeout` for a new one if none was.
    bool has_caller(std::chrono::milliseconds timeout);
    /// The first that is ready. Only after `has_caller` has said that there is one.
    Connection take();

private:
    std::deque<Connection>::iterator first_ready();

    PortListener listener_;
    bool needs_input_;
    std::deque<Connection> waiting_;
};

}  // namespace crownhead
