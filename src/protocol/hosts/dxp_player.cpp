#include "crownhead/protocol/dxp_player.hpp"

#include <fmt/format.h>

#include <atomic>
#include <cassert>
#include <thread>
#include <utility>

#include "crownhead/base/version.hpp"
#include "host_time.hpp"

namespace crownhead {
namespace {

using AnswerCode = dxp::GameAnswer::Code;

constexpr Milliseconds stop_poll{100};
constexpr Milliseconds lobby_poll{20};
/// pydraughts drops a message that shares a read with the one before, so two of ours in a row are
/// kept this far apart.
constexpr Milliseconds message_gap{200};
constexpr Milliseconds confirmation_timeout{10'000};
constexpr Milliseconds closing_timeout{1000};
/// How long a caller may stall, beyond its clock if it is to move, while another waits.
constexpr Milliseconds stall_timeout{3000};
/// Stands for that clock in a game that has none.
constexpr double unclocked_minutes = 10;

/// The other side broke the protocol or the rules.
class PeerError : public Error {
public:
    using Error::Error;
};

/// Runs `action`, and blames the other side for any Error but a lost connection.
template <class Action>
auto blaming_peer(Action action) {
    try {
        return action();
    } catch (const ConnectionLost&) {
        throw;
    } catch (const Error& error) {
        throw PeerError(error.what());
    }
}

std::string our_name() { return fmt::format("{} {}", program_name, program_version()); }

/// The ply before which `request` asks to stand; negative or too large when there is none.
int ply_of(const dxp::BackRequest& request, const Game& game) {
    const auto half = [&](Side side) { return side == game.variant().first_mover ? 0 : 1; };
    return 2 * (request.move_number - 1) + half(request.turn) - half(game.start().turn);
}

const char* refusal_text(AnswerCode code) {
    if (code == AnswerCode::wrong_version) {
        return "it speaks another version of DXP";
    }
    return code == AnswerCode::no_games ? "it accepts no games" : "it does not want this game";
}

const char* claim_text(std::optional<Outcome> theirs) {
    constexpr std::array claims = {"resigned", "claimed a draw", "claimed a win"};
    return theirs ? claims[static_cast<std::size_t>(*theirs)] : "ended the game";
}

}  // namespace

/// One connection. Everything happens on the calling thread but the search.
class DxpPlayer::Session {
public:
    Session(DxpPlayer& player, Connection connection, Lobby* lobby = nullptr)
        : player_(player),
          lobby_(lobby),
          settings_(player.settings_),
          map_(settings_.variant, settings_.numbering),
          channel_(std::move(connection)) {}
    Session(const Session&) = delete;
    Session& operator=(const Session&) = delete;
    ~Session() { cancel_search(); }

    bool run() {
        bool clean = true;
        try {
            while (!closing_ && !player_.listener_.should_stop()) {
                step();
                drop_if_stalled();
            }
            leave("interrupted");
        } catch (const ConnectionLost& lost) {
            clean = !proposed_ && (!game_ || game_->game.result());
            note(lost.what());
            end_game(std::nullopt, lost.what());
        } catch (const PeerError& fault) {
            clean = false;
            note(fmt::format("error: {}", fault.what()));
            leave(fault.what(), true);
        }
        channel_.connection().finish(closing_timeout);
        return clean;
    }

private:
    void step() {
        if (game_ && game_->game.turn() == game_->our_side) {
            take_turn();
        } else if (!game_ && !proposed_ && now() >= confirmation_due_) {
            closing_ = player_.is_finished();
            if (!closing_ && settings_.proposal) {
                propose(*settings_.proposal);
            }
        }
        if (closing_) {
            return;
        }
        if (const auto message = blaming_peer([&] { return channel_.receive(stop_poll); })) {
            next_send_ = {};
            std::visit([&](const auto& kind) { on(kind); }, *message);
        }
    }

    /// A person may be setting up a game at the other end, so stalling alone is no fault.
    void drop_if_stalled() {
        if (lobby_ == nullptr || closing_ || (game_ && game_->game.turn() == game_->our_side)) {
            return;
        }
        const double minutes = !game_ ? 0 : game_->minutes > 0 ? game_->minutes : unclocked_minutes;
        if (now() > turn_start_ + time_limit(minutes * 60) + stall_timeout &&
            lobby_->has_caller(Milliseconds(1))) {
            throw PeerError("the other side went silent, and another caller is waiting");
        }
    }

    void propose(const DxpProposal& proposal) {
        const bool swapped = player_.games_played_ % 2 == 1;
        proposed_ = {our_name(), swapped ? proposal.side : opponent(proposal.side),
                     dxp::sendable_minutes(proposal.minutes), proposal.moves};
        if (proposal.start) {
            proposed_->setup = dxp::write_setup(*proposal.start, map_);
        }
        send(*proposed_);
        turn_start_ = now();
    }

    void on(const dxp::GameRequest& request) {
        confirmation_due_ = {};
        if (request.version != dxp::protocol_version) {
            refuse(AnswerCode::wrong_version,
                   fmt::format("it needs DXP version {}", request.version));
        } else if (game_) {
            refuse(AnswerCode::not_this_game, "a game is in progress");
        } else if (settings_.proposal || player_.is_finished()) {
            refuse(AnswerCode::no_games, "this side is taking no requests");
        } else {
            try {
                begin_game(request, request.follower, request.name);
            } catch (const Error& error) {
                refuse(AnswerCode::not_this_game, error.what());
                return;
            }
            send(dxp::GameAnswer{our_name()});
        }
    }

    void refuse(AnswerCode code, std::string_view reason) {
        note(fmt::format("refused a game: {}", reason));
        send(dxp::GameAnswer{our_name(), code});
        send(dxp::Chat{std::string(reason)});
    }

    void on(const dxp::GameAnswer& answer) {
        const auto request = std::exchange(proposed_, std::nullopt);
        if (!request) {
            throw PeerError("a game was accepted or refused, but none was proposed");
        }
        if (answer.code != AnswerCode::accepted) {
            throw PeerError(
                fmt::format("{} refused to play: {}", answer.name, refusal_text(answer.code)));
        }
        begin_game(*request, opponent(request->follower), answer.name);
    }

    void on(const dxp::MoveMessage& move) {
        if (!game_) {
            note("ignored a move, since no game is in progress");
            return;
        }
        Game& game = game_->game;
        if (game.turn() == game_->our_side) {
            throw PeerError(fmt::format("illegal move: {} came out of turn", move.effect.text()));
        }
        try {
            game.play(map_.read_move(game, move.effect));
        } catch (const Error& error) {
            throw PeerError(fmt::format("illegal move: {}", error.what()));
        }
        clocks_.push_back(clocks_.back());
        turn_start_ = now();
    }

    /// With no game in progress this confirms our own, and needs no answer.
    void on(const dxp::GameEnd& end) {
        confirmation_due_ = {};
        closing_ = end.last_game;
        if (game_) {
            // What the other side says is the result only if that can be seen to be true.
            if (end.outcome == Outcome::win && our_flag_has_fallen()) {
                end_game(Outcome::loss, fmt::format("{} won on time", game_->opponent));
            } else {
                end_game(end.outcome == Outcome::loss ? std::optional(Outcome::win) : std::nullopt,
                         fmt::format("{} {}", game_->opponent, claim_text(end.outcome)));
            }
            send(dxp::GameEnd{std::nullopt, end.last_game || player_.is_finished()});
        }
    }

    void on(const dxp::Chat& chat) { note(fmt::format("chat: {}", chat.text)); }

    void on(const dxp::BackRequest& request) {
        const int ply = game_ ? ply_of(request, game_->game) : -1;
        if (ply < 0 || ply > game_->game.plies()) {
            send(dxp::BackAnswer{dxp::BackAnswer::Code::declined});
            return;
        }
        cancel_search();
        while (game_->game.plies() > ply) {
            game_->game.undo();
            clocks_.pop_back();
        }
        note(
            fmt::format("went back to {}'s move {}", side_name(request.turn), request.move_number));
        turn_start_ = now();
        send(dxp::BackAnswer{});
    }

    void on(const dxp::BackAnswer& /*answer*/) {
        note("ignored an answer to a take-back, since none was asked for");
    }

    void begin_game(const dxp::GameRequest& request, Side our_side, const std::string& opponent) {
        const Variant& variant = settings_.variant;
        Game game(variant,
                  request.setup ? dxp::read_setup(*request.setup, map_) : variant.start_position());
        // A set-up with too many captures to list is refused now, rather than at the first move.
        game.legal_moves();
        game_ = {std::move(game), our_side, opponent.empty() ? "the opponent" : opponent,
                 request.minutes, request.moves};
        clocks_ = {time_limit(request.minutes * 60)};
        player_.engine_.new_game();
        turn_start_ = now();
        note(fmt::format("game {}: playing {} against {}", player_.games_played_ + 1,
                         side_name(our_side), game_->opponent));
    }

    bool our_flag_has_fallen() const {
        const bool thinking = game_->game.turn() == game_->our_side;
        return game_->minutes > 0 &&
               clocks_.back() < (thinking ? now() - turn_start_ : Instant::duration::zero());
    }

    int moves_left() const { return game_->move_limit - game_->game.plies() / 2; }

    bool is_over() const {
        const Game& game = game_->game;
        return game.is_won() || (settings_.claims_draws && game.result()) ||
               (game_->move_limit != 0 && moves_left() <= 0);
    }

    void take_turn() {
        if (answered_) {
            cancel_search();
            send_move(report_.best_move().value());
        } else if (is_over()) {
            const auto outcome = end_game(
                std::nullopt, fmt::format("the {} moves agreed were played", game_->move_limit));
            send(dxp::GameEnd{outcome, player_.is_finished()});
            confirmation_due_ = now() + confirmation_timeout;
        } else if (!searching_) {
            start_search();
        }
    }

    void start_search() {
        const Side side = game_->our_side;
        assert(game_->game.turn() == side && std::ssize(clocks_) == game_->game.plies() + 1);
        Limits limits = settings_.limits;
        if (game_->minutes > 0) {
            limits.clocks[index(side)].time = std::max(clocks_.back(), Milliseconds(1));
            limits.moves_to_go = game_->move_limit == 0 ? 0 : moves_left();
        } else if (!limits.is_bounded(side)) {
            limits.move_time = default_move_time;
        }
        const Listener listener{
            .on_warning = [this](const std::string& warning) { warnings_.push_back(warning); }};
        blaming_peer([&] {
            player_.engine_.start(game_->game.continued(), limits, listener,
                                  [this](const Report& report) {
                                      report_ = report;
                                      answered_ = true;
                                      channel_.connection().wake();
                                  });
        });
        searching_ = true;
    }

    void cancel_search() {
        player_.engine_.stop();
        player_.engine_.wait();
        searching_ = false;
        answered_ = false;
        for (const std::string& warning : std::exchange(warnings_, {})) {
            note(fmt::format("warning: {}", warning));
        }
    }

    void send_move(const Move& move) {
        std::this_thread::sleep_until(next_send_);
        const auto spent = std::chrono::ceil<Milliseconds>(now() - turn_start_);
        blaming_peer([&] { game_->game.play(move); });
        clocks_.push_back(clocks_.back() - spent);
        turn_start_ = now();
        const auto seconds = std::chrono::round<std::chrono::seconds>(spent).count();
        send(dxp::MoveMessage{map_.write_move(move), static_cast<int>(seconds)});
    }

    /// Hands over the game in progress, if any, and returns our outcome. What the board says
    /// comes before `claimed` and `ending`.
    std::optional<Outcome> end_game(std::optional<Outcome> claimed, std::string ending) {
        cancel_search();
        auto ended = std::exchange(game_, std::nullopt);
        if (!ended) {
            return std::nullopt;
        }
        const auto result = ended->game.result();
        ended->outcome = result ? result->outcome_for(ended->our_side) : claimed;
        ended->ending = result ? describe(*result, settings_.variant) : std::move(ending);
        ++player_.games_played_;
        turn_start_ = now();
        player_.listener_.on_game(*ended);
        return ended->outcome;
    }

    /// Ends the game in progress, and tells the other side if it is still there.
    void leave(const std::string& reason, bool explain = false) {
        const bool playing = game_.has_value();
        end_game(std::nullopt, reason);
        try {
            if (explain) {
                send(dxp::Chat{reason});
            }
            if (playing) {
                send(dxp::GameEnd{std::nullopt, true});
            }
        } catch (const ConnectionLost& lost) {
            note(lost.what());
        }
    }

    void send(const dxp::Message& message) {
        std::this_thread::sleep_until(next_send_);
        channel_.send(message);
        // In a very fast game the gap must not eat the clock.
        const bool clocked = game_ && game_->minutes > 0;
        next_send_ = now() + (clocked ? std::min(message_gap, clocks_.back() / 50) : message_gap);
    }

    void note(std::string_view text) const { player_.listener_.on_note(text); }

    DxpPlayer& player_;
    /// Null unless we listen.
    Lobby* lobby_;
    const DxpSettings& settings_;
    SquareMap map_;
    dxp::Channel channel_;
    bool closing_ = false;
    Instant next_send_;
    /// Until then, our `E` may still be confirmed.
    Instant confirmation_due_;
    /// Our request, while it awaits an answer.
    std::optional<dxp::GameRequest> proposed_;

    std::optional<DxpGame> game_;
    /// Our time left before each ply, so that a take-back restores it.
    std::vector<Milliseconds> clocks_;
    /// Between games: when the other side last became due to act.
    Instant turn_start_ = now();
    bool searching_ = false;
    /// Set by the searching thread once `report_` is written.
    std::atomic<bool> answered_ = false;
    Report report_;
    /// The searching thread's until it has ended.
    std::vector<std::string> warnings_;
};

DxpPlayer::DxpPlayer(DxpSettings settings, DxpListener listener)
    : settings_(std::move(settings)), listener_(std::move(listener)), engine_(settings_.engine) {}

bool DxpPlayer::play(Connection connection) { return Session(*this, std::move(connection)).run(); }

bool DxpPlayer::serve(PortListener listener) {
    // An initiator speaks first, so only a follower can leave silent callers in the lobby.
    Lobby lobby(std::move(listener), !settings_.proposal);
    bool clean = true;
    while (!is_finished() && !listener_.should_stop()) {
        listener_.on_note(fmt::format("listening on {}", lobby.address().text()));
        while (!lobby.has_caller(lobby_poll)) {
            if (listener_.should_stop()) {
                return true;
            }
        }
        Connection caller = lobby.take();
        listener_.on_note(fmt::format("connected to {}", caller.peer().text()));
        clean = Session(*this, std::move(caller), &lobby).run();
    }
    return clean;
}

}  // namespace crownhead
