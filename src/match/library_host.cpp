#include "crownhead/match/library_host.hpp"

#include <fmt/format.h>

#include <atomic>
#include <future>
#include <mutex>
#include <thread>
#include <utility>

#include "crownhead/base/error.hpp"
#include "crownhead/base/text.hpp"
#include "crownhead/base/text_source.hpp"
#include "crownhead/notation/fen.hpp"
#include "crownhead/notation/move_text.hpp"
#include "crownhead/wire/uci.hpp"
#include "library_engine.hpp"

namespace crownhead::match {
namespace {

constexpr std::array library_settings{"hashsize",   "book",          "bookfile",   "allscores",
                                      "solve",      "searchthreads", "dbpath",     "dbmbytes",
                                      "enable_wld", "max_dbpieces",  "enable_mtc", "mtcpath"};
constexpr std::array<std::string_view, 2> library_words{"fen", "moves"};
constexpr Seconds info_interval{0.5};

bool parse_switch(std::string_view name, std::string_view value) {
    if (!equals_ignoring_case(value, "true") && !equals_ignoring_case(value, "false")) {
        throw Error(fmt::format("{} must be true or false, not {}", name, excerpt(value)));
    }
    return equals_ignoring_case(value, "true");
}

class LibraryHost {
public:
    explicit LibraryHost(const std::string& path)
        : output_(claim_standard_output()), engine_(path), game_(engine_.variant()) {}

    void serve() {
        LineReader input(TextSource::from_file("-"));
        for (bool going = true; going;) {
            try {
                const auto line = input.next();
                going = line && handle(*line);
            } catch (const Error& error) {
                say(uci::format_error(error.what()));
            }
        }
        finish_search();
    }

private:
    /// Returns false for `quit`.
    bool handle(std::string_view line) {
        const uci::Command command = uci::Command::parse(line, library_words);
        command.warn_of_skipped(warn_);
        const std::string& word = command.word;
        if (word == "stop" || word == "quit") {
            stop_ = true;
        } else if (word == "ponderhit") {
            pondering_ = false;
        } else if (word == "isready") {
            if (!search_.valid()) {
                warm_up();
            }
            say("readyok");
        } else if (!word.empty()) {
            finish_search();
            handle_when_idle(word, command.arguments);
        }
        return word != "quit";
    }

    void handle_when_idle(std::string_view word, std::string_view arguments) {
        if (word == "uci") {
            introduce();
        } else if (word == "setoption") {
            set_option(uci::parse_setoption(arguments));
        } else if (word == "ucinewgame") {
            new_game_ = true;
        } else if (word == "position") {
            position_refused_ = true;
            game_ = uci::parse_position(engine_.variant(), arguments, warn_);
            position_refused_ = false;
        } else if (word == "go") {
            go(arguments);
        } else if (word == "fen") {
            say("fen " + format_fen(game_.variant(), game_.position()));
        } else if (word == "moves") {
            say(trim("moves " + format_moves(game_.variant(), game_.legal_moves())));
        } else if (word != "debug" && word != "register") {
            throw Error("unknown command " + excerpt(word));
        }
    }

    void introduce() {
        say("id name " + engine_.command("name").value_or("CheckerBoard engine"));
        say(fmt::format("option name Variant type combo default {0} var {0}",
                        engine_.variant().name));
        say("option name ExactTime type check default false");
        say("option name SendClock type check default true");
        for (const std::string name : library_settings) {
            if (const auto value = engine_.command("get " + name)) {
                say(fmt::format("option name {} type string default {}", name, *value));
            }
        }
        say("uciok");
    }

    void set_option(const uci::OptionValue& option) {
        const std::string name = to_lower(option.name);
        const std::string value(trim(option.value));
        if (name == "variant") {
            variant_refused_ = true;
            engine_.select(make_variant(value));
            variant_refused_ = false;
            game_ = Game(engine_.variant());
        } else if (name == "exacttime") {
            exact_time_ = parse_switch(option.name, value);
        } else if (name == "sendclock") {
            send_clock_ = parse_switch(option.name, value);
        } else if (name.size() + value.size() > checkerboard::short_text_size - 5) {
            throw Error("the setting is too long for a CheckerBoard library");
        } else if (!engine_.command(fmt::format("set {} {}", name, value)) &&
                   !engine_.command("get " + name)) {
            // Some libraries obey a `set` yet report that they do not know it, so `get` is asked
            // too.
            throw Error("the library has no setting " + excerpt(option.name));
        }
    }

    void go(std::string_view arguments) {
        try {
            if (variant_refused_ || position_refused_) {
                throw Error(fmt::format("the last {} was refused",
                                        variant_refused_ ? "Variant" : "position"));
            }
            const Limits limits = uci::parse_go(game_, arguments, warn_);
            if (!limits.only_moves.empty()) {
                throw Error("a CheckerBoard library cannot be given searchmoves");
            }
            checkerboard::TimeControl time = library_time(limits, game_.turn());
            if (!game_.legal_moves().empty()) {
                time.exact = time.exact || exact_time_;
                if (!send_clock_) {
                    time.clock.reset();
                }
                time.new_game = std::exchange(new_game_, false);
                start_search(limits, time);
                return;
            }
        } catch (const Error& error) {
            say(uci::format_error(error.what()));
        }
        say("bestmove (none)");
    }

    void start_search(const Limits& limits, const checkerboard::TimeControl& time) {
        warm_up();
        stop_ = false;
        pondering_ = limits.ponder;
        open_ended_ = !limits.is_bounded(game_.turn());
        // The interface has no pondering, so a ponder hit is answered with what has been found.
        const auto released = [this, ponder = limits.ponder] {
            return stop_ || (ponder && !pondering_);
        };
        search_ = std::async(std::launch::async, [this, time, released] {
            const std::string move = find_move(time, released);
            while (open_ended_ && !released()) {
                std::this_thread::sleep_for(Milliseconds(5));
            }
            say("bestmove " + move);
        });
    }

    std::string find_move(const checkerboard::TimeControl& time,
                          const std::function<bool()>& released) {
        Status latest;
        Instant next_info = from_now(info_interval);
        try {
            const Move move = engine_.search(game_, time, [&](const Status& status) {
                latest = status;
                if (now() >= next_info) {
                    say_status(status);
                    next_info = from_now(info_interval);
                }
                return released();
            });
            say_status(latest);
            return format_move(game_.variant(), move);
        } catch (const Error& error) {
            say(uci::format_error(error.what()));
            return "(none)";
        }
    }

    void finish_search() {
        if (search_.valid()) {
            stop_ = stop_ || open_ended_;
            search_.get();
        }
    }

    void warm_up() {
        engine_.warm_up([this](const Status& status) { say_warning(status); });
    }

    void say_warning(const Status& status) {
        if (!status.warning.empty()) {
            say("info string " + status.warning);
        }
    }

    void say_status(const Status& status) {
        if (status.text.empty()) {
            return;
        }
        std::string line = "info";
        if (status.depth) {
            line += fmt::format(" depth {}", *status.depth);
        }
        if (status.score) {
            constexpr std::array bounds{" upperbound", "", " lowerbound"};
            line += fmt::format(" score cp {}{}", *status.score, bounds.at(status.bound + 1));
        }
        say(line + " string " + (status.warning.empty() ? status.text : status.warning));
    }

    void say(std::string_view line) {
        const std::lock_guard lock(output_mutex_);
        std::fwrite(line.data(), 1, line.size(), output_);
        std::fputc('\n', output_);
        std::fflush(output_);
    }

    std::FILE* output_;
    std::mutex output_mutex_;
    LibraryEngine engine_;
    Game game_;
    uci::Warn warn_ = [this](const std::string& warning) { say(uci::format_warning(warning)); };
    bool variant_refused_ = false;
    bool position_refused_ = false;
    bool new_game_ = true;
    bool exact_time_ = false;
    /// Older libraries use the clock's bits for flags of their own.
    bool send_clock_ = true;
    /// Whether the search waits to be told to end.
    bool open_ended_ = false;
    std::atomic<bool> stop_ = false;
    std::atomic<bool> pondering_ = false;
    std::future<void> search_;
};

}  // namespace

void serve_library(const std::string& path) { LibraryHost(path).serve(); }

}  // namespace crownhead::match
