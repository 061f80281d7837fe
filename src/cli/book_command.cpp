#include <fmt/format.h>

#include <algorithm>

#include "command.hpp"
#include "crownhead/base/atomic_file.hpp"
#include "crownhead/base/error.hpp"
#include "crownhead/base/parallel.hpp"
#include "crownhead/base/program/progress.hpp"
#include "crownhead/base/text.hpp"
#include "crownhead/endgame/database.hpp"
#include "crownhead/engine/settings.hpp"
#include "crownhead/notation/fen.hpp"
#include "crownhead/notation/move_text.hpp"
#include "crownhead/notation/score_text.hpp"
#include "crownhead/train/book_growth.hpp"
#include "json.hpp"

namespace crownhead::cli {
namespace {

/// The file is saved after each round, so this is the most that a kill loses.
constexpr std::size_t positions_per_round = 64;

struct GrowArguments {
    std::string file;
    std::uint64_t positions = 1000;
    train::GrowthSettings settings{.threads = all_cores()};
    std::string endgame_path = "auto";
};

struct ListArguments {
    std::string fen;
    std::string moves;
    std::string file = "auto";
    bool json = false;
};

int run_grow(const GrowArguments& arguments) {
    if (arguments.file.empty() || arguments.file == "auto") {
        throw UsageError("the built-in book cannot grow; name a file");
    }
    AtomicFile file(arguments.file, {.if_present = IfPresent::extend});
    Book book = file.replaces_a_file() ? Book::open(arguments.file) : Book(english_variant());
    const endgame::Database endgames(book.variant(),
                                     endgame::resolve_folder(arguments.endgame_path));
    const std::size_t before = book.size();
    Progress progress("Book", std::max<std::uint64_t>(arguments.positions, before) - before);
    while (book.size() < arguments.positions) {
        const auto most =
            std::min<std::size_t>(arguments.positions - book.size(), positions_per_round);
        if (train::grow_book(book, most, arguments.settings, endgames) == 0) {
            break;
        }
        file.write(book.format());
        file.commit();
        progress.update(book.size() - before);
    }
    for (const std::string& warning : endgames.take_warnings()) {
        print_warning(warning);
    }
    print_line(fmt::format("{} has {} positions, {} of them new", arguments.file,
                           with_thousands(book.size()), with_thousands(book.size() - before)));
    return exit_success;
}

int run_list(const ListArguments& arguments) {
    const Book book = Book::open(arguments.file);
    const Variant& variant = book.variant();
    Game game(variant,
              arguments.fen.empty() ? variant.start_position() : parse_fen(variant, arguments.fen));
    play_moves(game, arguments.moves);
    const std::vector<BookMove> moves = book.moves(game);
    const std::size_t played = book.best_moves(game).size();
    for (std::size_t i = 0; i < moves.size(); ++i) {
        const std::string move = format_move(variant, moves[i].move);
        if (arguments.json) {
            print_json({{"move", move}, {"score", moves[i].score}, {"played", i < played}});
        } else {
            print_line(fmt::format("{:<8} {:>6}{}", move, score_in_words(moves[i].score),
                                   i < played ? " *" : ""));
        }
    }
    if (moves.empty() && !arguments.json) {
        print_line("the position is not in the book");
    }
    return exit_success;
}

void add_grow(Command& book) {
    Command command = book.subcommand("grow", "Make an English book, or add to one");
    auto& arguments = command.run_with(run_grow);
    command.option("file", arguments.file, "The book; a second run carries on").required();
    command.option("--positions", arguments.positions, "Stop when it has this many").range(1, 5e6);
    command.option("--nodes", arguments.settings.nodes, "For each position").range(1000, 1e12);
    command.option("--endgame DIR", arguments.endgame_path, "A folder of databases, auto or none");
    command.option("--threads", arguments.settings.threads, "Threads").range(1, max_threads);
}

void add_list(Command& book) {
    Command command = book.subcommand("list", "Show a position's moves; * marks those played");
    auto& arguments = command.run_with(run_list);
    command.option("fen", arguments.fen, "The position; the start when left out");
    command.option("--moves", arguments.moves, "Play these first");
    command.option("--book FILE", arguments.file, "A book file, or auto");
    command.flag("--json", arguments.json, "Print one JSON object for each move");
}

}  // namespace

void add_book_command(Command& program) {
    Command book = program.subcommand("book", "List or grow an opening book");
    add_list(book);
    add_grow(book);
    book.examples({"crownhead book list --moves \"11-15 23-19\"",
                   "crownhead book grow my.book --positions 5000"});
}

}  // namespace crownhead::cli
