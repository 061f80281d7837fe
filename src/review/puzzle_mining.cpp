#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <set>

#include "analyst.hpp"
#include "crownhead/base/random.hpp"
#include "crownhead/notation/fen.hpp"
#include "crownhead/notation/move_text.hpp"
#include "crownhead/review/puzzles.hpp"
#include "puzzle_proof.hpp"
#include "reason.hpp"

namespace crownhead::review {
namespace {

// The gap between these two is the margin against a search that misjudges.
constexpr double winning_chances = 0.95;
constexpr double drawing_chances = 0.6;

/// The searches that look for candidates, and that play a win out, are this much smaller.
constexpr std::uint64_t quick_divisor = 8;
/// A proof may have this many times the nodes of one search.
constexpr std::uint64_t proof_factor = 20;
constexpr std::size_t games_per_batch = 32;
constexpr int random_opening_plies = 4;
constexpr int longest_game = 90;
constexpr int longest_play_out = 200;
/// After this many plies of king moves, the quick search has not found the way.
constexpr int stalled_plies = 16;
constexpr int weakest_player = 3;
constexpr int strongest_player = 12;
constexpr std::size_t fewest_choices = 4;
constexpr std::size_t longest_solution = 13;
/// The greatest effort of each grade but the last.
constexpr std::array<int, max_grade - 1> grade_limits = {3, 5, 8, 11};

bool wins(const Line& line) { return value_of(line).chances() >= winning_chances; }
bool cannot_win(const Line& line) { return value_of(line).chances() <= drawing_chances; }

/// The winning move should be a choice among many, by a side that is not simply ahead.
bool could_be_puzzle(const Game& game) {
    const Position position = game.position();
    return game.legal_moves().size() >= fewest_choices && !game.can_capture() &&
           position.count(game.turn()) <= position.count(opponent(game.turn()));
}

/// One thread's work on puzzles.
class PuzzleFinder {
public:
    PuzzleFinder(Engine& engine, std::uint64_t nodes, const Listener& listener)
        : engine_(engine), nodes_(nodes), listener_(listener) {}

    /// The first position of a game between fallible players in which one move seems to win.
    std::optional<Game> find_candidate(const Variant& variant, std::uint64_t seed) {
        for (const Position& position : play_game(variant, seed)) {
            const Game game(variant, position);
            Analyst quick = quick_analyst();
            const Line best = quick.best(game);
            if (wins(best) && could_be_puzzle(game) &&
                cannot_win(quick.best(game, alternatives_to(game, best.moves.front())))) {
                return game;
            }
            // The rest of a decided game holds no puzzle.
            if (wins(best) && !game.can_capture()) {
                break;
            }
        }
        return std::nullopt;
    }

    /// A puzzle whose solution is still to be verified.
    std::optional<Puzzle> draft(const Game& game) {
        // The depth from which on the search sees the win.
        int depth = 1;
        Listener watching = listener_;
        watching.on_progress = [&](const Report& report) {
            depth = wins(report.lines.front()) ? depth : report.depth + 1;
        };
        Line line = Analyst(engine_, nodes_, watching).best(game);
        const auto gain = quote_gain(game, line.moves);
        if (!wins(line) || !gain || gain->plies > longest_solution) {
            return std::nullopt;
        }
        const std::string reason = describe_success(game, line.moves).value();
        full_reason_ = gain->text;
        line.moves.resize(gain->plies - (gain->plies + 1) % 2);
        const int effort = depth + static_cast<int>(line.moves.size() / 2);
        const auto grade = std::lower_bound(grade_limits.begin(), grade_limits.end(), effort);
        return Puzzle{game.position(), static_cast<int>(grade - grade_limits.begin()) + 1,
                      line.moves, reason, game.variant()};
    }

    /// Ends the solution where the solver first has a second way to win. False if too little is
    /// left.
    bool cut_to_sound_part(Puzzle& puzzle) {
        if (const auto flaw = first_flaw(puzzle)) {
            if (flaw->ply < 4) {
                return false;
            }
            puzzle.solution.resize(flaw->ply - 1);
            puzzle.reason = full_reason_;
        }
        const PuzzleProof proof = prove(puzzle);
        return proof.fault.empty() && (proof.is_won || wins_to_the_end(puzzle));
    }

    PuzzleProof prove(const Puzzle& puzzle) {
        return prove_puzzle(puzzle, engine_, proof_factor * nodes_, listener_);
    }

    /// By search.
    std::string fault_of(const Puzzle& puzzle) {
        if (const auto flaw = first_flaw(puzzle)) {
            return flaw->text;
        }
        return wins_to_the_end(puzzle) ? "" : "the engine cannot win the game from its solution";
    }

private:
    struct Flaw {
        std::size_t ply;
        std::string text;
    };

    Analyst quick_analyst() { return {engine_, nodes_ / quick_divisor + 1, listener_}; }

    std::vector<Position> play_game(const Variant& variant, std::uint64_t seed) {
        Random random(seed);
        const EngineSettings usual = engine_.settings();
        EngineSettings fallible = usual;
        fallible.seed = random.next() | 1;
        fallible.skill =
            weakest_player + static_cast<int>(random.below(strongest_player - weakest_player + 1));
        engine_.configure(fallible);
        std::vector<Position> positions;
        for (Game game(variant); !game.result() && game.plies() < longest_game;) {
            if (game.plies() < random_opening_plies) {
                game.play(Move(random.pick(game.legal_moves())));
                continue;
            }
            positions.push_back(game.position().without_counters());
            game.play(engine_.think(game, {}, listener_).best_move().value());
        }
        engine_.configure(usual);
        return positions;
    }

    std::optional<Flaw> first_flaw(const Puzzle& puzzle) {
        Game game(puzzle.variant, puzzle.position);
        for (std::size_t ply = 0; ply < puzzle.solution.size(); game.play(puzzle.solution[ply++])) {
            const Move& move = puzzle.solution[ply];
            const auto alternatives = alternatives_to(game, move);
            if (ply % 2 == 1 || alternatives.empty()) {
                continue;
            }
            const std::string text = format_move(game.variant(), move);
            Analyst analyst(engine_, nodes_, listener_);
            if (!wins(ply == 0 ? analyst.best_in_depth(game, {move})
                               : analyst.best(game, {move}))) {
                return Flaw{0, text + " does not win"};
            }
            if (const Line alternative = analyst.best_in_depth(game, alternatives);
                !cannot_win(alternative)) {
                return Flaw{
                    ply, fmt::format("{} may win as well as {}",
                                     format_move(game.variant(), alternative.moves.front()), text)};
            }
        }
        return std::nullopt;
    }

    /// Plays on from the solution, for both sides, until the result is proven.
    bool wins_to_the_end(const Puzzle& puzzle) {
        Game game(puzzle.variant, puzzle.position);
        for (const Move& move : puzzle.solution) {
            game.play(move);
        }
        // Quick searches can let a win slip, so a game that they do not win is played again.
        return wins_play_out(game, puzzle.position.turn, stalled_plies) ||
               wins_play_out(game, puzzle.position.turn, 0);
    }

    /// The searches are quick until the kings have moved for `quick_plies` in a row.
    bool wins_play_out(Game game, Side solver, int quick_plies) {
        Analyst quick = quick_analyst();
        Analyst full(engine_, nodes_, listener_);
        while (game.plies() < longest_play_out) {
            const Line line = (game.king_move_plies() < quick_plies ? quick : full).best(game);
            if (line.outcome) {
                return line.outcome == (game.turn() == solver ? Outcome::win : Outcome::loss);
            }
            game.play(line.moves.front());
        }
        return false;
    }

    Engine& engine_;
    std::uint64_t nodes_;
    const Listener& listener_;
    /// The last draft's reason, should its solution be cut short of the gain.
    std::string full_reason_;
};

/// The puzzles found so far, and room for the same number in each grade.
class Collection {
public:
    explicit Collection(int count) {
        for (int i = 0; i < count; ++i) {
            ++room_.at(i % max_grade);
        }
    }

    /// The same solution in a slightly different position is no new puzzle.
    bool wants(const Puzzle& puzzle) const {
        return room_.at(puzzle.grade - 1) > 0 && !seen_.contains(puzzle.id()) &&
               !seen_.contains(format_moves(puzzle.variant, puzzle.solution));
    }

    void add(const Puzzle& puzzle) {
        --room_.at(puzzle.grade - 1);
        seen_.insert({puzzle.id(), format_moves(puzzle.variant, puzzle.solution)});
        const auto harder = std::find_if(puzzles_.begin(), puzzles_.end(), [&](const Puzzle& held) {
            return held.grade > puzzle.grade;
        });
        puzzles_.insert(harder, puzzle);
    }

    const std::vector<Puzzle>& puzzles() const { return puzzles_; }

private:
    std::array<int, max_grade> room_{};
    std::set<std::string> seen_;
    std::vector<Puzzle> puzzles_;
};

}  // namespace

std::vector<Puzzle> mine_puzzles(EnginePool& pool, const Variant& variant, int count,
                                 std::uint64_t seed, const ReviewListener& hooks) {
    pool.begin(hooks, count);
    Collection collection(count);
    // Each batch sees only the earlier ones, so the order in which threads finish does not matter.
    for (std::uint64_t games = 0; std::ssize(collection.puzzles()) < count && !pool.is_stopped();
         games += games_per_batch) {
        std::vector<std::optional<Puzzle>> found(games_per_batch);
        const auto mine = [&](std::size_t i, Engine& engine, const Listener& listener) {
            PuzzleFinder finder(engine, pool.nodes(), listener);
            const auto candidate = finder.find_candidate(variant, scramble(seed) + games + i);
            auto puzzle = candidate ? finder.draft(*candidate) : std::nullopt;
            if (puzzle && collection.wants(*puzzle) && finder.cut_to_sound_part(*puzzle) &&
                !pool.is_stopped()) {
                found[i] = std::move(puzzle);
            }
        };
        pool.for_each(found.size(), 0, mine);
        for (const auto& puzzle : found) {
            if (puzzle && collection.wants(*puzzle)) {
                collection.add(*puzzle);
            }
        }
        pool.set_work_done(static_cast<int>(collection.puzzles().size()));
    }
    return collection.puzzles();
}

Verification verify_puzzles(EnginePool& pool, const std::vector<Puzzle>& puzzles,
                            const ReviewListener& hooks) {
    pool.begin(hooks, static_cast<int>(puzzles.size()));
    std::vector<PuzzleProof> results(puzzles.size(), {"it was not verified"});
    pool.for_each(puzzles.size(), 1, [&](std::size_t i, Engine& engine, const Listener& listener) {
        PuzzleFinder finder(engine, pool.nodes(), listener);
        PuzzleProof result = finder.prove(puzzles[i]);
        if (result.fault.empty() && !result.is_sound) {
            result.fault = finder.fault_of(puzzles[i]);
        }
        if (!pool.is_stopped()) {
            results[i] = std::move(result);
        }
    });
    Verification found;
    for (std::size_t i = 0; i < puzzles.size(); ++i) {
        found.proven += results[i].is_sound ? 1 : 0;
        if (!results[i].fault.empty()) {
            found.faults.push_back(format_fen(puzzles[i].variant, puzzles[i].position) + ": " +
                                   results[i].fault);
        }
    }
    return found;
}

}  // namespace crownhead::review
