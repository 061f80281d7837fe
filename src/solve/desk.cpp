#include "desk.hpp"

namespace crownhead::solve {
namespace {

// The shares of the memory, in sixteenths. The adviser has one, and the corners have the rest.
std::uint64_t searchers_share(const Variant& variant) {
    return endgame::is_supported(variant) ? 3 : 15;
}

int advisers_megabytes(const EngineSettings& settings) {
    return std::clamp(settings.hash_mb / 16 / settings.threads, 1, 16);
}

}  // namespace

Desk::Desk(const Variant& variant, const EngineSettings& settings, Resources& resources,
           bool for_proofs)
    : keeps_proofs(for_proofs),
      bytes(static_cast<std::uint64_t>(std::max(settings.hash_mb, least_hash_mb)) << 20),
      database(resources.database(variant, settings)),
      evaluation(resources.evaluation(settings)),
      weights(evaluation->weights_for(variant)),
      setup{weights.get(), *database, settings.threads, bytes / 16 * searchers_share(variant)},
      searcher(Searcher::make(setup)),
      adviser(*evaluation, *database, settings.threads, advisers_megabytes(settings)),
      shelf(bytes / 16 * (15 - searchers_share(variant)), for_proofs),
      workshop{*database, settings.threads, adviser, shelf} {}

void Desk::forget() {
    searcher.reset();
    searcher = Searcher::make(setup);
    adviser.forget();
    shelf.clear();
    facts = {};
}

Bounds Desk::bounds(const Position& position) {
    Bounds found = facts.bounds(position);
    for (const Claim claim : all_claims) {
        Bounds with = found;
        with.add(claim, position.turn);
        const bool is_news = with != found && with.least <= with.most && !found.outcome();
        if (is_news && searcher->knows(position, claim, shelf.corners())) {
            facts.add(position, claim);
            found = with;
        }
    }
    return found;
}

}  // namespace crownhead::solve
