#pragma once

#include <nanobind/nanobind.h>
#include <nanobind/stl/optional.h>
#include <nanobind/stl/string.h>
#include <nanobind/stl/string_view.h>
#include <nanobind/stl/vector.h>

#include <span>
#include <vector>

#include "crownhead/rules/game.hpp"

namespace crownhead::python {

namespace nb = nanobind;
// NOLINTNEXTLINE(google-build-using-namespace): nanobind's way to name an argument.
using namespace nb::literals;

/// A move that knows how it is written.
struct BoundMove {
    Move move;
    const Variant* variant;
};

using MoveList = nb::typed<nb::list, BoundMove>;

/// Makes the Python objects of one variant's moves. Each lasts as long as the process, and needs
/// the interpreter's lock.
class MoveMaker {
public:
    static MoveMaker& of(const Variant& variant);

    explicit MoveMaker(const Variant& variant) : variant_(variant) {}

    const Variant& variant() const { return variant_; }
    nb::object make(const Move& move);
    MoveList list(std::span<const Move> moves);

private:
    Variant variant_;
    /// Moves never change, so each plain one is made once. That is most of what a list costs.
    std::vector<nb::handle> plain_{std::size_t{max_squares + 1} * (max_squares + 1)};
};

struct BoundBoard {
    Game game;
    MoveMaker* moves = &MoveMaker::of(game.variant());
};

void bind_board(nb::module_& module);
void bind_pdn(nb::module_& module);
void bind_engine(nb::module_& module);

}  // namespace crownhead::python
