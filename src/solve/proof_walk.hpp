#pragma once

#include <map>

#include "crownhead/base/error.hpp"
#include "crownhead/solve/proof.hpp"
#include "knowledge.hpp"

namespace crownhead::solve {

/// Lists the positions of a proof, by following one proven answer to each reply. It takes those
/// with the same men together, and after all that lead to them.
template <class Family>
class ProofWalk {
public:
    using Node = NodeOf<Family>;

    /// `plain` has taken up the claim without corners, and so knows what the checker does.
    ProofWalk(Knowledge<Family>& knowledge, Judge<Family>& plain, std::uint64_t most_bytes)
        : knowledge_(knowledge),
          plain_(plain),
          family_(plain.family()),
          seen_(most_bytes / 2),
          most_bytes_(most_bytes),
          merit_(family_),
          list_(plain.claim()) {}

    /// `on_progress` is given the size so far, and may throw.
    ProofList walk(const Node& root, const std::function<void(std::uint64_t)>& on_progress) {
        if (plain_.is_provers_turn(root)) {
            answer(root);
        } else if (plain_.score(root) != proven_score) {
            add(root);
        }
        for (; !stages_.empty(); stages_.erase(stages_.begin())) {
            std::vector<Node>& nodes = stages_.begin()->second;
            for (std::size_t i = 0; i < nodes.size(); ++i) {
                nodes[i] = visit(Node(nodes[i]));
                if (++visited_ % 1024 == 0) {
                    on_progress(visited_);
                }
            }
            write(nodes);
        }
        return std::move(list_);
    }

private:
    /// Fewer pieces come later, and then men that are further on.
    using Stage = std::tuple<int, int, typename Family::Bits, typename Family::Bits>;

    Stage stage_of(const PositionOf<Family>& position) const {
        const auto& ranks = family_.layout.ranks;
        const int rows = family_.layout.board.size();
        const auto white = position.pieces_of(Side::white) & ~position.kings;
        const auto black = position.pieces_of(Side::black) & ~position.kings;
        int progress = rows * count_bits(position.kings);
        for (int row = 1; row < rows; ++row) {
            progress += row * count_bits((white & ranks[row]) | (black & ranks[rows - 1 - row]));
        }
        // Men that step sideways could return to a stage that is finished.
        const bool by_men = !Family::BitLayout::is_orthogonal;
        return {-count_bits(position.occupied()), progress, by_men ? white : 0, by_men ? black : 0};
    }

    void add(const Node& node) {
        seen_.update(plain_.key(node),
                     [](ProofTable::Value /*old*/) { return ProofTable::Value{1}; });
        merit_.count_use(node.position);
        stages_[stage_of(node.position)].push_back(node);
        const bool is_full =
            seen_.is_crowded() && !seen_.make_room([](ProofTable::Value) { return true; }, 1);
        if (is_full || ++waiting_ * sizeof(Node) + list_.bytes().size() > most_bytes_ / 2) {
            throw Error("the proof needs more memory");
        }
    }

    /// Returns the node with the clock that it is listed with.
    Node visit(Node node) {
        node.clock = start_clock(family_, node.position, require(knowledge_.clock_limit(node)));
        node = plain_.counted(node);
        MoveList<Family> replies;
        replies.fill(family_, node.position);
        for (const auto& reply : replies) {
            answer(plain_.play(node, reply));
        }
        return node;
    }

    void answer(const Node& node) {
        MoveList<Family> moves;
        moves.fill(family_, node.position);
        options_.clear();
        for (const auto& move : moves) {
            options_.push_back({plain_.play(node, move)});
            seen_.prefetch(options_.back().key = plain_.key(options_.back().node));
        }
        const bool is_open = !final_outcome(family_, node.position) && !plain_.has_run_out(node);
        const auto is_listed = [&](const Option& option) {
            return seen_.find(option.key) != 0 &&
                   (!plain_.claim().is_win() || knowledge_.is_proven(option.node));
        };
        if (!is_open || std::any_of(options_.begin(), options_.end(), is_listed) ||
            (count_bits(node.position.occupied()) <= plain_.database_pieces() &&
             plain_.score(node) == proven_score)) {
            return;
        }
        for (Option& option : options_) {
            const Score score = plain_.score(option.node);
            if (score == proven_score) {
                return;
            }
            option.merit = merit_(option.node.position, score);
        }
        std::sort(options_.begin(), options_.end(),
                  [](const Option& a, const Option& b) { return a.merit > b.merit; });
        const auto best = std::find_if(options_.begin(), options_.end(), [&](const Option& option) {
            return knowledge_.is_proven(option.node);
        });
        add(require(best != options_.end() ? std::optional(best->node) : std::nullopt));
    }

    template <class T>
    static T require(const std::optional<T>& found) {
        if (!found) {
            throw Error("a part of the proof is no longer in memory");
        }
        return *found;
    }

    void write(std::vector<Node>& nodes) {
        const auto order = [](const Node& node) {
            return std::tuple(node.position.pieces_of(Side::white),
                              node.position.pieces_of(Side::black), node.clock.packed());
        };
        std::sort(nodes.begin(), nodes.end(),
                  [&](const Node& a, const Node& b) { return order(a) < order(b); });
        for (std::size_t i = 0; i < nodes.size(); ++i) {
            if (i == 0 || nodes[i].position != nodes[i - 1].position ||
                nodes[i].clock != nodes[i - 1].clock) {
                Position position = from_bits(family_, nodes[i].position);
                position.counters.clock = nodes[i].clock;
                list_.add(position);
            }
        }
        waiting_ -= nodes.size();
    }

    struct Option {
        Node node;
        ProofTable::Key key{};
        double merit = 0;
    };

    Knowledge<Family>& knowledge_;
    Judge<Family>& plain_;
    const Family& family_;
    ProofTable seen_;
    std::uint64_t most_bytes_;
    MoveMerit<Family> merit_;
    ProofList list_;
    std::map<Stage, std::vector<Node>> stages_;
    std::vector<Option> options_;
    std::uint64_t waiting_ = 0;
    std::uint64_t visited_ = 0;
};

}  // namespace crownhead::solve
