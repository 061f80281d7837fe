#include "run_code.hpp"

#include <algorithm>
#include <bit>
#include <numeric>
#include <queue>

#include "crownhead/base/error.hpp"
#include "crownhead/rules/bits.hpp"

namespace crownhead::endgame {
namespace {

bool ends_block(Token token) { return (token & rest_of_block) == rest_of_block; }

std::uint32_t next_context(Token token) {
    return ends_block(token) ? 0 : Code::context_after(token >> length_bits);
}

/// A token's part of the code space, which is a power of two.
struct Share {
    Token token;
    std::uint64_t count;
    std::uint32_t space;
};

/// Starts every token at the longest code, and doubles the share that gains most while it can.
std::vector<Share> allocate_code_space(std::span<const std::uint64_t> counts,
                                       std::uint32_t code_space) {
    const std::uint64_t total = std::accumulate(counts.begin(), counts.end(), std::uint64_t{0});
    if (total == 0) {
        return {};
    }
    std::vector<Share> shares = {{Code::escape, 0, 0}};
    for (std::size_t token = 0; token < counts.size(); ++token) {
        // Half of the smallest code's share is still worth a code, and an entry in the file.
        if (counts[token] > 2 && counts[token] * code_space * 2 >= total) {
            shares.push_back({static_cast<Token>(token), counts[token], 0});
        } else {
            shares[0].count += counts[token];
        }
    }
    std::stable_sort(shares.begin() + 1, shares.end(),
                     [](const Share& a, const Share& b) { return a.count > b.count; });
    shares.resize(std::min<std::size_t>(shares.size(), code_space / 2));

    auto room = static_cast<std::uint32_t>(code_space - shares.size());
    std::priority_queue<std::pair<std::uint64_t, std::size_t>> gains;
    for (std::size_t i = 0; i < shares.size(); ++i) {
        shares[i].space = 1;
        gains.emplace(shares[i].count * code_space, i);
    }
    while (!gains.empty()) {
        const auto [gain, i] = gains.top();
        gains.pop();
        if (shares[i].space <= room && shares[i].space < code_space / 2) {
            room -= shares[i].space;
            shares[i].space *= 2;
            gains.emplace(gain / 2, i);
        }
    }
    return shares;
}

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

std::vector<Code::Entry> Code::design(const std::vector<Tokens>& units, int longest) {
    Token greatest = 0;
    for (const Tokens& unit : units) {
        for (const Token token : unit.list) {
            greatest = std::max(greatest, token);
        }
    }
    const std::size_t alphabet = (greatest | rest_of_block) + 1;
    const std::size_t used = context_after(greatest >> length_bits) + 1;
    std::vector<std::uint64_t> counts(used * alphabet);
    for (const Tokens& unit : units) {
        std::uint32_t context = 0;
        for (const Token token : unit.list) {
            ++counts[context * alphabet + token];
            context = next_context(token);
        }
    }
    std::vector<Entry> entries;
    for (std::size_t context = 0; context < used; ++context) {
        std::vector<Share> shares = allocate_code_space(
            std::span(counts).subspan(context * alphabet, alphabet), 1U << longest);
        std::stable_sort(shares.begin(), shares.end(),
                         [](const Share& a, const Share& b) { return a.space > b.space; });
        for (const Share& share : shares) {
            entries.push_back({share.token, static_cast<std::uint8_t>(context),
                               static_cast<std::uint8_t>(longest - std::countr_zero(share.space))});
        }
    }
    return entries;
}

TokenWriter::TokenWriter(std::span<const Code::Entry> entries) {
    for (const Code::Entry& entry : entries) {
        if (entry.token != Code::escape) {
            alphabet_ = std::max<std::size_t>(alphabet_, entry.token + 1);
        }
    }
    codes_.resize((entries.empty() ? 1 : entries.back().context + 1) * (alphabet_ + 1));
    Code::assign(entries, [&](const Code::Entry& entry, std::uint32_t code) {
        codes_[entry.context * (alphabet_ + 1) + std::min<std::size_t>(entry.token, alphabet_)] =
            code << 5 | entry.bits;
    });
}

std::string TokenWriter::write(const Tokens& tokens) const {
    if (tokens.list.empty()) {
        return {};
    }
    const std::size_t blocks = std::count_if(tokens.list.begin(), tokens.list.end(), ends_block);
    const std::size_t start = (blocks + 1) * sizeof(std::uint32_t);
    std::string bytes(start + tokens.list.size() * (Code::max_bits + token_bits + 7) / 8 + 8, '\0');
    char* const out = bytes.data();
    char* next_offset = out;
    std::uint64_t at = start * 8;
    const auto note_offset = [&] {
        std::memcpy(next_offset, &at, sizeof(std::uint32_t));
        next_offset += sizeof(std::uint32_t);
    };
    note_offset();

    const std::size_t alphabet = alphabet_;
    const std::uint32_t* const all_codes = codes_.data();
    std::uint32_t context = 0;
    Word unfinished = 0;
    for (const Token token : tokens.list) {
        const std::uint32_t* codes = all_codes + context * (alphabet + 1);
        std::uint32_t code = token < alphabet ? codes[token] : 0;
        if (code == 0) {
            code = codes[alphabet] + (token << (5 + codes[alphabet] % 32)) + token_bits;
        }
        unfinished |= Word{code >> 5} << at % 8;
        std::memcpy(out + at / 8, &unfinished, sizeof(unfinished));
        unfinished >>= (at % 8 + code % 32) / 8 * 8;
        at += code % 32;
        context = next_context(token);
        if (ends_block(token)) {
            note_offset();
        }
    }
    if (at >> 32 != 0) {
        throw Error("a part of this slice is too large for the file format");
    }
    return bytes.substr(0, (at + 7) / 8);
}

TokenReader::TokenReader(std::span<const Code::Entry> entries) {
    std::uint32_t contexts = 1;
    for (const Code::Entry& entry : entries) {
        contexts = std::max(contexts, Code::context_after(entry.context) + 1);
        table_size_ = std::max(table_size_, 1U << entry.bits);
    }
    steps_.resize(std::size_t{contexts} * table_size_);
    Code::assign(entries, [&](const Code::Entry& entry, std::uint32_t code) {
        Step step{entry.bits};
        if (entry.token != Code::escape) {
            step.value = static_cast<std::uint8_t>(entry.token >> length_bits);
            step.length = run_lengths[entry.token & rest_of_block];
            const std::uint32_t next = Code::context_after(step.value);
            step.next_table = static_cast<std::uint16_t>(next < contexts ? next * table_size_ : 0);
        }
        for (; code < table_size_; code += 1U << entry.bits) {
            steps_[Code::context_after(entry.context) * table_size_ + code] = step;
        }
    });
}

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
