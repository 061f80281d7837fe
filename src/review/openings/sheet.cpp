#include <fmt/format.h>

#include <algorithm>
#include <deque>
#include <span>
#include <unordered_set>

#include "crownhead/base/text.hpp"
#include "crownhead/notation/score_text.hpp"
#include "crownhead/review/openings.hpp"
#include "refutation.hpp"

namespace crownhead::review {
namespace {

/// A variation may give this much away.
constexpr Score sound_margin = 8;
/// Among moves this close to the best, the most played makes the line.
constexpr Score equal_margin = 3;
/// What a variation costs, in hundredths of a man, for each ply by which it branches later.
constexpr int lateness_cost = 2;
/// And what it gains if people have played it.
constexpr int played_bonus = 10;
/// A trap must be a move that a search as short as a glance finds about as good as any.
constexpr int glance_depth = 3;
constexpr Score tempting_margin = 12;
constexpr int work_for_traps = 2;

struct Option {
    Move move;
    Score score = 0;
    Score at_a_glance = 0;
    std::uint64_t games = 0;
};

/// A position of the sheet. The first child carries on its line.
struct Node {
    Game game;
    PdnStep step{};
    std::vector<Node*> children{};
    std::vector<PdnLine> traps{};
};

/// A move that is not on the sheet yet.
struct Candidate {
    Node* node;
    Option option;
};

std::string for_white(Score score, Side mover) {
    return score_in_words(mover == Side::white ? score : -score);
}

class SheetMaker {
public:
    SheetMaker(EnginePool& pool, const Book& book, const PlayedOpenings& played,
               const SheetSettings& settings)
        : pool_(pool), book_(book), played_(played), settings_(settings) {}

    PdnGame make(const Game& opening) {
        Node& root = nodes_.emplace_back(Node{opening});
        seen_.insert(opening.key());
        extend(&root, {});
        for (int lines = 1; lines < settings_.lines && !variations_.empty(); ++lines) {
            pool_.set_work_done(lines);
            const auto [node, option] = variations_.extract(variations_.begin()).mapped();
            extend(node, option);
        }
        pool_.set_work_done(settings_.lines);
        add_traps();
        PdnGame pdn(opening);
        append_line(root, pdn.main_line.steps);
        return pdn;
    }

private:
    /// Best first. The book's scores rest on whole lines, so they come before a search's.
    std::vector<Option> options_at(const Game& game) {
        const std::vector<BookMove> booked = book_.moves(game);
        const std::vector<Move> moves = game.legal_moves();
        std::vector<Option> options(moves.size());
        pool_.for_each(moves.size(), 0, [&](std::size_t i, Engine& engine, const Listener& hooks) {
            const Game own = Game(game.variant(), game.position());
            Analyst analyst(engine, pool_.nodes(), hooks);
            const Move& move = booked.empty() ? moves[i] : booked[i].move;
            const Score glance = analyst.best(own, {move}, glance_depth).score;
            options[i] = {move, booked.empty() ? analyst.best(own, {move}).score : booked[i].score,
                          glance, played_.games_with(own, move)};
        });
        std::stable_sort(options.begin(), options.end(),
                         [](const Option& a, const Option& b) { return a.score > b.score; });
        return options;
    }

    /// Picks the move that carries a line on, and keeps the others in mind.
    Option choose(Node& node) {
        const std::vector<Option> options = options_at(node.game);
        const Score best = options.front().score;
        const Option* main = &options.front();
        Score best_glance = -win_score;
        for (const Option& option : options) {
            main =
                option.score >= best - equal_margin && option.games > main->games ? &option : main;
            best_glance = std::max(best_glance, option.at_a_glance);
        }
        for (const Option& option : options) {
            const int cost =
                lateness_cost * node.game.plies() - (option.games > 0 ? played_bonus : 0);
            const Score blindness = best_glance - option.at_a_glance;
            if (&option != main && option.score >= best - sound_margin) {
                variations_.emplace(cost + best - option.score, Candidate{&node, option});
            } else if (verdict_on({option.score}, {best}) >= Verdict::mistake &&
                       (option.games > 0 || blindness <= tempting_margin)) {
                traps_.emplace(cost + (option.games > 0 ? 0 : blindness), Candidate{&node, option});
            }
        }
        return *main;
    }

    /// Plays a line out from `node`, beginning with `first` if there is one.
    void extend(Node* node, std::optional<Option> first) {
        while (first || (node->game.plies() < settings_.plies && !node->game.result())) {
            const Option option = first ? *first : choose(*node);
            if (pool_.is_stopped()) {
                return;
            }
            const Side mover = node->game.turn();
            Node& next = nodes_.emplace_back(Node{node->game, {.move = option.move}});
            next.game.play(option.move);
            node->children.push_back(&next);
            node = &next;
            if (!seen_.insert(next.game.key()).second) {
                next.step.comment = "This transposes to another line.";
                return;
            }
            const bool is_last = next.game.plies() >= settings_.plies || next.game.result();
            if (first || is_last) {
                next.step.comment = for_white(option.score, mover) + played_in(option);
            }
            first.reset();
        }
    }

    static std::string played_in(const Option& option) {
        return option.games > 0 ? ", in " + counted(option.games, "game") : "";
    }

    /// Most suspects turn out to be mere errors, so they are tried in batches until enough lose.
    void add_traps() {
        for (int found = 0; found < settings_.traps && !traps_.empty() && !pool_.is_stopped();) {
            std::vector<Candidate> batch;
            while (std::ssize(batch) < settings_.traps - found && !traps_.empty()) {
                batch.push_back(traps_.extract(traps_.begin()).mapped());
            }
            std::vector<std::optional<Refutation>> refuted(batch.size());
            pool_.for_each(
                batch.size(), 0, [&](std::size_t i, Engine& engine, const Listener& hooks) {
                    const Game game = batch[i].node->game;
                    Analyst analyst(engine, pool_.nodes(), hooks);
                    refuted[i] = refute(analyst, game, batch[i].option.move, Verdict::mistake);
                });
            for (std::size_t i = 0; i < batch.size(); ++i) {
                if (const auto& refutation = refuted[i]; refutation && refutation->loses) {
                    add_trap(batch[i], refutation->played);
                    ++found;
                }
            }
        }
    }

    static void add_trap(const Candidate& trap, const Line& line) {
        const Side victim = trap.node->game.turn();
        std::vector<PdnStep> steps = steps_of(line);
        steps.front().mark = "?";
        steps.front().comment = fmt::format(
            "A trap{}: {} {}", played_in(trap.option), side_name(victim),
            line.outcome ? "loses by force." : "should lose, " + for_white(line.score, victim));
        trap.node->traps.push_back({"", std::move(steps), ""});
    }

    static void append_line(const Node& from, std::vector<PdnStep>& steps) {
        for (const Node* node = &from; !node->children.empty(); node = node->children.front()) {
            PdnStep step = node->children.front()->step;
            for (const Node* other : std::span(node->children).subspan(1)) {
                append_line(*other,
                            step.variations.emplace_back(PdnLine{"", {other->step}, ""}).steps);
            }
            step.variations.insert(step.variations.end(), node->traps.begin(), node->traps.end());
            steps.push_back(std::move(step));
        }
    }

    EnginePool& pool_;
    const Book& book_;
    const PlayedOpenings& played_;
    const SheetSettings& settings_;
    std::deque<Node> nodes_;
    std::unordered_set<std::uint64_t> seen_;
    /// Each by its cost.
    std::multimap<int, Candidate> variations_;
    std::multimap<int, Candidate> traps_;
};

}  // namespace

std::optional<PdnGame> make_sheet(EnginePool& pool, const Game& opening, const Book& book,
                                  const PlayedOpenings& played, const SheetSettings& settings,
                                  const ReviewListener& listener) {
    pool.begin(listener, settings.lines + work_for_traps);
    PdnGame sheet = SheetMaker(pool, book, played, settings).make(opening);
    sheet.main_line.comment = "Scores are in men, for White.";
    return pool.is_stopped() ? std::nullopt : std::optional(std::move(sheet));
}

}  // namespace crownhead::review
