// The UCI-style protocol for another program's CheckerBoard library.
#include <fmt/format.h>

#include <atomic>
#include <cassert>
#include <thread>
#include <utility>

#include "crownhead/base/error.hpp"
#include "crownhead/base/text.hpp"
#include "crownhead/notation/move_text.hpp"
#include "library_engine.hpp"
#include "uci_session.hpp"

namespace crownhead {
namespace {

constexpr std::array library_settings{"hashsize",   "book",          "bookfile",   "allscores",
                                      "solve",      "searchthreads", "dbpath",     "dbmbytes",
                                      "enable_wld", "max_dbpieces",  "enable_mtc", "mtcpath"};
constexpr Seconds info_interval{0.5};

class LibrarySession final : public UciSession {
public:
    LibrarySession(SessionHost host, const std::string& path)
        : UciSession(std::move(host)), engine_(path) {
        set_variant("Variant", [&] { return engine_.variant(); });
    }
    ~LibrarySession() override { join_search(); }

    void stop() override { stop_ = true; }

private:
    void identify() override {
        write("id name " + engine_.command("name").value_or("CheckerBoard engine"));
        write(fmt::format("option name Variant type combo default {0} var {0}",
                          engine_.variant().name));
        write("option name ExactTime type check default false");
        write("option name SendClock type check default true");
        for (const std::string name : library_settings) {
            if (const auto value = engine_.command("get " + name)) {
                write(fmt::format("option name {} type string default {}", name, *value));
            }
        }
    }

    void set_option(const uci::OptionValue& option) override {
        const std::string name = to_lower(option.name);
        const std::string value(trim(option.value));
        if (name == "variant") {
            set_variant("Variant", [&] { return engine_.select(make_variant(value)); });
        } else if (name == "exacttime") {
            exact_time_ = parse_boolean(value, option.name);
        } else if (name == "sendclock") {
            send_clock_ = parse_boolean(value, option.name);
        } else if (name.size() + value.size() > checkerboard::short_text_size - 5) {
            throw Error("the setting is too long for a CheckerBoard library");
        } else if (!engine_.command(fmt::format("set {} {}", name, value)) &&
                   !engine_.command("get " + name)) {
            // Some libraries obey a `set` yet answer that they do not know it, hence the `get`.
            throw Error("the library has no setting " + excerpt(option.name));
        }
    }

    void get_ready() override {
        engine_.warm_up([this](const LibraryStatus& status) {
            if (!status.warning.empty()) {
                write("info string " + status.warning);
            }
        });
    }

    void new_game() override { new_game_ = true; }

    /// The interface has no pondering, so a ponder hit is answered with what has been found.
    void ponder_hit() override { stop_ = stop_ || pondering_; }

    void start_search(const Limits& limits) override {
        assert(host().has_threads());
        if (!limits.only_moves.empty()) {
            throw Error("a CheckerBoard library cannot be given searchmoves");
        }
        checkerboard::TimeControl time = library_time(limits, game().turn());
        time.exact = time.exact || exact_time_;
        if (!send_clock_) {
            time.clock.reset();
        }
        time.new_game = !game().is_won() && std::exchange(new_game_, false);
        join_search();
        get_ready();
        stop_ = false;
        pondering_ = limits.ponder;
        search_ = std::thread([this, time, searched = game(), bounded = search_is_bounded()] {
            const std::string move = searched.is_won() ? "(none)" : find_move(searched, time);
            while (!bounded && !stop_) {
                std::this_thread::sleep_for(Milliseconds(5));
            }
            write("bestmove " + move);
            host().on_answered();
        });
    }

    void join_search() {
        if (search_.joinable()) {
            search_.join();
        }
    }

    std::string find_move(const Game& searched, const checkerboard::TimeControl& time) {
        LibraryStatus latest;
        Instant next_info = from_now(info_interval);
        try {
            const Move move = engine_.search(searched, time, [&](const LibraryStatus& status) {
                latest = status;
                if (now() >= next_info) {
                    write_status(status);
                    next_info = from_now(info_interval);
                }
                return stop_.load();
            });
            write_status(latest);
            return format_move(searched.variant(), move);
        } catch (const std::exception& error) {
            write(uci::format_error(error.what()));
            return "(none)";
        }
    }

    void write_status(const LibraryStatus& status) {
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
        write(line + " string " + (status.warning.empty() ? status.text : status.warning));
    }

    LibraryEngine engine_;
    bool new_game_ = true;
    bool exact_time_ = false;
    /// Older libraries use the clock's bits for flags of their own.
    bool send_clock_ = true;
    bool pondering_ = false;
    std::atomic<bool> stop_ = false;
    std::thread search_;
};

}  // namespace

std::unique_ptr<UciSession> make_library_session(SessionHost host, const std::string& path) {
    return std::make_unique<LibrarySession>(std::move(host), path);
}

}  // namespace crownhead
