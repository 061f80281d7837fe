#pragma once

#include <cassert>
#include <cstdint>
#include <vector>

#include "crownhead/rules/bit_game.hpp"
#include "crownhead/search/transposition_table.hpp"
#include "endgame_scores.hpp"

namespace crownhead {

/// The draw rules inside the tree: which positions they end, and how far they let the transposition
/// table, which knows nothing of them, be believed.
template <class Family>
class DrawTracker {
public:
    /// `family` must outlive this.
    explicit DrawTracker(const Family& family) : family_(family) {}

    void set_root(const BitGame<Family>& game, int max_ply) {
        follow_counts(true);
        root_clock_ = game.clock();
        has_repeated_ = !game.repeated_positions().empty();
        // A FEN may have given a count without the positions behind it.
        root_index_ = game.clock().king_plies;
        keys_.assign(root_index_ + 1 - game.recent_steps().size(), 0);
        for (const auto& step : game.recent_steps()) {
            keys_.push_back(key_of(step.position));
        }
        keys_.resize(keys_.size() + max_ply);
    }

    /// Without the counts and the game's history, the search sees what a host that plays on after
    /// a draw by rule would bring. The two searches keep apart by their keys.
    void follow_counts(bool follow) {
        follows_counts_ = follow;
        salt_ = follow ? 0 : 0x9e3779b97f4a7c15;
    }
    bool follows_counts() const { return follows_counts_; }

    /// Whether a count or the game's own repetitions may end a line of about this depth.
    bool is_draw_by_rule_near(int depth) const {
        const int left = plies_left(family_.rules.draws, root_clock_);
        return has_repeated_ || (root_clock_ != DrawClock{} && left <= depth + untrusted_plies);
    }

    std::uint64_t key_of(const PositionOf<Family>& position) const {
        return hash_key(family_, position) ^ salt_;
    }
    void note_key(int ply, std::uint64_t key) { keys_[root_index_ + ply] = key; }

    /// From four plies of kings' moves on, the position's key must have been noted.
    bool is_drawn(const PositionOf<Family>& position, const DrawClock& clock, int ply) const {
        return (clock.king_plies >= 4 &&
                ((king_moves_ran_out(family_, clock) && follows_counts_) || repeats(clock, ply))) ||
               (ending_ran_out(family_, position, clock) && follows_counts_);
    }

    /// A stored score, counted from the root, is not trusted when a count could run out first.
    bool may_trust(Score score, const DrawClock& clock, int ply) const {
        const DrawRules& draws = family_.rules.draws;
        if (!is_proven(score)) {
            return 2 * draws.king_moves - clock.king_plies > untrusted_plies || !follows_counts_;
        }
        return plies_needed(score) - ply <= plies_left(draws, clock) || clock.is_fresh() ||
               !follows_counts_;
    }

    /// A stored win may lead through a position that has since stood twice. It then still guides
    /// the search, but has to be proven again.
    void allow_for_repetition(TableEntry& entry, const DrawClock& clock, int ply) const {
        if (has_repeated_ && clock.king_plies >= ply) [[unlikely]] {
            if (entry.proves_at_least(least_proven_win)) {
                entry = {unproven_score(entry.score), entry.depth, Bound::lower, entry.move};
            } else if (entry.proves_at_most(-least_proven_win)) {
                entry = {unproven_score(entry.score), entry.depth, Bound::upper, entry.move};
            }
        }
    }

private:
    /// This near the end of a count, the transposition table's estimates are not trusted.
    static constexpr int untrusted_plies = 8;

    /// A side that can bring a position back once can do it again, so inside the tree once is
    /// enough. A position from the game itself has to have stood twice.
    bool repeats(const DrawClock& clock, int ply) const {
        const int now = root_index_ + ply;
        assert(now >= clock.king_plies);
        int needed = 2;
        for (int then = now - 4; then >= now - clock.king_plies; then -= 2) {
            if (keys_[then] == keys_[now] && (then > root_index_ || --needed == 0)) {
                return true;
            }
        }
        return false;
    }

    const Family& family_;
    /// The keys of the game's last positions, then of the line being searched.
    std::vector<std::uint64_t> keys_;
    int root_index_ = 0;
    std::uint64_t salt_ = 0;
    DrawClock root_clock_;
    bool follows_counts_ = true;
    bool has_repeated_ = false;
};

}  // namespace crownhead
