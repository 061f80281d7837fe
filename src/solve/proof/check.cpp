// The whole checker. It trusts the rules and the databases, and no code of the solver's.

#include <fmt/format.h>

#include <algorithm>
#include <mutex>
#include <numeric>

#include "crownhead/base/error.hpp"
#include "crownhead/base/parallel.hpp"
#include "crownhead/endgame/lookup.hpp"
#include "crownhead/notation/fen.hpp"
#include "crownhead/notation/move_text.hpp"
#include "crownhead/rules/bit_game.hpp"
#include "crownhead/solve/proof.hpp"

namespace crownhead::solve {
namespace {

template <class List, class Test>
bool any_of(const List& list, Test test) {
    return std::any_of(list.begin(), list.end(), test);
}

/// Each listed position is checked on its own, at the clock that it is listed with. That is enough:
/// a later clock never helps a side that is to win. Nor can a win repeat a position, since each is
/// listed once, and reversible moves may only lead to one whose clock is later.
template <class Family>
class Checker {
public:
    Checker(const Family& family, const Proof& proof, const ProofList& list,
            const endgame::Database& database)
        : family_(family), proof_(proof), claim_(list.claim()), database_(database) {
        if (database.pieces() > 0) {
            lookup_.emplace(database);
        }
        // Sorted into buckets by hash, in two passes.
        starts_.resize(list.size() + 2);
        list.for_each(proof.variant,
                      [&](const Position& at) { ++starts_[bucket(node_of(at).position)]; });
        std::partial_sum(starts_.begin(), starts_.end(), starts_.begin());
        nodes_.resize(list.size());
        list.for_each(proof.variant, [&](const Position& at) {
            const Node node = node_of(at);
            nodes_[--starts_[bucket(node.position)]] = node;
        });
    }

    void check_root() const {
        const Node root = node_of(proof_.root);
        if (root.position.turn == claim_.prover ? !has_answer(root)
                                                : !is_listed(root) && !is_settled(root)) {
            fail(root, "is not shown to be good");
        }
    }

    void check_listed(std::size_t number) const {
        const Node& node = nodes_[number];
        if (node.position.turn == claim_.prover) {
            fail(node, "has the wrong side to move");
        }
        const auto others = neighbours(node);
        const auto is_same = [&](const Node& other) { return other.position == node.position; };
        if (claim_.is_win() && std::count_if(others.begin(), others.end(), is_same) > 1) {
            fail(node, "is listed twice");
        }
        if (const auto over = is_good_ending(node)) {
            return *over ? void() : fail(node, "ends the game badly");
        }
        for (const auto& move : moves_of(node)) {
            if (!has_answer(play(node, move))) {
                fail(node,
                     "has no answer to " +
                         format_move(proof_.variant, from_bits(family_, node.position, move)));
            }
        }
    }

private:
    using Node = typename BitGame<Family>::Step;

    [[noreturn]] void fail(const Node& node, const std::string& fault) const {
        Position position = from_bits(family_, node.position);
        position.counters.clock = node.clock;
        throw Error(fmt::format("{} {}", format_fen(proof_.variant, position), fault));
    }

    Node counted(Node node) const {
        if (claim_.aim == Aim::win_in_theory) {
            node.clock.endings = {};
        }
        return node;
    }

    Node node_of(const Position& position) const {
        const auto bits = to_bits(family_, position);
        return counted({bits, start_clock(family_, bits, position.counters.clock)});
    }

    Node play(const Node& node, const MoveOf<Family>& move) const {
        const auto next = make_move(family_, node.position, move);
        return counted({next, advance_clock(family_, node.clock, node.position, move, next)});
    }

    MoveList<Family> moves_of(const Node& node) const {
        MoveList<Family> moves;
        moves.fill(family_, node.position);
        if (moves.overflowed()) {
            fail(node, "has too many captures to list");
        }
        return moves;
    }

    std::size_t bucket(const PositionOf<Family>& position) const {
        return hash_key(family_, position) % (starts_.size() - 1);
    }

    std::span<const Node> neighbours(const Node& node) const {
        const std::size_t number = bucket(node.position);
        return {nodes_.data() + starts_[number], nodes_.data() + starts_[number + 1]};
    }

    bool is_listed(const Node& node) const {
        return any_of(neighbours(node), [&](const Node& listed) {
            return listed.position == node.position &&
                   (claim_.is_win() ? node.clock.is_no_later_than(listed.clock)
                                    : listed.clock.is_no_later_than(node.clock));
        });
    }

    /// For a position with the prover to move.
    bool has_answer(const Node& node) const {
        if (const auto over = is_good_ending(node)) {
            return *over;
        }
        const MoveList<Family> moves = moves_of(node);
        const auto leads = [&](bool (Checker::*test)(const Node&) const) {
            return any_of(moves, [&](const auto& move) { return (this->*test)(play(node, move)); });
        };
        return leads(&Checker::is_listed) || is_settled(node) || leads(&Checker::is_settled);
    }

    bool is_good(Outcome outcome, const Node& node) const {
        const Outcome own = node.position.turn == claim_.prover ? outcome : opposite(outcome);
        return own >= (claim_.is_win() ? Outcome::win : Outcome::draw);
    }

    /// Nothing while the game goes on.
    std::optional<bool> is_good_ending(const Node& node) const {
        if (const auto outcome = final_outcome(family_, node.position)) {
            return is_good(*outcome, node);
        }
        if (king_moves_ran_out(family_, node.clock) ||
            ending_ran_out(family_, node.position, node.clock)) {
            return is_good(Outcome::draw, node);
        }
        return std::nullopt;
    }

    /// Whether captures alone lead to a good end of the game, or to a good result in the databases.
    bool is_settled(const Node& node) const {
        if (const auto over = is_good_ending(node)) {
            return *over;
        }
        if (forced_capturers(family_, node.position) == 0) {
            return is_good_in_databases(node);
        }
        const auto settles = [&](const auto& move) { return is_settled(play(node, move)); };
        const MoveList<Family> captures = moves_of(node);
        return node.position.turn == claim_.prover
                   ? any_of(captures, settles)
                   : std::all_of(captures.begin(), captures.end(), settles);
    }

    bool is_good_in_databases(const Node& node) const {
        if constexpr (std::is_same_v<PositionOf<Family>, endgame::BitBoard>) {
            const auto theory = lookup_ ? database_.quiet_outcome(node.position) : std::nullopt;
            if (!theory) {
                return false;
            }
            const int left = 2 * family_.rules.draws.king_moves - node.clock.king_plies;
            const auto distance = [&] { return lookup_->distance(node.position, *theory); };
            if (!is_good(*theory, node)) {
                return claim_.aim == Aim::hold_by_count && distance() > left;
            }
            if (claim_.aim != Aim::win) {
                return true;
            }
            const auto longest = lookup_->longest_if_safe_after(node.position);
            return longest && (*longest <= left || distance().value_or(left + 1) <= left);
        }
        return false;
    }

    Family family_;
    const Proof& proof_;
    Claim claim_;
    const endgame::Database& database_;
    std::optional<endgame::Lookup> lookup_;
    std::vector<std::size_t> starts_;
    std::vector<Node> nodes_;
};

}  // namespace

void check_proof(const Proof& proof, const endgame::Database& database, int threads,
                 const std::function<void(std::uint64_t)>& on_progress) {
    constexpr std::uint64_t batch = 4096;
    std::mutex mutex;
    std::uint64_t done = 0;
    for (const ProofList& list : proof.lists) {
        with_family(proof.variant, [&](const auto& family) {
            const Checker checker(family, proof, list, database);
            checker.check_root();
            for_each_index((list.size() + batch - 1) / batch, threads,
                           [&](std::size_t i, int /*thread*/) {
                               const std::uint64_t end = std::min((i + 1) * batch, list.size());
                               for (std::uint64_t number = i * batch; number < end; ++number) {
                                   checker.check_listed(number);
                               }
                               const std::lock_guard lock(mutex);
                               done += end - i * batch;
                               if (on_progress) {
                                   on_progress(done);
                               }
                           });
        });
    }
}

}  // namespace crownhead::solve
