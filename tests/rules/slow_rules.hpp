#pragma once

#include <algorithm>
#include <compare>
#include <set>
#include <tuple>
#include <vector>

#include "crownhead/rules/variant.hpp"

namespace crownhead::test {

/// What a move does, whatever path it takes.
struct Effect {
    Square from;
    Square to;
    std::set<Square> victims;
    bool ends_as_king;

    // NOLINTNEXTLINE(modernize-use-nullptr): Clang 14 misreads the comparison that it generates.
    auto operator<=>(const Effect&) const = default;
};

/// The rules on a plain array, a square at a time, with nothing in common with the bitboards. It
/// knows nothing of a game's history.
class SlowRules {
public:
    SlowRules(const Variant& variant, const Position& position)
        : board_(variant.board), rules_(variant.rules), position_(position) {}

    std::set<Effect> moves() {
        std::set<Effect> plain;
        for (Square from = 1; from <= board_.square_count(); ++from) {
            if (belongs_to(position_[from], position_.turn)) {
                add_captures({from, from, {}, is_king(position_[from])});
                add_steps(from, plain);
            }
        }
        std::set<Effect> legal = best_captures();
        if (legal.empty() || rules_.optional_captures) {
            legal.merge(plain);
        }
        return legal;
    }

    Position after(const Effect& move) const {
        Position next = position_;
        next[move.from] = Piece::none;
        for (const Square victim : move.victims) {
            next[victim] = Piece::none;
        }
        next[move.to] = move.ends_as_king ? king_of(next.turn) : man_of(next.turn);
        next.turn = opponent(next.turn);
        return next;
    }

private:
    struct Capture {
        Square from;
        Square at;
        std::vector<Square> victims;
        bool king;
        Coordinates last_way{};
    };

    std::vector<Coordinates> step_ways() const {
        if (board_.is_orthogonal()) {
            return {{0, 1}, {0, -1}, {1, 0}, {-1, 0}};
        }
        return {{1, 1}, {-1, 1}, {1, -1}, {-1, -1}};
    }

    std::vector<Coordinates> capture_ways() const {
        auto ways = step_ways();
        if (rules_.straight_captures) {
            ways.insert(ways.end(), {{2, 0}, {-2, 0}, {0, 2}, {0, -2}});
        }
        return ways;
    }

    Square next_to(Square square, Coordinates way) const {
        const auto [file, rank] = board_.coordinates(square);
        return board_.square_at({file + way.file, rank + way.rank});
    }

    bool is_backward(Coordinates way) const {
        return position_.turn == Side::white ? way.rank < 0 : way.rank > 0;
    }

    bool crowns(Square square) const { return board_.is_crowning_square(position_.turn, square); }

    bool is_empty(Square square, const Capture& move) const {
        const bool is_taken = std::count(move.victims.begin(), move.victims.end(), square) != 0;
        return position_[square] == Piece::none || square == move.from ||
               (is_taken && rules_.removal != Removal::after_the_move);
    }

    /// The empty squares in a row from `square` on, at this point of `move`.
    std::vector<Square> empty_run(Square square, Coordinates way, const Capture& move,
                                  bool far) const {
        std::vector<Square> run;
        for (Square at = next_to(square, way);
             at != no_square && is_empty(at, move) && (far || run.empty()); at = next_to(at, way)) {
            run.push_back(at);
        }
        return run;
    }

    void add_steps(Square from, std::set<Effect>& steps) const {
        const bool king = is_king(position_[from]);
        for (const Coordinates way : step_ways()) {
            if (king || !is_backward(way)) {
                for (const Square to :
                     empty_run(from, way, {from, from, {}, king}, king && rules_.flying_kings)) {
                    steps.insert({from, to, {}, king || crowns(to)});
                }
            }
        }
    }

    Square victim_towards(const Capture& capture, Coordinates way) const {
        if (!capture.king && !rules_.men_capture_backward && is_backward(way)) {
            return no_square;
        }
        if (rules_.removal == Removal::at_once_without_turning_back &&
            capture.last_way == Coordinates{-way.file, -way.rank}) {
            return no_square;
        }
        const auto run = empty_run(capture.at, way, capture, true);
        const bool flies = capture.king && rules_.flying_kings;
        const Square victim = next_to(flies && !run.empty() ? run.back() : capture.at, way);
        const bool may_take =
            victim != no_square && belongs_to(position_[victim], opponent(position_.turn)) &&
            std::count(capture.victims.begin(), capture.victims.end(), victim) == 0 &&
            (capture.king || rules_.men_capture_kings || !is_king(position_[victim]));
        return may_take ? victim : no_square;
    }

    /// Records every way to finish `capture` with at least one more jump, and says if there is one.
    bool add_captures(const Capture& capture) {
        bool jumped = false;
        for (const Coordinates way : capture_ways()) {
            if (const Square victim = victim_towards(capture, way); victim != no_square) {
                jumped |= jump(capture, victim, way);
            }
        }
        return jumped;
    }

    bool jump(const Capture& before, Square victim, Coordinates way) {
        std::vector<Capture> stops;
        bool goes_on = false;
        for (const Square landing :
             empty_run(victim, way, before,
                       before.king && rules_.flying_kings && !rules_.king_lands_behind_victim)) {
            Capture capture = before;
            capture.at = landing;
            capture.last_way = way;
            capture.victims.push_back(victim);
            capture.king |= rules_.crowns_in_mid_capture && crowns(landing);
            goes_on |= add_captures(capture);
            stops.push_back(capture);
        }
        if (!stops.empty() && rules_.king_stops_behind_king && is_king(position_[victim])) {
            stops.resize(1);
        }
        if (!goes_on) {
            captures_.insert(captures_.end(), stops.begin(), stops.end());
        }
        return !stops.empty();
    }

    /// Compared from the left: the greatest must be played.
    std::vector<double> precedence(const Capture& capture) const {
        std::vector<double> is_a_king;
        is_a_king.reserve(capture.victims.size());
        for (const Square victim : capture.victims) {
            is_a_king.push_back(is_king(position_[victim]) ? 1 : 0);
        }
        const auto pieces = static_cast<double>(is_a_king.size());
        const auto kings = static_cast<double>(std::count(is_a_king.begin(), is_a_king.end(), 1));
        const double by_king = is_king(position_[capture.from]) ? 1 : 0;
        switch (rules_.capture_choice) {
        case CaptureChoice::king_first:
            return {by_king};
        case CaptureChoice::most_pieces:
            return {pieces};
        case CaptureChoice::most_pieces_then_kings:
            return {pieces, kings};
        case CaptureChoice::greatest_value:
            return {pieces + kings, -kings, by_king};
        case CaptureChoice::italian:
            is_a_king.insert(is_a_king.begin(), {pieces, by_king, kings});
            return is_a_king;
        default:
            return {};
        }
    }

    std::set<Effect> best_captures() const {
        std::vector<double> best;
        for (const Capture& capture : captures_) {
            best = std::max(best, precedence(capture));
        }
        std::set<Effect> effects;
        for (const Capture& capture : captures_) {
            if (precedence(capture) == best) {
                effects.insert({capture.from,
                                capture.at,
                                {capture.victims.begin(), capture.victims.end()},
                                capture.king || crowns(capture.at)});
            }
        }
        return effects;
    }

    Board board_;
    Rules rules_;
    Position position_;
    std::vector<Capture> captures_;
};

}  // namespace crownhead::test
