#pragma once

#include <algorithm>
#include <memory>
#include <span>

#include "crownhead/endgame/corner.hpp"
#include "crownhead/endgame/lookup.hpp"
#include "crownhead/eval/evaluation.hpp"
#include "crownhead/rules/bit_game.hpp"
#include "crownhead/rules/deadline.hpp"
#include "crownhead/solve/claim.hpp"
#include "proof_table.hpp"

namespace crownhead::solve {

template <class Family>
using NodeOf = typename BitGame<Family>::Step;

/// Scores for the prover that settle a claim. Any between them is an estimate.
inline constexpr Score proven_score = win_score;
inline constexpr Score refuted_score = -win_score;

/// Whether the successes of a corner prove a claim.
inline bool proves(const endgame::Corner& corner, Claim claim) {
    const endgame::CornerGoal& goal = corner.goal();
    return goal.prover == claim.prover && goal.to_win == claim.is_win() &&
           !(claim.aim == Aim::win && corner.is_in_theory()) &&
           !(claim.aim == Aim::hold && goal.by_count);
}

struct ProvenWin {
    DrawClock deadline{};
    bool in_theory = false;
};

/// Judges a position for one claim without a search, beyond playing out the captures. Each thread
/// has its own.
template <class Family>
class Judge {
public:
    using Node = NodeOf<Family>;
    using Board = PositionOf<Family>;
    static constexpr bool has_databases = std::is_same_v<Board, endgame::BitBoard>;

    /// `weights` and `database` must outlive this.
    Judge(const Family& family, const Weights* weights, const endgame::Database& database)
        : family_(family),
          evaluation_(AnyEvaluation<Family>::make(family, weights)),
          database_(database),
          database_pieces_(database.pieces()) {
        if (database_pieces_ > 0) {
            lookup_.emplace(database);
        }
    }

    /// What the `corners` have solved counts as known.
    void take_up(Claim claim, std::span<endgame::Corner* const> corners) {
        claim_ = claim;
        corners_ = corners;
    }
    Claim claim() const { return claim_; }
    const Family& family() const { return family_; }
    int database_pieces() const { return database_pieces_; }
    bool is_provers_turn(const Node& node) const { return node.position.turn == claim_.prover; }

    /// Without the counts that the claim sets aside.
    Node counted(Node node) const {
        if (family_.rules.draws.has_endings() && claim_.aim == Aim::win_in_theory) {
            node.clock.endings = {};
        }
        return node;
    }

    Node node_of(const Position& position) const {
        const Board board = to_bits(family_, position);
        return counted({board, start_clock(family_, board, position.counters.clock)});
    }

    Node play(const Node& node, const MoveOf<Family>& move) const {
        const Board next = make_move(family_, node.position, move);
        return counted({next, advance_clock(family_, node.clock, node.position, move, next)});
    }

    bool has_run_out(const Node& node) const {
        return claim_.aim != Aim::hold && (king_moves_ran_out(family_, node.clock) ||
                                           ending_ran_out(family_, node.position, node.clock));
    }

    /// Both kinds of win share their entries. Only a hold by count depends on the clock.
    ProofTable::Key key(const Node& node) const {
        const Board& board = node.position;
        ProofTable::Key key{0x9e3779b97f4a7c15, 0xc2b2ae3d27d4eb4f};
        const auto absorb = [&](std::uint64_t word) {
            key.first = fold_product(key.first ^ word, 0xa0761d6478bd642f);
            key.second = fold_product(key.second + word, 0xe7037ed1a0b428db);
        };
        for (const auto bits : {board.mine, board.theirs, board.kings}) {
            absorb(static_cast<std::uint64_t>(bits));
            if constexpr (sizeof(bits) > 8) {
                absorb(static_cast<std::uint64_t>(bits >> 64));
            }
        }
        if (claim_.aim == Aim::hold_by_count) {
            absorb(node.clock.packed());
        }
        absorb(turn_and_runs(family_, board) << 2 | index(claim_.prover) << 1 |
               (claim_.is_win() ? 1 : 0));
        return key;
    }

    Score score(const Node& node) { return resolve(node, refuted_score, proven_score); }

    /// Of a win that `score` gives as proven.
    ProvenWin proven_win(const Node& node) {
        const DrawRules& draws = family_.rules.draws;
        const bool has_capture = forced_capturers(family_, node.position) != 0;
        if (final_outcome(family_, node.position, has_capture)) {
            return {no_deadline};
        }
        ProvenWin win{last_running_clock(draws, node.position, node.clock)};
        for (int i = 0; i < max_ending_rules && draws.has_endings(); ++i) {
            if (draws.endings[i].outlasts_captures()) {
                win.deadline.endings[i] = node.clock.endings[i];
            }
        }
        if (claim_.aim == Aim::win_in_theory) {
            claim_.aim = Aim::win;
            win.in_theory = draws.has_endings() || score(node) != proven_score;
            claim_.aim = Aim::win_in_theory;
        }
        if (!has_capture) {
            win.deadline.king_plies = static_cast<std::uint16_t>(
                std::max<int>(node.clock.king_plies, latest_king_plies(node, win.in_theory)));
        }
        return win;
    }

private:
    /// For a win in theory, which must be played out under the rules.
    static constexpr Score theory_bonus = 200;

    int most_king_plies() const { return 2 * family_.rules.draws.king_moves; }

    Score score_of(Outcome outcome, const Node& node) const {
        const Outcome own = is_provers_turn(node) ? outcome : opposite(outcome);
        return own >= (claim_.is_win() ? Outcome::win : Outcome::draw) ? proven_score
                                                                       : refuted_score;
    }

    /// Alpha-beta over the forced captures.
    Score resolve(const Node& node, Score alpha, Score beta) {
        const auto pieces = forced_capturers(family_, node.position);
        if (const auto outcome = final_outcome(family_, node.position, pieces != 0)) {
            return score_of(*outcome, node);
        }
        if (has_run_out(node)) {
            return score_of(Outcome::draw, node);
        }
        if (pieces == 0) {
            return quiet_score(node);
        }
        MoveList<Family> captures;
        captures.fill_captures(family_, node.position, pieces);
        if (captures.overflowed()) {
            return refuted_score;
        }
        const bool maximises = is_provers_turn(node);
        for (int i = 0; i < captures.size() && alpha < beta; ++i) {
            const Score score = resolve(play(node, captures[i]), alpha, beta);
            (maximises ? alpha : beta) = maximises ? std::max(alpha, score) : std::min(beta, score);
        }
        return maximises ? alpha : beta;
    }

    Score estimate(const Node& node) {
        const Score score = std::clamp(evaluation_->score(node.position), -2000, 2000);
        return is_provers_turn(node) ? score : -score;
    }

    std::optional<Outcome> theory_of(const Node& node) const {
        if constexpr (has_databases) {
            if (count_bits(node.position.occupied()) <= database_pieces_) {
                return database_.quiet_outcome(node.position);
            }
        }
        return std::nullopt;
    }

    Score quiet_score(const Node& node) {
        const auto theory = theory_of(node);
        const auto settled = theory ? database_score(node, *theory) : std::nullopt;
        if (settled) {
            return *settled;
        }
        bool is_won = theory && claim_.is_win();
        if constexpr (has_databases) {
            for (const endgame::Corner* corner : corners_) {
                const bool counts = proves(*corner, claim_);
                if ((counts ||
                     (claim_.is_win() && proves(*corner, {claim_.prover, Aim::win_in_theory}))) &&
                    corner->succeeds(node.position, node.clock.king_plies)) {
                    if (counts) {
                        return proven_score;
                    }
                    is_won = true;
                }
            }
        }
        if (theory && !is_won) {
            return std::min(estimate(node) / 8, 0);  // It is lost, but perhaps too slowly.
        }
        return is_won ? std::max(estimate(node), 0) + theory_bonus : estimate(node);
    }

    /// The databases ignore the draw rules, so a claim that depends on those may be left open.
    std::optional<Score> database_score(const Node& node, Outcome theory) const {
        const Score in_theory = score_of(theory, node);
        if (claim_.aim != (in_theory == proven_score ? Aim::win : Aim::hold_by_count)) {
            return in_theory;
        }
        const int left = most_king_plies() - node.clock.king_plies;
        if (const auto plies = plies_to_safety(node, theory)) {
            return *plies <= left ? in_theory : -in_theory;
        }
        const bool is_late = claim_.aim == Aim::hold_by_count || node.clock.king_plies > left;
        return is_late && distance(node, theory) > left ? std::optional(-in_theory) : std::nullopt;
    }

    std::optional<int> distance([[maybe_unused]] const Node& node,
                                [[maybe_unused]] Outcome theory) const {
        if constexpr (has_databases) {
            return lookup_->distance(node.position, theory);
        }
        return std::nullopt;
    }

    /// For a win in the databases that no count can stop after its next conversion: at least the
    /// plies to that, and exactly those where they may be too many.
    std::optional<int> plies_to_safety(const Node& node, Outcome theory) const {
        std::optional<int> longest;
        if constexpr (has_databases) {
            longest = lookup_->longest_if_safe_after(node.position);
        }
        return longest > most_king_plies() - node.clock.king_plies ? distance(node, theory)
                                                                   : longest;
    }

    /// What the databases allow of a proven win without a capture; 0 when it is a corner's.
    int latest_king_plies(const Node& node, bool in_theory) const {
        const auto theory = theory_of(node);
        if (theory && in_theory) {
            return most_king_plies() - 1;
        }
        const auto plies = theory ? plies_to_safety(node, *theory) : std::nullopt;
        return plies ? most_king_plies() - std::max(*plies, 1) : 0;
    }

    Family family_;
    std::unique_ptr<AnyEvaluation<Family>> evaluation_;
    const endgame::Database& database_;
    int database_pieces_;
    std::optional<endgame::Lookup> lookup_;
    Claim claim_{};
    std::span<endgame::Corner* const> corners_;
};

}  // namespace crownhead::solve
