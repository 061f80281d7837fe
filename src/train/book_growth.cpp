#include "crownhead/train/book_growth.hpp"

#include <algorithm>
#include <array>
#include <cstdlib>
#include <map>
#include <optional>
#include <unordered_map>

#include "crownhead/base/parallel.hpp"
#include "crownhead/search/search.hpp"

namespace crownhead::train {
namespace {

// What a line costs. A side that follows the book hardly ever gives a point away; its opponent may.
constexpr int ply_cost = 4;
constexpr int own_point_cost = 4;
constexpr int opponent_point_cost = 1;
/// The search wins such positions by itself.
constexpr Score one_sided = 90;

/// Moves this far behind after a short search are not searched in full.
constexpr Score contender_margin = 15;
constexpr std::size_t most_searched_in_full = 3;
constexpr int hash_mb = 16;

/// Without kings no position can come again, so the book has no cycles.
bool can_join(const Game& game) {
    const Position position = game.position();
    return !game.result() &&
           position.count(Piece::white_king) + position.count(Piece::black_king) == 0;
}

/// The positions just outside the book, each with the cost of the cheapest line to it.
class Frontier {
public:
    Frontier(const Book& book, int balloted_plies) : book_(book), balloted_plies_(balloted_plies) {
        for (const Side follower : {Side::white, Side::black}) {
            Game game(book.variant());
            reached_.clear();
            walk(game, follower, 0);
        }
    }

    std::vector<Game> cheapest(std::size_t most) const {
        std::multimap<int, const std::vector<Move>*> by_cost;
        for (const auto& [key, leaf] : leaves_) {
            by_cost.emplace(leaf.cost, &leaf.line);
        }
        std::vector<Game> games;
        for (auto next = by_cost.begin(); next != by_cost.end() && games.size() < most; ++next) {
            Game& game = games.emplace_back(book_.variant());
            for (const Move& move : *next->second) {
                game.play(move);
            }
        }
        return games;
    }

private:
    struct Leaf {
        int cost;
        std::vector<Move> line;
    };

    void walk(Game& game, Side follower, int cost) {
        const auto [reached, is_new] = reached_.try_emplace(game.key(), cost);
        if (!is_new && reached->second <= cost) {
            return;
        }
        reached->second = cost;
        const std::vector<BookMove> moves = book_.moves(game);
        if (moves.empty() && can_join(game)) {
            Leaf& leaf = leaves_.try_emplace(game.key(), Leaf{cost, game.moves()}).first->second;
            leaf.cost = std::min(leaf.cost, cost);
        }
        const bool balloted = game.plies() < balloted_plies_;
        const int point_cost = game.turn() == follower ? own_point_cost : opponent_point_cost;
        for (const auto& [move, score] : moves) {
            if (balloted || std::abs(score) < one_sided) {
                const int step =
                    point_cost * (moves.front().score - score) + (moves.size() > 1 ? ply_cost : 0);
                game.play(move);
                walk(game, follower, balloted ? cost : cost + step + 1);
                game.undo();
            }
        }
    }

    const Book& book_;
    int balloted_plies_;
    std::unordered_map<std::uint64_t, int> reached_;
    std::map<std::uint64_t, Leaf> leaves_;
};

std::vector<BookMove> score_moves(const Game& game, std::uint64_t nodes,
                                  const endgame::Database& endgames) {
    Search search(hash_mb);
    const auto scores_of = [&](const std::vector<Move>& moves, std::uint64_t limit) {
        std::vector<BookMove> scored;
        for (const Line& line :
             search.think(game, moves, static_cast<int>(moves.size()), {.nodes = limit}, &endgames)
                 .lines) {
            scored.push_back({line.moves.front(), line.score});
        }
        return scored;
    };
    std::vector<BookMove> moves = scores_of(game.legal_moves(), nodes / 8 + 1);
    std::vector<Move> contenders;
    for (const auto& [move, score] : moves) {
        if (contenders.size() < most_searched_in_full &&
            score > moves[0].score - contender_margin) {
            contenders.push_back(move);
        }
    }
    const auto searched = scores_of(contenders, moves.size() > 1 ? nodes : nodes / 8 + 1);
    std::copy(searched.begin(), searched.end(), moves.begin());
    // A short search is not enough to have a move played.
    for (std::size_t i = searched.size(); i < moves.size(); ++i) {
        moves[i].score = std::min(moves[i].score, searched[0].score - Book::equal_margin - 1);
    }
    return moves;
}

using KnownScores = std::unordered_map<std::uint64_t, Score>;

/// Gives each move that stays in the book the score of where it leads, and returns the best.
std::optional<Score> back_up(Book& book, Game& game, KnownScores& known) {
    if (const auto found = known.find(game.key()); found != known.end()) {
        return found->second;
    }
    std::vector<BookMove> moves = can_join(game) ? book.moves(game) : std::vector<BookMove>();
    if (moves.empty()) {
        return std::nullopt;
    }
    Score best = -max_estimate;
    for (auto& [move, score] : moves) {
        game.play(move);
        score = -back_up(book, game, known).value_or(-score);
        game.undo();
        best = std::max(best, score);
    }
    book.set(game, moves);
    return known[game.key()] = best;
}

}  // namespace

std::size_t grow_book(Book& book, std::size_t most, const GrowthSettings& settings,
                      const endgame::Database& endgames) {
    const std::vector<Game> games = Frontier(book, settings.balloted_plies).cheapest(most);
    std::vector<std::vector<BookMove>> scores(games.size());
    for_each_index(games.size(), settings.threads, [&](std::size_t i, int /*thread*/) {
        scores[i] = score_moves(games[i], settings.nodes, endgames);
    });
    for (std::size_t i = 0; i < games.size(); ++i) {
        book.set(games[i], scores[i]);
    }
    Game start(book.variant());
    KnownScores known;
    back_up(book, start, known);
    return games.size();
}

}  // namespace crownhead::train
