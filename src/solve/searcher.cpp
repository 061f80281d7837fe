#include "searcher.hpp"

#include "crownhead/base/bytes.hpp"
#include "crownhead/base/parallel.hpp"
#include "proof_walk.hpp"
#include "win_search.hpp"

namespace crownhead::solve {
namespace {

/// The floor of a HoldSearch starts here, and sinks each time that the root falls below it.
constexpr Score first_floor = -40;
constexpr Score last_floor = -3000;

template <class Family>
class FamilySearcher final : public Searcher {
public:
    FamilySearcher(const Family& family, const SearcherSetup& setup)
        : family_(family),
          setup_(setup),
          table_(setup.bytes / 3 * 2),
          plain_(family, setup.weights, setup.database) {
        judges_.reserve(setup.threads);
        for (int i = 0; i < setup.threads; ++i) {
            judges_.emplace_back(family, setup.weights, setup.database);
        }
    }

    Turn search(const Position& position, Claim claim, Corners corners, std::uint64_t nodes,
                const std::function<bool()>& should_stop) override {
        for (Judge<Family>& judge : judges_) {
            judge.take_up(claim, corners);
        }
        const Node root = judges_[0].node_of(position);
        // Starting a thread takes as long as a few dozen nodes.
        const int threads = nodes < 1000 ? 1 : setup_.threads;
        Budget budget(nodes, table_, should_stop);
        Attempt attempt = Attempt::unfinished;
        while (attempt == Attempt::unfinished && !budget.is_over() && !is_full_) {
            attempt = claim.is_win() ? win(root, threads, budget) : hold(root, threads, budget);
            is_full_ = queue_bytes() > setup_.bytes / 3 ||
                       (table_.is_crowded() &&
                        !table_.make_room([&](auto value) { return is_worth_keeping(value); },
                                          setup_.threads));
        }
        return {attempt, budget.spent()};
    }

    bool is_full() const override { return is_full_; }
    std::uint64_t bytes() const override { return table_.bytes() + queue_bytes(); }

    bool knows(const Position& position, Claim claim, Corners corners) override {
        auto known = knowledge(claim, corners);
        const Node node = judges_[0].node_of(position);
        if (known.is_surely_proven(node)) {
            return true;
        }
        // A hold has entries only for the opponent's turns.
        if (claim.is_win() || position.turn != claim.prover ||
            final_outcome(family_, node.position)) {
            return false;
        }
        MoveList<Family> moves;
        moves.fill(family_, node.position);
        return !moves.overflowed() &&
               std::any_of(moves.begin(), moves.end(), [&](const auto& move) {
                   return known.is_surely_proven(judges_[0].play(node, move));
               });
    }

    std::optional<DrawClock> clock_limit(const Position& position, Claim claim,
                                         Corners corners) override {
        auto known = knowledge(claim, corners);
        return known.clock_limit(judges_[0].node_of(position));
    }

    ProofList list_proof(const Position& position, Claim claim, Corners corners,
                         std::uint64_t bytes,
                         const std::function<void(std::uint64_t)>& on_progress) override {
        auto known = knowledge(claim, corners);
        plain_.take_up(claim, {});
        return ProofWalk<Family>(known, plain_, bytes).walk(plain_.node_of(position), on_progress);
    }

    void save(const std::function<void(std::string_view)>& write) const override {
        std::string piece;
        for (const bool proven : rounds_) {
            piece += proven ? '1' : '0';
        }
        write(piece);
        for (int shard = 0; shard < ProofTable::shard_count; ++shard) {
            piece.clear();
            for (const auto [first, data] :
                 table_.records(shard, [&](auto value) { return is_worth_keeping(value); })) {
                append_number<std::uint64_t>(piece, first);
                append_number<std::uint64_t>(piece, data);
            }
            write(piece);
        }
    }

    bool restore(const std::function<std::string()>& read) override {
        rounds_.clear();
        for (const char proven : read()) {
            rounds_.push_back(proven == '1');
        }
        for (int shard = 0; shard < ProofTable::shard_count; ++shard) {
            const std::string piece = read();
            std::vector<ProofTable::Record> records;
            for (ByteReader reader(piece, "the saved work"); !reader.ended();) {
                records.push_back({reader.number<std::uint64_t>(), reader.number<std::uint64_t>()});
            }
            if (!table_.restore(shard, records)) {
                return false;
            }
        }
        return true;
    }

private:
    using Node = NodeOf<Family>;

    Knowledge<Family> knowledge(Claim claim, Corners corners) {
        judges_[0].take_up(claim, corners);
        return {judges_[0], table_, rounds_, corners};
    }

    bool is_worth_keeping(ProofTable::Value value) const {
        const Entry entry(value);
        if (entry.kind() != Entry::Kind::other) {
            return entry.is_won() || entry.effort() >= 4;
        }
        const auto relies = [&](const auto& hold) { return hold && hold->number == entry.round(); };
        return entry.state() == Entry::Hold::given_up || is_held(entry, rounds_) ||
               std::any_of(holds_.begin(), holds_.end(), relies);
    }

    std::uint64_t queue_bytes() const {
        std::uint64_t sum = 0;
        for (const auto& hold : holds_) {
            sum += hold ? hold->bytes() : 0;
        }
        return sum;
    }

    Attempt win(const Node& root, int threads, Budget& budget) {
        std::atomic<Attempt> result = Attempt::unfinished;
        for_each_index(threads, threads, [&](std::size_t i, int /*thread*/) {
            const Attempt attempt =
                WinSearch(judges_[i], table_, busy_, costs_, budget).prove(root);
            if (attempt == Attempt::proven) {
                result = attempt;
            } else if (Attempt open = Attempt::unfinished; attempt == Attempt::exhausted) {
                result.compare_exchange_strong(open, attempt);
            }
            if (attempt != Attempt::unfinished) {
                budget.end();
            }
        });
        return result;
    }

    /// Goes on with the round that is under way, or else starts one.
    Attempt hold(const Node& root, int threads, Budget& budget) {
        const Claim claim = judges_[0].claim();
        auto& slot = holds_[2 * index(claim.prover) + (claim.aim == Aim::hold ? 0 : 1)];
        HoldRounds<Family>& shared = slot ? *slot : slot.emplace(family_);
        if (!shared.is_at(root)) {
            shared.root = root;
            shared.floor = first_floor;
            shared.start(0);
        }
        const auto search = [&](std::size_t i) {
            return HoldSearch(judges_[i], table_, rounds_, shared, budget);
        };
        while (shared.number == 0) {
            shared.start(static_cast<std::uint32_t>(rounds_.size()));
            rounds_.push_back(false);
            if (!search(0).seed()) {
                shared.start(0);
                if (shared.floor < last_floor) {
                    return Attempt::exhausted;
                }
                shared.floor = shared.floor * 3 / 2;
            }
        }
        for_each_index(threads, threads, [&](std::size_t i, int /*thread*/) {
            try {
                search(i).work();
            } catch (...) {
                budget.end();
                throw;
            }
        });
        if (!shared.is_over()) {
            return Attempt::unfinished;
        }
        const bool proven = rounds_[shared.number] = shared.is_proof();
        shared.start(0);
        return proven ? Attempt::proven : Attempt::unfinished;
    }

    Family family_;
    SearcherSetup setup_;
    ProofTable table_;
    ProvenRounds rounds_{false};
    /// By thread.
    std::vector<Judge<Family>> judges_;
    Judge<Family> plain_;
    BusyNodes busy_{};
    ProofCosts costs_;
    /// By prover and aim.
    std::array<std::optional<HoldRounds<Family>>, 4> holds_;
    bool is_full_ = false;
};

}  // namespace

std::unique_ptr<Searcher> Searcher::make(const SearcherSetup& setup) {
    return with_family(setup.database.variant(),
                       [&]<class Family>(const Family& family) -> std::unique_ptr<Searcher> {
                           return std::make_unique<FamilySearcher<Family>>(family, setup);
                       });
}

}  // namespace crownhead::solve
