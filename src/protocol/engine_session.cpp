// The UCI-style protocol for Crownhead's own engine.
#include <fmt/format.h>

#include <array>
#include <utility>

#include "crownhead/base/error.hpp"
#include "crownhead/base/text.hpp"
#include "crownhead/base/version.hpp"
#include "crownhead/engine/engine.hpp"
#include "crownhead/engine/options.hpp"
#include "crownhead/eval/chances.hpp"
#include "crownhead/notation/move_text.hpp"
#include "crownhead/protocol/direct_uci_server.hpp"
#include "developer_commands.hpp"
#include "explorer_commands.hpp"
#include "json_request.hpp"
#include "page_commands.hpp"
#include "study_commands.hpp"
#include "uci_session.hpp"

namespace crownhead {
namespace {

constexpr std::string_view show_wdl = "UCI_ShowWDL";

uci::Wdl wdl_of(const Line& line) {
    const Chances chances = line.outcome == Outcome::draw ? Chances{} : chances_of(line.score);
    const auto thousandths = [](double chance) { return static_cast<int>(1000 * chance); };
    const int win = thousandths(chances.win);
    const int loss = thousandths(chances.loss);
    return {win, 1000 - win - loss, loss};
}

std::string declare(const EngineOption& option) {
    constexpr std::array type_names = {"check", "spin", "combo", "string"};
    std::string line = fmt::format("option name {} type {} default {}", option.name,
                                   type_names[static_cast<int>(option.type)],
                                   option.default_value.empty() ? "<empty>" : option.default_value);
    if (option.type == EngineOption::Type::spin) {
        line += fmt::format(" min {} max {}", option.min, option.max);
    }
    for (const std::string& choice : option.choices) {
        line += " var " + choice;
    }
    return line;
}

/// The options that choose the game, which the engine itself takes with each position.
std::vector<EngineOption> game_options() {
    using Type = EngineOption::Type;
    return {
        {"Variant", Type::combo, std::string(english_variant().name), {}, 0, 0, variant_names()},
        {"BoardSize", Type::spin, "0", {}, 0, max_board_size},
        {"StartRows", Type::spin, "0", {}, 0, max_start_rows},
        {"Rules", Type::string, "", {}}};
}

class EngineSession final : public UciSession {
public:
    explicit EngineSession(SessionHost host) : UciSession(std::move(host)) {}

    bool execute(const uci::Command& command) override {
        if (!held_answer_.empty() && command.name != "isready") {
            write(std::exchange(held_answer_, {}));
        }
        const bool started = UciSession::execute(command);
        if (command.name != "go" && starts_search(command.name) && !started) {
            write(answer_line(command.name, nullptr));
        }
        return started;
    }

    void stop() override {
        engine_.stop();
        study_.stop_work();
    }

private:
    void identify() override {
        write(fmt::format("id name {} {}", program_name, program_version()));
        write(fmt::format("id author {}", program_author));
        for (const auto& options : {game_options(), engine_options()}) {
            for (const EngineOption& option : options) {
                write(declare(option));
            }
        }
        write(declare({std::string(show_wdl), EngineOption::Type::check, "false", {}}));
    }

    void set_option(const uci::OptionValue& option) override {
        for (const EngineOption& known : game_options()) {
            if (equals_ignoring_case(option.name, known.name)) {
                set_variant(known.name, [&] { return variant_with(known.name, option.value); });
                return;
            }
        }
        if (equals_ignoring_case(option.name, show_wdl)) {
            shows_wdl_ = parse_boolean(trim(option.value), show_wdl);
            return;
        }
        EngineSettings settings = engine_.settings();
        crownhead::set_option(settings, option.name, option.value == "<empty>" ? "" : option.value);
        engine_.configure(settings);
    }

    /// Takes the value of one of the `game_options`, unless it throws an Error.
    Variant variant_with(const std::string& name, std::string_view value) {
        const auto number = [&](int most) {
            return static_cast<int>(parse_integer(value, name, 0, most));
        };
        const int size = name == "BoardSize" ? number(max_board_size) : board_size_;
        const int rows = name == "StartRows" ? number(max_start_rows) : start_rows_;
        std::string rules = house_rules_;
        if (name == "Rules") {
            rules = value == "<empty>" ? "" : value;
        }
        const Variant chosen =
            make_variant(name == "Variant" ? value : game().variant().name, size, rows, rules);
        house_rules_ = rules;
        board_size_ = size;
        start_rows_ = rows;
        return chosen;
    }

    void new_game() override {
        engine_.new_game();
        // The options are now complete, and a host is better told before its clock runs.
        engine_.check_fits(game().variant());
        if (engine_.settings().own_book) {
            engine_.book(game().variant());
        }
    }

    void ponder_hit() override { engine_.ponder_hit(); }

    void start_search(const Limits& limits) override {
        const Variant variant = game().variant();
        const auto on_progress = [this, variant](const Report& report) {
            for (const std::string& line :
                 uci::format_info(variant, report, shows_wdl_ ? wdl_of : nullptr)) {
                write(line);
            }
        };
        const Listener listener{on_progress, host().should_stop, warn()};
        if (!host().has_threads()) {
            search_on_this_thread(limits, listener);
            return;
        }
        engine_.start(game(), limits, listener, [this, variant](const Report& report) {
            write(uci::format_bestmove(variant, report));
            host().on_answered();
        });
    }

    void search_on_this_thread(const Limits& limits, const Listener& listener) {
        if (limits.ponder) {
            throw Error("this engine has no threads, so it cannot ponder");
        }
        // An infinite search that has nothing left to do would wait here, and waste the processor.
        const Limits endless{.depth = limits.depth,
                             .nodes = limits.nodes,
                             .analysis = true,
                             .only_moves = limits.only_moves};
        const Report report = engine_.think(game(), limits.infinite ? endless : limits, listener);
        held_answer_ = uci::format_bestmove(game().variant(), report);
        if (!limits.infinite) {
            write(std::exchange(held_answer_, {}));
        }
    }

    bool execute_extension(std::string_view name, std::string_view arguments) override {
        if (name == "review") {
            study_.start_review(
                arguments, [&] { return checked_game(); }, engine_);
            return true;
        }
        if (name == "solve") {
            study_.start_solve(arguments, checked_game(), engine_);
            return true;
        }
        if (name == "addendgames") {
            study_.start_build(checked_game(), engine_);
            return true;
        }
        if (name == "book") {
            std::string line = "book";
            for (const BookMove& move : moves_from_book()) {
                line += " " + format_move(game().variant(), move.move);
            }
            write(line);
        } else if (name == "bookscores") {
            write(answer_line(name, book_scores()));
        } else if (const auto text = answer_developer_command(
                       name, arguments, [&]() -> const Game& { return checked_game(); }, engine_)) {
            for (const std::string_view line : split(*text, '\n')) {
                write(line);
            }
        } else if (const auto found = explorer_.answer(name, arguments, game())) {
            write(*found);
        } else if (const auto reply = answer_page_command(name, arguments, game())) {
            write(*reply);
        } else if (const auto answer = study_.answer(name, arguments, game(), engine_)) {
            write(*answer);
        } else {
            return UciSession::execute_extension(name, arguments);
        }
        return false;
    }

    std::vector<BookMove> moves_from_book() {
        return engine_.book(game().variant())
            ->best_moves(game(), engine_.settings().book_variety());
    }

    Json book_scores() {
        Json scores = Json::array();
        for (const auto& [move, score] : engine_.book(game().variant())->moves(game())) {
            scores.push_back({{"move", format_move(game().variant(), move)}, {"score", score}});
        }
        return scores;
    }

    /// As the host set them: 0 for the variant's usual.
    int board_size_ = 0;
    int start_rows_ = 0;
    std::string house_rules_;
    bool shows_wdl_ = false;
    /// Without threads, the answer to `go infinite` waits here for the next command.
    std::string held_answer_;
    ExplorerCommands explorer_{host().games};
    /// Last, so that their threads end before the rest is destroyed.
    StudyCommands study_{host()};
    Engine engine_;
};

}  // namespace

std::unique_ptr<UciSession> make_engine_session(SessionHost host) {
    return std::make_unique<EngineSession>(std::move(host));
}

DirectUciServer::DirectUciServer(std::function<void(std::string_view)> write_line,
                                 std::function<bool()> should_stop)
    : session_(make_engine_session(
          {.write_line = std::move(write_line), .should_stop = std::move(should_stop)})) {}

DirectUciServer::~DirectUciServer() = default;

void DirectUciServer::receive(std::string_view line) {
    if (const uci::Command command = UciSession::parse(line); !command.name.empty()) {
        session_->execute(command);
    }
}

}  // namespace crownhead
