#pragma once

#include <cstdint>

#include "crownhead/base/cpu.hpp"

namespace crownhead::endgame {

using Word = std::uint64_t;

template <class Action>
auto with_widest_cpu(Action&& action) {
    return with_best_cpu(std::forward<Action>(action));
}

}  // namespace crownhead::endgame
