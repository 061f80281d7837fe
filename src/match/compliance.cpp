#include "crownhead/match/compliance.hpp"

#include <fmt/format.h>

#include "crownhead/base/random.hpp"
#include "rule_traps.hpp"

namespace crownhead::match {
namespace {

using Status = CheckResult::Status;

constexpr Seconds time_before_stop{0.3};
constexpr Seconds time_to_stop{1};
constexpr Seconds short_move_time{0.2};
constexpr TimeControl short_clock{.time = Seconds(1)};
constexpr TimeControl long_clock{.time = Seconds(3600)};
/// DXP's shortest clock is a minute, so there a first move is judged by how much of it is left.
constexpr int dxp_fewest_shares = 4;

/// Seeded random games that are not over, one of each length.
std::vector<Game> games_of(const Variant& variant, std::initializer_list<int> lengths) {
    std::vector<Game> games;
    Random random(1);
    for (const int plies : lengths) {
        Game& game = games.emplace_back(variant);
        while (game.plies() < plies && !game.result()) {
            game.play(Move(random.pick(game.legal_moves())));
        }
        if (game.result()) {
            game.undo();
        }
    }
    return games;
}

std::vector<Game> as_set_up(std::vector<Game> games) {
    for (Game& game : games) {
        game = Game(game.variant(), game.position().without_counters());
    }
    return games;
}

/// White's last man is stuck on the edge, behind a man on the last row.
Game blocked_game(const Variant& variant) {
    const Board& board = variant.board;
    const int last = board.size() - 1;
    const int file = board.square_at({0, last - 1}) != no_square ? 0 : last;
    Position position{.turn = Side::white};
    position[board.square_at({file, last - 1})] = Piece::white_man;
    position[board.square_at({file == 0 ? 1 : last - 1, last})] = Piece::black_man;
    // An odd board may have no such square, and no piece is no move either.
    position[no_square] = Piece::none;
    return {variant, position};
}

class ComplianceRun {
public:
    ComplianceRun(Examinee& engine, const std::function<void(const CheckResult&)>& on_result)
        : engine_(engine), on_result_(on_result) {}

    void run() {
        const auto failure = engine_.start();
        report("handshake", "It starts, answers the greeting and takes its options.", failure);
        if (failure) {
            return;
        }
        const Variant& variant = engine_.variant();
        check_moves("start position", "It makes a legal first move.", {Game(variant)});
        check_moves("following a game", "It plays the moves that it is told of.",
                    games_of(variant, {1, 2, 15, 40}));
        check_moves("set-up positions", "It takes any position, with either side to move.",
                    as_set_up(games_of(variant, {7, 12, 45, 60})));
        check_no_move();
        check_stop();
        check_time();
        for (const auto& [name, rule, games] : rule_traps(variant)) {
            const bool has_runs = games[0].position().counters.runs != Counters{}.runs;
            if (is(Protocol::dxp) && games[0].plies() > 0 && (has_runs || games[0].plies() == 1)) {
                skip(name, rule, "DXP can set up only a position, without the moves before it");
            } else {
                check_moves(name, rule, games);
            }
        }
    }

private:
    using Ask = std::function<void(Player&, const Game&)>;

    bool is(Protocol protocol) const { return engine_.spec().protocol == protocol; }

    void report(const std::string& name, const std::string& rule,
                const std::optional<Failure>& failure) {
        on_result_(
            {name, rule, failure ? Status::failed : Status::passed, failure.value_or(Failure{})});
    }

    void skip(const std::string& name, const std::string& rule, const std::string& why) {
        on_result_({name, rule, Status::skipped, {why}});
    }

    void check(const std::string& name, const std::string& rule, const std::vector<Game>& games,
               const Ask& ask) {
        std::optional<Failure> failure;
        for (auto game = games.begin(); game != games.end() && !failure; ++game) {
            failure = engine_.examine(*game, [&](Player& player) { ask(player, *game); });
        }
        report(name, rule, failure);
    }

    /// A DXP engine may resign a lost position, which shows nothing either way.
    void check_moves(const std::string& name, const std::string& rule,
                     const std::vector<Game>& games) {
        check(name, rule, games, [&](Player& player, const Game& game) {
            if (is(Protocol::dxp) && game.plies() > 0 &&
                game.start() == game.variant().start_position()) {
                play_on(player, game);
            } else {
                ask_for_move(player, engine_.spec(), game);
            }
        });
    }

    /// DXP tells an engine of a move only in a game that is under way.
    void play_on(Player& player, Game game) const {
        for (int turn = 0; turn < 2 && !game.result(); ++turn) {
            const auto move = ask_for_move(player, engine_.spec(), game).move;
            if (!move) {
                return;
            }
            game.play(*move);
            if (!game.result()) {
                game.play(Move(game.legal_moves().back()));
            }
        }
    }

    void check_no_move() {
        const std::string name = "no legal move";
        const std::string rule = "It says that it has no move, and goes on to the next game.";
        if (is(Protocol::hub) || is(Protocol::checkerboard)) {
            skip(name, rule, "a host of this protocol never asks about a finished game");
            return;
        }
        check(
            name, rule, {blocked_game(engine_.variant()), Game(engine_.variant())},
            [&](Player& player, const Game& game) { ask_for_move(player, engine_.spec(), game); });
    }

    void check_stop() {
        const std::string rule = "It ends an endless search when it is told to, with a legal move.";
        if (is(Protocol::dxp)) {
            skip("stop", rule, "DXP has no such message");
            return;
        }
        check("stop", rule, {Game(engine_.variant())}, [](Player& player, const Game& game) {
            player.think_until_stopped(game, time_before_stop, time_to_stop);
        });
    }

    void check_time() {
        const std::vector<Game> games = games_of(engine_.variant(), {0, 1});
        if (is(Protocol::dxp)) {
            check("clock", "It spreads its time over the moves that it has to make.", games,
                  [&](Player& player, const Game& game) { check_dxp_share(player, game); });
            return;
        }
        EngineSpec timed = engine_.spec();
        timed.depth.reset();
        timed.nodes.reset();
        timed.clock.reset();
        timed.move_time = short_move_time;
        timed.margin = Seconds(0.5);
        check("move time", "It keeps to a fixed time for a move.", games,
              [&](Player& player, const Game& game) { ask_for_move(player, timed, game); });
        timed.move_time.reset();
        timed.clock = short_clock;
        timed.margin = Seconds(0.1);
        check("clock", "It moves within its own time, whatever the opponent has.", games,
              [&](Player& player, const Game& game) {
                  ask_for_move(player, timed, game, long_clock);
              });
    }

    void check_dxp_share(Player& player, const Game& game) const {
        const TimeControl clock = engine_.spec().clock.value();
        const bool has_few_moves = clock.moves > 0 && clock.moves <= dxp_fewest_shares;
        const Seconds used = ask_for_move(player, engine_.spec(), game).time;
        if (used > clock.time / (has_few_moves ? 1 : dxp_fewest_shares)) {
            throw Fault(Ending::time, fmt::format("took {:.1f} s for one move with tc={}",
                                                  used.count(), clock.text()));
        }
    }

    Examinee& engine_;
    const std::function<void(const CheckResult&)>& on_result_;
};

}  // namespace

void check_compliance(Examinee& engine, const std::function<void(const CheckResult&)>& on_result) {
    ComplianceRun(engine, on_result).run();
}

}  // namespace crownhead::match
