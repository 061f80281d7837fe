#pragma once

#include <cstdint>
#include <map>
#include <nlohmann/json_fwd.hpp>
#include <string>
#include <unordered_map>
#include <vector>

#include "crownhead/book/book.hpp"
#include "crownhead/notation/pdn_query.hpp"
#include "crownhead/review/review.hpp"

// Opening preparation: where the engine disagrees with known play, and a sheet of an opening's
// lines. docs/preparation.md describes the methods.
namespace crownhead::review {

struct PlayedMove {
    Move move;
    /// The games that have it, in the main line or in a variation.
    std::uint64_t games = 0;
    /// The title of the first.
    std::string source{};
    /// How often each player really chose it.
    std::map<std::string, std::uint64_t> players{};
    /// False while it has only been drawn by lot, marked as bad or played by others than those
    /// who are being studied.
    bool is_judged = false;
    std::uint64_t last_game = 0;
};

struct PlayedPosition {
    Position position;
    /// The position and the move by which it was first reached; none for the start of a game.
    std::optional<std::pair<std::size_t, std::size_t>> parent{};
    std::vector<PlayedMove> moves{};
    std::uint64_t games = 0;
    /// Whether a new move here would be of use against the player who is being studied.
    bool wants_novelty = false;
    std::uint64_t last_game = 0;
};

/// The openings of many games in one variant, with their transpositions joined.
class PlayedOpenings {
public:
    static constexpr std::size_t most_positions = 500'000;

    /// With a `player`, only that person's moves are judged.
    PlayedOpenings(const Variant& variant, int plies, std::string_view player = "")
        : variant_(variant), plies_(plies), player_(player) {}

    /// `pdn` must be of the variant.
    void add(const PdnGame& pdn);

    const Variant& variant() const { return variant_; }
    const std::vector<PlayedPosition>& positions() const { return positions_; }
    /// Whether positions were left out for want of room.
    bool is_full() const { return positions_.size() == most_positions; }
    /// The first game's way to a position.
    Game game_at(std::size_t index) const;
    std::uint64_t games_with(const Game& game, const Move& move) const;

private:
    PlayedPosition* position_for(const Game& game);

    Variant variant_;
    int plies_;
    WordQuery player_;
    std::vector<PlayedPosition> positions_;
    std::unordered_map<std::uint64_t, std::size_t> index_of_;
    std::uint64_t games_ = 0;
};

/// A place where the engine disagrees with what has been played.
struct Cook {
    enum class Kind : std::uint8_t { loses, habit, novelty };

    Kind kind;
    /// Up to the position.
    Game game;
    std::uint64_t games_here = 0;
    /// The error or, beside a novelty, the best of the known moves.
    PlayedMove played;
    /// For the side to move. Each begins with its move.
    Line played_line{};
    Line better_line{};
    /// Who played it most often.
    std::string player{};
    std::uint64_t times = 0;
};

struct CookSettings {
    /// Only so many of the most played positions are examined.
    std::size_t positions = 5000;
    /// A move is new only where so many games have passed it over.
    std::uint64_t min_games = 3;
};

struct CookReport {
    /// Errors first, and then the most played.
    std::vector<Cook> cooks;
    std::size_t examined = 0;
    std::size_t unexamined = 0;
};

/// When it is stopped, it gives what it has found so far.
CookReport find_cooks(EnginePool& pool, const PlayedOpenings& played, const CookSettings& settings,
                      const ReviewListener& listener = {});

/// One sentence, without the moves that lead there.
std::string describe(const Cook& cook);
nlohmann::ordered_json cook_to_json(const Cook& cook);
PdnGame annotated(const Cook& cook);

struct SheetSettings {
    /// How long each line is, from the start of the game.
    int plies = 24;
    /// The main line and its sound variations.
    int lines = 8;
    int traps = 8;
};

/// An opening's main lines and traps, as one annotated game. `played` may be empty. Nothing when it
/// was stopped.
std::optional<PdnGame> make_sheet(EnginePool& pool, const Game& opening, const Book& book,
                                  const PlayedOpenings& played, const SheetSettings& settings,
                                  const ReviewListener& listener = {});

/// A page to print is `sheet_opening`, a section for each game and `sheet_closing`.
std::string sheet_opening(std::string_view title);
/// The main line, and then the variations as lettered notes. A diagram shows the position after
/// `diagram_ply` plies, and another each move of a variation that is marked as bad.
std::string sheet_section(const PdnGame& game, int diagram_ply);
std::string sheet_closing();

}  // namespace crownhead::review
