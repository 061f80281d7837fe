#include "main_line.hpp"

#include "crownhead/endgame/advice.hpp"
#include "inquiry.hpp"

namespace crownhead::solve {
namespace {

constexpr std::uint64_t nodes_per_move = 20'000;
/// For an ending that is the root itself, and for any other.
constexpr std::uint64_t long_planning = 3'000'000;
constexpr std::uint64_t short_planning = 200'000;
/// A drawn game has no end to show.
constexpr int longest_draw = 24;
/// The winner may play as it likes for this many plies of kings' moves, which is too few to bring a
/// position about three times. Then it must head for a conversion.
constexpr int free_plies = 4;
/// How far the line may run past the time limit.
constexpr double grace_seconds = 1;

class LineFinder {
public:
    LineFinder(Desk& desk, Effort& effort, const Position& position, const Bounds& bounds)
        : desk_(desk),
          effort_(effort),
          game_(desk.database->variant(), position),
          winner_(winner_of(bounds.theory().value(), position.turn)),
          is_in_theory_(!bounds.outcome()) {}

    std::vector<Move> find(int most_plies) {
        most_plies = winner_ ? most_plies : std::min(most_plies, longest_draw);
        while (!game_.result() && game_.plies() < most_plies &&
               (game_.plies() == 0 || !should_stop())) {
            if (std::vector<Move> rest = database_line(most_plies > 1); !rest.empty()) {
                rest.insert(rest.begin(), game_.moves().begin(), game_.moves().end());
                rest.resize(std::min<std::size_t>(rest.size(), most_plies));
                return rest;
            }
            if (!winner_) {
                try_best_move();
            }
            const std::vector<Move> moves = proven_moves();
            if (moves.empty()) {
                break;
            }
            game_.play(desk_.adviser.best_of(game_, moves, nodes_per_move, effort_));
        }
        return game_.moves();
    }

private:
    bool should_stop() const {
        return effort_.seconds_left() < -grace_seconds || effort_.is_told_to_stop();
    }

    /// Empty unless the databases have the position, and agree with what is proven of it.
    std::vector<Move> database_line(bool is_whole) const {
        const endgame::Database& database = *desk_.database;
        if (game_.position().piece_count() > database.pieces()) {
            return {};
        }
        endgame::Prover prover(database, game_);
        prover.allow(endgame::usual_proof_effort / 100);
        const bool is_ending =
            is_whole && game_.plies() == 0 && game_.position().piece_count() <= 6;
        endgame::WinPlanner planner(database, {}, is_ending ? long_planning : short_planning,
                                    [&] { return should_stop(); });
        const auto ranked = endgame::rank_moves(prover, game_, &planner);
        if (ranked.empty()) {
            return {};
        }
        const endgame::MoveValue& best = ranked.front();
        const Outcome expected = outcome_of(winner_, game_.turn());
        const bool agrees =
            best.outcome_in_game() == expected || (is_in_theory_ && best.outcome == expected);
        const bool is_guided = expected == Outcome::draw || best.length ||
                               (best.distance && (is_whole || expected == Outcome::win));
        if (!agrees || !is_guided) {
            return {};
        }
        return is_whole ? endgame::extend_line(prover, game_, {best.move}, &planner)
                        : std::vector{best.move};
    }

    /// A draw is often proved by giving a piece away, which is not how to play it.
    void try_best_move() {
        if (spare_seconds_ > 0) {
            Game after = game_;
            after.play(desk_.adviser.best_of(game_, game_.legal_moves(), nodes_per_move, effort_));
            spare_seconds_ -=
                Inquiry(desk_, effort_, game_.start())
                    .decide_briefly(question_of({}, Outcome::draw), after, spare_seconds_);
        }
    }

    std::vector<Move> proven_moves() {
        const Side mover = game_.turn();
        if (winner_ == opponent(mover)) {
            return game_.legal_moves();
        }
        std::vector<Move> moves;
        int best_urgency = 0;
        const bool is_free = !winner_ || game_.position().counters.clock.king_plies < free_plies;
        for (const Move& move : std::vector(game_.legal_moves())) {
            game_.play(move);
            const auto found = headway(game_.position(), mover, is_free);
            game_.undo();
            if (found > best_urgency) {
                moves.clear();
                best_urgency = *found;
            }
            if (found == best_urgency) {
                moves.push_back(move);
            }
        }
        return moves;
    }

    /// Nothing unless a move to `position` is proven to keep the result. Unless the mover
    /// `is_free`, it is greater the nearer the next conversion is.
    std::optional<int> headway(const Position& position, Side mover, bool is_free) {
        const Bounds bounds = desk_.bounds(position).for_opponent();
        const bool is_known = winner_ ? bounds.least == Outcome::win ||
                                            (is_in_theory_ && bounds.in_theory == Outcome::win)
                                      : bounds.least >= Outcome::draw;
        const bool converts = position.counters.clock.king_plies == 0;
        if (converts || (is_known && is_free)) {
            return is_known ? std::optional(is_free ? 0 : 1000) : std::nullopt;
        }
        const Aim aim =
            winner_ ? (is_in_theory_ ? Aim::win_in_theory : Aim::win) : Aim::hold_by_count;
        const auto limit =
            desk_.searcher->clock_limit(position, {mover, aim}, desk_.shelf.corners());
        if (!limit) {
            return is_known ? std::optional(0) : std::nullopt;
        }
        desk_.facts.add(position, {mover, aim});
        return is_free ? 0 : limit->king_plies;
    }

    Desk& desk_;
    Effort& effort_;
    Game game_;
    std::optional<Side> winner_;
    bool is_in_theory_;
    /// Of one thread, for proving more moves.
    double spare_seconds_ = 0.6;
};

}  // namespace

std::vector<Move> find_main_line(Desk& desk, Effort& effort, const Position& position,
                                 const Bounds& bounds, int most_plies) {
    return bounds.theory() ? LineFinder(desk, effort, position, bounds).find(most_plies)
                           : std::vector<Move>();
}

}  // namespace crownhead::solve
