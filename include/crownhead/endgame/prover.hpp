#pragma once

#include <cstdint>
#include <functional>
#include <memory>
#include <vector>

#include "crownhead/endgame/database.hpp"

namespace crownhead::endgame {

/// What the draw rules make of a win in the tables.
enum class Verdict : std::uint8_t { holds, drawn, unknown };

/// The tables ignore the draw rules, so their draws stand but their wins may not. This plays a win
/// out against every defence, until the game ends or reaches endings too short for any count to
/// matter. It remembers what it has shown, and is for one game and one thread.
class Prover {
public:
    /// `database` must outlive this, and not be empty. `repeated` would draw if they came again.
    Prover(const Database& database, std::vector<BitBoard> repeated, Patience patience);
    Prover(const Database& database, const Game& game, Patience patience = Patience::wait);
    Prover(const Prover&) = delete;
    Prover& operator=(const Prover&) = delete;
    ~Prover();

    const Database& database() const;

    /// Lets the verdicts to come look into this many positions between them. With none left, they
    /// are still given where that takes no work.
    void allow(std::uint64_t positions);
    /// `should_stop` is asked at each position looked into.
    void stop_when(std::function<bool()> should_stop);
    std::uint64_t positions_searched() const;

    /// On the game's own position, which the tables give as `theory`, a win or a loss.
    Verdict verdict(const BitBoard& board, Outcome theory, const DrawClock& clock);
    /// On a later one, which may be a repetition.
    Verdict later_verdict(const BitBoard& board, Outcome theory, const DrawClock& clock);

private:
    class Proof;
    std::unique_ptr<Proof> proof_;
};

}  // namespace crownhead::endgame
