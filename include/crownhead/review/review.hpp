#pragma once

#include <cstdint>
#include <deque>
#include <functional>
#include <memory>
#include <mutex>
#include <optional>
#include <string>
#include <vector>

#include "crownhead/engine/engine.hpp"
#include "crownhead/notation/pdn.hpp"

// Judges the moves of a game. docs/review.md describes the method.
namespace crownhead::review {

inline constexpr std::uint64_t default_nodes = 300'000;
inline constexpr std::uint64_t most_nodes = 1'000'000'000'000;

enum class Verdict : std::uint8_t { none, only_move, inaccuracy, mistake, blunder };

constexpr bool is_error(Verdict verdict) { return verdict >= Verdict::inaccuracy; }

/// What a position is worth to one side.
struct Value {
    Score score = 0;
    /// Set when proven.
    std::optional<Outcome> outcome{};

    /// The expected share of the game's point.
    double chances() const;
    Value for_opponent() const;
};

struct PliesCited {
    std::size_t best_line = 0;
    std::size_t reply = 0;
    /// Of the first of the other moves.
    std::size_t other = 0;
};

struct MoveReview {
    Position before;
    Move move;
    /// As PDN numbers it: both sides' moves share a number.
    int number = 1;
    bool forced = false;
    /// Part of an opening that may have been drawn by lot. It is not judged.
    bool ballot = false;
    /// For the mover: with the best move, and with the one played.
    Value best{};
    Value played{};
    /// For a suspected error, the chances that it gave up according to searches that know nothing
    /// of the rest of the game. `chances_lost` is never more than this.
    std::optional<double> lost_without_hindsight{};
    Verdict verdict = Verdict::none;
    /// Such as "allows a two-for-one shot starting 19-15". Empty without a verdict.
    std::string reason{};
    /// Best play from `before`. It starts with `move` when there is nothing better.
    std::vector<Move> best_line{};
    /// Best play after `move`.
    std::vector<Move> reply{};
    /// Beside an only move: the best few of the others, each with the play that refutes it.
    std::vector<std::vector<Move>> others{};
    /// How many plies of each line the reason refers to.
    PliesCited cited{};

    Side side() const { return before.turn; }
    double chances_lost() const;
    /// Whether it is proven that the move changed the result.
    bool is_proven() const;
    /// White's value after the move.
    Value for_white() const { return side() == Side::white ? played : played.for_opponent(); }
};

struct GameReview {
    /// White's value at the start.
    Value start;
    /// The main line's moves, in order.
    std::vector<MoveReview> moves;
    /// An index into `moves`.
    std::optional<std::size_t> losing_move;

    int count(Side side, Verdict verdict) const;
    /// From 0 to 100. Nothing for a side that never had a choice that mattered.
    std::optional<double> accuracy(Side side) const;
};

/// Each hook is optional, and is called on any of the reviewing threads.
struct ReviewListener {
    /// Called by one thread at a time. `total` is the same throughout a game.
    std::function<void(int done, int total)> on_progress{};
    std::function<bool()> should_stop{};
    /// About the endgame databases, each text once. Called by one thread at a time.
    std::function<void(const std::string&)> on_warning{};
};

/// Runs independent searches in parallel, with one full-strength engine for each thread. No result
/// depends on the number of threads.
class EnginePool {
public:
    /// Uses the threads, the evaluation and the databases of `settings`, where `hash_mb` caps each
    /// thread's table. Each position gets `nodes`, and a doubtful one many times that.
    EnginePool(const EngineSettings& settings, std::uint64_t nodes,
               std::shared_ptr<Resources> resources = std::make_shared<Resources>());

    /// A task has the engine to itself while it runs, and passes `listener` to its searches.
    using Task = std::function<void(std::size_t index, Engine& engine, const Listener& listener)>;

    /// Runs `task` for each index below `count`, until the listener says to stop. Each task adds
    /// `weight` to the progress.
    void for_each(std::size_t count, int weight, const Task& task);

    void begin(ReviewListener listener, int total_work);
    void set_work_done(int work);
    bool is_stopped() const { return listener_.should_stop && listener_.should_stop(); }
    std::uint64_t nodes() const { return nodes_; }

private:
    EngineSettings settings_;
    std::size_t threads_;
    std::uint64_t nodes_;
    std::shared_ptr<Resources> resources_;
    std::deque<Engine> engines_;
    ReviewListener listener_;

    std::mutex mutex_;
    int done_ = 0;
    int total_ = 0;
};

/// Nothing when it was stopped.
std::optional<GameReview> review_game(EnginePool& pool, const PdnGame& game,
                                      const ReviewListener& listener = {});

}  // namespace crownhead::review
