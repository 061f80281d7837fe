#include "playout.hpp"

#include <algorithm>

namespace crownhead::endgame {
namespace {

constexpr std::size_t drawn_line_plies = 20;
constexpr std::size_t longest_line = 1000;
constexpr int longest_distance = 255;

class Playout {
public:
    Playout(const Lookup& lookup, const BitBoard& start, Prover* prover, const DrawClock& clock)
        : lookup_(lookup), start_(start), prover_(prover), clock_(clock) {}

    std::vector<Successor> run() {
        std::optional<Outcome> outcome = lookup_.outcome(start_);
        const std::size_t most = outcome == Outcome::draw ? drawn_line_plies : longest_line;
        while (outcome && line_.size() < most && !lookup_.generator().final_outcome(now())) {
            const Choice next = choose(*outcome);
            if (!next) {
                break;
            }
            clock_ = lookup_.generator().advance(clock_, now(), *next);
            line_.push_back(*next);
            outcome = opposite(*outcome);
        }
        return line_;
    }

private:
    using Choice = std::optional<Successor>;

    const BitBoard& now() const { return line_.empty() ? start_ : line_.back().board; }

    Choice choose(Outcome outcome) const {
        std::vector<Successor> list = lookup_.generator().successors(now());
        if (outcome != Outcome::loss) {
            std::erase_if(list, [&](const Successor& next) {
                return lookup_.outcome(next.board) != opposite(outcome);
            });
        }
        if (outcome == Outcome::draw) {
            return best_draw(list);
        }
        if (prover_ != nullptr) {
            keep_best_by_counts(list, outcome);
        }
        return outcome == Outcome::win ? nearest_win(list) : farthest_loss(list);
    }

    /// The winner keeps to moves that are proven, and the loser to moves that draw, if there are
    /// any.
    void keep_best_by_counts(std::vector<Successor>& list, Outcome outcome) const {
        const Verdict wanted = outcome == Outcome::win ? Verdict::holds : Verdict::drawn;
        std::vector<Successor> best;
        std::copy_if(
            list.begin(), list.end(), std::back_inserter(best), [&](const Successor& next) {
                const DrawClock clock = lookup_.generator().advance(clock_, now(), next);
                return prover_->later_verdict(next.board, opposite(outcome), clock) == wanted;
            });
        list = best.empty() ? list : best;
    }

    Choice nearest_win(const std::vector<Successor>& wins) const {
        const auto ending = std::find_if(wins.begin(), wins.end(), [&](const Successor& next) {
            return lookup_.generator().final_outcome(next.board).has_value();
        });
        if (ending != wins.end()) {
            return *ending;
        }
        const auto nearest = lookup_.distance(now(), Outcome::win);
        // The first cap is the cheap one, and is met unless the counts have ruled that move out.
        for (int cap = nearest.value_or(0); nearest && cap <= longest_distance; cap += 2) {
            for (const Successor& next : wins) {
                if (const auto distance = lookup_.distance_by(next, Outcome::win, cap);
                    distance && *distance <= cap) {
                    return next;
                }
            }
        }
        return std::nullopt;
    }

    Choice farthest_loss(const std::vector<Successor>& losses) const {
        std::optional<Successor> best;
        int farthest = 0;
        for (const Successor& next : losses) {
            const auto distance = lookup_.distance_by(next, Outcome::loss);
            if (!distance) {
                return std::nullopt;
            }
            // At an equal distance, keep the pieces.
            const int worth =
                2 * *distance + (lookup_.generator().must_capture(next.board) ? 0 : 1);
            if (worth > farthest) {
                farthest = worth;
                best = next;
            }
        }
        return best;
    }

    /// Goes somewhere new if it can, so that the line shows more than a shuffle.
    Choice best_draw(const std::vector<Successor>& draws) const {
        std::optional<Successor> best;
        int most = -1;
        for (const Successor& next : draws) {
            const auto is_same = [&](const Successor& earlier) {
                return earlier.board == next.board;
            };
            if (next.board != start_ && std::none_of(line_.begin(), line_.end(), is_same)) {
                const int traps = count_losing(lookup_, lookup_.generator().successors(next.board));
                if (traps > most) {
                    most = traps;
                    best = next;
                }
            }
        }
        return best;
    }

    const Lookup& lookup_;
    BitBoard start_;
    Prover* prover_;
    DrawClock clock_;
    std::vector<Successor> line_;
};

}  // namespace

int count_losing(const Lookup& lookup, const std::vector<Successor>& replies) {
    return static_cast<int>(std::count_if(replies.begin(), replies.end(), [&](const auto& reply) {
        return lookup.outcome(reply.board) == Outcome::win;
    }));
}

std::vector<Successor> best_play(const Lookup& lookup, const BitBoard& start, Prover* prover,
                                 const DrawClock& clock) {
    return Playout(lookup, start, prover, clock).run();
}

}  // namespace crownhead::endgame
