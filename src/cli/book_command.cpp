#include <fmt/format.h>

#include <algorithm>
#include <span>

#include "crownhead/base/atomic_file.hpp"
#include "crownhead/base/error.hpp"
#include "crownhead/base/parallel.hpp"
#include "crownhead/base/program/progress.hpp"
#include "crownhead/base/text.hpp"
#include "crownhead/endgame/database.hpp"
#include "crownhead/engine/settings.hpp"
#include "crownhead/match/schedule.hpp"
#include "crownhead/notation/fen.hpp"
#include "crownhead/notation/move_text.hpp"
#include "crownhead/notation/pdn_files.hpp"
#include "crownhead/notation/score_text.hpp"
#include "crownhead/rules/house_rules.hpp"
#include "crownhead/train/book_growth.hpp"
#include "flags.hpp"
#include "json.hpp"

namespace crownhead::cli {
namespace {

/// The file is saved after each batch, so this is the most that a kill loses.
constexpr std::size_t positions_per_batch = 128;
constexpr std::uint64_t usual_positions = 1000;
constexpr int usual_plies = 24;

struct GrowArguments {
    std::string file;
    VariantFlags variant;
    std::optional<std::uint64_t> positions;
    std::vector<std::string> games;
    int plies = usual_plies;
    std::string shard = "1/1";
    train::GrowthSettings settings{.threads = all_cores()};
    std::string endgame_path = "auto";
};

struct MergeArguments {
    std::vector<std::string> files;
    OutputFile output;
};

struct ListArguments {
    std::string fen;
    std::string moves;
    std::string file = "auto";
    VariantFlags variant;
    bool json = false;
};

void require_variant(const Book& book, const std::string& file, const Variant& variant) {
    if (book.variant() != variant) {
        throw Error(fmt::format("{} is a book for {}, not for {}", file,
                                name_with_rules(book.variant()), name_with_rules(variant)));
    }
}

Book open_book(const std::string& file, const VariantFlags& flags) {
    Book book = Book::open(file, flags.variant());
    if (flags.any_given()) {
        require_variant(book, file, flags.variant());
    }
    return book;
}

/// The lines of the user's games. With no `variant`, the first game's is taken.
train::BookRoots read_roots(const GrowArguments& arguments, const std::optional<Variant>& variant) {
    InputSettings settings = input_settings();
    std::optional<train::BookRoots> roots;
    std::uint64_t others = 0;
    const auto add = [&](const std::string& /*file*/, const PdnRecord& record) {
        if (!record.error && !roots) {
            const Variant& played = record.game.variant;
            roots.emplace(
                variant.value_or(make_variant(played.name, 0, 0, house_rules_text(played))));
        }
        others += record.error || roots->add(record.game, arguments.plies) ? 0 : 1;
    };
    // Short opening lines fit several variants, so the book's own decides.
    settings.variant = variant;
    const PdnTotals totals = read_pdn_files(arguments.games, settings, {add});
    if (totals.bad_files != 0) {
        throw Error("the book was not grown, because a file could not be read");
    }
    if (!roots || roots->size() == 0) {
        throw Error("those files hold no game that a book of this variant can start from");
    }
    if (others + totals.bad_games != 0) {
        print_warning(fmt::format("{} left out, as bad or not {}",
                                  counted(others + totals.bad_games, "game"),
                                  roots->variant().name));
    }
    return std::move(*roots);
}

void grow(Book& book, AtomicFile& file, const train::BookRoots& roots, std::uint64_t wanted,
          const GrowArguments& arguments) {
    const endgame::Database endgames(book.variant(),
                                     endgame::resolve_folder(arguments.endgame_path));
    train::BookGrower grower(book, arguments.settings, endgames);
    const std::size_t before = book.size();
    Progress progress("Book", std::max<std::uint64_t>(wanted, before) - before);
    const auto save = [&] {
        file.write(book.format());
        file.commit();
        progress.update(book.size() - before);
    };
    while (book.size() < wanted) {
        const auto round = grower.plan_round(roots, wanted - book.size());
        if (round.empty()) {
            break;
        }
        for (std::span left(round); !left.empty(); save()) {
            const std::size_t batch = std::min(left.size(), positions_per_batch);
            grower.add(left.first(batch));
            if (left = left.subspan(batch); left.empty()) {
                train::back_up(book);
            }
        }
    }
    for (const std::string& warning : endgames.take_warnings()) {
        print_warning(warning);
    }
}

int run_grow(GrowArguments& arguments) {
    if (Book::is_built_in(arguments.file)) {
        throw UsageError("the built-in book cannot grow; name a file");
    }
    const auto shard = from_flag([&] { return match::Shard::parse(arguments.shard); }, "--shard");
    arguments.settings.shard = shard.index - 1;
    arguments.settings.shards = shard.count;
    AtomicFile file(arguments.file, {.if_present = IfPresent::extend});
    Book book = file.replaces_a_file() ? open_book(arguments.file, arguments.variant)
                                       : Book(arguments.variant.variant());
    const bool is_settled = file.replaces_a_file() || arguments.variant.any_given();
    const train::BookRoots roots =
        arguments.games.empty()
            ? train::BookRoots::every_opening(book.variant())
            : read_roots(arguments, is_settled ? std::optional(book.variant()) : std::nullopt);
    if (!is_settled) {
        book = Book(roots.variant());
    }
    const std::size_t before = book.size();
    const std::uint64_t usual = arguments.games.empty()
                                    ? usual_positions
                                    : before + roots.missing_from(book, arguments.settings);
    grow(book, file, roots, arguments.positions.value_or(usual), arguments);
    print_line(fmt::format("{} has {} positions, {} of them new", arguments.file,
                           with_thousands(book.size()), with_thousands(book.size() - before)));
    return exit_success;
}

int run_merge(MergeArguments& arguments) {
    if (arguments.output.is_standard_output()) {
        throw UsageError("a book is not text; name a file");
    }
    arguments.output.open(arguments.files, OutputFile::Holds::all);
    Book book = Book::open(arguments.files.front());
    for (const std::string& file : std::span(arguments.files).subspan(1)) {
        const Book more = Book::open(file, book.variant());
        require_variant(more, file, book.variant());
        book.merge(more);
    }
    train::back_up(book);
    arguments.output.write(book.format());
    arguments.output.commit();
    print_line(
        fmt::format("{} has {} positions", arguments.output.path, with_thousands(book.size())));
    return exit_success;
}

int run_list(const ListArguments& arguments) {
    const Book book = open_book(arguments.file, arguments.variant);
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
    Command command = book.subcommand("grow", "Make a book, or add to one");
    auto& arguments = command.run_with(run_grow);
    command.option("file", arguments.file, "The book; a second run carries on").required();
    arguments.variant.add_without_board(command, "The rules of a new book");
    command
        .option("--positions", arguments.positions,
                "Stop when it has this many; 1,000, or as --from needs")
        .range(1, 5e6);
    command.option("--from FILE", arguments.games, "Start from the lines of these PDN files");
    command.option("--plies", arguments.plies, "How far to follow those lines").range(1, 200);
    add_encoding_flag(command);
    command.option("--shard I/N", arguments.shard, "Grow only part I of N, to be merged later");
    command.option("--nodes", arguments.settings.nodes, "For each position").range(1000, 1e12);
    command.option("--endgame DIR", arguments.endgame_path, "A folder of databases, auto or none");
    command.option("--threads", arguments.settings.threads, "Threads").range(1, max_threads);
}

void add_merge(Command& book) {
    Command command = book.subcommand("merge", "Join books, such as the shards of one");
    auto& arguments = command.run_with(run_merge);
    command.option("files FILE", arguments.files, "The books; the first to have a position wins")
        .required();
    add_output_flags(command, arguments.output, "-o,--output", "Write to this file").required();
}

void add_list(Command& book) {
    Command command = book.subcommand("list", "Show a position's moves; * marks those played");
    auto& arguments = command.run_with(run_list);
    command.option("fen", arguments.fen, "The position; the start when left out");
    command.option("--moves", arguments.moves, "Play these first");
    command.option("--book FILE", arguments.file, "A book file, or auto");
    arguments.variant.add_without_board(command, "Whose built-in book to show");
    command.flag("--json", arguments.json, "Print one JSON object for each move");
}

}  // namespace

void add_book_command(Command& program) {
    Command book = program.subcommand("book", "List, grow or merge opening books");
    add_list(book);
    add_grow(book);
    add_merge(book);
    book.examples({"crownhead book list --moves \"11-15 23-19\"",
                   "crownhead book grow my.book --positions 5000",
                   "crownhead book grow mine.book --from repertoire.pdn"});
}

}  // namespace crownhead::cli
