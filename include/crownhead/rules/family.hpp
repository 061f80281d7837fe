#pragma once

#include <utility>

#include "crownhead/rules/layout.hpp"
#include "crownhead/rules/variant.hpp"

// Hot code is a template over a family of games. Each family has a `layout` and `rules`: constants
// for English, so that the compiler drops every other rule, and run-time values for the rest.
namespace crownhead {

/// The most different moves that a position may have. No board has over 288 plain moves.
inline constexpr int max_legal_moves = 512;

struct EnglishFamily {
    using Bits = Bits64;
    using BitLayout = Layout<DiagonalGrid<Bits, 9>>;
    static constexpr int max_moves = 128;
    static constexpr BitLayout layout{Board(8, true, false)};
    static constexpr Rules rules{};

    EnglishFamily() = default;
    explicit constexpr EnglishFamily(const Variant& /*variant*/) {}
};

template <class Grid>
struct ConfigurableFamily {
    using Bits = typename Grid::Bits;
    using BitLayout = Layout<Grid>;
    static constexpr int max_moves = max_legal_moves;
    BitLayout layout;
    Rules rules;

    explicit ConfigurableFamily(const Variant& variant)
        : layout(variant.board), rules(variant.rules) {}
};

/// Any diagonal game up to 10x10.
using GeneralFamily = ConfigurableFamily<DiagonalGrid<Bits64, 13>>;
/// 11x11 and 12x12. A stride of 13 would let a capture along a rank of 12 wrap round.
using WideFamily = ConfigurableFamily<DiagonalGrid<Bits128, 15>>;
/// Games on all the squares, such as Turkish.
using OrthogonalFamily = ConfigurableFamily<OrthogonalGrid>;

/// Calls `action` with the family that plays any rules on `variant`'s board.
template <class Action>
auto with_configurable_family(const Variant& variant, Action&& action) {
    if (variant.board.is_orthogonal()) {
        return std::forward<Action>(action)(OrthogonalFamily(variant));
    }
    if (variant.board.size() <= 10) {
        return std::forward<Action>(action)(GeneralFamily(variant));
    }
    return std::forward<Action>(action)(WideFamily(variant));
}

/// Calls `action` with the fastest family that plays `variant`.
template <class Action>
auto with_family(const Variant& variant, Action&& action) {
    if (variant.rules == EnglishFamily::rules && variant.board == EnglishFamily::layout.board) {
        return std::forward<Action>(action)(EnglishFamily(variant));
    }
    return with_configurable_family(variant, std::forward<Action>(action));
}

}  // namespace crownhead
