#include "pdn_replay.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cassert>

#include "crownhead/base/error.hpp"
#include "crownhead/base/text.hpp"
#include "crownhead/notation/fen.hpp"
#include "crownhead/notation/move_text.hpp"

namespace crownhead {
namespace {

/// The moves that may be tried for each one written, so that ambiguity costs only linear time.
constexpr std::size_t tries_per_move = 64;

/// A depth-first search for a legal reading of a run of moves.
class ReadingSearch {
public:
    ReadingSearch(const RawGame& raw, const std::vector<std::size_t>& items, Game game)
        : raw_(raw), items_(items), game_(std::move(game)) {}

    void run(Replay& replay) {
        try {
            if (find_reading()) {
                accept_reading(replay);
                return;
            }
        } catch (const Error& error) {
            furthest_ = game_.moves();
            replay.cause = error.what();
        }
        if (out_of_tries()) {
            replay.cause = "too many captures are ambiguous; write them by their full paths";
        }
        append_steps(furthest_, replay);
        replay.failed_item = items_[std::min(furthest_.size(), items_.size() - 1)];
    }

private:
    struct Fork {
        int ply;
        /// The text spells out the move tried first, so the others are only a last resort.
        bool exact;
        std::vector<Move> untried;
    };

    static void append_steps(const std::vector<Move>& moves, Replay& replay) {
        replay.steps.reserve(replay.steps.empty() ? moves.size() : 0);
        for (const Move& move : moves) {
            replay.steps.emplace_back().move = move;
        }
    }

    bool out_of_tries() const { return tries_ > tries_per_move * items_.size(); }
    const RawGame::Item& item_at(std::size_t ply) const { return raw_.items[items_[ply]]; }

    /// Goes on from the current position, backing up to forks, until every move is played.
    bool find_reading() {
        while (game_.moves().size() < items_.size()) {
            ++tries_;
            const bool exact =
                find_matching_moves(game_, raw_.move_of(item_at(game_.plies())), matches_);
            if (matches_.size() > 1) {
                forks_.push_back({game_.plies(), exact, {matches_.rbegin(), matches_.rend() - 1}});
            }
            if (!matches_.empty()) {
                game_.play(matches_.front());
                continue;
            }
            if (game_.moves().size() > furthest_.size()) {
                furthest_ = game_.moves();
            }
            if (!take_other_branch()) {
                return false;
            }
        }
        return true;
    }

    bool take_other_branch() {
        if (forks_.empty() || out_of_tries()) {
            return false;
        }
        Fork& fork = forks_.back();
        while (game_.plies() > fork.ply) {
            game_.undo();
        }
        game_.play(fork.untried.back());
        fork.untried.pop_back();
        if (fork.untried.empty()) {
            forks_.pop_back();
        }
        return true;
    }

    void accept_reading(Replay& replay) {
        append_steps(game_.moves(), replay);
        replay.last_position = game_.position();
        replay.result = game_.result();
        std::erase_if(forks_, [](const Fork& fork) { return fork.exact; });
        if (!forks_.empty()) {
            note_guesses(replay);
        }
    }

    /// Finds the moves at which another reading is just as legal to the end.
    void note_guesses(Replay& replay) {
        const std::vector<Move> chosen = game_.moves();
        const std::size_t known = replay.guesses.size();
        std::vector<Fork> open = std::move(forks_);
        for (; !open.empty(); open.pop_back()) {
            const auto ply = static_cast<std::size_t>(open.back().ply);
            Move other_move = open.back().untried.back();
            forks_ = {open.back()};
            if (take_other_branch() && find_reading()) {
                other_move = game_.moves()[ply];
            } else if (!out_of_tries()) {
                continue;
            }
            replay.guesses.push_back(
                {item_at(ply).line,
                 fmt::format("{} is ambiguous and no later move settles it; read as {}, not {}",
                             excerpt(raw_.text_of(item_at(ply))),
                             format_move(game_.variant(), chosen[ply]),
                             format_move(game_.variant(), other_move))});
        }
        std::reverse(replay.guesses.begin() + static_cast<std::ptrdiff_t>(known),
                     replay.guesses.end());
    }

    const RawGame& raw_;
    const std::vector<std::size_t>& items_;
    Game game_;
    std::vector<Fork> forks_;
    std::vector<Move> matches_;
    std::vector<Move> furthest_;
    std::size_t tries_ = 0;
};

}  // namespace

Replay replay_line(const RawGame& raw, ItemRange range, const Variant& variant,
                   const Position& start) {
    Replay replay;
    replay.last_position = start;
    std::vector<std::size_t> moves;
    moves.reserve(std::min<std::size_t>(range.end - range.begin, 256));
    const auto play_run = [&] {
        if (!moves.empty()) {
            ReadingSearch(raw, moves, Game(variant, replay.last_position)).run(replay);
            moves.clear();
        }
        return !replay.failed_item;
    };
    for (std::size_t i = range.begin; i < range.end; i = next_item(raw, i)) {
        if (raw.items[i].kind == TokenKind::move) {
            moves.push_back(i);
        } else if (raw.items[i].kind == TokenKind::setup) {
            if (!play_run()) {
                return replay;
            }
            try {
                const std::string_view text = raw.text_of(raw.items[i]);
                replay.last_position = parse_fen(variant, text.substr(1, text.size() - 2));
                replay.result.reset();
                replay.steps.push_back({.setup = replay.last_position});
            } catch (const Error& error) {
                replay.failed_item = i;
                replay.cause = fmt::format("bad set-up: {}", error.what());
                return replay;
            }
        }
    }
    play_run();
    return replay;
}

PdnNote explain_failure(const RawGame& raw, const Replay& replay, const Variant& variant,
                        const Position& start) {
    assert(replay.failed_item);
    const RawGame::Item& item = raw.items[replay.failed_item.value()];
    std::string cause = replay.cause;
    if (cause.empty() && is_lone_sign(raw.move_of(item))) {
        cause = "'x' stands for a capture, but there is none to make";
    } else if (cause.empty()) {
        // `3228` is a move only here, and has to be spelled out for the general parser.
        std::string text(raw.text_of(item));
        if (std::all_of(text.begin(), text.end(), is_digit)) {
            text.insert(2, "-");
        }
        try {
            Game game(variant, start);
            for (const PdnStep& step : replay.steps) {
                step.apply_to(game);
            }
            parse_move(game, text);
        } catch (const Error& error) {
            cause = error.what();
        }
    }
    return {item.line, fmt::format("ply {}: {}", replay.steps.size() + 1, cause)};
}

}  // namespace crownhead
