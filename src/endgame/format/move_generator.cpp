#include "crownhead/endgame/move_generator.hpp"

#include <cassert>

#include "crownhead/rules/bit_game.hpp"

namespace crownhead::endgame {
namespace {

template <class Family>
Successor successor(const Family& family, const BitBoard& board, const BitMove<Bits64>& move) {
    return {make_move(family, board, move), move, is_conversion(family, board, move)};
}

}  // namespace

MoveGenerator::MoveGenerator(const Variant& variant) {
    assert(is_supported(variant));
    with_family(variant, [this]<class Family>(const Family& family) {
        if constexpr (!std::is_same_v<Family, WideFamily>) {
            family_ = family;
        }
    });
}

std::optional<Outcome> MoveGenerator::final_outcome(const BitBoard& board) const {
    return std::visit([&](const auto& family) { return crownhead::final_outcome(family, board); },
                      family_);
}

bool MoveGenerator::must_capture(const BitBoard& board) const {
    return std::visit([&](const auto& family) { return forced_capturers(family, board) != 0; },
                      family_);
}

void MoveGenerator::expand(const BitBoard& board, std::vector<Successor>& list) const {
    std::visit(
        [&]<class Family>(const Family& family) {
            MoveList<Family> moves;
            moves.fill(family, board);
            list.resize(moves.overflowed() ? 0 : moves.size());
            for (std::size_t i = 0; i < list.size(); ++i) {
                list[i] = successor(family, board, moves[i]);
            }
        },
        family_);
}

std::vector<Successor> MoveGenerator::successors(const BitBoard& board) const {
    std::vector<Successor> list;
    expand(board, list);
    return list;
}

BitBoard MoveGenerator::board_of(const Position& position) const {
    return std::visit([&](const auto& family) { return to_bits(family, position); }, family_);
}

Position MoveGenerator::position_of(const BitBoard& board) const {
    return std::visit([&](const auto& family) { return from_bits(family, board); }, family_);
}

Successor MoveGenerator::play(const BitBoard& board, const Move& move) const {
    return std::visit(
        [&](const auto& family) { return successor(family, board, to_bits(family, board, move)); },
        family_);
}

DrawClock MoveGenerator::advance(const DrawClock& clock, const BitBoard& board,
                                 const Successor& next) const {
    return std::visit(
        [&](const auto& family) {
            return advance_clock(family, clock, board, next.move, next.board);
        },
        family_);
}

std::vector<BitBoard> MoveGenerator::repeated_boards(const Game& game) const {
    return std::visit(
        [&](const auto& family) { return BitGame(family, game).repeated_positions(); }, family_);
}

Move MoveGenerator::move_of(const BitBoard& board, const Successor& next) const {
    return std::visit([&](const auto& family) { return from_bits(family, board, next.move); },
                      family_);
}

}  // namespace crownhead::endgame
