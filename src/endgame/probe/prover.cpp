#include "crownhead/endgame/prover.hpp"

#include <algorithm>
#include <cassert>
#include <unordered_map>

#include "crownhead/endgame/lookup.hpp"
#include "crownhead/rules/deadline.hpp"

namespace crownhead::endgame {
namespace {

/// Whether moves that are no conversions might lead from one position to the other.
bool may_lead_back(const Board& board, const BitBoard& a, const BitBoard& b) {
    const Bits64 men_of_a = a.occupied() & ~a.kings;
    const Bits64 men_of_b = b.occupied() & ~b.kings;
    bool alike = board.is_orthogonal() || men_of_a == men_of_b;
    for (Bits64 rank = 0xff; board.is_orthogonal() && rank != 0;
         rank <<= OrthogonalGrid::along_file) {
        alike = alike && count_bits(men_of_a & rank) == count_bits(men_of_b & rank);
    }
    return alike && count_bits(a.kings) == count_bits(b.kings);
}

}  // namespace
namespace {

/// About 100 MB.
constexpr std::size_t max_memos = 1'000'000;

}  // namespace

class Prover::Proof {
public:
    Proof(Prover& prover, std::vector<BitBoard> repeated)
        : prover_(prover),
          lookup_(prover.database_, prover.patience_),
          draws_(prover.database_.variant().rules.draws),
          repeated_(std::move(repeated)) {}

    bool is_repeated(const BitBoard& board) const {
        return std::find(repeated_.begin(), repeated_.end(), board) != repeated_.end();
    }

    Verdict verdict(const BitBoard& board, Outcome theory, const DrawClock& clock) {
        assert(theory != Outcome::draw);
        if (memos_.size() > max_memos) {
            memos_.clear();
        }
        gave_up_ = false;
        if (prove(board, theory, clock)) {
            return Verdict::holds;
        }
        return gave_up_ ? Verdict::unknown : Verdict::drawn;
    }

private:
    struct Memo {
        Deadline holds_until;
        std::optional<DrawClock> drawn_from;
    };

    /// A position being proved, and its deadline by the moves tried so far.
    struct Node {
        BitBoard board;
        Outcome theory;
        DrawClock clock;
        DrawClock deadline;
    };

    /// Nothing when the win is drawn, or after giving up.
    Deadline prove(const BitBoard& board, Outcome theory, const DrawClock& clock) {
        Node node{board, theory, clock, last_running_clock(draws_, board, clock)};
        if (!clock.is_no_later_than(node.deadline)) {
            return lookup_.generator().final_outcome(board) ? Deadline(no_deadline) : std::nullopt;
        }
        if (const Deadline known = known_deadline(board, clock)) {
            return known;
        }
        if (lookup_.generator().final_outcome(board)) {
            return no_deadline;
        }
        if (is_known_drawn(board, clock) || !may_search()) {
            return std::nullopt;
        }
        if (search(node)) {
            return memos_[board].holds_until = node.deadline;
        }
        if (!gave_up_) {
            memos_[board].drawn_from = essential_clock(draws_, clock);
        }
        return std::nullopt;
    }

    /// The plies to conversion of the longest win with this material, when the next conversion is
    /// all that a count could stand in the way of.
    std::optional<int> longest_if_safe_after(const BitBoard& board) const {
        const auto may_come_again = [&](const BitBoard& old) {
            return may_lead_back(prover_.database_.variant().board, old, board);
        };
        if (std::any_of(repeated_.begin(), repeated_.end(), may_come_again)) {
            return std::nullopt;
        }
        return lookup_.longest_if_safe_after(board);
    }

    Deadline deadline_for(int plies, const DrawClock& clock) const {
        const int last = 2 * draws_.king_moves - plies;
        return clock.king_plies <= last ? Deadline(DrawClock{static_cast<std::uint16_t>(last)})
                                        : std::nullopt;
    }

    Deadline known_deadline(const BitBoard& board, const DrawClock& clock) const {
        if (const auto longest = longest_if_safe_after(board)) {
            if (const Deadline deadline = deadline_for(*longest, clock)) {
                return deadline;
            }
        }
        const auto memo = memos_.find(board);
        const Deadline deadline = memo != memos_.end() ? memo->second.holds_until : std::nullopt;
        return deadline && clock.is_no_later_than(*deadline) ? deadline : std::nullopt;
    }

    bool is_known_drawn(const BitBoard& board, const DrawClock& clock) const {
        const auto memo = memos_.find(board);
        const auto from = memo != memos_.end() ? memo->second.drawn_from : std::nullopt;
        return from && from->is_no_later_than(clock);
    }

    bool may_search() { return prover_.spend_position() || give_up(); }

    bool give_up() {
        gave_up_ = true;
        return false;
    }

    bool search(Node& node) {
        if (longest_if_safe_after(node.board)) {
            if (const auto distance = lookup_.distance(node.board, node.theory)) {
                const Deadline deadline = deadline_for(*distance, node.clock);
                node.deadline = deadline.value_or(node.deadline);
                return deadline.has_value();
            }
        }
        std::vector<Successor> list = lookup_.generator().successors(node.board);
        if (list.empty()) {
            return give_up();  // There are too many captures to list.
        }
        if (node.theory == Outcome::win) {
            return some_move_wins(node, list);
        }
        return std::all_of(list.begin(), list.end(),
                           [&](const Successor& next) { return holds(node, next); });
    }

    DrawClock clock_after(const Node& node, const Successor& next) const {
        return lookup_.generator().advance(node.clock, node.board, next);
    }

    /// Whether the win holds after a move, whose deadline then tightens the node's.
    bool holds(Node& node, const Successor& next) {
        if (gave_up_ || is_repeated(next.board)) {
            return false;
        }
        const DrawClock clock = clock_after(node, next);
        const Deadline deadline = prove(next.board, opposite(node.theory), clock);
        if (deadline) {
            tighten(node.deadline, *deadline, clock);
        }
        return deadline.has_value();
    }

    /// Tries first the moves that promise the smallest proof.
    bool some_move_wins(Node& node, std::vector<Successor>& list) {
        bool all_known = true;
        std::erase_if(list, [&](const Successor& next) {
            const auto reply = lookup_.outcome(next.board);
            all_known = all_known && reply;
            return reply != Outcome::loss;
        });
        const auto wins_by = [&](auto is_promising) {
            const auto rest = std::stable_partition(list.begin(), list.end(), is_promising);
            const bool won = std::any_of(list.begin(), rest,
                                         [&](const auto& next) { return holds(node, next); });
            list.erase(list.begin(), rest);
            return won;
        };
        const auto is_done = [&](const Successor& next) {
            return known_deadline(next.board, clock_after(node, next)) ||
                   lookup_.generator().final_outcome(next.board);
        };
        const auto is_shot = [&](const Successor& next) {
            return lookup_.generator().must_capture(next.board);
        };
        if (wins_by(is_done) || wins_by(is_shot) || wins_by(std::mem_fn(&Successor::converts)) ||
            some_kings_move_wins(node, list)) {
            return true;
        }
        return !all_known && give_up();
    }

    bool some_kings_move_wins(Node& node, const std::vector<Successor>& wins) {
        if (wins.empty() || gave_up_) {
            return false;
        }
        const auto nearest = lookup_.distance(node.board, Outcome::win);
        const int most = plies_to_convert(node.clock);
        if (!nearest || *nearest > most) {
            return !nearest && give_up();
        }
        // The distance of a move costs less to work out with a low cap, and the nearest most often
        // holds.
        for (const int cap : {std::max(*nearest, 3), most}) {
            for (const Successor& next : wins) {
                const auto distance = lookup_.distance_by(next, Outcome::win, cap);
                if (!distance || gave_up_) {
                    return give_up();
                }
                if (*distance <= cap && holds(node, next)) {
                    return true;
                }
            }
        }
        return false;
    }

    /// Without a conversion in this many plies, a count is sure to run out.
    int plies_to_convert(const DrawClock& clock) const {
        int most = 2 * draws_.king_moves - clock.king_plies;
        for (int i = 0; i < max_ending_rules; ++i) {
            if (clock.endings[i] != 0 && draws_.endings[i].goes_by_material()) {
                most = std::min(most, 2 * draws_.endings[i].moves + 1 - clock.endings[i]);
            }
        }
        return most;
    }

    Prover& prover_;
    Lookup lookup_;
    DrawRules draws_;
    std::vector<BitBoard> repeated_;
    std::unordered_map<BitBoard, Memo, BoardHash> memos_;
    bool gave_up_ = false;
};

Prover::Prover(const Database& database, std::vector<BitBoard> repeated, Patience patience)
    : database_(database),
      patience_(std::move(patience)),
      proof_(std::make_unique<Proof>(*this, std::move(repeated))) {}

Prover::Prover(const Database& database, const Game& game, Patience patience)
    : Prover(database, MoveGenerator(database.variant()).repeated_boards(game),
             std::move(patience)) {}

Prover::~Prover() = default;

bool Prover::spend_position() {
    const bool allowed = searched_ < allowed_ && !(should_stop_ && should_stop_());
    searched_ += allowed ? 1 : 0;
    return allowed;
}

Verdict Prover::verdict(const BitBoard& board, Outcome theory, const DrawClock& clock) {
    return proof_->verdict(board, theory, clock);
}

Verdict Prover::later_verdict(const BitBoard& board, Outcome theory, const DrawClock& clock) {
    return proof_->is_repeated(board) ? Verdict::drawn : verdict(board, theory, clock);
}

}  // namespace crownhead::endgame
