#include "crownhead/wire/socket.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <asio/connect.hpp>
#include <asio/io_context.hpp>
#include <asio/ip/tcp.hpp>
#include <asio/post.hpp>
#include <asio/write.hpp>
#include <cassert>

#ifndef _WIN32
#include <fcntl.h>
#endif

#include "crownhead/base/text.hpp"
#include "crownhead/base/time.hpp"

namespace crownhead {
namespace {

using asio::ip::tcp;
using std::chrono::milliseconds;
using Status = std::optional<asio::error_code>;

constexpr milliseconds send_timeout{10'000};
constexpr std::size_t max_waiting_callers = 32;

/// Runs the operation that will set `status`, and cancels it if `timeout` passes first. With
/// `wakeable`, any other handler ends the wait too.
template <class Socket>
asio::error_code await(asio::io_context& io, Socket& socket, const Status& status,
                       milliseconds timeout, bool wakeable = false) {
    const auto deadline = now() + timeout;
    io.restart();
    while (io.run_one_until(deadline) != 0 && !status && !wakeable) {
    }
    while (!status) {
        asio::error_code ignored;
        socket.cancel(ignored);
        io.restart();
        io.run_one();
    }
    return *status == asio::error::operation_aborted ? asio::error::timed_out : *status;
}

/// A child process that inherited the socket would hold the connection or the port open.
template <class Socket>
void keep_from_children(Socket& socket) {
#ifdef _WIN32
    const SOCKET handle = socket.native_handle();
    SetHandleInformation(reinterpret_cast<HANDLE>(handle), HANDLE_FLAG_INHERIT, 0);
#else
    fcntl(socket.native_handle(), F_SETFD, FD_CLOEXEC);
#endif
}

tcp::resolver::results_type resolve(asio::io_context& io, const Endpoint& endpoint) {
    asio::error_code error;
    auto found = tcp::resolver(io).resolve(endpoint.host, std::to_string(endpoint.port),
                                           tcp::resolver::numeric_service, error);
    if (error || found.empty()) {
        throw Error(
            fmt::format("cannot find host {}: {}", excerpt(endpoint.host), error.message()));
    }
    return found;
}

Endpoint to_endpoint(const tcp::endpoint& endpoint) {
    return {endpoint.address().to_string(), endpoint.port()};
}

}  // namespace

std::string Endpoint::text() const {
    const bool ipv6 = host.find(':') != std::string::npos;
    return ipv6 ? fmt::format("[{}]:{}", host, port) : fmt::format("{}:{}", host, port);
}

Endpoint parse_endpoint(std::string_view text) {
    Endpoint endpoint;
    std::string_view port = trim(text);
    if (const auto colon = port.rfind(':'); colon != std::string_view::npos) {
        std::string_view host = port.substr(0, colon);
        port.remove_prefix(colon + 1);
        if (host.starts_with('[') && host.ends_with(']')) {
            host = host.substr(1, host.size() - 2);
        }
        if (!host.empty()) {
            endpoint.host = host;
        }
    }
    endpoint.port = static_cast<std::uint16_t>(parse_integer(port, "the port", 0, 65'535));
    return endpoint;
}

struct Connection::State {
    asio::io_context io;
    tcp::socket socket{io};
    Endpoint peer;
};

Connection::Connection(std::unique_ptr<State> state) : state_(std::move(state)) {
    // A peer that is already gone shows itself at the first send or receive.
    asio::error_code ignored;
    state_->socket.set_option(tcp::no_delay(true), ignored);
    state_->peer = to_endpoint(state_->socket.remote_endpoint(ignored));
    keep_from_children(state_->socket);
}

Connection::Connection(Connection&& other) noexcept = default;
Connection& Connection::operator=(Connection&& other) noexcept = default;
Connection::~Connection() = default;

Connection Connection::open(const Endpoint& peer, milliseconds timeout) {
    auto state = std::make_unique<State>();
    Status status;
    asio::async_connect(state->socket, resolve(state->io, peer),
                        [&](asio::error_code error, const tcp::endpoint&) { status = error; });
    if (const auto error = await(state->io, state->socket, status, timeout)) {
        throw Error(fmt::format("cannot connect to {}: {}", peer.text(), error.message()));
    }
    return Connection(std::move(state));
}

void Connection::send(std::string_view bytes) {
    Status status;
    asio::async_write(state_->socket, asio::buffer(bytes.data(), bytes.size()),
                      [&](asio::error_code error, std::size_t) { status = error; });
    if (const auto error = await(state_->io, state_->socket, status, send_timeout)) {
        throw ConnectionLost(fmt::format("the connection was lost: {}", error.message()));
    }
}

std::string Connection::receive(milliseconds timeout) {
    std::array<char, 4096> buffer{};
    std::size_t size = 0;
    Status status;
    state_->socket.async_read_some(asio::buffer(buffer),
                                   [&](asio::error_code error, std::size_t n) {
                                       status = error;
                                       size = n;
                                   });
    const auto error = await(state_->io, state_->socket, status, timeout, true);
    if (error == asio::error::eof) {
        throw ConnectionLost("the other side closed the connection");
    }
    if (error && status != asio::error::operation_aborted) {
        throw ConnectionLost(fmt::format("the connection was lost: {}", error.message()));
    }
    return {buffer.data(), size};
}

bool Connection::is_readable() {
    char byte = 0;
    asio::error_code error;
    state_->socket.non_blocking(true, error);
    state_->socket.receive(asio::buffer(&byte, 1), tcp::socket::message_peek, error);
    return error != asio::error::would_block;
}

void Connection::wake() {
    asio::post(state_->io, [] {});
}

void Connection::finish(milliseconds timeout) {
    asio::error_code ignored;
    state_->socket.shutdown(tcp::socket::shutdown_send, ignored);
    const auto deadline = now() + timeout;
    try {
        while (now() < deadline) {
            receive(std::chrono::ceil<milliseconds>(deadline - now()));
        }
    } catch (const ConnectionLost&) {
        return;  // The peer has closed, which is what we waited for.
    }
}

const Endpoint& Connection::peer() const { return state_->peer; }

struct PortListener::State {
    asio::io_context io;
    tcp::acceptor acceptor{io};
};

PortListener::PortListener(const Endpoint& address) : state_(std::make_unique<State>()) {
    const tcp::endpoint local = resolve(state_->io, address).begin()->endpoint();
    try {
        state_->acceptor.open(local.protocol());
        keep_from_children(state_->acceptor);
#ifndef _WIN32
        // Allows a prompt restart. On Windows the same option would let two programs share the
        // port.
        state_->acceptor.set_option(tcp::acceptor::reuse_address(true));
#endif
        state_->acceptor.bind(local);
        state_->acceptor.listen();
    } catch (const asio::system_error& error) {
        throw Error(fmt::format("cannot listen on {}: {}", address.text(), error.code().message()));
    }
}

PortListener::PortListener(PortListener&& other) noexcept = default;
PortListener& PortListener::operator=(PortListener&& other) noexcept = default;
PortListener::~PortListener() = default;

Endpoint PortListener::address() const { return to_endpoint(state_->acceptor.local_endpoint()); }

std::optional<Connection> PortListener::accept(milliseconds timeout) {
    auto caller = std::make_unique<Connection::State>();
    Status status;
    state_->acceptor.async_accept(caller->socket, [&](asio::error_code error) { status = error; });
    const auto error = await(state_->io, state_->acceptor, status, timeout);
    if (error == asio::error::timed_out) {
        return std::nullopt;
    }
    if (error) {
        throw Error(fmt::format("cannot accept a connection: {}", error.message()));
    }
    return Connection(std::move(caller));
}

bool Lobby::has_caller(milliseconds timeout) {
    if (first_ready() != waiting_.end()) {
        return true;
    }
    if (auto caller = listener_.accept(timeout)) {
        if (waiting_.size() == max_waiting_callers) {
            waiting_.pop_front();
        }
        waiting_.push_back(std::move(*caller));
    }
    return first_ready() != waiting_.end();
}

Connection Lobby::take() {
    const auto ready = first_ready();
    assert(ready != waiting_.end());
    Connection caller = std::move(*ready);
    waiting_.erase(ready);
    return caller;
}

std::deque<Connection>::iterator Lobby::first_ready() {
    return std::ranges::find_if(
        waiting_, [&](Connection& caller) { return !needs_input_ || caller.is_readable(); });
}

}  // namespace crownhead
