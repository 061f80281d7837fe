#pragma once

#include <algorithm>
#include <cstdint>

#include "crownhead/rules/score.hpp"
#include "crownhead/search/parameters.hpp"

namespace crownhead {

/// How much of the usual time a move deserves. It gets more while the best move is new, when the
/// score falls, and when the other moves are hard to refute.
class TimeShare {
public:
    /// `parameters` must outlive this.
    explicit TimeShare(const SearchParameters& parameters) : tuned_(parameters) {}

    /// 1 is ordinary. The best move has had `its_nodes` of the search's `nodes`.
    double after_depth(int best_move, Score score, std::uint64_t its_nodes, std::uint64_t nodes) {
        steady_depths_ = best_move == best_move_ ? steady_depths_ + 1 : 0;
        const int fall = best_move_ < 0 ? 0 : std::clamp(score_ - score, 0, largest_fall);
        best_move_ = best_move;
        score_ = score;
        const int by_change =
            std::max(tuned_.time_after_change - tuned_.time_per_steady_depth * steady_depths_,
                     tuned_.time_when_steady);
        const int by_fall = 100 + tuned_.time_per_fall * fall;
        const double rivals = 1 - static_cast<double>(its_nodes) / static_cast<double>(nodes + 1);
        const double by_rivals = 100 + tuned_.time_for_rivals * (rivals - usual_rivals);
        return by_change * by_fall * by_rivals / 1e6;
    }

private:
    static constexpr Score largest_fall = 20;
    /// The share of the nodes that the other moves usually take.
    static constexpr double usual_rivals = 0.3;

    const SearchParameters& tuned_;
    int best_move_ = -1;
    int steady_depths_ = 0;
    Score score_ = 0;
};

}  // namespace crownhead
