#include "crownhead/protocol/checkerboard_server.hpp"

#include <fmt/format.h>

#include <atomic>
#include <cstdio>
#include <utility>

#include "crownhead/base/error.hpp"
#include "crownhead/base/parallel.hpp"
#include "crownhead/base/text.hpp"
#include "crownhead/base/text_source.hpp"
#include "crownhead/base/version.hpp"
#include "crownhead/engine/options.hpp"
#include "crownhead/notation/fen.hpp"
#include "crownhead/notation/move_text.hpp"
#include "crownhead/notation/score_text.hpp"
#include "host_time.hpp"

namespace crownhead {
namespace {

namespace cb = checkerboard;

/// CheckerBoard appends to the status in a buffer of the same size, so some room is left.
constexpr std::size_t status_size = cb::text_size - 100;
constexpr std::size_t status_line_plies = 10;
/// More than any position has moves, short of a board full of kings.
constexpr int max_listed_scores = 128;
/// Those whose squares CheckerBoard maps correctly.
constexpr std::array game_types = {21, 22, 24, 25, 26};

/// The end goes in first, since the host reads the status while it is being written.
void write_text(char* buffer, std::string_view text, std::size_t size) {
    if (buffer != nullptr) {
        const std::size_t length = std::min(text.size(), size - 1);
        buffer[length] = '\0';
        std::copy_n(text.begin(), length, buffer);
    }
}

Variant variant_of_type(std::string_view text) {
    const auto type = to_integer(text);
    if (std::ranges::count(game_types, type) == 0) {
        throw Error(fmt::format("there is no game type {}", excerpt(text)));
    }
    return *std::ranges::find(all_variants(), type, &Variant::game_type);
}

std::string score_text(const Line& line) {
    // CheckerBoard's users expect an estimate in hundredths of a man.
    return is_decided(line.score) || line.outcome ? score_in_words(line.score, line.outcome)
                                                  : fmt::format("{:+}", line.score);
}

std::string status_text(const Report& report, const Variant& variant, bool all_scores) {
    std::string text = fmt::format("depth {}/{}, ", report.depth, report.selective_depth);
    if (all_scores) {
        std::vector<std::string> scores;
        scores.reserve(report.lines.size());
        for (const Line& line : report.lines) {
            scores.push_back(format_move(variant, line.moves.at(0)) + ' ' + score_text(line));
        }
        return text + join(scores, ", ");
    }
    const Line& best = report.lines.front();
    const auto shown = std::span(best.moves).first(std::min(best.moves.size(), status_line_plies));
    return text + fmt::format("value {}, {:.2f} s, {} kN/s, pv {}", score_text(best),
                              report.elapsed.count(), report.nodes_per_second() / 1000,
                              format_moves(variant, shown));
}

Limits limits_for(const cb::TimeControl& control, Side side, double seconds_spent) {
    Limits limits;
    if (control.clock) {
        limits.clocks[index(side)] = {
            time_limit(control.clock->left - seconds_spent),
            control.clock->increment > 0 ? time_limit(control.clock->increment) : Milliseconds(0)};
    } else if (control.max_time >= cb::infinite_seconds) {
        limits.analysis = true;
    } else if (!control.exact) {
        limits.average_time = time_limit(control.max_time);
    }
    if (control.exact) {
        limits.move_time = time_limit(control.max_time - seconds_spent);
    }
    return limits;
}

/// The history counts only if it leads to the board. Some hosts send none, or cut it short.
Game game_with_history(const Variant& variant, const Position& position, std::string_view history) {
    try {
        Game game = cb::read_history(history, variant);
        return game.position() == position ? game.continued() : Game(variant, position);
    } catch (const Error&) {
        return {variant, position};
    }
}

cb::Result result_of(std::optional<Outcome> outcome) {
    constexpr std::array results = {cb::Result::loss, cb::Result::draw, cb::Result::win};
    return outcome ? results[static_cast<std::size_t>(*outcome)] : cb::Result::unknown;
}

}  // namespace

CheckerBoardServer::CheckerBoardServer(const Variant& variant, const std::string& settings_path)
    : options_{.variant = variant} {
    try {
        if (std::FILE* file = std::fopen(settings_path.c_str(), "rb")) {
            std::fclose(file);
            load_settings(settings_path);
        }
    } catch (const Error& error) {
        options_.warning = error.what();
    }
}

void CheckerBoardServer::load_settings(const std::string& path) {
    LineReader lines(TextSource::from_file(path));
    while (const auto text = lines.next()) {
        const std::string_view line = trim(*text);
        if (line.empty() || line.starts_with('#') || line.starts_with(';')) {
            continue;
        }
        const std::size_t equals = line.find('=');
        try {
            if (equals == std::string_view::npos ||
                !set(to_lower(trim(line.substr(0, equals))), trim(line.substr(equals + 1)))) {
                throw Error(fmt::format("{} sets no option", excerpt(line)));
            }
        } catch (const Error& error) {
            options_.warning =
                fmt::format("{} line {}: {}", path, lines.line_number(), error.what());
        }
    }
}

cb::Result CheckerBoardServer::get_move(cb::Grid& board, int colour, const cb::TimeArguments& time,
                                        char* status, int* play_now,
                                        cb::MoveRecord* move) noexcept {
    try {
        const std::lock_guard lock(search_mutex_);
        const Options options = take_options();
        const Game game = game_with_history(
            options.variant, cb::read_grid(board, colour, options.variant), options.history);
        if (game.is_won()) {
            write_text(status, "there is no legal move", status_size);
            return result_of(game.outcome());
        }
        const Report report = search(game, options, cb::read_time(time), status, play_now);
        const Move best = report.best_move().value();
        if (move != nullptr) {
            *move = cb::write_move(game, best);
        }
        board = cb::grid_after(game, best);
        // A search that was kept from some moves proves only a win.
        const auto outcome = report.lines.front().outcome;
        const bool complete = options.listed != game.position() ||
                              cb::listed_moves(game).size() == game.legal_moves().size();
        return result_of(complete || outcome == Outcome::win ? outcome : std::nullopt);
    } catch (const std::exception& error) {
        write_text(status, error.what(), status_size);
        return cb::Result::unknown;
    }
}

bool CheckerBoardServer::command(std::string_view text, char* reply) noexcept {
    try {
        const std::lock_guard lock(options_mutex_);
        const auto answered = answer(text);
        const bool is_move_list = answered && answered->starts_with("movelist ");
        write_text(reply, answered.value_or("?"),
                   is_move_list ? cb::text_size : cb::short_text_size);
        return answered.has_value();
    } catch (const std::exception& error) {
        write_text(reply, error.what(), cb::short_text_size);
        return false;
    }
}

bool CheckerBoardServer::is_legal(const cb::Grid& board, int colour, Square from, Square to,
                                  cb::MoveRecord* move) noexcept {
    try {
        const std::lock_guard lock(options_mutex_);
        const Game game(options_.variant, cb::read_grid(board, colour, options_.variant));
        for (const Move& legal : game.legal_moves()) {
            if (legal.from() == from && legal.to() == to) {
                if (move != nullptr) {
                    *move = cb::write_move(game, legal);
                }
                return true;
            }
        }
        return false;
    } catch (const std::exception&) {
        return false;
    }
}

std::optional<std::string> CheckerBoardServer::answer(std::string_view text) {
    const std::string verb = to_lower(take_word(text));
    const std::string name = to_lower(take_word(text));
    if (verb == "name") {
        return fmt::format("{} {}", program_name, program_version());
    }
    if (verb == "about") {
        return fmt::format("{} {}\nPlays {}.\nBy {}.", program_name, program_version(),
                           options_.variant.title, program_author);
    }
    if (verb == "help") {
        return "crownhead.htm";
    }
    if (verb == "get") {
        return get(name, trim(text));
    }
    return verb == "set" ? set(name, trim(text)) : std::nullopt;
}

std::optional<std::string> CheckerBoardServer::get(std::string_view name,
                                                   std::string_view argument) {
    if (name == "movelist") {
        return move_list(argument);
    }
    if (name == "dbpath") {
        return options_.engine.endgame_path;
    }
    if (name == "level") {
        return std::string(level_name(options_.engine.level));
    }
    const std::initializer_list<std::pair<std::string_view, int>> numbers = {
        {"protocolversion", 2},
        {"gametype", options_.variant.game_type},
        {"cpus", all_cores()},
        {"hashsize", options_.engine.hash_mb},
        {"skill", options_.engine.skill},
        {"searchthreads", options_.engine.threads},
        {"book", options_.book},
        {"allscores", options_.all_scores ? 1 : 0},
        {"enable_wld", options_.use_databases ? 1 : 0},
        {"max_dbpieces", options_.database_pieces},
    };
    for (const auto& [known, value] : numbers) {
        if (name == known) {
            return std::to_string(value);
        }
    }
    return std::nullopt;
}

std::string CheckerBoardServer::move_list(std::string_view fen) {
    try {
        const Game game(options_.variant, parse_fen(options_.variant, fen));
        options_.listed = game.position();
        return cb::write_move_list(game);
    } catch (const Error&) {
        // CheckerBoard asks about boards that cannot arise: its probe `B:W1:B` has a man on the
        // crowning row, and so may a user's set-up. After a refusal it reads a list it never got.
        if (fen.starts_with("W:W") || fen.starts_with("B:W")) {
            return "movelist 0";
        }
        throw;
    }
}

std::optional<std::string> CheckerBoardServer::set(std::string_view name, std::string_view value) {
    if (name == "gamehist") {
        options_.history = value;
        return "";
    }
    if (name == "gametype") {
        options_.variant = variant_of_type(value);
    } else if (name == "hashsize") {
        set_option(options_.engine, "Hash", value);
    } else if (name == "searchthreads") {
        set_option(options_.engine, "Threads", value);
    } else if (name == "level" || name == "skill") {
        set_option(options_.engine, name, value);
    } else if (name == "book") {
        options_.book = static_cast<int>(parse_integer(value, name, 0, 3));
    } else if (name == "allscores") {
        options_.all_scores = parse_integer(value, name, 0, 1) == 1;
    } else if (name == "enable_wld") {
        options_.use_databases = parse_integer(value, name, 0, 1) == 1;
    } else if (name == "dbpath") {
        set_option(options_.engine, "EndgamePath", value);
    } else if (name == "max_dbpieces") {
        options_.database_pieces = static_cast<int>(parse_integer(value, name, 0, 24));
    } else {
        return std::nullopt;
    }
    return fmt::format("{} is {}", name, value);
}

CheckerBoardServer::Options CheckerBoardServer::take_options() {
    const std::lock_guard lock(options_mutex_);
    Options options = options_;
    options_.history.clear();
    options_.listed.reset();
    options_.warning.clear();
    return options;
}

std::string CheckerBoardServer::prepare_engine(const Options& options) {
    if (!engine_) {
        // Clearing makes the system hand over the hash table's memory now, not in mid-search.
        engine_.emplace().new_game();
    }
    try {
        EngineSettings settings = options.engine;
        settings.own_book = options.book != 0;
        settings.endgame_pieces =
            options.use_databases ? std::min(settings.endgame_pieces, options.database_pieces) : 0;
        if (options.all_scores) {
            settings.lines = max_listed_scores;
        }
        engine_->configure(settings);
        return options.warning;
    } catch (const Error& error) {
        return error.what();
    }
}

Report CheckerBoardServer::search(const Game& game, const Options& options,
                                  const cb::TimeControl& control, char* status, int* play_now) {
    const Instant start = now();
    std::string warning = prepare_engine(options);
    if (control.new_game) {
        engine_->new_game();
    }
    Limits limits = limits_for(control, game.turn(), seconds_since(start));
    limits.analysis = limits.analysis || options.all_scores;
    if (options.listed == game.position()) {
        // The host would ignore a move that it had no room to list.
        limits.only_moves = cb::listed_moves(game);
    }

    const auto show = [&](const Report& report) {
        const std::string text = status_text(report, game.variant(), options.all_scores);
        write_text(status, warning.empty() ? text : "warning: " + warning + "; " + text,
                   status_size);
    };
    const auto told_to_play = [play_now] {
        return play_now != nullptr && std::atomic_ref(*play_now).load() != 0;
    };
    // The status bar has room for only one.
    const auto warn = [&](const std::string& text) { warning = warning.empty() ? text : warning; };
    Report report = engine_->think(game, limits, {show, told_to_play, warn});
    show(report);
    return report;
}

}  // namespace crownhead
