#pragma once

#include <functional>
#include <memory>
#include <optional>
#include <span>
#include <string>
#include <vector>

#include "crownhead/base/time.hpp"
#include "crownhead/engine/resources.hpp"
#include "crownhead/solve/proof.hpp"

// Proving positions. docs/solving.md describes the methods.
namespace crownhead::solve {

/// The least that a Solver needs, in megabytes.
inline constexpr int least_hash_mb = 16;

struct SolveLimits {
    std::optional<Seconds> time{};
    /// A thousand positions of a corner count as one node.
    std::optional<std::uint64_t> nodes{};
    /// A win in theory is enough, and is not played out under the draw rules.
    bool in_theory = false;
};

struct SolveProgress {
    /// Of the root, for the side to move.
    Bounds bounds;
    std::uint64_t nodes = 0;
    Seconds elapsed{};
    /// Such as "does White win? 40% of a corner of 12 billion positions".
    std::string activity;
};

/// Each is optional, and must not throw.
struct SolveListener {
    /// A few times a second, by one thread at a time.
    std::function<void(const SolveProgress&)> on_progress{};
    /// Any thread may ask it.
    std::function<bool()> should_stop{};
    std::function<void(const std::string&)> on_warning{};
};

/// A position to decide.
struct Question {
    /// From the root.
    std::vector<Move> path{};
    /// Only whether the side to move there gets at least this, and not its whole outcome.
    std::optional<Outcome> wanted{};
};

/// Whether the last move of `path` keeps a win or a draw for the side that makes it.
inline Question question_of(std::vector<Move> path, Outcome kept) {
    return {std::move(path), kept == Outcome::win ? Outcome::draw : Outcome::win};
}

/// Proves what can be proved of a root position and those that follow it. A position is taken with
/// its counters, as from its FEN, so repetitions of earlier positions do not count.
class Solver {
public:
    /// Of `settings` it uses the threads, the hash, the databases and the evaluation. With
    /// `keeps_proofs`, it drops nothing that `proof` would need.
    Solver(const Variant& variant, const EngineSettings& settings, Resources& resources,
           bool keeps_proofs = false);
    ~Solver();

    const Variant& variant() const;

    /// Takes up a root, and starts the limits. What it knows from earlier roots stays.
    void start(const Position& root, const SolveLimits& limits, SolveListener listener = {});
    /// Drops what it knows, to make room for a root that has nothing to do with the last.
    void forget();
    /// Takes back the work in the file, if that is for the same root, and from now on saves its
    /// work there every so often.
    void resume_from(const std::string& path);
    /// Saves at once. `finished` work needs only its results.
    void save(bool finished);

    /// Works until all are answered, or a limit is met, or nothing more can be tried.
    void decide(std::span<const Question> questions);
    /// The root, and then `path`.
    Game game(std::span<const Move> path = {}) const;
    /// For the side to move after `path`.
    Bounds bounds(std::span<const Move> path = {});
    /// The play after `path`. The moves of a side that is not lost are proven to keep what it has,
    /// and the loser's are the most stubborn that a search finds. Empty without an outcome.
    std::vector<Move> main_line(std::span<const Move> path = {}, int most_plies = 400);
    /// Of the root's bounds; nothing if there are none. It ignores the limits, and throws an Error
    /// when it is stopped or runs out of memory.
    std::optional<Proof> proof();

    const SolveLimits& limits() const;
    std::uint64_t nodes() const;
    Seconds elapsed() const;
    /// Whether the listener has said to stop.
    bool was_stopped() const;
    /// Whether `decide` has given up before a limit, because more memory would be needed.
    bool lacks_memory() const;

private:
    class Impl;
    std::unique_ptr<Impl> impl_;
};

}  // namespace crownhead::solve
