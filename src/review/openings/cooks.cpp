#include <algorithm>
#include <iterator>

#include "crownhead/review/openings.hpp"
#include "refutation.hpp"

namespace crownhead::review {
namespace {

/// A new move may score this far below the best known one.
constexpr Score novelty_margin = 2;

class Examiner {
public:
    Examiner(Analyst& analyst, Game game, const PlayedPosition& position)
        : analyst_(analyst), game_(std::move(game)), position_(position) {}

    std::vector<Cook> examine(bool wants_novelty) {
        const Line best = analyst_.best(game_);
        for (const PlayedMove& played : position_.moves) {
            if (played.is_judged && !played.move.same_effect(best.moves.front())) {
                judge(played, best);
            }
        }
        if (wants_novelty) {
            look_for_novelty();
        }
        return std::move(cooks_);
    }

private:
    void judge(const PlayedMove& played, const Line& best) {
        const auto fewer = [](const auto& a, const auto& b) { return a.second < b.second; };
        const auto keenest = std::max_element(played.players.begin(), played.players.end(), fewer);
        const auto [player, times] = keenest == played.players.end()
                                         ? std::pair<const std::string, std::uint64_t>()
                                         : *keenest;
        const bool is_habit = times > 1;
        const Line line = analyst_.best(game_, {played.move});
        const Verdict suspicion = verdict_on(value_of(line), value_of(best));
        if (!is_error(suspicion) || (!is_habit && value_of(line).chances() > worse_chances)) {
            return;
        }
        // A longer search often finds a doubtful move worse than it looked.
        const auto refuted =
            refute(analyst_, game_, played.move, std::max(suspicion, Verdict::mistake));
        if (refuted && (refuted->loses || is_habit)) {
            cooks_.push_back({refuted->loses ? Cook::Kind::loses : Cook::Kind::habit, game_,
                              position_.games, played, refuted->played, refuted->better, player,
                              times});
        }
    }

    void look_for_novelty() {
        std::vector<Move> known;
        for (const PlayedMove& played : position_.moves) {
            known.push_back(played.move);
        }
        std::vector<Move> unplayed = game_.legal_moves();
        std::erase_if(unplayed, [&](const Move& move) { return played_as(move) != nullptr; });
        const auto is_sound = [](const Line& novelty, const Line& usual) {
            return novelty.score >= usual.score - novelty_margin &&
                   value_of(novelty).chances() > lost_chances;
        };
        if (unplayed.empty() ||
            !is_sound(analyst_.best(game_, unplayed), analyst_.best(game_, known))) {
            return;
        }
        const Line novelty = analyst_.best_in_depth(game_, unplayed);
        const Line usual = analyst_.best_in_depth(game_, known);
        if (is_sound(novelty, usual)) {
            cooks_.push_back({Cook::Kind::novelty, game_, position_.games,
                              *played_as(usual.moves.front()), usual, novelty});
        }
    }

    const PlayedMove* played_as(const Move& move) const {
        for (const PlayedMove& played : position_.moves) {
            if (played.move.same_effect(move)) {
                return &played;
            }
        }
        return nullptr;
    }

    Analyst& analyst_;
    Game game_;
    const PlayedPosition& position_;
    std::vector<Cook> cooks_;
};

bool wants_novelty(const PlayedPosition& position, const CookSettings& settings) {
    return position.wants_novelty && position.games >= settings.min_games;
}

/// The positions with a choice to look at, the most played first.
std::vector<std::size_t> worth_examining(const PlayedOpenings& played,
                                         const CookSettings& settings) {
    const auto& positions = played.positions();
    std::vector<std::size_t> chosen;
    for (std::size_t i = 0; i < positions.size(); ++i) {
        const PlayedPosition& position = positions[i];
        const bool has_judged = std::any_of(position.moves.begin(), position.moves.end(),
                                            [](const PlayedMove& move) { return move.is_judged; });
        if ((has_judged || wants_novelty(position, settings)) &&
            Game(played.variant(), position.position).legal_moves().size() > 1) {
            chosen.push_back(i);
        }
    }
    std::stable_sort(chosen.begin(), chosen.end(), [&](std::size_t a, std::size_t b) {
        return positions[a].games > positions[b].games;
    });
    return chosen;
}

}  // namespace

CookReport find_cooks(EnginePool& pool, const PlayedOpenings& played, const CookSettings& settings,
                      const ReviewListener& listener) {
    const std::vector<std::size_t> chosen = worth_examining(played, settings);
    std::vector<std::optional<std::vector<Cook>>> found(
        std::min(chosen.size(), settings.positions));
    pool.begin(listener, static_cast<int>(found.size()));
    pool.for_each(found.size(), 1, [&](std::size_t i, Engine& engine, const Listener& hooks) {
        const PlayedPosition& position = played.positions()[chosen[i]];
        Analyst analyst(engine, pool.nodes(), hooks);
        auto cooks = Examiner(analyst, played.game_at(chosen[i]), position)
                         .examine(wants_novelty(position, settings));
        // A search that was cut short says nothing.
        if (!pool.is_stopped()) {
            found[i] = std::move(cooks);
        }
    });
    CookReport report;
    for (auto& cooks : found) {
        if (cooks) {
            ++report.examined;
            std::move(cooks->begin(), cooks->end(), std::back_inserter(report.cooks));
        }
    }
    report.unexamined = chosen.size() - report.examined;
    std::stable_sort(report.cooks.begin(), report.cooks.end(), [](const Cook& a, const Cook& b) {
        const auto weight = [](const Cook& cook) {
            return cook.kind == Cook::Kind::novelty ? cook.games_here : cook.played.games;
        };
        return a.kind != b.kind ? a.kind < b.kind : weight(a) > weight(b);
    });
    return report;
}

}  // namespace crownhead::review
