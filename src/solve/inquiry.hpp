#pragma once

#include <map>

#include "desk.hpp"

namespace crownhead::solve {

/// Shares the time among the methods, until some positions that follow one root are decided.
///
/// Whether a side wins a position is a duel: of its claim to win and the other's claim to hold,
/// exactly one is true. A draw takes two duels. Each step goes to the method that will then have
/// had the least time for the chance of its claim.
class Inquiry {
public:
    /// The work that the last rung of each ladder was allowed, by `goal_number`.
    using Rungs = std::array<double, 8>;

    Inquiry(Desk& desk, Effort& effort, const Position& root)
        : desk_(desk), effort_(effort), root_(root) {}

    /// Each game is the root and the path of its question. `between_steps` may save the work.
    void decide(std::span<const Question> questions, std::span<const Game> games,
                const std::function<void()>& between_steps);
    /// The same for one question, with at most about `seconds` of one thread. Returns those used.
    double decide_briefly(const Question& question, const Game& game, double seconds);

    bool lacks_memory() const { return lacks_memory_; }
    Rungs rungs() const;
    void skip_rungs(const Rungs& rungs) { first_rungs_ = rungs; }

private:
    /// One method's turns so far, in seconds of one thread.
    struct Track {
        double spent = 0;
        bool is_exhausted = false;
    };

    struct Duel {
        Side attacker;
        /// Set once a whole corner has failed: whether the attacker wins.
        std::optional<bool> is_won{};
        /// By aim.
        std::array<Track, 4> searches{};
    };

    struct Subject {
        Game game;
        Position position;
        std::vector<Duel> duels;
        Bounds bounds{};
        Score score = 0;
        /// Of the adviser's last search.
        std::uint64_t nodes = 0;
        bool has_asked_databases = false;
    };

    struct Step {
        double seconds = 0;
        double urgency = std::numeric_limits<double>::max();
        std::function<void()> take{};
    };

    struct Climb {
        std::optional<Ladder> ladder{};
        double spent = 0;
    };

    /// A duel that a ladder may decide.
    struct Client {
        Subject* subject;
        Duel* duel;
        double chance;
    };

    static int goal_number(endgame::CornerGoal goal) {
        return 4 * index(goal.prover) + (goal.to_win ? 2 : 0) + (goal.by_count ? 1 : 0);
    }
    bool is_open(const Subject& subject, const Duel& duel) const;
    static double chance_of_win(const Subject& subject, const Duel& duel);

    void take_up(std::span<const Question> questions, std::span<const Game> games);
    bool update_bounds();
    Step next_step();
    void offer(double seconds, double total, double chance, std::function<void()> take);
    void offer_advice(Subject& subject);
    void offer_duel(Subject& subject, Duel& duel);
    void offer_search(Subject& subject, Duel& duel, Claim claim, double chance);
    void offer_climb(endgame::CornerGoal goal, std::vector<Client> clients);
    void climb(Climb& climb, endgame::CornerGoal goal, std::span<const Client> clients);
    void ask_databases(Subject& subject);

    Desk& desk_;
    Effort& effort_;
    Position root_;
    std::vector<Subject> subjects_;
    std::array<Climb, 8> climbs_;
    Rungs first_rungs_{};
    bool lacks_memory_ = false;

    // The choice of the next step.
    Step best_;
    std::map<int, std::pair<endgame::CornerGoal, std::vector<Client>>> clients_;
};

}  // namespace crownhead::solve
