#pragma once

#include <chrono>
#include <cstdint>
#include <memory>
#include <optional>
#include <string>
#include <string_view>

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

}  // namespace crownhead
