#include "inquiry.hpp"

#include "crownhead/endgame/advice.hpp"
#include "crownhead/eval/chances.hpp"
#include "crownhead/rules/draw_clock.hpp"

namespace crownhead::solve {
namespace {

// What each method takes, in seconds of one thread. Going by these and not by the clock makes a run
// with one thread and a node limit repeatable.
constexpr double win_node_seconds = 1.5e-6;
constexpr double hold_node_seconds = 10e-6;
constexpr double advice_node_seconds = 0.15e-6;
constexpr double corner_work_seconds = 0.8e-9;

constexpr double first_search_seconds = 0.002;
constexpr double longest_search_seconds = 4;
/// A search mostly succeeds soon or never, so its time after this counts several times over.
constexpr double promising_seconds = 0.25;
constexpr double unpromising_factor = 16;

constexpr std::uint64_t first_advice_nodes = 20'000;
constexpr std::uint64_t most_advice_nodes = 6'000'000;
constexpr double advice_share = 0.2;

/// With no more plies left than this, a count may well decide the game.
constexpr int few_plies = 20;

}  // namespace

void Inquiry::take_up(std::span<const Question> questions, std::span<const Game> games) {
    subjects_.clear();
    for (std::size_t i = 0; i < questions.size(); ++i) {
        Subject& subject = subjects_.emplace_back(Subject{games[i], games[i].position(), {}});
        if (questions[i].wanted.value_or(Outcome::win) == Outcome::win) {
            subject.duels.push_back({subject.position.turn});
        }
        if (questions[i].wanted.value_or(Outcome::draw) == Outcome::draw) {
            subject.duels.push_back({opponent(subject.position.turn)});
        }
    }
    for (Climb& climb : climbs_) {
        climb.ladder.reset();
        climb.spent = 0;
    }
}

double Inquiry::decide_briefly(const Question& question, const Game& game, double seconds) {
    take_up({&question, 1}, {&game, 1});
    double used = 0;
    while (update_bounds() && !effort_.is_over()) {
        const Step step = next_step();
        if (!step.take || used + step.seconds > seconds) {
            break;
        }
        step.take();
        used += step.seconds;
    }
    return used;
}

void Inquiry::decide(std::span<const Question> questions, std::span<const Game> games,
                     const std::function<void()>& between_steps) {
    take_up(questions, games);
    if (!update_bounds()) {
        return;  // Rungs that were saved are then of later questions.
    }
    while (update_bounds() && !effort_.is_over()) {
        const Step step = next_step();
        if (!step.take) {
            lacks_memory_ = desk_.searcher->is_full() ||
                            std::any_of(climbs_.begin(), climbs_.end(), [](const Climb& climb) {
                                return climb.ladder && climb.ladder->lacks_memory();
                            });
            return;
        }
        step.take();
        between_steps();
    }
    if (!update_bounds()) {
        first_rungs_ = {};
    }
}

Inquiry::Rungs Inquiry::rungs() const {
    Rungs tried = first_rungs_;
    for (std::size_t i = 0; i < tried.size(); ++i) {
        tried[i] = climbs_[i].ladder ? climbs_[i].ladder->failed : tried[i];
    }
    return tried;
}

bool Inquiry::is_open(const Subject& subject, const Duel& duel) const {
    const Bounds bounds = effort_.limits().in_theory ? subject.bounds.by_theory() : subject.bounds;
    const bool moves = duel.attacker == subject.position.turn;
    return !(moves ? bounds : bounds.for_opponent()).reaches(Outcome::win);
}

double Inquiry::chance_of_win(const Subject& subject, const Duel& duel) {
    const bool moves = duel.attacker == subject.position.turn;
    if (duel.is_won) {
        return *duel.is_won ? 0.99 : 0.01;
    }
    if ((moves ? subject.bounds : subject.bounds.for_opponent()).in_theory == Outcome::win) {
        return 0.9;
    }
    return std::clamp(chances_of(moves ? subject.score : -subject.score).win, 0.04, 0.96);
}

/// Returns whether any duel is still open.
bool Inquiry::update_bounds() {
    bool any = false;
    for (Subject& subject : subjects_) {
        const auto has_open = [&] {
            return std::any_of(subject.duels.begin(), subject.duels.end(),
                               [&](const Duel& duel) { return is_open(subject, duel); });
        };
        if (has_open()) {
            subject.bounds = desk_.bounds(subject.position);
            any |= has_open();
        }
    }
    effort_.set_bounds(desk_.facts.bounds(root_));
    return any;
}

Inquiry::Step Inquiry::next_step() {
    clients_.clear();
    for (Subject& subject : subjects_) {
        for (Duel& duel : subject.duels) {
            if (is_open(subject, duel)) {
                offer_advice(subject);
                offer_duel(subject, duel);
            }
        }
    }
    if (endgame::CornerPlanner::can_plan(desk_.database->variant(), root_)) {
        for (auto& [number, entry] : clients_) {
            offer_climb(entry.first, std::move(entry.second));
        }
    }
    return std::exchange(best_, {});
}

/// The step takes `seconds`, and the method will then have had `total`.
void Inquiry::offer(double seconds, double total, double chance, std::function<void()> take) {
    if (total / chance < best_.urgency) {
        best_ = {seconds, total / chance, std::move(take)};
    }
}

void Inquiry::offer_advice(Subject& subject) {
    if (subject.bounds.in_theory && !subject.has_asked_databases && !desk_.keeps_proofs) {
        offer(0.02, 0.02, 1, [this, &subject] { ask_databases(subject); });
    }
    const std::uint64_t nodes = std::max(4 * subject.nodes, first_advice_nodes);
    const double seconds = static_cast<double>(nodes) * advice_node_seconds;
    if (nodes > std::min(most_advice_nodes, effort_.nodes_left() / 4) || subject.bounds.in_theory ||
        seconds > effort_.seconds_left() / 4) {
        return;
    }
    offer(seconds, seconds, advice_share, [this, &subject, nodes] {
        subject.nodes = nodes;
        subject.score =
            desk_.adviser.score(Game(subject.game.variant(), subject.position), nodes, effort_);
    });
}

/// The databases have a prover of their own, which is quicker where it knows their distances.
void Inquiry::ask_databases(Subject& subject) {
    subject.has_asked_databases = true;
    const Side mover = subject.position.turn;
    if (const auto outcome = endgame::outcome_under_rules(
            *desk_.database, Game(subject.game.variant(), subject.position),
            endgame::usual_proof_effort / 4)) {
        const Side winner = subject.bounds.in_theory == Outcome::win ? mover : opponent(mover);
        desk_.facts.add(subject.position, outcome == Outcome::draw
                                              ? Claim{opponent(winner), Aim::hold_by_count}
                                              : Claim{winner, Aim::win});
    }
}

void Inquiry::offer_duel(Subject& subject, Duel& duel) {
    const DrawRules& draws = subject.game.variant().rules.draws;
    // The other duel may make this one needless.
    double need = 1;
    for (const Duel& other : subject.duels) {
        if (&other != &duel && is_open(subject, other)) {
            need = std::max(1 - chance_of_win(subject, other), 0.1);
        }
    }
    const double to_win = need * chance_of_win(subject, duel);
    const double to_hold = need - to_win;
    const Side defender = opponent(duel.attacker);
    const bool is_won_in_theory = subject.bounds.in_theory.has_value();
    const DrawClock& clock = subject.position.counters.clock;

    offer_search(subject, duel, {duel.attacker, is_won_in_theory ? Aim::win : Aim::win_in_theory},
                 to_win);
    if (!is_won_in_theory) {
        offer_search(subject, duel, {defender, Aim::hold}, to_hold);
    }
    if (is_won_in_theory || plies_left(draws, clock) <= few_plies ||
        duel.searches[static_cast<int>(Aim::hold)].is_exhausted) {
        offer_search(subject, duel, {defender, Aim::hold_by_count}, to_hold);
    }

    const auto add_client = [&](endgame::CornerGoal goal, double chance) {
        auto& entry = clients_[goal_number(goal)];
        entry.first = goal;
        entry.second.push_back({&subject, &duel, chance});
    };
    if (!is_won_in_theory || !draws.has_endings()) {
        // Solving up to six pieces again costs little, and spares a second proof.
        add_client({duel.attacker, true,
                    is_won_in_theory || (desk_.database->pieces() <= 6 && !draws.has_endings())},
                   to_win);
    }
    add_client({defender, false,
                is_won_in_theory || root_.counters.clock.king_plies > 0 || draws.king_moves < 40},
               to_hold);
}

void Inquiry::offer_search(Subject& subject, Duel& duel, Claim claim, double chance) {
    Track& track = duel.searches[static_cast<int>(claim.aim)];
    if (track.is_exhausted || desk_.searcher->is_full()) {
        return;
    }
    const double seconds =
        std::clamp(track.spent / 2, first_search_seconds, longest_search_seconds);
    const double total = track.spent + seconds;
    const double weighed =
        total + (unpromising_factor - 1) * std::max(total - promising_seconds, 0.0);
    offer(seconds, weighed, chance, [this, &subject, &track, claim, seconds] {
        const double node_seconds = claim.is_win() ? win_node_seconds : hold_node_seconds;
        const auto nodes =
            std::min(static_cast<std::uint64_t>(seconds / node_seconds), effort_.nodes_left());
        const auto turn =
            desk_.searcher->search(subject.position, claim, desk_.corners_to_search(), nodes, [&] {
                effort_.report(
                    [&] { return as_question(claim.prover, claim.is_win()) + " searching"; });
                return effort_.is_over();
            });
        effort_.spend(turn.nodes);
        track.spent += seconds;
        track.is_exhausted = turn.attempt != Attempt::unfinished;
        if (turn.attempt == Attempt::proven) {
            desk_.facts.add(subject.position, claim);
        }
    });
}

void Inquiry::offer_climb(endgame::CornerGoal goal, std::vector<Client> clients) {
    Climb& own = climbs_[goal_number(goal)];
    if (!own.ladder) {
        own.ladder.emplace(desk_.workshop, root_, goal, first_rungs_[goal_number(goal)]);
    }
    double chance = 0;
    for (const Client& client : clients) {
        chance += client.chance;
    }
    if (const auto work = own.ladder->next_work(effort_)) {
        const double total = own.spent + *work * corner_work_seconds;
        offer(total - own.spent, total, chance,
              [this, &own, goal, total, clients = std::move(clients)] {
                  own.spent = total;
                  climb(own, goal, clients);
              });
    }
}

void Inquiry::climb(Climb& climb, endgame::CornerGoal goal, std::span<const Client> clients) {
    std::vector<Game> starts;
    for (const Client& client : clients) {
        starts.push_back(client.subject->game);
    }
    if (climb.ladder->climb(starts, effort_) == nullptr) {
        return;
    }
    bool has_failed = false;
    for (const auto& [subject, duel, chance] : clients) {
        if (desk_.bounds(subject->position) != subject->bounds) {
            desk_.shelf.mark_useful();
            continue;
        }
        has_failed = true;
        if (climb.ladder->is_at_top()) {
            duel->is_won = !goal.to_win;
        }
    }
    climb.ladder->failed = has_failed ? climb.ladder->tried() : climb.ladder->failed;
}

}  // namespace crownhead::solve
