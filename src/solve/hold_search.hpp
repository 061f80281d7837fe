#pragma once

#include "budget.hpp"
#include "hold_rounds.hpp"
#include "retractions.hpp"

namespace crownhead::solve {

/// Whether an entry of a hold is part of a finished proof.
inline bool is_held(Entry entry, const ProvenRounds& proven) {
    return entry.state() == Entry::Hold::answered && entry.round() < proven.size() &&
           proven[entry.round()];
}

/// One thread of the search for a draw.
///
/// A draw has no end to search for. So the search builds a set of positions in which every reply of
/// the opponent has an answer that stays in the set, and prefers answers that are there already.
/// The most dangerous positions come first. When one has to be given up, others may have relied on
/// it, so only a round in which none was given up is a proof. Nothing depends on a path.
template <class Family>
class HoldSearch {
public:
    using Node = NodeOf<Family>;

    HoldSearch(Judge<Family>& judge, ProofTable& table, const ProvenRounds& proven,
               HoldRounds<Family>& rounds, Budget& budget)
        : judge_(judge),
          family_(judge.family()),
          table_(table),
          proven_(proven),
          rounds_(rounds),
          meter_(budget) {}

    /// Puts the first position of a new round in the queue. False when the root is below the floor.
    bool seed() {
        const Node& root = rounds_.root;
        Score score = judge_.score(root);
        if (score != proven_score && score != refuted_score) {
            options_.clear();
            if (judge_.is_provers_turn(root)) {
                score = answer(list_options(root));
            } else {
                options_.push_back({root, judge_.key(root)});
                score = answer({root, 0, 1});
            }
        }
        rounds_.report(found_, tally_, batch_);
        return score == proven_score;
    }

    void work() {
        while (!meter_.is_over() && rounds_.take(batch_)) {
            if (batch_.empty()) {
                std::this_thread::yield();
            }
            for (const Node& node : batch_) {
                expand(node);
            }
            rounds_.report(found_, tally_, batch_);
        }
    }

private:
    using Hold = Entry::Hold;

    struct Option {
        Node node;
        ProofTable::Key key;
        Entry entry{0};
    };
    /// A position with the prover to move, and its stretch of `options_`.
    struct Reply {
        Node node;
        std::size_t first;
        std::size_t count;
    };

    bool is_relied_on(Entry entry) const {
        return is_held(entry, proven_) ||
               (entry.round() == rounds_.number && entry.state() != Hold::given_up);
    }

    Reply list_options(const Node& node) {
        Reply reply{node, options_.size(), 0};
        if (!first_king_made(family_, node.position) && !judge_.has_run_out(node)) {
            MoveList<Family> moves;
            moves.fill(family_, node.position);
            for (int i = 0; i < moves.size() && !moves.overflowed(); ++i, ++reply.count) {
                const Node next = judge_.play(node, moves[i]);
                options_.push_back({next, judge_.key(next)});
                table_.prefetch(options_.back().key);
            }
        }
        return reply;
    }

    void expand(const Node& node) {
        meter_.count();
        replies_.clear();
        options_.clear();
        MoveList<Family> moves;
        moves.fill(family_, node.position);
        for (const auto& move : moves) {
            replies_.push_back(list_options(judge_.play(node, move)));
        }
        for (const Reply& reply : replies_) {
            if (const Score score = answer(reply); score != proven_score) {
                return give_up(node, score);
            }
        }
        change(judge_.key(node), Hold::queued, Hold::answered);
    }

    /// Only an entry of this round changes. Returns whether it did.
    bool change(ProofTable::Key key, Hold from, Hold to) {
        const auto fits = [&](Entry entry) {
            return entry.state() == from && entry.round() == rounds_.number;
        };
        return fits(Entry(table_.find(key))) &&
               fits(Entry(table_.update(key, [&](ProofTable::Value value) {
                   const Entry old(value);
                   return fits(old) ? Entry::hold(to, old.round(), old.score()).value() : value;
               })));
    }

    /// Looking again at the positions that may have relied on it saves rounds.
    void give_up(const Node& node, Score score) {
        ++tally_.failures;
        table_.update(judge_.key(node), [&](ProofTable::Value /*old*/) {
            return Entry::hold(Hold::given_up, rounds_.number, score).value();
        });
        const auto king_plies = static_cast<std::uint16_t>(std::max(node.clock.king_plies - 2, 0));
        for_each_retraction(family_, node.position, [&](const auto& reply) {
            for_each_retraction(family_, reply, [&](const auto& position) {
                const Node earlier{position, {king_plies}};
                if (change(judge_.key(earlier), Hold::answered, Hold::queued)) {
                    found_.push_back({earlier, 0});
                }
            });
        });
    }

    /// `proven_score` when the reply has an answer, and otherwise the best score that it allows.
    Score answer(const Reply& reply) {
        const std::span options(options_.data() + reply.first, reply.count);
        const Option* old = nullptr;
        for (Option& option : options) {
            option.entry = Entry(table_.find(option.key));
            if (is_relied_on(option.entry)) {
                return proven_score;
            }
            if (option.entry.state() == Hold::answered &&
                (old == nullptr || option.entry.round() > old->entry.round())) {
                old = &option;
            }
        }
        if (options.empty()) {
            return judge_.score(reply.node);
        }
        if (old == nullptr) {
            return choose(options);
        }
        if (std::none_of(options.begin(), options.end(),
                         [&](const Option& option) { return is_settled_shot(option); })) {
            rely_on(*old, old->entry.score());
        }
        return proven_score;
    }

    bool is_settled_shot(const Option& option) {
        const auto& position = option.node.position;
        return option.entry.state() == Hold::none &&
               count_bits(position.occupied()) <= judge_.database_pieces() + 3 &&
               forced_capturers(family_, position) != 0 &&
               judge_.score(option.node) == proven_score;
    }

    Score choose(std::span<const Option> options) {
        const Option* best = nullptr;
        Score best_score = 0;
        double best_merit = 0;
        Score allowed = refuted_score;
        for (const Option& option : options) {
            const Score score = option.entry.state() == Hold::given_up ? option.entry.score()
                                                                       : judge_.score(option.node);
            if (score == proven_score) {
                return score;
            }
            allowed = std::max(allowed, score);
            if (score >= rounds_.floor) {
                const double merit = rounds_.merit(option.node.position, score);
                if (best == nullptr || merit > best_merit) {
                    std::tie(best, best_score, best_merit) = std::tuple(&option, score, merit);
                }
            }
        }
        if (best == nullptr) {
            return allowed;
        }
        rely_on(*best, best_score);
        return proven_score;
    }

    void rely_on(const Option& option, Score score) {
        const Entry old(table_.update(option.key, [&](ProofTable::Value value) {
            const bool is_answered = Entry(value).state() == Hold::answered;
            return is_relied_on(Entry(value))
                       ? value
                       : Entry::hold(is_answered ? Hold::answered : Hold::queued, rounds_.number,
                                     score)
                             .value();
        }));
        if (is_relied_on(old)) {
            return;
        }
        if (old.state() == Hold::answered) {
            ++tally_.old_nodes;
            found_.push_back({option.node, 1});
        } else {
            ++tally_.new_nodes;
            rounds_.merit.count_use(option.node.position);
            const auto danger =
                static_cast<int>(std::ceil(2 * std::asinh(std::max(-score, 0) / 10.0)));
            found_.push_back({option.node, std::max(HoldRounds<Family>::levels - 1 - danger, 2)});
        }
    }

    Judge<Family>& judge_;
    const Family& family_;
    ProofTable& table_;
    const ProvenRounds& proven_;
    HoldRounds<Family>& rounds_;
    Budget::Meter meter_;
    std::vector<Node> batch_;
    std::vector<typename HoldRounds<Family>::Task> found_;
    typename HoldRounds<Family>::Tally tally_;
    std::vector<Reply> replies_;
    std::vector<Option> options_;
};

}  // namespace crownhead::solve
