// `endgame bench`: the speed of probes, and whether the engine gets the results that they promise.

#include <fmt/format.h>

#include <chrono>

#include "crownhead/base/error.hpp"
#include "crownhead/base/program/progress.hpp"
#include "crownhead/endgame/advice.hpp"
#include "crownhead/endgame/sample.hpp"
#include "crownhead/engine/engine.hpp"
#include "crownhead/notation/fen.hpp"
#include "crownhead/rules/bit_game.hpp"
#include "endgame_flags.hpp"
#include "json.hpp"

namespace crownhead::cli {
namespace {

using endgame::BitBoard;
using endgame::Database;

struct ProbeBenchArguments {
    EndgameFlags flags;
    int games = 0;
    int move_time = 20;
    std::uint64_t seed = 1;
};

/// Draws positions so that each one in the databases is as likely as any other.
class Sampler {
public:
    Sampler(const Database& database, std::uint64_t seed)
        : variant_(database.variant()), slices_(database.slices()), random_(seed) {
        for (const endgame::SliceSummary& summary : slices_) {
            total_ += endgame::count_positions(variant_, summary.slice);
            ends_.push_back(total_);
        }
    }

    Position next() {
        const auto end = std::upper_bound(ends_.begin(), ends_.end(), random_.below(total_));
        return endgame::random_position(variant_, slices_[end - ends_.begin()].slice, random_);
    }

private:
    Variant variant_;
    std::vector<endgame::SliceSummary> slices_;
    Random random_;
    std::vector<std::uint64_t> ends_;
    std::uint64_t total_ = 0;
};

/// Adds the positions up to `depth` plies on that a search would probe, in a search's order.
template <class Family>
void add_tree(const Family& family, const BitBoard& board, int depth,
              std::vector<BitBoard>& boards) {
    if (board.mine != 0 && capturers(family, board) == 0) {
        boards.push_back(board);
    }
    if (depth > 0 && !first_king_made(family, board)) {
        MoveList<Family> moves;
        moves.fill(family, board);
        for (const auto& move : moves) {
            add_tree(family, make_move(family, board, move), depth - 1, boards);
        }
    }
}

/// Probes trees of `depth` plies from random positions. The first round warms the files up.
double probes_per_second(const Database& database, Sampler& sampler, int depth) {
    std::vector<BitBoard> boards;
    with_family(database.variant(), [&]<class Family>(const Family& family) {
        if constexpr (std::is_same_v<PositionOf<Family>, BitBoard>) {
            while (boards.size() < 1'000'000) {
                add_tree(family, to_bits(family, sampler.next()), depth, boards);
            }
        }
    });
    double rate = 0;
    for (int round = 0; round < 2; ++round) {
        const auto start = std::chrono::steady_clock::now();
        const auto answered = std::count_if(boards.begin(), boards.end(), [&](const auto& board) {
            return database.quiet_outcome(board).has_value();
        });
        const std::chrono::duration<double> time = std::chrono::steady_clock::now() - start;
        rate = static_cast<double>(answered) / time.count();
    }
    return rate;
}

/// Plays `games` positions with this outcome to the end, and counts those that kept it.
int play_out(const ProbeBenchArguments& arguments, const Database& database, Sampler& sampler,
             Outcome outcome) {
    const EngineSettings settings{.hash_mb = 4,
                                  .move_overhead = Milliseconds(0),
                                  .endgame_path = arguments.flags.dir,
                                  .endgame_pieces = database.pieces()};
    std::array<Engine, 2> engines{Engine(settings), Engine(settings)};
    Progress progress(fmt::format("Playing for a {}", outcome_name(outcome)), arguments.games);
    int kept = 0;
    for (int played = 0, tries = 0; played < arguments.games;) {
        Game game(database.variant(), sampler.next());
        if (game.result() || endgame::outcome_under_rules(database, game) != outcome) {
            // Some variants have no draws.
            if (++tries > 100'000) {
                throw Error(fmt::format("found no position that is a {}", outcome_name(outcome)));
            }
            continue;
        }
        tries = 0;
        while (!game.result()) {
            const Limits limits{.move_time = Milliseconds(arguments.move_time)};
            game.play(engines[game.plies() % 2].think(game, limits).lines.front().moves.front());
        }
        if (const auto result = game.result();
            result && result->outcome_for(game.start().turn) == outcome) {
            ++kept;
        } else {
            progress.clear();
            print_warning(fmt::format("{} did not end as a {}",
                                      format_fen(game.variant(), game.start()),
                                      outcome_name(outcome)));
        }
        progress.update(++played);
    }
    return kept;
}

int run_probe_bench(const ProbeBenchArguments& arguments) {
    const EndgameFlags& flags = arguments.flags;
    const Database database(flags.variant(), flags.folder(),
                            flags.pieces.value_or(endgame::max_pieces));
    Sampler sampler(database, arguments.seed);
    flags.require_any(database);
    const double scattered = probes_per_second(database, sampler, 0);
    const double rate = probes_per_second(database, sampler, 2);
    const int won = play_out(arguments, database, sampler, Outcome::win);
    const int drawn = play_out(arguments, database, sampler, Outcome::draw);
    if (flags.json) {
        print_json({{"pieces", database.pieces()},
                    {"probes_per_second", static_cast<std::uint64_t>(rate)},
                    {"scattered_probes_per_second", static_cast<std::uint64_t>(scattered)},
                    {"games", arguments.games},
                    {"won", won},
                    {"drawn", drawn}});
        return exit_success;
    }
    print_line(fmt::format(
        "Probes a second, 2 to {} pieces: {:.1f} million in trees, {:.1f} million scattered.",
        database.pieces(), rate / 1e6, scattered / 1e6));
    if (arguments.games > 0) {
        print_line(fmt::format("Won {0} of {2} won positions; drew {1} of {2} drawn ones.", won,
                               drawn, arguments.games));
    }
    return exit_success;
}

}  // namespace

void add_endgame_bench(Command& endgame) {
    Command command =
        endgame.subcommand("bench", "Time random probes, and play random endings to the end");
    auto& arguments = command.arguments<ProbeBenchArguments>();
    arguments.flags.add_to(command, "Use databases of up to this many pieces");
    command.option("--games", arguments.games, "Play this many won positions, and as many drawn")
        .range(0, 1e9);
    command.option("--movetime", arguments.move_time, "The time for each move")
        .range(1, 1e6)
        .value_name("MS");
    command.option("--seed", arguments.seed, "Chooses the positions");
    command.on_run([&arguments] { return run_probe_bench(arguments); });
}

}  // namespace crownhead::cli
