#include "crownhead/solve/solver.hpp"

#include <fmt/format.h>

#include "crownhead/base/stored_file.hpp"
#include "crownhead/base/text.hpp"
#include "main_line.hpp"
#include "saved_work.hpp"

namespace crownhead::solve {

class Solver::Impl {
public:
    Impl(const Variant& variant, const EngineSettings& settings, Resources& resources,
         bool keeps_proofs)
        : desk(variant, settings, resources, keeps_proofs) {}

    /// Failing to save must not end the work.
    void save(bool with_table) {
        try {
            if (saved_work) {
                saved_work->save(with_table);
            }
        } catch (const Error& error) {
            effort->warn(fmt::format("the work is no longer being saved: {}", error.what()));
            saved_work.reset();
        }
    }

    ProofList list_proof(Claim claim) {
        const std::uint64_t used = desk.shelf.used() + desk.searcher->bytes();
        return desk.searcher->list_proof(
            root.start(), claim, desk.shelf.corners(), desk.bytes - std::min(used, desk.bytes),
            [&](std::uint64_t size) {
                effort->report([&] { return "listing the proof: " + counted(size, "position"); });
                if (effort->is_told_to_stop()) {
                    throw Error("the proof was stopped");
                }
            });
    }

    Desk desk;
    Game root;
    std::optional<Effort> effort;
    std::optional<Inquiry> inquiry;
    std::optional<SavedWork> saved_work;
};

Solver::Solver(const Variant& variant, const EngineSettings& settings, Resources& resources,
               bool keeps_proofs)
    : impl_(std::make_unique<Impl>(variant, settings, resources, keeps_proofs)) {
    start(variant.start_position(), {});
}

Solver::~Solver() = default;

const Variant& Solver::variant() const { return impl_->desk.database->variant(); }

void Solver::start(const Position& root, const SolveLimits& limits, SolveListener listener) {
    impl_->root = Game(variant(), Game(variant(), root).position());
    impl_->saved_work.reset();
    impl_->inquiry.emplace(impl_->desk, impl_->effort.emplace(limits, std::move(listener)),
                           impl_->root.start());
}

void Solver::forget() { impl_->desk.forget(); }

void Solver::resume_from(const std::string& path) {
    SavedWork work(path, impl_->desk, *impl_->inquiry, impl_->root.start());
    try {
        work.restore();
    } catch (const DamagedFile& error) {
        impl_->effort->warn(fmt::format("{}, so some of its work is done again", error.what()));
    }
    impl_->saved_work.emplace(std::move(work));
}

void Solver::save(bool finished) { impl_->save(!finished); }

void Solver::decide(std::span<const Question> questions) {
    std::vector<Game> games;
    games.reserve(questions.size());
    for (const Question& question : questions) {
        games.push_back(game(question.path));
    }
    impl_->inquiry->decide(questions, games, [&] {
        if (impl_->saved_work && impl_->saved_work->is_due() && !impl_->effort->is_over()) {
            impl_->save(true);
        }
    });
    for (const std::string& warning : impl_->desk.database->take_warnings()) {
        impl_->effort->warn(warning);
    }
}

Game Solver::game(std::span<const Move> path) const {
    Game played = impl_->root;
    for (const Move& move : path) {
        played.play(move);
    }
    return played;
}

Bounds Solver::bounds(std::span<const Move> path) {
    return impl_->desk.bounds(game(path).position());
}

std::vector<Move> Solver::main_line(std::span<const Move> path, int most_plies) {
    return find_main_line(impl_->desk, *impl_->effort, game(path).position(), bounds(path),
                          most_plies);
}

std::optional<Proof> Solver::proof() {
    Desk& desk = impl_->desk;
    Proof made{variant(), impl_->root.start(), desk.database->pieces()};
    for (const Claim claim : all_claims) {
        const Bounds before = made.bounds();
        Bounds after = before;
        after.add(claim, made.root.turn);
        if (after != before && !before.outcome() &&
            desk.searcher->knows(made.root, claim, desk.shelf.corners())) {
            made.lists.push_back(impl_->list_proof(claim));
        }
    }
    return made.lists.empty() ? std::nullopt : std::optional(std::move(made));
}

const SolveLimits& Solver::limits() const { return impl_->effort->limits(); }
std::uint64_t Solver::nodes() const { return impl_->effort->nodes(); }
Seconds Solver::elapsed() const { return impl_->effort->elapsed(); }
bool Solver::was_stopped() const { return impl_->effort->is_told_to_stop(); }
bool Solver::lacks_memory() const { return impl_->inquiry->lacks_memory(); }

}  // namespace crownhead::solve
