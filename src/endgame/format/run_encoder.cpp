#include <algorithm>
#include <bit>

#include "crownhead/rules/bits.hpp"
#include "run_code.hpp"

namespace crownhead::endgame {
namespace {

/// Outcomes are read at every node of a search, distances a few times a move.
constexpr std::size_t outcome_runs_per_block = 32;
constexpr std::size_t distance_runs_per_block = 192;

/// By length: the longest run that is no longer.
const std::vector<std::uint8_t>& length_indexes() {
    static const std::vector<std::uint8_t> indexes = [] {
        std::vector<std::uint8_t> table(run_lengths.back());
        for (int i = 0; i < rest_of_block; ++i) {
            std::fill(table.begin() + run_lengths[i], table.begin() + run_lengths[i + 1], i);
        }
        return table;
    }();
    return indexes;
}

}  // namespace

Tokens RunEncoder::outcomes(const std::vector<Word>& wanted, const Cells& cells) {
    runs_.clear();
    // Values are those of Outcome. These planes are all ones or all zeros for the current run.
    Word lost = 0;
    Word unwon = 0;
    std::uint32_t end = 0;
    const auto value = [&] { return static_cast<std::uint32_t>(2 + lost + unwon); };
    for (std::size_t i = 0; i < wanted.size(); ++i) {
        const auto start = static_cast<std::uint32_t>(i * 64);
        Word rest = wanted[i];
        while (const Word differ = rest & ((cells.lost[i] ^ lost) | (cells.unwon[i] ^ unwon))) {
            const int bit = first_bit(differ);
            const Word before = rest & ((Word{1} << bit) - 1);
            end = before != 0 ? start + std::bit_width(before) : end;
            if (end != 0) {
                runs_.push_back({end, start + bit, value()});
            }
            rest ^= before;
            lost = mask_if<Word>(has_bit(cells.lost[i], bit));
            unwon = mask_if<Word>(has_bit(cells.unwon[i], bit));
        }
        end = rest != 0 ? start + std::bit_width(rest) : end;
    }
    return cut(value(), wanted.size() * 64, outcome_runs_per_block);
}

Tokens RunEncoder::distances(const std::vector<Word>& wanted,
                             const std::vector<std::uint8_t>& values) {
    runs_.clear();
    std::uint32_t value = 0;
    std::uint32_t end = 0;
    std::array<Run, 65> found;
    for (std::size_t i = 0; i < wanted.size(); ++i) {
        std::size_t count = 0;
        for (Word rest = wanted[i]; rest != 0;) {
            const auto cell = static_cast<std::uint32_t>(i * 64 + take_bit(rest));
            found[count] = {end, cell, value};
            count += static_cast<std::size_t>(values[cell] != value) & (end != 0 ? 1 : 0);
            value = values[cell];
            end = cell + 1;
        }
        runs_.insert(runs_.end(), found.begin(), found.begin() + count);
    }
    return cut(value, wanted.size() * 64, distance_runs_per_block);
}

Tokens RunEncoder::cut(std::uint32_t last_value, std::size_t cells, std::size_t runs_per_block) {
    if (runs_.empty()) {
        return {0, static_cast<std::uint8_t>(last_value), {}};
    }
    const int shift = std::bit_width(cells * runs_per_block / runs_.size()) - 1;
    Tokens tokens{std::clamp(shift, 6, max_block_shift), 0, {}};
    const std::uint32_t last_of_block = (1U << tokens.block_shift) - 1;
    const std::uint32_t end = (static_cast<std::uint32_t>(cells - 1) | last_of_block) + 1;
    runs_.push_back({end, end, last_value});

    const std::uint8_t* indexes = length_indexes().data();
    tokens.list.reserve(runs_.size() * 9 / 8 + (end >> tokens.block_shift));
    std::uint32_t at = 0;
    for (const Run& run : runs_) {
        while (at < run.earliest_end) {
            const std::uint32_t block_end = (at | last_of_block) + 1;
            const int length =
                run.latest_end >= block_end ? rest_of_block : indexes[run.latest_end - at];
            tokens.list.push_back(static_cast<Token>(run.value << length_bits | length));
            at = std::min(at + run_lengths[length], block_end);
        }
    }
    return tokens;
}

}  // namespace crownhead::endgame
