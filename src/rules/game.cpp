#include "crownhead/rules/game.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <variant>

#include "crownhead/base/error.hpp"
#include "crownhead/base/text.hpp"
#include "crownhead/rules/bit_game.hpp"

namespace crownhead {

class Game::History {
public:
    /// The one of the variant's family.
    std::variant<BitGame<EnglishFamily>, BitGame<GeneralFamily>, BitGame<WideFamily>,
                 BitGame<OrthogonalFamily>>
        game;
};

const char* outcome_name(Outcome outcome) {
    constexpr std::array names = {"loss", "draw", "win"};
    return names[static_cast<int>(outcome)];
}

std::string describe(const GameResult& result, const Variant& variant) {
    const Side winner = result.winner.value_or(Side::white);
    const Side stuck = variant.rules.goal == Goal::giveaway ? winner : opponent(winner);
    switch (result.reason) {
    case GameResult::Reason::no_pieces:
        return fmt::format("{} has no pieces left", side_name(stuck));
    case GameResult::Reason::no_moves:
        return fmt::format("{} has no move", side_name(stuck));
    case GameResult::Reason::first_king:
        return fmt::format("{} made the first king", side_name(winner));
    case GameResult::Reason::repetition:
        return "the same position arose for the third time";
    case GameResult::Reason::king_moves:
        return fmt::format("{} moves each with no capture and no man moved{}",
                           variant.rules.draws.king_moves,
                           variant.board.is_orthogonal() ? " forward" : "");
    case GameResult::Reason::one_piece_each:
        return "each side has one piece left";
    default:
        return "the ending was not won within the moves allowed";
    }
}

void check_position(const Variant& variant, const Position& position) {
    for (Square square = 0; square <= max_squares; ++square) {
        const Piece piece = position[square];
        if (piece == Piece::none) {
            continue;
        }
        if (square == no_square || square > variant.board.square_count()) {
            throw Error(fmt::format("square {} is off the board", square));
        }
        const Side side = owner_of(piece);
        if (!is_king(piece) && variant.board.is_crowning_square(side, square)) {
            throw Error(fmt::format("a {} man cannot stand on {}, its own crowning row",
                                    to_lower(side_name(side)), variant.square_name(square)));
        }
    }
}

Game::Game(const Variant& variant) : Game(variant, variant.start_position()) {}

Game::Game(const Variant& variant, const Position& start) : variant_(variant), start_(start) {
    check_position(variant, start);
    history_ = std::make_unique<History>(
        with_family(variant, [&](const auto& family) { return History{BitGame(family, start)}; }));
}

Game::Game(const Game& other)
    : variant_(other.variant_),
      start_(other.start_),
      moves_(other.moves_),
      history_(std::make_unique<History>(*other.history_)) {}

Game::Game(Game&& other) noexcept = default;
Game& Game::operator=(Game&& other) noexcept = default;
Game::~Game() = default;

Game& Game::operator=(const Game& other) { return *this = Game(other); }

Position Game::position() const {
    const auto last_position = [](const auto& game) {
        Position now = from_bits(game.family(), game.position());
        now.counters.clock = game.clock();
        return now;
    };
    Position position = std::visit(last_position, history_->game);
    const int moves = (plies() + (start_.turn == variant_.first_mover ? 0 : 1)) / 2;
    position.counters.move_number = static_cast<std::uint16_t>(start_.counters.move_number + moves);
    return position;
}

Game Game::with_fresh_counts() const {
    Position now = position();
    now.counters.clock = {};
    return {variant_, now};
}

Game Game::continued() const { return outcome() == Outcome::draw ? with_fresh_counts() : *this; }

std::uint64_t Game::key() const {
    return std::visit([](const auto& game) { return hash_key(game.family(), game.position()); },
                      history_->game);
}

int Game::king_move_plies() const {
    const auto clock = std::visit([](const auto& game) { return game.clock(); }, history_->game);
    return std::min<int>(clock.king_plies, plies());
}

std::optional<GameResult> Game::result() const {
    return std::visit([](const auto& game) { return game.result(); }, history_->game);
}

std::optional<Outcome> Game::outcome() const {
    const auto ended = result();
    return ended ? std::optional(ended->outcome_for(turn())) : std::nullopt;
}

bool Game::is_won() const { return outcome().value_or(Outcome::draw) != Outcome::draw; }

bool Game::can_capture() const {
    return !legal_paths().empty() && legal_paths().front().is_capture();
}

const std::vector<Move>& Game::legal_paths() const {
    if (!paths_known_) {
        std::visit([&](const auto& game) { list_paths(game.family(), game.position(), paths_); },
                   history_->game);
        paths_known_ = true;
    }
    return paths_;
}

const std::vector<Move>& Game::legal_moves() const {
    if (!merged_known_) {
        merged_.clear();
        for (const Move& path : legal_paths()) {
            const auto same = [&](const Move& kept) { return kept.same_effect(path); };
            if (path.captured.size() < 2 || std::none_of(merged_.begin(), merged_.end(), same)) {
                merged_.push_back(path);
            }
        }
        std::sort(merged_.begin(), merged_.end(), [](const Move& a, const Move& b) {
            return std::lexicographical_compare(a.path.begin(), a.path.end(), b.path.begin(),
                                                b.path.end());
        });
        merged_known_ = true;
    }
    return merged_;
}

void Game::play(const Move& move) {
    const auto& paths = legal_paths();
    if (std::find(paths.begin(), paths.end(), move) == paths.end()) {
        throw Error("that move is not legal here");
    }
    if (plies() == max_game_plies) {
        throw Error(
            fmt::format("a game may have at most {} plies", with_thousands(max_game_plies)));
    }
    std::visit([&](auto& game) { game.play(to_bits(game.family(), game.position(), move)); },
               history_->game);
    moves_.push_back(move);
    forget_lists();
}

void Game::undo() {
    if (moves_.empty()) {
        throw Error("there is no move to take back");
    }
    std::visit([](auto& game) { game.undo(); }, history_->game);
    moves_.pop_back();
    forget_lists();
}

void Game::forget_lists() {
    paths_known_ = false;
    merged_known_ = false;
}

}  // namespace crownhead
