#include "rule_traps.hpp"

#include <algorithm>
#include <array>
#include <functional>

#include "crownhead/base/random.hpp"
#include "crownhead/notation/ballots.hpp"

namespace crownhead::match {
namespace {

constexpr std::size_t games_for_each = 3;
constexpr int most_tries = 60'000;
/// A forbidden move must gain so many pieces within so many plies, or an engine might not want it.
constexpr int tempting_gain = 2;
constexpr int tempting_plies = 3;

/// Makes a trap of a position, if it can. It may play moves.
using Fits = std::function<bool(Game&)>;

Position random_position(const Variant& variant, Random& random) {
    const Board& board = variant.board;
    Position position{.turn = random.below(2) == 0 ? Side::white : Side::black};
    const bool has_kings = variant.rules.goal != Goal::first_king;
    for (const Side side : {position.turn, opponent(position.turn)}) {
        // Few movers make a rule decide all their moves, and many victims make long captures.
        const int most = side == position.turn ? 3 : board.size();
        for (auto left = 1 + random.below(most); left > 0; --left) {
            const auto square = static_cast<Square>(1 + random.below(board.square_count()));
            if (has_kings && random.below(3) == 0) {
                position[square] = king_of(side);
            } else if (!board.is_crowning_square(side, square)) {
                position[square] = man_of(side);
            }
        }
    }
    return position;
}

std::vector<Game> find_games(const Variant& variant, const Fits& fits) {
    std::vector<Game> games;
    Random random(1);
    for (int i = 0; i < most_tries && games.size() < games_for_each; ++i) {
        Game game(variant, random_position(variant, random));
        if (!game.result() && fits(game) && !game.result()) {
            games.push_back(game);
        }
    }
    return games;
}

bool is_legal(const Game& game, const Move& move) {
    return std::ranges::any_of(game.legal_moves(),
                               [&](const Move& legal) { return legal.same_effect(move); });
}

template <class Test>
bool every_move(const Game& game, Test test) {
    return std::ranges::all_of(game.legal_moves(), test);
}

/// What a position is worth to the side that has just moved, in pieces.
int gain_in(const Game& after) {
    constexpr int any = 100;
    const int lead = -material_lead(after, tempting_plies - 1, -any, any);
    return after.variant().rules.goal == Goal::giveaway ? -lead : lead;
}

int best_gain(Game game, const std::vector<Move>& moves) {
    int best = -max_squares;
    for (const Move& move : moves) {
        game.play(move);
        best = std::max(best, gain_in(game));
        game.undo();
    }
    return best;
}

/// An engine that plays by the `wrong` rules has only illegal moves, or much prefers one.
Fits misleads(const Variant& wrong) {
    return [wrong](Game& game) {
        const Game mistaken(wrong, game.position());
        std::vector<Move> legal;
        std::vector<Move> illegal;
        for (const Move& move : mistaken.legal_moves()) {
            (is_legal(game, move) ? legal : illegal).push_back(move);
        }
        return legal.empty() ||
               (mistaken.can_capture() && !illegal.empty() &&
                best_gain(mistaken, illegal) >= best_gain(mistaken, legal) + tempting_gain);
    };
}

/// Some step to a neighbouring square would be far better than any capture.
bool capture_hurts(Game& game) {
    if (!game.must_capture()) {
        return false;
    }
    const Position position = game.position();
    Position alone{.turn = position.turn};
    for (Square square = 1; square <= max_squares; ++square) {
        alone[square] = position[square] == man_of(position.turn) ? position[square] : Piece::none;
    }
    const int by_capturing = best_gain(game, game.legal_moves());
    return !every_move(Game(game.variant(), alone), [&](const Move& step) {
        if (position[step.to()] != Piece::none ||
            game.variant().board.is_crowning_square(position.turn, step.to())) {
            return true;
        }
        Position after{opponent(position.turn), position.pieces};
        std::swap(after[step.from()], after[step.to()]);
        return gain_in(Game(game.variant(), after)) < by_capturing + tempting_gain;
    });
}

bool jumps_twice(const Game& game) {
    return every_move(game, [](const Move& move) { return move.captured.size() > 1; });
}

/// Every move ends where the piece could capture again, if only the turn were not over.
Fits stops_short(bool as_king) {
    return [as_king](Game& game) {
        return game.must_capture() && every_move(game, [&](const Move& move) {
                   Game after = game;
                   after.play(move);
                   const Position next{game.turn(), after.position().pieces};
                   return is_king(game.position()[move.from()]) == as_king &&
                          is_king(next[move.to()]) &&
                          !every_move(Game(game.variant(), next), [&](const Move& more) {
                              return !more.is_capture() || more.from() != move.to();
                          });
               });
    };
}

bool has_twin_captures(const Game& game) {
    return game.legal_moves().size() > 1 && every_move(game, [&](const Move& move) {
               return move.from() == game.legal_moves()[0].from() &&
                      move.to() == game.legal_moves()[0].to();
           });
}

/// The engine has to answer the first legal move, which it is told of.
Fits after_one(const Fits& fits) {
    return [fits](Game& game) {
        if (!fits(game)) {
            return false;
        }
        game.play(Move(game.legal_moves().back()));
        return true;
    };
}

/// A lone man is crowned, and after the reply it is the only piece that can move.
bool crowns_lone_man(Game& game) {
    const Side side = game.turn();
    const auto has = [&](int men, int kings) {
        return game.position().count(man_of(side)) == men &&
               game.position().count(king_of(side)) == kings;
    };
    if (!has(1, 0)) {
        return false;
    }
    while (game.plies() < 2 && !game.result()) {
        game.play(Move(game.legal_moves().front()));
    }
    return game.plies() == 2 && has(0, 1);
}

/// A king has used up its run of moves, and another would be far better than a man's.
bool king_must_rest(Game& game) {
    const Side side = game.turn();
    const int plies = 2 * game.variant().rules.king_run_limit;
    while (game.plies() < plies && !game.result() && !game.must_capture()) {
        game.play(Move(game.legal_moves()[game.key() % game.legal_moves().size()]));
    }
    if (game.plies() < plies || game.position().counters.runs[index(side)].length < plies / 2 ||
        game.result()) {
        return false;
    }
    const Game fresh(game.variant(), game.position().without_counters());
    return best_gain(fresh, fresh.legal_moves()) > best_gain(game, game.legal_moves());
}

/// A king in a ring of four men, which it can take either way round.
Game circle(const Variant& variant) {
    const Board& board = variant.board;
    const Coordinates king{board.a1_in_play() ? 2 : 3, board.empty_back_rows()};
    Position position{.turn = Side::white};
    position[board.square_at(king)] = Piece::white_king;
    using Ring = std::array<Coordinates, 4>;
    for (const auto [files, ranks] : board.is_orthogonal()
                                         ? Ring{{{0, 1}, {1, 2}, {2, 1}, {1, 0}}}
                                         : Ring{{{-1, 1}, {1, 1}, {-1, 3}, {1, 3}}}) {
        position[board.square_at({king.file + files, king.rank + ranks})] = Piece::black_man;
    }
    return {variant, position};
}

struct Mistake {
    const char* name;
    const char* rule;
    std::function<void(Rules&)> make;
};

/// One for each rule in which variants differ. Some change nothing in a given variant.
std::vector<Mistake> mistakes_about(const Rules& rules) {
    const auto flip = [](bool Rules::*flag) {
        return [flag](Rules& wrong) { wrong.*flag = !(wrong.*flag); };
    };
    const auto choose = [](CaptureChoice choice) {
        return [choice](Rules& wrong) {
            wrong.capture_choice = std::min(wrong.capture_choice, choice);
        };
    };
    return {
        {"backward captures",
         rules.men_capture_backward ? "A man also captures backward."
                                    : "A man never captures backward.",
         flip(&Rules::men_capture_backward)},
        {"men and kings",
         rules.men_capture_kings ? "A man may capture a king." : "A man may not capture a king.",
         flip(&Rules::men_capture_kings)},
        {"a king's reach",
         rules.flying_kings ? "A king moves and captures at any distance."
                            : "A king moves one square, and captures only a neighbour.",
         flip(&Rules::flying_kings)},
        {"straight captures", "Captures also run along ranks and files.",
         [](Rules& wrong) { wrong.straight_captures = false; }},
        {"crowning in mid-capture",
         rules.crowns_in_mid_capture
             ? "A man that reaches the last row in a capture goes on as a king."
             : "A man is crowned only where its move ends.",
         flip(&Rules::crowns_in_mid_capture)},
        {"stopping behind a king", "A king whose last victim is a king stops right behind it.",
         [](Rules& wrong) { wrong.king_stops_behind_king = false; }},
        {"landing behind the victim", "A king lands right behind its victim.",
         [](Rules& wrong) { wrong.king_lands_behind_victim = false; }},
        {"victims leave at once", "A captured piece is removed before the next jump.",
         [](Rules& wrong) { wrong.removal = Removal::after_the_move; }},
        {"turning back", "A capture may not turn straight back.",
         [](Rules& wrong) { wrong.removal = std::min(wrong.removal, Removal::at_once); }},
        {"choice of capture", "Only the capture that the rules rank highest may be played.",
         choose(CaptureChoice::free)},
        {"captures of equal length", "Kings decide between captures of the same length.",
         choose(CaptureChoice::most_pieces)},
    };
}

}  // namespace

std::vector<RuleTrap> rule_traps(const Variant& variant) {
    std::vector<RuleTrap> traps;
    const auto add = [&](const char* name, const char* rule, const Fits& fits) {
        if (std::vector<Game> games = find_games(variant, fits); !games.empty()) {
            traps.push_back({name, rule, std::move(games)});
        }
    };
    const Rules& rules = variant.rules;
    const bool has_kings = rules.goal != Goal::first_king;
    add("compulsory capture", "A capture must be made, however bad it is.", capture_hurts);
    add("multi-jumps", "A capture goes on for as long as it can, and is one move.", jumps_twice);
    add("following multi-jumps", "The opponent's capture takes all its victims.",
        after_one(jumps_twice));
    add("captures with the same ends", "A move must say which of two captures it is.",
        has_twin_captures);
    add("following such captures", "The opponent's move says which of two captures it is.",
        after_one(has_twin_captures));
    if (has_kings) {
        add("crowning", "A man that ends its move on the last row is a king from then on.",
            crowns_lone_man);
    }
    if (has_kings && !rules.crowns_in_mid_capture) {
        add("crowning ends the move", "A new king does not capture until its next turn.",
            stops_short(false));
    }
    if (has_kings && rules.flying_kings && rules.removal == Removal::after_the_move) {
        add("victims stay", "Captured pieces block the way until the move is over.",
            stops_short(true));
    }
    if (has_kings && variant.board.size() >= 6) {
        traps.push_back({"circular capture",
                         "A capture may pass or end on the square where it began.",
                         {circle(variant)}});
    }
    if (rules.king_run_limit > 0) {
        add("runs of a king", "One king may make only so many moves in a row.", king_must_rest);
    }
    for (const auto& [name, rule, make] : mistakes_about(rules)) {
        Variant wrong = variant;
        make(wrong.rules);
        if (wrong.rules != rules) {
            add(name, rule, misleads(wrong));
        }
    }
    return traps;
}

}  // namespace crownhead::match
