#include "adviser.hpp"

#include "crownhead/base/parallel.hpp"
#include "crownhead/endgame/move_generator.hpp"

namespace crownhead::solve {
namespace {

constexpr std::uint64_t sample_move_nodes = 2000;
/// In the wildest games, the share of its turns at which the opponent has two random moves to
/// choose from.
constexpr double most_wildness = 0.6;

}  // namespace

class Adviser::Playout {
public:
    Playout(Adviser& adviser, int thread, endgame::CornerGoal goal, const endgame::Corner* failed,
            Effort& effort)
        : adviser_(adviser),
          thread_(thread),
          goal_(goal),
          failed_(failed),
          effort_(effort),
          generator_(adviser.database_.variant()) {}

    SampleGame play(const Game& start, std::uint64_t number) {
        Random random(number);
        const double wildness = most_wildness * static_cast<double>(number % 8) / 7;
        SampleGame sample{{generator_.board_of(start.start())}};
        for (const Move& move : start.moves()) {
            sample.boards.push_back(generator_.play(sample.boards.back(), move).board);
        }
        Score score = 0;
        for (Game game = start; !is_over(game, start) && !effort_.is_over();) {
            const bool is_provers = game.turn() == goal_.prover;
            const auto moves = is_provers ? game.legal_moves()
                                          : replies(game, sample.boards.back(),
                                                    random.fraction() < wildness, random);
            Move move = moves.front();
            if (game.legal_moves().size() > 1) {
                // The first moves are in every game, and are often the point of a problem.
                const auto nodes = (game.plies() < start.plies() + 6 ? 8 : 1) * sample_move_nodes;
                const Line line = adviser_.think(thread_, game, moves, nodes, effort_);
                move = line.moves.front();
                score = is_provers ? line.score : -line.score;
            }
            sample.boards.push_back(generator_.play(sample.boards.back(), move).board);
            game.play(move);
        }
        sample.succeeded = score > (goal_.to_win ? 60 : -100);
        return sample;
    }

private:
    bool is_over(const Game& game, const Game& start) const {
        const int known =
            std::min(adviser_.database_.pieces(), goal_.by_count ? 5 : endgame::max_pieces);
        return game.result() || game.plies() >= start.plies() + 70 ||
               game.position().piece_count() <= known;
    }

    std::vector<Move> replies(const Game& game, const endgame::BitBoard& board, bool at_random,
                              Random& random) const {
        std::vector<Move> moves = game.legal_moves();
        std::erase_if(moves, [&](const Move& move) {
            return failed_ != nullptr && failed_->succeeds(generator_.play(board, move).board, 0);
        });
        if (moves.empty()) {
            return game.legal_moves();
        }
        while (at_random && moves.size() > 2) {
            moves.erase(moves.begin() + static_cast<std::ptrdiff_t>(random.below(moves.size())));
        }
        return moves;
    }

    Adviser& adviser_;
    int thread_;
    endgame::CornerGoal goal_;
    const endgame::Corner* failed_;
    Effort& effort_;
    endgame::MoveGenerator generator_;
};

Line Adviser::think(int thread, const Game& game, const std::vector<Move>& moves,
                    std::uint64_t nodes, Effort& effort) {
    std::unique_ptr<Search>& search = searches_[thread];
    if (!search) {
        search = std::make_unique<Search>(hash_mb_);
        search->evaluate_with(evaluation_);
    }
    // The databases would defend by the farthest conversion, and soon collapse.
    const bool is_lost = game.position().piece_count() <= database_.pieces() &&
                         database_.outcome(game.position()) == Outcome::loss;
    const Report report =
        search->think(game, moves, 1, {.nodes = nodes}, is_lost ? nullptr : &database_);
    effort.spend(report.nodes);
    return report.lines.front();
}

void Adviser::forget() {
    for (const auto& search : searches_) {
        if (search) {
            search->clear();
        }
    }
    games_played_ = 0;
}

Score Adviser::score(const Game& game, std::uint64_t nodes, Effort& effort) {
    return think(0, game, game.legal_moves(), nodes, effort).score;
}

Move Adviser::best_of(const Game& game, const std::vector<Move>& moves, std::uint64_t nodes,
                      Effort& effort) {
    return moves.size() == 1 ? moves.front() : think(0, game, moves, nodes, effort).moves.front();
}

std::vector<SampleGame> Adviser::play(std::span<const Game> starts, std::size_t count,
                                      endgame::CornerGoal goal, const endgame::Corner* failed,
                                      Effort& effort) {
    std::vector<SampleGame> games(count);
    // A Game serves one thread at a time.
    std::vector<Game> own(count);
    for (std::size_t i = 0; i < count; ++i) {
        own[i] = starts[i % starts.size()];
    }
    for_each_index(count, static_cast<int>(searches_.size()), [&](std::size_t i, int thread) {
        games[i] = Playout(*this, thread, goal, failed, effort)
                       .play(own[i], games_played_ + i / starts.size());
    });
    games_played_ += count;
    return games;
}

}  // namespace crownhead::solve
