#include "developer_commands.hpp"

#include <fmt/format.h>

#include "crownhead/base/error.hpp"
#include "crownhead/base/text.hpp"
#include "crownhead/engine/bench.hpp"
#include "crownhead/notation/move_text.hpp"
#include "crownhead/rules/perft.hpp"

namespace crownhead {
namespace {

constexpr std::string_view help_text =
    R"(Crownhead is a checkers engine, and speaks a protocol like chess's UCI.

uci                                    List the options.
setoption name NAME value VALUE        Set one, such as Variant or Hash.
isready, ucinewgame                    Wait for the engine; forget earlier searches.
position startpos|fen FEN [moves ...]  Set the position. Moves are written 11-15 or 9x18x27.
go depth|nodes|movetime N              Search. It also takes the clocks, and infinite.
stop, ponderhit, quit                  The same as in UCI.
go perft N                             Count the move sequences of N plies.
eval                                   Show the static evaluation.
bench [HASH [THREADS [DEPTH]]]         Search fixed positions, and count the nodes.
d, fen, moves, book                    Show the board, its FEN, its moves or its book moves.

docs/protocol.md has the rest, and 'crownhead --help' lists the other commands.)";

void require_no_more(std::string_view arguments) {
    if (!trim(arguments).empty()) {
        throw Error("there is no use for " + excerpt(trim(arguments)));
    }
}

std::string perft_text(const Game& game, std::string_view arguments, int threads) {
    const auto depth = parse_integer(take_word(arguments), "perft", 0, max_perft_depth);
    require_no_more(arguments);
    const PerftResult result = perft(game, static_cast<int>(depth), {.threads = threads});
    std::string text;
    for (const auto& [move, leaves] : result.branches) {
        text += fmt::format("{}: {}\n", format_move(game.variant(), move), leaves);
    }
    return fmt::format("{}\nNodes searched: {}\n", text, result.leaves);
}

std::string eval_text(const Game& game, const Engine& engine) {
    const auto score = engine.evaluate(game);
    if (!score) {
        return fmt::format("Final evaluation: none ({})",
                           game.is_won() ? "the game is over" : "a capture is due");
    }
    return fmt::format("Final evaluation {:+.2f} (white side)",
                       (game.turn() == Side::white ? *score : -*score) / 100.0);
}

std::string bench_text(const Variant& variant, std::string_view arguments) {
    const auto take = [&](std::string_view what, int most) {
        const std::string_view word = take_word(arguments);
        return word.empty() ? std::nullopt
                            : std::optional(static_cast<int>(parse_integer(word, what, 1, most)));
    };
    const BenchSettings settings{take("the hash", max_hash_mb).value_or(BenchSettings{}.hash_mb),
                                 take("the threads", max_threads).value_or(1),
                                 take("the depth", max_search_depth)};
    require_no_more(arguments);
    const Report total = bench(variant, settings);
    return fmt::format("Total time (ms) : {:.0f}\nNodes searched  : {}\nNodes/second    : {}",
                       1000 * total.elapsed.count(), total.nodes, total.nodes_per_second());
}

}  // namespace

std::optional<std::string> answer_developer_command(std::string_view command,
                                                    std::string_view arguments,
                                                    const std::function<const Game&()>& game,
                                                    const Engine& engine) {
    if (command == "perft") {
        return perft_text(game(), arguments, engine.settings().threads);
    }
    if (command == "eval") {
        return eval_text(game(), engine);
    }
    if (command == "bench") {
        return bench_text(game().variant(), arguments);
    }
    return command == "help" ? std::optional(std::string(help_text)) : std::nullopt;
}

}  // namespace crownhead
