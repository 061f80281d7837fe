#include "library_engine.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <future>
#include <utility>

#include "crownhead/base/error.hpp"
#include "crownhead/base/text.hpp"

namespace crownhead {
namespace {

/// Several times what the interface promises, since real libraries write past its end.
using Buffer = std::array<char, 8 * checkerboard::text_size>;

constexpr Milliseconds watch_interval{10};
constexpr double warm_up_seconds = 0.01;
/// How many more moves a clock with no periods is spread over.
constexpr int moves_ahead = 25;

std::string text_of(const Buffer& buffer) {
    return std::string(
        trim(without_controls({buffer.begin(), std::find(buffer.begin(), buffer.end(), '\0')})));
}

/// The whole number that follows `word`, as in "depth 9/21", "Eval: -8" or "value>6".
std::optional<int> number_after(std::string_view text, std::string_view word) {
    const std::size_t found = text.find(word);
    const std::size_t start = found == std::string_view::npos
                                  ? found
                                  : text.find_first_not_of(" :=<>+", found + word.size());
    if (start == std::string_view::npos) {
        return std::nullopt;
    }
    const std::size_t end = text.find_first_not_of("0123456789", start + 1);
    const auto number = to_integer(text.substr(start, end - start));
    return number
               ? std::optional<int>(std::clamp<std::int64_t>(*number, -max_estimate, max_estimate))
               : std::nullopt;
}

int bound_after(std::string_view text, std::string_view word) {
    const char sign = text[text.find_first_not_of(" :=", text.find(word) + word.size())];
    return sign == '>' ? 1 : sign == '<' ? -1 : 0;
}

template <class Function>
Function* find_export(const SharedLibrary& library, const char* name, const std::string& path) {
    void* address = library.find(name);
    if (address == nullptr) {
        throw Error(fmt::format("{} is not a CheckerBoard engine: it has no {}", path, name));
    }
    return reinterpret_cast<Function*>(address);
}

/// The start, with `side` to move and a row of men ahead.
Game won_game(const Variant& variant, Side side) {
    Position position = variant.start_position();
    position.turn = side;
    for (Square square = 1; square <= variant.board.square_count(); ++square) {
        if (variant.board.rows_advanced(opponent(side), square) == variant.start_rows - 1) {
            position[square] = Piece::none;
        }
    }
    return {variant, position};
}

}  // namespace

LibraryStatus LibraryStatus::parse(std::string_view text) {
    const std::string lower = to_lower(text);
    LibraryStatus status{.text = std::string(text), .depth = number_after(lower, "depth")};
    for (const char* word : {"score", "eval", "value"}) {
        if (!status.score) {
            status.score = number_after(lower, word);
            status.bound = status.score ? bound_after(lower, word) : 0;
        }
    }
    if (sounds_like_warning(text)) {
        // Crownhead's libraries put their figures after the warning.
        status.warning = text.substr(0, text.rfind("; depth "));
    }
    return status;
}

checkerboard::TimeControl library_time(const Limits& limits, Side side) {
    const PlayerClock& clock = limits.clocks[index(side)];
    if (limits.infinite || limits.ponder || !limits.is_bounded(side)) {
        return {.max_time = checkerboard::infinite_seconds};
    }
    if (limits.move_time) {
        return {.max_time = Seconds(*limits.move_time).count()};
    }
    if (!clock.time) {
        throw Error("a CheckerBoard library can be limited only by time");
    }
    const double left = Seconds(*clock.time).count();
    const double increment = Seconds(clock.increment).count();
    const double share =
        left / (limits.moves_to_go > 0 ? limits.moves_to_go + 1 : moves_ahead) + increment;
    // Many libraries ignore the clock, and may take three times the target unless told not to.
    checkerboard::TimeControl control{.max_time = std::min(share, left / 2),
                                      .exact = share > left / 5};
    if (limits.moves_to_go == 0) {
        control.clock = {.left = left, .increment = increment};
    }
    return control;
}

LibraryEngine::LibraryEngine(const std::string& path)
    : library_(path),
      get_move_(find_export<checkerboard::GetMove>(library_, "getmove", path)),
      engine_command_(find_export<checkerboard::EngineCommand>(library_, "enginecommand", path)),
      variant_(ask_variant()) {}

std::optional<std::string> LibraryEngine::command(const std::string& text) const {
    // Libraries take the command as a writable array of at least 256 bytes.
    std::string writable = text + std::string(checkerboard::text_size, '\0');
    Buffer reply{};
    const bool known = engine_command_(writable.data(), reply.data()) != 0;
    const std::string answer = text_of(reply);
    // Some libraries claim every command, and answer this to those that they do not know.
    return known && answer != "?" ? std::optional(answer) : std::nullopt;
}

Variant LibraryEngine::ask_variant() const {
    const auto type = to_integer(command("get gametype").value_or(""));
    if (!type) {
        return english_variant();
    }
    for (const Variant& variant : all_variants()) {
        if (variant.game_type == *type && variant.board.size() == 8) {
            return variant;
        }
    }
    throw Error(fmt::format("the library plays game type {}, which is unknown", *type));
}

const Variant& LibraryEngine::select(const Variant& wanted) {
    if (wanted != variant_ && wanted.game_type != 0) {
        command(fmt::format("set gametype {}", wanted.game_type));
        variant_ = ask_variant();
    }
    if (wanted != variant_) {
        throw Error(fmt::format("the library plays {}, not {}", variant_.name, wanted.name));
    }
    return variant_;
}

// Some libraries score for the mover and some for Black. Two won positions show which.
void LibraryEngine::warm_up(const std::function<void(const LibraryStatus&)>& on_searched) {
    if (std::exchange(warm_, true)) {
        return;
    }
    for (const Side side : {Side::white, Side::black}) {
        LibraryStatus last;
        run(won_game(variant_, side), {.max_time = warm_up_seconds, .new_game = true},
            [&](const LibraryStatus& status) {
                last = status;
                return false;
            });
        score_signs_[index(side)] = std::clamp(last.score.value_or(0) / 50, -1, 1);
        on_searched(last);
    }
}

checkerboard::Grid LibraryEngine::run(const Game& game, const checkerboard::TimeControl& time,
                                      const Watch& watch) const {
    command("set gamehist " + checkerboard::write_history(game));
    checkerboard::Grid grid = checkerboard::write_grid(game.position(), variant_);
    const checkerboard::TimeArguments arguments = checkerboard::write_time(time);
    const Side side = game.turn();
    // The interface shares these two between threads with no lock, and libraries keep pointers to
    // them.
    static Buffer text;
    static int play_now;
    text[0] = '\0';
    play_now = 0;
    checkerboard::MoveRecord record{};
    const auto search = std::async(std::launch::async, [&] {
        get_move_(&grid, checkerboard::write_side(side), arguments.max_time, text.data(), &play_now,
                  arguments.info, arguments.more_info, &record);
    });
    for (bool done = false; !done;) {
        done = search.wait_for(watch_interval) == std::future_status::ready;
        LibraryStatus status = LibraryStatus::parse(text_of(text));
        const int sign = score_signs_[index(side)];
        status.score =
            status.score && sign != 0 ? std::optional(*status.score * sign) : std::nullopt;
        status.bound *= sign;
        if (watch(status)) {
            play_now = 1;
        }
    }
    return grid;
}

Move LibraryEngine::search(const Game& game, const checkerboard::TimeControl& time,
                           const Watch& watch) const {
    const Game shown = checkerboard::with_host_colours(game);
    std::string said;
    const auto keep_status = [&](const LibraryStatus& status) {
        said = status.text;
        return watch(status);
    };
    const auto move = checkerboard::find_move(shown, run(shown, time, keep_status));
    if (!move) {
        throw Error("the library's board follows from no legal move" +
                    (said.empty() ? "" : ", and it said: " + said));
    }
    return checkerboard::with_host_colours(*move, variant_);
}

}  // namespace crownhead
