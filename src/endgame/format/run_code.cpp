#include "run_code.hpp"

#include <algorithm>
#include <bit>
#include <queue>

#include "crownhead/base/error.hpp"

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
    std::uint64_t total = 0;
    for (const std::uint64_t count : counts) {
        total += count;
    }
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

}  // namespace crownhead::endgame
