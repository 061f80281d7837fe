#include "crownhead/endgame/sample.hpp"

namespace crownhead::endgame {

Position random_position(const Variant& variant, const Slice& slice, Random& random) {
    const auto any_side = [&] { return random.below(2) == 0 ? Side::white : Side::black; };
    const Side first = any_side();
    // Starting again after a clash keeps every placement equally likely.
    for (;;) {
        Position position;
        position.turn = any_side();
        bool sound = true;
        for (const Side side : {first, opponent(first)}) {
            const Material material = slice.sides[side == first ? 0 : 1];
            for (int i = 0; i < material.pieces(); ++i) {
                const auto square =
                    static_cast<Square>(1 + random.below(variant.board.square_count()));
                const bool man = i < material.men;
                sound = sound && position[square] == Piece::none &&
                        !(man && variant.board.is_crowning_square(side, square));
                position[square] = man ? man_of(side) : king_of(side);
            }
        }
        if (sound) {
            return position;
        }
    }
}

}  // namespace crownhead::endgame
