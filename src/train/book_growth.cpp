#include "crownhead/train/book_growth.hpp"

#include <algorithm>
#include <array>
#include <cstdlib>
#include <map>
#include <optional>
#include <unordered_set>

#include "crownhead/base/parallel.hpp"

namespace crownhead::train {
namespace {

// What a line costs. A side that follows the book hardly ever gives a point away; its opponent may.
constexpr int ply_cost = 4;
constexpr int own_point_cost = 4;
constexpr int opponent_point_cost = 1;
/// The search wins such positions by itself.
constexpr Score one_sided = 90;

/// Planning walks the whole book, so a round grows with it.
constexpr std::size_t smallest_round = 64;
constexpr std::size_t rounds_to_double = 20;

/// Moves this far behind after a short search are not searched in full.
constexpr Score contender_margin = 15;
constexpr std::size_t most_searched_in_full = 3;
constexpr std::uint64_t nodes_per_megabyte = 100'000;
constexpr std::uint64_t most_hash_mb = 256;

/// Kings would fill the book with cycles.
bool can_join(const Game& game) {
    const Position position = game.position();
    return !game.result() &&
           position.count(Piece::white_king) + position.count(Piece::black_king) == 0;
}

template <class Visit>
void for_each_opening(Game& game, int plies, const Visit& visit) {
    visit(game);
    if (game.plies() < plies) {
        for (const Move& move : std::vector(game.legal_moves())) {
            game.play(move);
            for_each_opening(game, plies, visit);
            game.undo();
        }
    }
}

/// Dijkstra's search through the book, for each side as the one that follows it.
class Frontier {
public:
    Frontier(const Book& book, const BookRoots& roots, const GrowthSettings& settings)
        : book_(book), roots_(roots) {
        for (const BookPlace& place : roots.of_shard(settings)) {
            for (const Side follower : {Side::white, Side::black}) {
                waiting_.emplace(0, Visit{place, follower});
            }
        }
    }

    /// The positions just outside the book, by the cost of the cheapest line to each.
    std::vector<BookPlace> cheapest(std::size_t most) {
        std::vector<BookPlace> found;
        std::unordered_set<std::uint64_t> outside;
        while (!waiting_.empty() && found.size() < most) {
            const auto next = waiting_.extract(waiting_.begin());
            const auto& [place, follower] = next.mapped();
            Game game(book_.variant(), place.position);
            if (!visited_[index(follower)].insert(game.key()).second || !can_join(game)) {
                continue;
            }
            if (const auto moves = book_.moves(game); !moves.empty()) {
                follow(game, moves, next.mapped(), next.key());
            } else if (outside.insert(game.key()).second) {
                found.push_back(place);
            }
        }
        return found;
    }

private:
    struct Visit {
        BookPlace place;
        Side follower;
    };

    void follow(Game& game, const std::vector<BookMove>& moves, const Visit& from, int cost) {
        const int point_cost = game.turn() == from.follower ? own_point_cost : opponent_point_cost;
        for (const auto& [move, score] : moves) {
            if (std::abs(score) >= one_sided) {
                continue;
            }
            const int step =
                1 + point_cost * (moves.front().score - score) + (moves.size() > 1 ? ply_cost : 0);
            game.play(move);
            // A root is on its way already, or else is another shard's.
            if (!roots_.contains(game.key())) {
                const BookPlace place{game.position().without_counters(), from.place.ply + 1};
                waiting_.emplace(cost + step, Visit{place, from.follower});
            }
            game.undo();
        }
    }

    const Book& book_;
    const BookRoots& roots_;
    std::multimap<int, Visit> waiting_;
    std::array<std::unordered_set<std::uint64_t>, 2> visited_;
};

std::vector<BookMove> score_moves(Search& search, const Game& game, std::uint64_t nodes,
                                  const endgame::Database& endgames) {
    search.clear();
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
    // With one contender, only the score is in doubt, and the next position will improve it.
    const auto searched = scores_of(contenders, contenders.size() > 1 ? nodes : nodes / 3 + 1);
    std::copy(searched.begin(), searched.end(), moves.begin());
    // A short search is not enough to have a move played.
    for (std::size_t i = searched.size(); i < moves.size(); ++i) {
        moves[i].score = std::min(moves[i].score, searched[0].score - BookVariety{}.margin - 1);
    }
    return moves;
}

using KnownScores = std::unordered_map<std::uint64_t, std::optional<Score>>;

/// Returns the best score, or nothing for a position outside the book.
std::optional<Score> back_up_from(Book& book, Game& game, KnownScores& known) {
    if (const auto found = known.find(game.key()); found != known.end()) {
        return found->second;
    }
    std::vector<BookMove> moves = book.moves(game);
    if (moves.empty() || !can_join(game)) {
        return std::nullopt;
    }
    // Men that step sideways can come back here. Such a move keeps the search's score.
    known[game.key()] = std::nullopt;
    Score best = -max_estimate;
    for (auto& [move, score] : moves) {
        game.play(move);
        score = -back_up_from(book, game, known).value_or(-score);
        game.undo();
        best = std::max(best, score);
    }
    book.rescore(game, moves);
    return known[game.key()] = best;
}

}  // namespace

BookRoots BookRoots::every_opening(const Variant& variant) {
    BookRoots roots(variant);
    Game start(variant);
    for_each_opening(start, variant == english_variant() ? 3 : 2,
                     [&](const Game& game) { roots.add(game); });
    for (Root& root : roots.roots_) {
        root.times = 1;
    }
    return roots;
}

bool BookRoots::add(const PdnGame& game, int plies) {
    if (game.variant != variant_) {
        return false;
    }
    add(Game(variant_, game.start));
    game.for_each_move(plies, [&](const Game& before, const PdnStep& step, bool /*in_main_line*/) {
        Game after = before;
        after.play(step.move);
        add(after);
    });
    return true;
}

void BookRoots::add(const Game& game) {
    if (can_join(game)) {
        const auto [found, is_new] = numbers_.try_emplace(game.key(), roots_.size());
        if (is_new) {
            roots_.push_back({{game.position().without_counters(), game.plies()}, game.key()});
        }
        ++roots_[found->second].times;
    }
}

std::vector<BookPlace> BookRoots::of_shard(const GrowthSettings& settings) const {
    std::multimap<std::pair<std::uint64_t, int>, const Root*, std::greater<>> in_order;
    for (const Root& root : roots_) {
        if (static_cast<int>(root.key % settings.shards) == settings.shard) {
            in_order.emplace(std::pair(root.times, -root.place.ply), &root);
        }
    }
    std::vector<BookPlace> places;
    places.reserve(in_order.size());
    for (const auto& [rank, root] : in_order) {
        places.push_back(root->place);
    }
    return places;
}

std::size_t BookRoots::missing_from(const Book& book, const GrowthSettings& settings) const {
    return std::ranges::count_if(of_shard(settings), [&](const BookPlace& place) {
        return book.moves(Game(variant_, place.position)).empty();
    });
}

std::vector<BookPlace> BookGrower::plan_round(const BookRoots& roots, std::size_t most) const {
    const std::size_t round = std::max(smallest_round, book_.size() / rounds_to_double);
    return Frontier(book_, roots, settings_).cheapest(std::min(most, round));
}

void BookGrower::add(std::span<const BookPlace> places) {
    while (searches_.size() < std::min<std::size_t>(settings_.threads, places.size())) {
        searches_.emplace_back(
            static_cast<int>(std::min(1 + settings_.nodes / nodes_per_megabyte, most_hash_mb)));
    }
    const auto game_of = [&](std::size_t i) { return Game(book_.variant(), places[i].position); };
    std::vector<std::vector<BookMove>> scores(places.size());
    for_each_index(
        places.size(), static_cast<int>(searches_.size()), [&](std::size_t i, int thread) {
            scores[i] = score_moves(searches_[thread], game_of(i), settings_.nodes, endgames_);
        });
    for (std::size_t i = 0; i < places.size(); ++i) {
        book_.add(game_of(i), places[i].ply, scores[i]);
    }
}

void back_up(Book& book) {
    KnownScores known;
    for (const Position& position : book.positions()) {
        Game game(book.variant(), position);
        back_up_from(book, game, known);
    }
}

}  // namespace crownhead::train
