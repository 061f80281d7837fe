#include "king_moves.hpp"

namespace crownhead::endgame {
namespace {

/// Over all the squares, a flying king has under one and a quarter moves for each row of the board,
/// or under two along ranks and files.
std::size_t most_moves(const Geometry& geometry, const SideIndex& index) {
    const int flights = geometry.is_orthogonal ? geometry.rows * 2 : geometry.rows * 5 / 4;
    const int each = geometry.rules.flying_kings ? flights : 4;
    return std::size_t{index.king_state_count()} * index.material().kings * each;
}

}  // namespace

KingMoves::KingMoves(const Geometry& geometry, const SideIndex& index)
    : reversible_(run_states(geometry.rules, index.material()) == 1) {
    assert(index.king_state_count() <= most_states);
    steps_.reserve(most_moves(geometry, index));
    for (const Army& army : index.list_king_states(geometry)) {
        for (Bits64 rest = geometry.movable_kings(army); rest != 0;) {
            const int from = take_bit(rest);
            for (const int step : geometry.steps) {
                add_line(geometry, index, army, from, step);
            }
        }
        starts_.push_back(static_cast<std::uint32_t>(steps_.size()));
    }
}

std::size_t KingMoves::bytes_for(const Geometry& geometry, const SideIndex& index) {
    return most_moves(geometry, index) * sizeof(Step) + std::size_t{index.king_state_count()} * 8;
}

void KingMoves::add_line(const Geometry& geometry, const SideIndex& index, Army army, int from,
                         int step) {
    const Bits64 others = army.kings ^ Bits64 { 1 } << from;
    const auto run = static_cast<std::uint8_t>(army.run.bit == from ? army.run.length + 1 : 1);
    std::uint32_t passed = no_square;
    for (Bits64 to = Bits64{1} << from; (to = geometry.next(to, step) & ~others) != 0;) {
        const auto bit = static_cast<std::uint8_t>(first_bit(to));
        const Army after{0, others | to, reversible_ ? KingRun{} : KingRun{bit, run}};
        steps_.push_back({index.king_state(geometry, after), passed});
        passed = bit;
        if (!geometry.rules.flying_kings) {
            break;
        }
    }
}

}  // namespace crownhead::endgame
