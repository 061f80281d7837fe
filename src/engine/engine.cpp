#include "crownhead/engine/engine.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cassert>
#include <condition_variable>
#include <mutex>
#include <random>
#include <thread>

#include "crownhead/base/error.hpp"
#include "crownhead/endgame/database.hpp"
#include "crownhead/eval/evaluation.hpp"
#include "crownhead/rules/house_rules.hpp"
#include "crownhead/search/search.hpp"
#include "database_holder.hpp"
#include "levels.hpp"

namespace crownhead {
namespace {

/// The legal moves that `limits` lets the search choose from.
std::vector<Move> allowed_moves(const Game& game, const Limits& limits) {
    std::vector<Move> moves = game.legal_moves();
    if (limits.only_moves.empty()) {
        return moves;
    }
    std::erase_if(moves, [&](const Move& move) {
        return std::none_of(limits.only_moves.begin(), limits.only_moves.end(),
                            [&](const Move& wanted) { return wanted.same_effect(move); });
    });
    if (moves.empty()) {
        throw Error("none of the moves to search is legal");
    }
    return moves;
}

/// A file is read at once, to report its faults. A built-in book waits until it is wanted.
std::shared_ptr<const Book> named_book(Resources& resources, const EngineSettings& settings) {
    return Book::is_built_in(settings.book_file) ? nullptr
                                                 : resources.book(settings, english_variant());
}

/// One of the best moves, and the book's line after it.
std::optional<Report> report_from_book(const Book& book, const BookVariety& variety, Game game,
                                       Random random) {
    constexpr std::size_t longest_line = 20;
    Line line;
    for (auto moves = book.best_moves(game, variety);
         !moves.empty() && line.moves.size() < longest_line;
         moves = book.best_moves(game, variety)) {
        const BookMove& chosen = line.moves.empty() ? random.pick(moves) : moves.front();
        line.score = line.moves.empty() ? chosen.score : line.score;
        line.moves.push_back(chosen.move);
        game.play(chosen.move);
    }
    return line.moves.empty() ? std::nullopt : std::optional(Report{.lines = {line}});
}

/// Depends on the game, not on earlier searches, so that taking a move back repeats the answer.
Random random_for(const EngineSettings& settings, const Game& game) {
    const std::uint64_t seed = settings.seed != 0 ? settings.seed : std::random_device()();
    return Random(scramble(seed) ^ (game.key() + game.plies()));
}

void pass_on_warnings(const endgame::Database& database, const Listener& listener) {
    for (const std::string& warning : database.take_warnings()) {
        if (listener.on_warning) {
            listener.on_warning(warning);
        }
    }
}

}  // namespace

class Engine::Impl {
public:
    Impl(const EngineSettings& first, std::shared_ptr<Resources> shared)
        : settings(first), resources(std::move(shared)), search(first.hash_mb) {
        assert(resources);
        book = named_book(*resources, settings);
        evaluate_with(resources->evaluation(settings));
        search.tune(settings.parameters);
    }

    void evaluate_with(std::shared_ptr<const EvalChoice> choice) {
        evaluation = std::move(choice);
        search.evaluate_with(*evaluation);
        sparring_search.evaluate_with(*evaluation);
    }

    const std::shared_ptr<const Book>& book_for(const Variant& variant) {
        if (Book::is_built_in(settings.book_file) && (!book || book->variant() != variant)) {
            book = resources->book(settings, variant);
        }
        return book;
    }

    TimeBudget budget_for(const Game& game, const Limits& limits) const {
        const SearchParameters tuned(game.variant(), settings.parameters);
        return plan_time(limits, game.turn(), tuned.expected_moves, settings.move_overhead,
                         settings.ponder);
    }

    /// A search's inputs. Making one starts its clock.
    struct Job {
        Job(Impl& engine, Game position, Limits wanted, Listener hooks)
            : game(std::move(position)),
              limits(std::move(wanted)),
              listener(std::move(hooks)),
              control(limits, engine.budget_for(game, limits), engine.signals, listener),
              moves(allowed_moves(game, limits)),
              book(engine.settings.own_book ? engine.book_for(game.variant()) : nullptr) {
            engine.signals.stop = false;
            engine.signals.pondering = limits.ponder;
        }

        Game game;
        Limits limits;
        Listener listener;
        Control control;
        std::vector<Move> moves;
        /// Null when the book is not in use.
        std::shared_ptr<const Book> book;
    };

    Report run(Job& job) {
        std::optional<Report> report = answer_without_search(job);
        if (report) {
            report->elapsed = job.control.elapsed();
            if (job.listener.on_progress) {
                job.listener.on_progress(*report);
            }
        } else {
            report = search_in_full(job);
        }
        hold_answer(job);
        return std::move(*report);
    }

    void signal(std::atomic<bool>& flag, bool value) {
        const std::lock_guard lock(mutex_);
        flag = value;
        signalled_.notify_all();
    }

    EngineSettings settings;
    std::shared_ptr<Resources> resources;
    std::shared_ptr<const EvalChoice> evaluation;
    Search search;
    /// For a lowered skill, which must not know what full searches have learned.
    Search sparring_search{1};
    std::shared_ptr<const Book> book;
    DatabaseHolder databases;
    Signals signals;
    std::atomic<bool> searching = false;
    std::thread thread;

private:
    Report search_in_full(Job& job) {
        const auto endgames = databases.open(*resources, settings, job.game.variant(), job.control);
        pass_on_warnings(*endgames, job.listener);
        Report report =
            settings.skill < max_skill
                ? choose_by_skill(settings, sparring_search, *endgames, job.game, job.moves,
                                  random_for(settings, job.game), job.control)
                : search.run(job.game, job.moves, settings.lines, settings.threads, job.control,
                             endgames.get());
        pass_on_warnings(*endgames, job.listener);
        return report;
    }

    std::optional<Report> answer_without_search(Job& job) const {
        if (job.moves.empty()) {
            const Outcome outcome = job.game.outcome().value();
            return Report{.lines = {{.score = score_of(outcome, 0), .outcome = outcome}}};
        }
        if (settings.level != Level::master) {
            return choose_by_level(settings, job.game, job.moves, random_for(settings, job.game),
                                   job.control);
        }
        const Limits& limits = job.limits;
        const bool analysis = limits.analysis || limits.infinite || !limits.only_moves.empty();
        if (job.book && settings.skill == max_skill && settings.lines == 1 && !analysis) {
            return report_from_book(*job.book, settings.book_variety(), job.game,
                                    random_for(settings, job.game));
        }
        return std::nullopt;
    }

    /// An infinite or pondering search that runs out of things to do still waits to be told.
    void hold_answer(const Job& job) {
        const auto released = [&] {
            return signals.stop || (!job.limits.infinite && !signals.pondering);
        };
        const auto& should_stop = job.listener.should_stop;
        while (!released() && !(should_stop && should_stop())) {
            std::unique_lock lock(mutex_);
            signalled_.wait_for(lock, Milliseconds(should_stop ? 1 : 1000), released);
        }
    }

    std::mutex mutex_;
    std::condition_variable signalled_;
};

Engine::Engine(const EngineSettings& settings, std::shared_ptr<Resources> resources)
    : impl_(std::make_unique<Impl>(settings, std::move(resources))) {}

Engine::~Engine() {
    stop();
    wait();
}

const EngineSettings& Engine::settings() const { return impl_->settings; }

const std::shared_ptr<Resources>& Engine::resources() const { return impl_->resources; }

void Engine::configure(const EngineSettings& settings) {
    wait();
    // What can fail comes before any change.
    auto evaluation = impl_->resources->evaluation(settings);
    auto book = named_book(*impl_->resources, settings);
    if (settings.hash_mb != impl_->settings.hash_mb) {
        impl_->search.resize_hash(settings.hash_mb);
    }
    if (book || settings.book_file != impl_->settings.book_file) {
        impl_->book = std::move(book);
    }
    impl_->evaluate_with(std::move(evaluation));
    impl_->search.tune(settings.parameters);
    if (settings.endgame_path != impl_->settings.endgame_path ||
        settings.endgame_pieces != impl_->settings.endgame_pieces) {
        close_endgames();
    }
    impl_->settings = settings;
}

void Engine::close_endgames() {
    wait();
    // The table holds scores that came from the old databases.
    if (impl_->databases.close()) {
        impl_->search.clear();
    }
}

void Engine::check_fits(const Variant& variant) const {
    impl_->evaluation->check_fits(variant);
    if (settings().own_book && !Book::is_built_in(settings().book_file)) {
        if (const Variant& booked = impl_->book->variant(); booked != variant) {
            throw Error(fmt::format("{} is a book for {}, not for {}{}", settings().book_file,
                                    name_with_rules(booked), name_with_rules(variant),
                                    variant.has_custom_board() ? " on a custom board" : ""));
        }
    }
}

std::shared_ptr<const Book> Engine::book(const Variant& variant) {
    return impl_->book_for(variant);
}

void Engine::new_game() {
    wait();
    impl_->search.clear();
}

std::optional<Score> Engine::evaluate(const Game& game) const {
    const auto weights = impl_->evaluation->weights_for(game.variant());
    if (game.must_capture() || game.is_won()) {
        return std::nullopt;
    }
    return with_family(game.variant(), [&]<class Family>(const Family& family) {
        const auto evaluation = AnyEvaluation<Family>::make(family, weights.get());
        return evaluation->score(to_bits(family, game.position()));
    });
}

Report Engine::think(const Game& game, const Limits& limits, const Listener& listener) {
    wait();
    check_fits(game.variant());
    Impl::Job job(*impl_, game, limits, listener);
    return impl_->run(job);
}

void Engine::start(const Game& game, const Limits& limits, Listener listener,
                   std::function<void(const Report&)> on_done) {
    wait();
    check_fits(game.variant());
    auto job = std::make_unique<Impl::Job>(*impl_, game, limits, std::move(listener));
    impl_->searching = true;
    try {
        impl_->thread = std::thread([this, job = std::move(job), on_done = std::move(on_done)] {
            const Report report = impl_->run(*job);
            impl_->searching = false;
            on_done(report);
        });
    } catch (const std::system_error& error) {
        impl_->searching = false;
        throw Error(std::string("cannot start a thread for the search: ") + error.what());
    }
}

bool Engine::is_searching() const { return impl_->searching; }

void Engine::wait() {
    if (impl_->thread.joinable()) {
        impl_->thread.join();
    }
}

void Engine::stop() { impl_->signal(impl_->signals.stop, true); }

void Engine::ponder_hit() { impl_->signal(impl_->signals.pondering, false); }

}  // namespace crownhead
