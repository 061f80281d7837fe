#pragma once

#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

#include "pdn_replay.hpp"

namespace crownhead {

/// A game's start and main line under one variant, which must outlive it.
struct Reading {
    const Variant* variant = nullptr;
    Position start{};
    /// Empty unless the FEN tag is bad.
    std::string fen_error{};
    Replay replay{};

    bool is_legal() const { return fen_error.empty() && !replay.failed_item; }
};

/// Of the main line; null when it has none.
const RawGame::Item* first_move(const RawGame& raw);
Reading read_as(const RawGame& raw, const Variant& variant);
/// Why a reading is not legal.
PdnNote explain(const RawGame& raw, const Reading& reading);

struct Inference {
    /// The likeliest legal reading, or else the one that gets furthest.
    Reading reading;
    /// The other variants in which the game is legal, and which the file does not rule out.
    std::vector<std::string_view> others;
};

/// Finds the variant of games that do not name it. A game that fits only one variant counts as
/// evidence for the other games of its file.
class VariantInferrer {
public:
    VariantInferrer();

    Inference infer(const RawGame& raw);
    bool is_settled() const { return candidates_.front().games > 0; }

private:
    struct Candidate {
        const Variant* variant;
        /// The games that fitted no other.
        std::uint64_t games = 0;
        /// Some game was read as this variant, even if it fitted others.
        bool seen = false;
    };

    Inference infer_from_moves(const RawGame& raw, bool lettered);
    Inference infer_from_position(const RawGame& raw) const;
    void count_game(std::size_t candidate);

    /// Those with the most games come first.
    std::vector<Candidate> candidates_;
};

}  // namespace crownhead
