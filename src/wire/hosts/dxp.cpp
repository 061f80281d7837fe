#include "crownhead/wire/dxp.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>

#include "crownhead/base/error.hpp"
#include "crownhead/base/text.hpp"
#include "crownhead/base/time.hpp"

namespace crownhead::dxp {
namespace {

constexpr std::string_view dxp_alphabet = "ewzWZ";
constexpr std::string_view message_letters = "RAMECBK";
constexpr std::size_t name_width = 32;

/// The peer's text ends up on a terminal and in PDN tags, so control codes must not survive.
std::string printable(std::string_view text) {
    std::string result(text);
    for (char& c : result) {
        c = is_space(c) ? ' ' : (c < ' ' || c > '~' ? '?' : c);
    }
    return result;
}

Error not_a_message(std::string_view text) {
    return Error(fmt::format("{} is not a DXP message", excerpt(printable(text))));
}

char side_letter(Side side) { return side == Side::white ? 'W' : 'Z'; }

std::string name_field(std::string_view name) {
    std::string field = printable(name);
    field.resize(name_width, ' ');
    return field;
}

std::string write(const GameRequest& request) {
    const std::string start = request.setup ? fmt::format("B{}{}", side_letter(request.setup->turn),
                                                          request.setup->squares)
                                            : "A";
    return fmt::format("R{:02}{}{}{:03}{:03}{}", request.version, name_field(request.name),
                       side_letter(request.follower),
                       static_cast<int>(sendable_minutes(request.minutes)),
                       std::clamp(request.moves, 0, 999), start);
}

std::string write(const GameAnswer& answer) {
    return fmt::format("A{}{}", name_field(answer.name), static_cast<int>(answer.code));
}

std::string write(const MoveMessage& move) {
    std::string text = fmt::format("M{:04}{:02}{:02}{:02}", std::clamp(move.seconds, 0, 9999),
                                   move.effect.from, move.effect.to, move.effect.captured.size());
    for (const Square victim : move.effect.captured) {
        text += fmt::format("{:02}", victim);
    }
    return text;
}

std::string write(const GameEnd& end) {
    const int reason = end.outcome ? static_cast<int>(*end.outcome) + 1 : 0;
    return fmt::format("E{}{}", reason, end.last_game ? 1 : 0);
}

std::string write(const Chat& chat) {
    return 'C' + printable(chat.text).substr(0, max_message_length - 1);
}

std::string write(const BackRequest& request) {
    return fmt::format("B{:03}{}", request.move_number, side_letter(request.turn));
}

std::string write(const BackAnswer& answer) {
    return fmt::format("K{}", static_cast<int>(answer.code));
}

/// Takes the fixed-width fields of one message in turn.
class Fields {
public:
    explicit Fields(std::string_view message) : message_(message), rest_(message.substr(1)) {}

    std::string_view text(std::size_t width, std::string_view what) {
        if (rest_.size() < width) {
            throw Error(fmt::format("the message {} ends before its {}", quoted(), what));
        }
        const std::string_view field = rest_.substr(0, width);
        rest_.remove_prefix(width);
        return field;
    }

    int number(std::size_t width, std::string_view what, int low, int high) {
        const auto value = to_integer(trim(text(width, what)));
        if (!value || *value < low || *value > high) {
            throw bad(what);
        }
        return static_cast<int>(*value);
    }

    /// Which of two letters comes next: false for the first.
    bool choice(char first, char second, std::string_view what) {
        const char letter = text(1, what).front();
        if (letter != first && letter != second) {
            throw bad(what);
        }
        return letter == second;
    }

    Side side() { return choice('W', 'Z', "colour") ? Side::black : Side::white; }
    std::string name() { return printable(trim(text(name_width, "name"))); }
    std::string_view rest() const { return rest_; }

    Error bad(std::string_view what) const {
        return Error(fmt::format("the message {} has a bad {}", quoted(), what));
    }

private:
    std::string quoted() const { return excerpt(printable(message_)); }

    std::string_view message_;
    std::string_view rest_;
};

GameRequest read_request(Fields fields) {
    GameRequest request;
    request.version = fields.number(2, "version", 0, 99);
    if (request.version != protocol_version) {
        return request;
    }
    request.name = fields.name();
    request.follower = fields.side();
    request.minutes = to_real(trim(fields.text(3, "time"))).value_or(-1);
    if (request.minutes < 0 || request.minutes > max_minutes) {
        throw fields.bad("time");
    }
    request.moves = fields.number(3, "number of moves", 0, 999);
    if (fields.choice('A', 'B', "kind of start")) {
        const Side turn = fields.side();
        request.setup = Setup{turn, printable(trim(fields.rest()))};
    }
    return request;
}

MoveMessage read_move(Fields fields) {
    MoveMessage move;
    // The time is only for display, so a peer's odd way of writing it must not cost the game.
    move.seconds = static_cast<int>(to_integer(trim(fields.text(4, "time"))).value_or(0));
    move.effect.from = fields.number(2, "starting square", 1, max_squares);
    move.effect.to = fields.number(2, "landing square", 1, max_squares);
    const int victims = fields.number(2, "number of captures", 0, SquareList::capacity);
    for (int i = 0; i < victims; ++i) {
        move.effect.captured.push_back(fields.number(2, "captured square", 1, max_squares));
    }
    return move;
}

GameEnd read_end(Fields fields) {
    GameEnd end;
    if (const int reason = fields.number(1, "reason", 0, 3); reason != 0) {
        end.outcome = static_cast<Outcome>(reason - 1);
    }
    end.last_game = fields.choice('0', '1', "stop code");
    return end;
}

}  // namespace

Setup write_setup(const Position& position, const SquareMap& map) {
    return {position.turn, map.write_squares(position, dxp_alphabet)};
}

Position read_setup(const Setup& setup, const SquareMap& map) {
    return map.read_squares(setup.squares, dxp_alphabet, setup.turn);
}

double sendable_minutes(double minutes) {
    return std::clamp<double>(std::ceil(minutes), 0, max_minutes);
}

std::string write_message(const Message& message) {
    return std::visit([](const auto& kind) { return write(kind); }, message);
}

Message read_message(std::string_view text) {
    if (text.empty()) {
        throw not_a_message(text);
    }
    Fields fields(text);
    switch (text.front()) {
    case 'R':
        return read_request(fields);
    case 'A':
        return GameAnswer{fields.name(),
                          static_cast<GameAnswer::Code>(fields.number(1, "code", 0, 3))};
    case 'M':
        return read_move(fields);
    case 'E':
        return read_end(fields);
    case 'C':
        return Chat{printable(fields.rest())};
    case 'B':
        return BackRequest{fields.number(3, "move number", 0, 999), fields.side()};
    case 'K':
        return BackAnswer{static_cast<BackAnswer::Code>(fields.number(1, "code", 0, 2))};
    default:
        throw not_a_message(text);
    }
}

std::optional<Message> MessageBuffer::next() {
    using namespace std::string_view_literals;
    bytes_.erase(0, bytes_.find_first_not_of("\0\r\n"sv));
    if (bytes_.empty()) {
        return std::nullopt;
    }
    const std::string text = bytes_.substr(0, bytes_.find('\0'));
    if (message_letters.find(text.front()) == std::string_view::npos) {
        throw not_a_message(text);
    }
    const std::size_t limit = text.front() == 'C' ? max_chat_length : max_message_length;
    if (text.size() > limit) {
        throw Error(fmt::format("a message runs on past {} characters", limit));
    }
    if (text.size() == bytes_.size()) {
        return std::nullopt;
    }
    bytes_.erase(0, text.size() + 1);
    return read_message(text);
}

void Channel::send(const Message& message) { connection_.send(write_message(message) + '\0'); }

std::optional<Message> Channel::receive(std::chrono::milliseconds timeout) {
    const auto deadline = now() + timeout;
    for (bool time_left = true;; time_left = now() < deadline) {
        if (auto message = buffer_.next(); message || !time_left) {
            return message;
        }
        const std::string bytes =
            connection_.receive(std::chrono::ceil<std::chrono::milliseconds>(deadline - now()));
        if (bytes.empty()) {
            return std::nullopt;
        }
        if (on_bytes) {
            on_bytes(bytes);
        }
        buffer_.add(bytes);
    }
}

}  // namespace crownhead::dxp
