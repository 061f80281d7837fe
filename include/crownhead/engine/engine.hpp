#pragma once

#include <functional>
#include <memory>

#include "crownhead/book/book.hpp"
#include "crownhead/engine/resources.hpp"
#include "crownhead/engine/settings.hpp"
#include "crownhead/rules/game.hpp"
#include "crownhead/rules/thinking.hpp"

namespace crownhead {

/// A game and limits in, progress and a move out, for any variant. It prints nothing and has no
/// global state, so several can live in one process.
class Engine {
public:
    /// Engines that are given the same `resources` share their databases, networks and books.
    explicit Engine(const EngineSettings& settings = {},
                    std::shared_ptr<Resources> resources = std::make_shared<Resources>());
    Engine(const Engine&) = delete;
    Engine& operator=(const Engine&) = delete;
    /// Stops a running search and waits for it.
    ~Engine();

    const EngineSettings& settings() const;
    const std::shared_ptr<Resources>& resources() const;
    /// Waits for a running search first. On an Error, such as a hash size that cannot be had,
    /// nothing changes.
    void configure(const EngineSettings& settings);
    /// Throws an Error when the settings name weights, or a book in use, that are for another
    /// game. Every search checks this, since a host may name the file and the game in any order.
    void check_fits(const Variant& variant) const;
    /// Forgets what earlier searches learned. Waits for a running search first.
    void new_game();
    /// The next search opens the endgame databases again, and so finds files that are new.
    void close_endgames();
    /// The book that the settings name, or else the built-in one of `variant`, in use or not.
    std::shared_ptr<const Book> book(const Variant& variant);

    /// The static evaluation, for the side to move. Nothing while a capture is due, or once a side
    /// has won.
    std::optional<Score> evaluate(const Game& game) const;

    /// Searches on the calling thread. Throws an Error only before the search starts.
    Report think(const Game& game, const Limits& limits, const Listener& listener = {});

    /// Waits for a running search, then searches on a thread of its own and returns at once. Unless
    /// it throws an Error, `on_done` is called exactly once, on that thread.
    void start(const Game& game, const Limits& limits, Listener listener,
               std::function<void(const Report&)> on_done);
    /// True from `start` until just before `on_done` is called.
    bool is_searching() const;
    /// Returns once `on_done` has. Not to be called from a callback.
    void wait();

    /// Asks a running search to end, and returns at once. Safe from any thread.
    void stop();
    /// The move pondered on was played: time now counts. Safe from any thread.
    void ponder_hit();

private:
    class Impl;
    std::unique_ptr<Impl> impl_;
};

}  // namespace crownhead
