#pragma once

#include <algorithm>
#include <cmath>
#include <string>
#include <vector>

#include "crownhead/base/bytes.hpp"
#include "crownhead/rules/generate.hpp"
#include "crownhead/rules/packed_position.hpp"
#include "crownhead/train/games.hpp"

// One game in a file of games: its first position, and then four bytes a ply. A move is stored by
// its squares, since the generator's order may change. docs/formats.md has the layout.
namespace crownhead::train {

inline constexpr int no_best_move = -1;

template <class Family>
struct ReplayedGame {
    struct Ply {
        PositionOf<Family> position;
        double expected;
        bool ends_return;
        /// The index in the generator's list of the move that was played, or `no_best_move`.
        int move;
    };

    std::vector<Ply> plies;
    Outcome outcome = Outcome::draw;
};

template <class Family>
class GameRecords {
public:
    GameRecords(const Family& family, const Variant& variant)
        : family_(family), variant_(variant) {}

    /// Throws an Error unless a legal move leads from each ply to the next.
    void append(std::string& bytes, const TrainingGame& game) {
        const Position& start = game.plies.at(0).position;
        bytes += pack_position(variant_.board, start);
        append_number<std::uint16_t>(bytes, game.plies.size());
        append_number<std::uint8_t>(bytes, static_cast<std::uint8_t>(game.outcome));
        auto position = checked_bits(start);
        for (const TrainingPly& ply : game.plies) {
            StoredMove move;
            if (&ply != &game.plies.back()) {
                const auto next = to_bits(family_, (&ply + 1)->position);
                const int played = find_move(position, [&](const MoveOf<Family>& legal) {
                    const auto after = make_move(family_, position, legal);
                    return after.mine == next.mine && after.theirs == next.theirs &&
                           after.kings == next.kings;
                });
                move = stored(moves_[played]);
                position = make_move(family_, position, moves_[played]);
            }
            append_number<std::uint8_t>(bytes, move.from | (ply.ends_return ? flag : 0));
            append_number<std::uint8_t>(bytes, move.to | (move.choice != 0 ? flag : 0));
            append_number<std::uint16_t>(bytes, std::lround(ply.expected * certainty));
            if (move.choice != 0) {
                append_number<std::uint16_t>(bytes, move.choice);
            }
        }
    }

    /// Takes the next game from `bytes`. Throws an Error for one that cannot be played.
    void read(ByteReader& bytes, ReplayedGame<Family>& game) {
        const Board& board = variant_.board;
        auto position = checked_bits(unpack_position(board, bytes.take(packed_size(board))));
        game.plies.resize(bytes.number<std::uint16_t>());
        game.outcome = static_cast<Outcome>(std::min<int>(bytes.number<std::uint8_t>(), 2));
        for (auto& ply : game.plies) {
            const int from = bytes.number<std::uint8_t>();
            const int to = bytes.number<std::uint8_t>();
            ply = {position, bytes.number<std::uint16_t>() / certainty, from >= flag, no_best_move};
            const StoredMove move{from % flag, to % flag,
                                  to >= flag ? bytes.number<std::uint16_t>() : 0};
            if (&ply != &game.plies.back()) {
                ply.move = find_move(position, [&](const MoveOf<Family>& legal) {
                    return family_.layout.square_of[legal.from] == move.from &&
                           stored(legal) == move;
                });
                position = make_move(family_, position, moves_[ply.move]);
            }
        }
    }

private:
    static constexpr int flag = 128;
    static constexpr double certainty = 0xffff;

    struct StoredMove {
        Square from = no_square;
        Square to = no_square;
        /// How many captures with the same ends have a smaller set of victims.
        int choice = 0;

        bool operator==(const StoredMove&) const = default;
    };

    PositionOf<Family> checked_bits(const Position& position) const {
        check_position(variant_, position);
        return to_bits(family_, position.without_counters());
    }

    /// Leaves the legal moves in `moves_`.
    template <class Wanted>
    int find_move(const PositionOf<Family>& position, Wanted wanted) {
        moves_.fill(family_, position);
        const auto* found = std::find_if(moves_.begin(), moves_.end(), wanted);
        if (found == moves_.end() || moves_.overflowed()) {
            throw Error("a game has a move that is not legal");
        }
        return static_cast<int>(found - moves_.begin());
    }

    StoredMove stored(const MoveOf<Family>& move) const {
        const auto comes_before = [&](const MoveOf<Family>& other) {
            return other.captured < move.captured && other.from == move.from && other.to == move.to;
        };
        const auto choice =
            move.captured == 0 ? 0 : std::count_if(moves_.begin(), moves_.end(), comes_before);
        return {family_.layout.square_of[move.from], family_.layout.square_of[move.to],
                static_cast<int>(choice)};
    }

    const Family& family_;
    const Variant& variant_;
    MoveList<Family> moves_;
};

/// Puts `path` before the message of an Error from `action`.
template <class Action>
auto in_file(const std::string& path, Action action) {
    try {
        return action();
    } catch (const Error& error) {
        throw Error(path + ": " + error.what());
    }
}

/// Calls `visit` with each ReplayedGame of a file. Throws as `read_game_file` does.
template <class Family, class Visit>
void replay_games(const Family& family, const Variant& variant, const std::string& path,
                  Visit visit) {
    const std::string records = read_game_file(path, variant).records;
    GameRecords<Family> reader(family, variant);
    ReplayedGame<Family> game;
    for (ByteReader bytes(records, "it"); !bytes.ended(); visit(game)) {
        in_file(path, [&] { reader.read(bytes, game); });
    }
}

}  // namespace crownhead::train
