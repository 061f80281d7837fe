#pragma once

#include <vector>

#include "budget.hpp"
#include "entry.hpp"
#include "judge.hpp"
#include "proof_cost.hpp"

namespace crownhead::solve {

/// Keys of the replies that some thread is searching, so that the others take different ones.
using BusyNodes = std::array<std::atomic<std::uint64_t>, 1 << 12>;

/// One thread of a depth-first proof-number search for a win, with the evaluation as its guide.
///
/// The graph-history problem cannot make it unsound. A proof never rests on a node above it, and
/// its entry has the latest clock at which it holds. A failure, which may be due to the path, only
/// makes a node dearer, and is never taken as a disproof.
template <class Family>
class WinSearch {
public:
    using Node = NodeOf<Family>;

    WinSearch(Judge<Family>& judge, ProofTable& table, BusyNodes& busy, const ProofCosts& costs,
              Budget& budget)
        : judge_(judge),
          family_(judge.family()),
          table_(table),
          busy_(busy),
          costs_(costs),
          meter_(budget) {}

    Attempt prove(const Node& node) {
        Child root{node, judge_.key(node)};
        assess(root);
        while (root.cost != 0 && root.cost < barred && !meter_.is_over()) {
            search(root, barred - 1);
        }
        if (root.cost == 0) {
            return Attempt::proven;
        }
        return root.cost < barred ? Attempt::unfinished : Attempt::exhausted;
    }

private:
    /// Each ply takes a little of the thread's stack.
    static constexpr std::size_t longest_path = 400;
    /// Following a proof in theory is likely to be quick.
    static constexpr Cost theory_cost = 64;

    struct Child {
        Node node;
        ProofTable::Key key;
        Cost cost = 0;
        ProvenWin win{};
        /// Its entry has a win that will not do here, so its cost is kept under another key.
        bool is_late = false;

        ProofTable::Key cost_key() const { return {is_late ? ~key.first : key.first, key.second}; }
    };

    bool recall(Child& child) const {
        Entry entry(table_.find(child.key));
        const bool lacks_rules =
            entry.kind() == Entry::Kind::won_in_theory && judge_.claim().aim == Aim::win;
        if (entry.is_won() && !lacks_rules && child.node.clock.is_no_later_than(entry.deadline())) {
            child.cost = 0;
            child.win = {entry.deadline(), entry.kind() == Entry::Kind::won_in_theory};
            return true;
        }
        if ((child.is_late = entry.is_won())) {
            entry = Entry(table_.find(child.cost_key()));
        }
        const bool is_open = entry.kind() == Entry::Kind::open;
        child.cost = is_open ? entry.cost() : theory_cost;
        return is_open || lacks_rules;
    }

    void assess(Child& child) {
        if (!judge_.has_run_out(child.node) && recall(child)) {
            return;
        }
        const Score score = judge_.score(child.node);
        const auto& position = child.node.position;
        if (score == proven_score) {
            child.cost = 0;
            child.win = judge_.proven_win(child.node);
        } else if (score == refuted_score) {
            child.cost = is_far_on(child.node.clock) ? barred : hopeless;
        } else {
            const auto theirs = judge_.is_provers_turn(child.node) ? position.passed() : position;
            const bool forced = forced_capturers(family_, position) != 0;
            child.cost = costs_.guess(score, count_bits(position.occupied()),
                                      forced ? 1 : count_plain_moves(family_, theirs));
        }
    }

    /// Whether a count may be why a node fails.
    bool is_far_on(const DrawClock& clock) const {
        return clock.king_plies > family_.rules.draws.king_moves ||
               !DrawClock{0, clock.endings}.is_fresh();
    }

    bool is_on_path(const Child& child) const {
        const std::size_t most = std::min<std::size_t>(child.node.clock.king_plies, path_.size());
        for (std::size_t back = 4; back <= most; back += 2) {
            if (path_[path_.size() - back] == child.key.first) {
                return true;
            }
        }
        return false;
    }

    /// Only the first is left if it decides the node. None is left if the captures are too many.
    [[gnu::noinline]] void list_children(const Node& node, std::vector<Child>& children) {
        MoveList<Family> moves;
        moves.fill(family_, node.position);
        children.clear();
        for (int i = 0; i < moves.size() && !moves.overflowed(); ++i) {
            const Node next = judge_.play(node, moves[i]);
            children.push_back({next, judge_.key(next)});
            table_.prefetch(children.back().key);
        }
        const Cost decisive = judge_.is_provers_turn(node) ? 0 : hopeless;
        for (Child& child : children) {
            if (path_.size() == longest_path || is_on_path(child)) {
                child.cost = barred;
            } else if (assess(child); child.cost == decisive) {
                children.front() = child;
                children.resize(1, child);
                return;
            }
        }
    }

    /// Goes on until the node is proven, or costs more than `limit`.
    void search(Child& self, Cost limit) {
        meter_.count();
        const std::uint64_t before = meter_.nodes();
        const Cost old = self.cost;
        std::vector<Child>& children = children_[path_.size()];
        path_.push_back(self.key.first);
        list_children(self.node, children);
        if (children.empty()) {
            self.cost = hopeless;
        } else if (judge_.is_provers_turn(self.node)) {
            try_moves(self, children, limit);
        } else {
            answer_replies(self, children, limit);
        }
        path_.pop_back();
        const Cost found = self.cost;
        if (found == barred && !path_.empty()) {
            self.cost = std::min(barred - 1, std::clamp(limit, old, old + 500) + 64);
        }
        store(self, static_cast<int>(std::bit_width(meter_.nodes() - before)));
    }

    void try_moves(Child& self, std::span<Child> children, Cost limit) {
        for (;;) {
            Child* best = &children.front();
            Cost second = hopeless;
            for (Child& child : children.subspan(1)) {
                second = std::min(second, std::max(child.cost, best->cost));
                best = child.cost < best->cost ? &child : best;
            }
            if ((self.cost = best->cost) == 0) {
                return conclude(self, {best, 1});
            }
            if (self.cost > limit || meter_.is_over()) {
                return;
            }
            search(*best, std::min(limit, second + ProofCosts::slack));
        }
    }

    void answer_replies(Child& self, std::span<Child> children, Cost limit) {
        for (;;) {
            Child* next = nullptr;
            Cost total = 0;
            Cost hardest = 0;
            for (Child& child : children) {
                if (child.cost != 0) {
                    total = total == 0 ? child.cost : costs_.both(total, child.cost);
                    hardest = std::max(hardest, child.cost);
                    next = next == nullptr || urgency(child) > urgency(*next) ? &child : next;
                }
            }
            if (next == nullptr) {
                return conclude(self, children);
            }
            self.cost = hardest == hopeless ? hopeless : std::min(total + ProofCosts::turn, barred);
            if (self.cost > limit || meter_.is_over()) {
                return;
            }
            // Another thread may have proved it meanwhile.
            if (Child fresh = *next; urgency(fresh) == 0 && recall(fresh) && fresh.cost == 0) {
                *next = fresh;
                continue;
            }
            busy(*next).store(next->key.first, std::memory_order_relaxed);
            search(*next, limit - self.cost + std::max(next->cost, total - 48));
            busy(*next).store(0, std::memory_order_relaxed);
        }
    }

    std::atomic<std::uint64_t>& busy(const Child& child) const {
        return busy_[child.key.first % busy_.size()];
    }

    /// The hardest reply comes first, since it is the one that may refute the move.
    Cost urgency(const Child& child) const {
        return busy(child).load(std::memory_order_relaxed) == child.key.first ? 0 : child.cost;
    }

    void conclude(Child& self, std::span<const Child> proof) const {
        const DrawRules& draws = family_.rules.draws;
        self.cost = 0;
        self.win = {last_running_clock(draws, self.node.position, self.node.clock),
                    judge_.claim().aim == Aim::win_in_theory && draws.has_endings()};
        for (const Child& child : proof) {
            tighten(self.win.deadline, child.win.deadline, child.node.clock);
            self.win.in_theory |= child.win.in_theory;
        }
    }

    /// Other proofs may rest on an earlier win, so only a better one takes its place.
    void store(Child& self, int effort) {
        if (self.cost != 0) {
            const Entry open = Entry::open(self.cost, effort);
            table_.update(self.cost_key(), [&](ProofTable::Value old) {
                return Entry(old).is_won() ? old : open.value();
            });
            return;
        }
        const Entry won = Entry::won(self.win.deadline, self.win.in_theory);
        table_.update(self.key, [&](ProofTable::Value value) {
            const Entry old(value);
            const bool is_better =
                won.kind() > old.kind() ||
                (won.kind() == old.kind() && old.deadline().is_no_later_than(won.deadline()));
            return is_better ? won.value() : value;
        });
    }

    Judge<Family>& judge_;
    const Family& family_;
    ProofTable& table_;
    BusyNodes& busy_;
    const ProofCosts& costs_;
    Budget::Meter meter_;
    /// By ply.
    std::vector<std::vector<Child>> children_{longest_path};
    std::vector<std::uint64_t> path_;
};

}  // namespace crownhead::solve
