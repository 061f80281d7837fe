#include "crownhead/match/examinee.hpp"

#include "crownhead/base/error.hpp"

namespace crownhead::match {

Examinee::~Examinee() {
    if (player_) {
        player_->quit();
    }
}

std::optional<Failure> Examinee::start() {
    if (player_) {
        return std::nullopt;
    }
    hooks_.transcript = std::make_shared<Transcript>(spec_.name, log_);
    const auto failure = [&](const std::string& reason) {
        return Failure{reason, hooks_.transcript->last_lines("  ")};
    };
    try {
        player_ = start_player(spec_, variant_, hooks_);
        return std::nullopt;
    } catch (const Fault& fault) {
        return failure(fault.what());
    } catch (const Error& error) {
        return failure(std::string("cannot start: ") + error.what());
    }
}

std::optional<Failure> Examinee::examine(const Game& game,
                                         const std::function<void(Player&)>& ask) {
    if (auto failure = start()) {
        return failure;
    }
    std::optional<Failure> failure;
    hooks_.transcript->begin_game(++games_);
    try {
        player_->new_game();
        ask(*player_);
        player_->end_game(Outcome::draw);
    } catch (const Fault& fault) {
        failure = {fault.what()};
    } catch (const Error& error) {
        failure = {std::string("failed: ") + error.what()};
    }
    if (failure) {
        // Only now is its standard error read to the end.
        player_.reset();
        failure->replay = replay_of(game, *hooks_.transcript);
    }
    if (log_ != nullptr) {
        log_->check();
    }
    return failure;
}

}  // namespace crownhead::match
