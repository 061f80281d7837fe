#pragma once

#include <array>
#include <cstdint>
#include <memory>
#include <span>
#include <string_view>
#include <vector>

#include "crownhead/eval/network.hpp"
#include "crownhead/rules/board.hpp"

namespace crownhead::nnue {

/// How a position's inputs differ from those of the last one with the same side to move. Pieces
/// that come and go mostly pair off, so `NetworkShape::no_input` fills the gaps.
struct Changes {
    struct Pair {
        int added;
        int removed;
    };

    Side turn;
    int count = 0;
    std::array<Pair, max_squares> pairs;
};

/// One thread's forward pass through a network, with its instruction set hidden. Each side has an
/// accumulator, which begins as that of the empty board.
class Inference {
public:
    virtual ~Inference() = default;

    /// In 1024ths.
    virtual int log_odds(const Changes& changes, int bucket,
                         std::array<int, 2> global_features) = 0;
    /// Replaces each of `outputs`, which are numbers of policy outputs, by its logit in 1024ths.
    virtual void policy(const Changes& changes, std::span<int> outputs) = 0;
};

struct InstructionSet {
    std::string_view name;
    std::unique_ptr<Inference> (*make)(const Network& network);
};

/// Those that this processor can run, from the slowest to the fastest.
std::vector<InstructionSet> instruction_sets();

}  // namespace crownhead::nnue
