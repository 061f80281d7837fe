#pragma once

#include <chrono>
#include <cstdint>
#include <functional>
#include <optional>
#include <string>
#include <string_view>
#include <variant>

#include "crownhead/rules/game.hpp"
#include "crownhead/wire/numbering.hpp"
#include "crownhead/wire/socket.hpp"

// The seven messages of DamExchange. The initiator proposes each game and the follower accepts it;
// otherwise the two ends are alike.
namespace crownhead::dxp {

inline constexpr std::uint16_t default_port = 27531;
inline constexpr int protocol_version = 1;
inline constexpr int max_minutes = 999;
/// Without the closing NUL.
inline constexpr std::size_t max_message_length = 127;
/// Longer chat than the protocol allows is read, up to this length, but never sent.
inline constexpr std::size_t max_chat_length = 1024;

struct Setup {
    Side turn = Side::white;
    std::string squares;

    bool operator==(const Setup&) const = default;
};

Setup write_setup(const Position& position, const SquareMap& map);
Position read_setup(const Setup& setup, const SquareMap& map);

struct GameRequest {
    std::string name;
    Side follower = Side::black;
    /// For each player. Sent as `sendable_minutes` rounds it. Fractions are read, as Scan's are.
    double minutes = 0;
    /// Moves to be made in that time; 0 for the whole game.
    int moves = 0;
    /// Nothing for the normal start.
    std::optional<Setup> setup{};
    /// When it is not `protocol_version`, the other fields have not been read.
    int version = protocol_version;

    bool operator==(const GameRequest&) const = default;
};

/// Rounds up to the whole minutes that the specification allows. A program that follows it would
/// read `.50` as no time at all.
double sendable_minutes(double minutes);

struct GameAnswer {
    enum class Code : std::uint8_t { accepted, wrong_version, not_this_game, no_games };

    std::string name;
    Code code = Code::accepted;

    bool operator==(const GameAnswer&) const = default;
};

/// Turn `effect` to and from a Move with a SquareMap.
struct MoveMessage {
    SentMove effect;
    int seconds = 0;

    bool operator==(const MoveMessage&) const = default;
};

/// Sent in place of a move; the other side confirms with one of its own.
struct GameEnd {
    /// For the sender. Nothing when no reason is given, as in a confirmation.
    std::optional<Outcome> outcome{};
    bool last_game = false;

    bool operator==(const GameEnd&) const = default;
};

struct Chat {
    std::string text;

    bool operator==(const Chat&) const = default;
};

/// Asks to go back to the position before this move. A game starts at move 1.
struct BackRequest {
    int move_number = 1;
    Side turn = Side::white;

    bool operator==(const BackRequest&) const = default;
};

struct BackAnswer {
    enum class Code : std::uint8_t { accepted, not_supported, declined };

    Code code = Code::accepted;

    bool operator==(const BackAnswer&) const = default;
};

using Message =
    std::variant<GameRequest, GameAnswer, MoveMessage, GameEnd, Chat, BackRequest, BackAnswer>;

/// Without the closing NUL. Names and chat are cut to fit, and reduced to printable ASCII.
std::string write_message(const Message& message);
/// Throws an Error that names the bad field.
Message read_message(std::string_view text);

/// Cuts a stream of bytes into messages, however they were split or joined on the way.
class MessageBuffer {
public:
    void add(std::string_view bytes) { bytes_ += bytes; }
    /// Throws an Error as soon as the bytes cannot be a message.
    std::optional<Message> next();

private:
    std::string bytes_;
};

/// Whole messages over a connection.
class Channel {
public:
    explicit Channel(Connection connection) : connection_(std::move(connection)) {}

    /// Throws ConnectionLost.
    void send(const Message& message);
    /// Nothing after `timeout` or a `wake` of the connection. Throws ConnectionLost, or an Error
    /// for garbage.
    std::optional<Message> receive(std::chrono::milliseconds timeout);
    Connection& connection() { return connection_; }

    /// Optional. It sees the bytes as they arrive, garbage too.
    std::function<void(std::string_view)> on_bytes;

private:
    Connection connection_;
    MessageBuffer buffer_;
};

}  // namespace crownhead::dxp
