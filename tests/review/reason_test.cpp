#include "reason.hpp"

#include <map>
#include <regex>

#include "crownhead/notation/move_text.hpp"
#include "crownhead/review/puzzles.hpp"
#include "games.hpp"
#include "support/support.hpp"

using namespace crownhead;
using namespace crownhead::review;
using namespace crownhead::test;

namespace {

std::vector<Move> line_of(Game game, std::string_view moves) {
    play_moves(game, moves);
    return game.moves();
}

std::string success(std::string_view fen, std::string_view moves, const char* variant = "english") {
    const Game start = game_from(fen, variant);
    return describe_success(start, line_of(start, moves)).value_or("nothing");
}

/// The reason for the first move of `played`, where `best` was better.
std::string reason_for(const Game& game, std::string_view played, Score played_score,
                       std::string_view best, Score best_score) {
    const std::vector<Move> line = line_of(game, played);
    MoveReview move{.before = game.position(),
                    .move = line.front(),
                    .best = {best_score},
                    .played = {played_score},
                    .verdict = Verdict::blunder,
                    .best_line = line_of(game, best),
                    .reply = {line.begin() + 1, line.end()}};
    explain(game, move, {});
    return move.reason;
}

int number_named(const std::string& word) {
    const std::vector<std::string> words{"no",   "one", "two",   "three", "four",
                                         "five", "six", "seven", "eight", "nine"};
    const auto found = std::find(words.begin(), words.end(), word);
    return found == words.end() ? std::stoi(word) : static_cast<int>(found - words.begin());
}

/// A reader who plays a line through on a board, and counts the pieces on it.
class Reader {
public:
    /// The words speak for `hero`, and quote the line from the hero's first move.
    Reader(const Game& start, const std::vector<Move>& line, Side hero)
        : hero_(hero), first_(start.turn() == hero ? 0 : 1), line_(line), boards_{start} {
        for (const Move& move : line) {
            boards_.push_back(boards_.back());
            boards_.back().play(move);
        }
    }

    /// Returns the kind of claim that the words make.
    std::string check(const std::string& words) const {
        static const std::regex shot(R"((\w+)-for-(\w+) shot starting ([^,]+)(?:, after (.+))?$)");
        static const std::regex gain(
            R"((a man|a king|a piece|(\w+) pieces) (?:after (.+)|within (\w+) moves, starting (.+))$)");
        static const std::regex first_move(R"((?:starting|after) (\S+)$)");
        std::smatch parts;
        if (std::regex_search(words, parts, shot)) {
            check_shot(number_named(parts[1]), number_named(parts[2]), parts[3], parts[4]);
            return "shot";
        }
        if (std::regex_search(words, parts, gain)) {
            check_gain(parts);
            return "gain";
        }
        if (std::regex_search(words, parts, first_move) && line_.size() > first_) {
            CHECK(quoted(first_, 1) == parts[1]);
        }
        if (words.starts_with("a king for a man")) {
            CHECK((lead(line_.size()) == 0 && lead_in_kings(line_.size()) == 1));
            return "exchange";
        }
        if (words.find("block") != words.npos || words.find("forced win") != words.npos) {
            CHECK(boards_.back().result().value().winner == hero_);
            return "finish";
        }
        if (words.find("crowned") != words.npos || words.find("to a king") != words.npos) {
            CHECK(crowns());
            return "crowning";
        }
        return "general";
    }

private:
    std::string quoted(std::size_t from, std::size_t count) const {
        REQUIRE(from + count <= line_.size());
        return format_moves(boards_[0].variant(), std::span(line_).subspan(from, count));
    }

    int lost(Side side, std::size_t from, std::size_t to) const {
        return boards_[from].position().count(side) - boards_[to].position().count(side);
    }

    int lead(std::size_t ply) const { return lost(opponent(hero_), 0, ply) - lost(hero_, 0, ply); }

    int lead_in_kings(std::size_t plies) const {
        int kings = 0;
        for (std::size_t ply = 0; ply < plies; ++ply) {
            for (const Square victim : line_[ply].captured) {
                const Piece piece = boards_[ply].position()[victim];
                kings += piece == king_of(hero_) ? -1 : (is_king(piece) ? 1 : 0);
            }
        }
        return kings;
    }

    bool is_calm(std::size_t ply) const {
        const auto& moves = boards_[ply].legal_moves();
        return moves.empty() || !moves.front().is_capture();
    }

    bool is_kept(std::size_t from, int pieces) const {
        bool kept = is_calm(from) && lead(from) == pieces && lead(line_.size()) >= pieces;
        for (std::size_t ply = from; ply < boards_.size(); ++ply) {
            kept = kept && (!is_calm(ply) || lead(ply) >= pieces);
        }
        return kept;
    }

    bool crowns() const {
        for (std::size_t ply = first_; ply < line_.size(); ply += 2) {
            if (boards_[ply].position()[line_[ply].from()] == man_of(hero_) &&
                boards_[ply + 1].position()[line_[ply].to()] == king_of(hero_)) {
                return true;
            }
        }
        return false;
    }

    static std::size_t count_moves(const std::string& text) {
        return text.empty() ? 0 : std::count(text.begin(), text.end(), ' ') + 1;
    }

    void check_shot(int taken, int given, const std::string& key, const std::string& before) const {
        const std::size_t begin = first_ + count_moves(before);
        CHECK(quoted(first_, count_moves(before)) == before);
        CHECK(quoted(begin, 1) == key);
        bool found = false;
        for (std::size_t end = begin + 1; end < boards_.size(); ++end) {
            found = found || (lost(opponent(hero_), begin, end) == taken &&
                              lost(hero_, begin, end) == given && is_kept(end, taken - given));
        }
        CHECK(found);
    }

    void check_gain(const std::smatch& parts) const {
        const int pieces = parts[2].matched ? number_named(parts[2]) : 1;
        const std::string cited = parts[3].matched ? parts[3] : parts[5];
        CHECK(quoted(first_, count_moves(cited)) == cited);
        std::size_t end = first_ + count_moves(cited);
        if (parts[4].matched) {
            end = first_ + 2 * static_cast<std::size_t>(number_named(parts[4])) - 1;
            REQUIRE(end < boards_.size());
            end += is_kept(end, pieces) ? 0 : 1;
        }
        REQUIRE(end < boards_.size());
        CHECK(is_kept(end, pieces));
        CHECK((parts[1] != "a man" || lead_in_kings(end) == 0));
        CHECK((parts[1] != "a king" || lead_in_kings(end) == 1));
    }

    Side hero_;
    std::size_t first_;
    std::vector<Move> line_;
    std::vector<Game> boards_;
};

std::vector<Move> moves_of(std::span<const PdnStep> steps) {
    std::vector<Move> moves;
    for (const PdnStep& step : steps) {
        moves.push_back(step.move);
    }
    return moves;
}

/// Checks one move's reason against the lines of the annotated game, and counts its claims.
void check_reason(const PdnGame& marked, std::size_t ply, const MoveReview& move,
                  std::map<std::string, int>& kinds) {
    const auto rest = std::span(marked.main_line.steps).subspan(ply);
    const auto shown = [&](const std::string& label) {
        for (const PdnLine& variation : rest.front().variations) {
            if (variation.comment == "Crownhead " + label) {
                return moves_of(variation.steps);
            }
        }
        return moves_of(rest.first(move.cited.reply + 1));
    };
    const Game game = marked.replay(static_cast<int>(ply));
    const auto check = [&](const std::string& label, Side hero, const std::string& words) {
        const std::string kind = Reader(game, shown(label), hero).check(words);
        ++kinds[kind];
        return kind == "shot" || kind == "gain";
    };
    if (move.verdict == Verdict::only_move) {
        const std::string next =
            "; the next best, " + format_move(game.variant(), shown("rejects")[0]);
        const std::size_t half = move.reason.find(next);
        REQUIRE(half != std::string::npos);
        check("expects", move.side(), move.reason.substr(0, half));
        check("rejects", opponent(move.side()), move.reason.substr(half + next.size()));
        ++kinds["only move"];
    } else if (move.reason.starts_with("misses")) {
        CHECK((!check("prefers", move.side(), move.reason) || move.best.chances() >= 0.75));
    } else {
        CHECK((!check("expects", opponent(move.side()), move.reason) ||
               move.played.chances() <= 0.25));
    }
}

}  // namespace

TEST_CASE("a line is put into words") {
    CHECK(success("W:W27,31,32:B1,17,19", "27-23 19x26 31x13") ==
          "a two-for-one shot starting 27-23");
    CHECK(success("W:W27,31,32:B1,15,17", "32-28 15-19 27-23 19x26 31x13") ==
          "a two-for-one shot starting 27-23, after 32-28 15-19");
    CHECK(success("W:W19,27,31:B1,12,17", "19-16 12x19 27-23 19x26 31x13") == "nothing");
    CHECK(success("W:W22,26:B1,17", "22x13") == "the win of a man after 22x13");
    CHECK(success("W:W22,26:B1,K17", "22x13") == "the win of a king after 22x13");
    CHECK(success("W:W22,32:B6,9,17", "22x13 9-14") == "the win of a man after 22x13");
    CHECK(success("B:W29:B1,21,22", "21-25") == "a block starting 21-25");
    CHECK(success("W:W9:B12", "9-5 12-16 5-1") == "a way to a king starting 9-5");
    CHECK(success("B:W21-32:B1-12", "11-15 22-18 15x22 25x18") == "nothing");
    CHECK(success("W:W22,26:B1,17", "22x13", "giveaway") == "nothing");
    // Two men for a king, and a man that is given back later.
    CHECK(success("W:WK27,31,32:B1,17,19", "27-23 19x26 31x13") == "nothing");
    CHECK(success("W:W22,32:B1,12,17", "22x13 1-5 32-27 12-16 27-24 16-20 13-9 5x14") == "nothing");
}

TEST_CASE("a piece is called lost only when the score agrees") {
    const Game game = game_from("W:WK22,K32,29:BK14,K1,4");
    CHECK(reason_for(game, "22-18 14x23", -150, "22-26", 0) == "loses a king after 14x23");
    CHECK(reason_for(game, "22-18 14x23", -1, "22-26", 40) ==
          "lets the advantage slip after 14x23");
}

TEST_CASE("a move that throws away a win is told what it missed") {
    const Game game = game_from("W:Wh6,f4,a3,g3:Be7,d6,f6,e5", "russian");
    CHECK(reason_for(
              game,
              "g3-h4 e5:g3 h4:f2 d6-e5 a3-b4 e5-d4 b4-a5 d4-c3 a5-b6 c3-b2 b6-a7 b2-a1 f2-e3 e7-d6 "
              "a7-b8 f6-e5 e3-f4 e5:g3 b8:e5:h2",
              -16, "a3-b4 f6-g5 h6-g7 g5:e3 g7-f8 e5-f4 g3:e5:c7 e7-f6",
              152) == "misses the win of a man within four moves, starting a3-b4");
}

TEST_CASE("every reason is true of the line shown, and a later review can remove it", "[long]") {
    std::map<std::string, int> kinds;
    for (const Variant& usual : all_variants()) {
        const bool english = usual == english_variant();
        for (std::uint64_t seed = 1; seed <= (english ? 10U : 2U); ++seed) {
            const PdnGame game = weak_game(english ? usual : make_variant(usual.name, 6), 60, seed);
            const GameReview review = review_of(game, 1, 300);
            const PdnGame marked = read_game(format_pdn(annotated(game, review)));
            CAPTURE(format_pdn(marked));
            for (std::size_t ply = 0; ply < review.moves.size(); ++ply) {
                const MoveReview& move = review.moves[ply];
                CAPTURE(ply, move.reason);
                REQUIRE(move.reason.empty() == (move.verdict == Verdict::none));
                CHECK((!is_error(move.verdict) || !move.best_line[0].same_effect(move.move)));
                if (move.verdict != Verdict::none) {
                    check_reason(marked, ply, move, kinds);
                }
            }
            CHECK(marked == annotated(game, review));
            CHECK(without_review(marked) == game);
        }
    }
    for (const char* kind : {"shot", "gain", "finish", "crowning", "general", "only move"}) {
        CAPTURE(kind);
        CHECK(kinds[kind] > 0);
    }
}

TEST_CASE("a puzzle's reason is true of its solution, or of the longer line that it quotes") {
    for (const Puzzle& puzzle : built_in_puzzles()) {
        CAPTURE(puzzle.reason);
        const Game game(english_variant(), puzzle.position);
        const std::size_t quote = puzzle.reason.find(" after ");
        std::vector<Move> line = puzzle.solution;
        if (puzzle.reason.starts_with("the win of") && quote != std::string::npos) {
            line = line_of(game, puzzle.reason.substr(quote + 7));
            CHECK(std::ranges::mismatch(puzzle.solution, line).in1 == puzzle.solution.end());
        }
        // A solution stops at the solver's move, even where a capture must answer it.
        Game end = game;
        std::ranges::for_each(line, [&](const Move& move) { end.play(move); });
        if (!end.result() && end.legal_moves().front().is_capture() && end.turn() != game.turn()) {
            end.play(Move(end.legal_moves().front()));
        }
        const std::string kind = Reader(game, end.moves(), game.turn()).check(puzzle.reason);
        CHECK((kind == "general") == puzzle.reason.starts_with("a won position"));
    }
}
