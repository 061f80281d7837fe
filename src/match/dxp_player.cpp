// DXP has no referee: an engine thinks as soon as it is its turn, and keeps its own clock. So the
// runner proposes a DXP game only when the engine is to move, and passes on each of the opponent's
// moves only when the engine's clock starts. A new period is a new DXP game from the same position.
#include <fmt/format.h>

#include <algorithm>
#include <thread>
#include <utility>

#include "crownhead/base/version.hpp"
#include "crownhead/rules/house_rules.hpp"
#include "crownhead/wire/dxp.hpp"
#include "engine_link.hpp"

namespace crownhead::match {
namespace {

constexpr std::string_view port_mark = "{port}";

Milliseconds whole_milliseconds(Seconds time) { return std::chrono::ceil<Milliseconds>(time); }

std::vector<std::string> own_arguments(const Variant& variant, const Endpoint& address) {
    std::vector<std::string> words{"dxp", "--connect", address.text(), "--variant",
                                   std::string(variant.name)};
    if (const std::string rules = house_rules_text(variant); !rules.empty()) {
        words.insert(words.end(), {"--rules", rules});
    }
    if (variant.has_custom_board()) {
        words.insert(words.end(), {"--size", std::to_string(variant.board.size()), "--rows",
                                   std::to_string(variant.start_rows)});
    }
    return words;
}

class DxpPlayer final : public Player {
public:
    DxpPlayer(const EngineSpec& spec, const Variant& variant, const EngineHooks& hooks)
        : spec_(spec),
          hooks_(hooks),
          map_(variant, spec.numbering),
          channel_(spec.connect ? call(*spec.connect) : answer_call(variant)) {
        channel_.on_bytes = [transcript = hooks.transcript](std::string_view bytes) {
            for (const std::string_view message : split(bytes, '\0')) {
                if (!message.empty()) {
                    transcript->add(Direction::from_engine, message);
                }
            }
        };
    }

    void new_game() override {}

    Reply think(const Game& game, const Limits& limits, Seconds time_limit) override {
        if (limits.moves_to_go > 0 && moves_to_go_ == 1) {
            close_game(std::nullopt);
        }
        moves_to_go_ = limits.moves_to_go;
        Reply reply;
        // An engine may end a game that our rules do not. Then it is asked once more.
        for (int attempt = 0; attempt < 2; ++attempt) {
            if (playing_) {
                send(dxp::MoveMessage{.effect = map_.write_move(game.moves().back())});
            } else {
                reply.extra_time = open_game(game, limits);
            }
            Wait wait("move", time_limit + reply.extra_time - reply.time, hooks_.should_stop);
            const dxp::Message message = receive<dxp::MoveMessage, dxp::GameEnd>(wait);
            reply.time += wait.elapsed();
            if (const auto* move = std::get_if<dxp::MoveMessage>(&message)) {
                reply.move = checked_move(move->effect.text(),
                                          [&] { return map_.read_move(game, move->effect); });
                return reply;
            }
            send(dxp::GameEnd{});
            playing_ = false;
            if (std::get<dxp::GameEnd>(message).outcome == Outcome::loss || game.is_won()) {
                return reply;
            }
        }
        throw Fault(Ending::illegal, "ended a game that was not over");
    }

    void end_game(Outcome outcome) override { close_game(opposite(outcome)); }

    void quit() override { channel_.connection().finish(whole_milliseconds(exit_grace)); }

private:
    void launch(const Endpoint& address, const std::vector<std::string>& first = {}) {
        ProcessSettings command = process_settings(spec_, hooks_);
        command.command_line.insert(command.command_line.begin() + 1, first.begin(), first.end());
        for (std::string& word : command.command_line) {
            if (const std::size_t at = word.find(port_mark); at != std::string::npos) {
                word.replace(at, port_mark.size(), std::to_string(address.port));
            }
        }
        command.discard_output = true;
        process_.emplace(command);
    }

    void check_alive() {
        if (process_ && process_->exit_status(Seconds::zero())) {
            throw crash_of(*process_);
        }
    }

    Connection call(const Endpoint& address) {
        if (!spec_.command.empty()) {
            launch(address);
        }
        const std::string awaited = "connection at " + address.text();
        const Wait wait(awaited, spec_.start_timeout, hooks_.should_stop);
        while (true) {
            const Seconds slice = wait.next_slice();
            try {
                return Connection::open(address, std::chrono::seconds(2));
            } catch (const Error&) {
                check_alive();
                std::this_thread::sleep_for(slice);
            }
        }
    }

    Connection answer_call(const Variant& variant) {
        PortListener listener(spec_.listen.value_or(Endpoint{}));
        const Endpoint address = listener.address();
        if (!spec_.command.empty()) {
            launch(address);
        } else if (!spec_.listen) {
            launch(address, own_arguments(variant, address));
        }
        const std::string awaited = "call to " + address.text();
        const Wait wait(awaited, spec_.start_timeout, hooks_.should_stop);
        while (true) {
            if (auto connection = listener.accept(whole_milliseconds(wait.next_slice()))) {
                return std::move(*connection);
            }
            check_alive();
        }
    }

    /// Returns the time that the engine was told of beyond what it has. A request carries whole
    /// minutes, as a clock has at first. Later the odd seconds wait on the referee's clock, unless
    /// they are all that is left, since no minutes would mean no clock.
    Seconds open_game(const Game& game, const Limits& limits) {
        using std::chrono::minutes;
        const Seconds time = limits.clocks[index(game.turn())].time.value_or(Milliseconds(0));
        // A debt within the margin must not cost a whole minute.
        const Seconds debt = std::min(spec_.margin, Seconds(1));
        const minutes told = std::clamp(std::chrono::floor<minutes>(time + debt), minutes(1),
                                        minutes(dxp::max_minutes));
        dxp::GameRequest request{.name = std::string(program_name),
                                 .follower = game.turn(),
                                 .minutes = static_cast<double>(told.count()),
                                 .moves = limits.moves_to_go};
        if (game.position() != game.variant().start_position()) {
            request.setup = dxp::write_setup(game.position(), map_);
        }
        send(request);
        Wait wait("answer to the game request", spec_.start_timeout, hooks_.should_stop);
        const auto code = std::get<dxp::GameAnswer>(receive<dxp::GameAnswer>(wait)).code;
        if (code != dxp::GameAnswer::Code::accepted) {
            throw Error(fmt::format("{} refuses to play this game (DXP code {})", spec_.name,
                                    static_cast<int>(code)));
        }
        playing_ = true;
        return std::max(told - time, Seconds::zero());
    }

    void close_game(std::optional<Outcome> for_opponent) {
        if (std::exchange(playing_, false)) {
            send(dxp::GameEnd{.outcome = for_opponent});
            Wait wait("answer to the end of the game", spec_.start_timeout, hooks_.should_stop);
            receive<dxp::GameEnd>(wait);
        }
    }

    [[noreturn]] void lose_connection() {
        throw process_ ? crash_of(*process_) : Fault(Ending::crash, "closed its connection");
    }

    void send(const dxp::Message& message) {
        hooks_.transcript->add(Direction::to_engine, dxp::write_message(message));
        try {
            channel_.send(message);
        } catch (const ConnectionLost&) {
            lose_connection();
        }
    }

    /// Passes over chat and all else until a message of a wanted kind comes.
    template <class... Wanted>
    dxp::Message receive(Wait& wait) {
        while (true) {
            std::optional<dxp::Message> message;
            try {
                message = channel_.receive(whole_milliseconds(wait.next_slice()));
            } catch (const ConnectionLost&) {
                lose_connection();
            } catch (const Error& error) {
                throw Fault(Ending::illegal, std::string("sent a bad message: ") + error.what());
            }
            if (!message) {
                continue;
            }
            if ((std::holds_alternative<Wanted>(*message) || ...)) {
                return *message;
            }
            wait.count_output(dxp::max_chat_length);
            if (const auto* chat = std::get_if<dxp::Chat>(&*message)) {
                report_if_warning(chat->text, hooks_);
            } else if (std::holds_alternative<dxp::BackRequest>(*message)) {
                send(dxp::BackAnswer{.code = dxp::BackAnswer::Code::not_supported});
            }
        }
    }

    EngineSpec spec_;
    EngineHooks hooks_;
    SquareMap map_;
    /// Nothing for an engine that someone else started.
    std::optional<Process> process_;
    dxp::Channel channel_;
    bool playing_ = false;
    int moves_to_go_ = 0;
};

}  // namespace

std::unique_ptr<Player> start_dxp_player(const EngineSpec& spec, const Variant& variant,
                                         const EngineHooks& hooks) {
    return std::make_unique<DxpPlayer>(spec, variant, hooks);
}

}  // namespace crownhead::match
