#include "side_index.hpp"

#include <algorithm>
#include <bit>
#include <limits>
#include <map>

#include "crownhead/rules/jumps.hpp"

namespace crownhead::endgame {
namespace {

/// The armies that a band aims at. Wider bands share the cost of a row among more positions, and
/// narrower ones fit the cache. The files' order depends on it.
constexpr std::uint32_t file_band_width = 1024;

void add_sets(Bits64 among, int size, Bits64 chosen, std::vector<Bits64>& sets) {
    if (size == 0) {
        sets.push_back(chosen);
        return;
    }
    for (Bits64 rest = among; rest != 0;) {
        const Bits64 highest = Bits64{1} << take_bit(rest);
        add_sets(among & (highest - 1), size - 1, chosen | highest, sets);
    }
}

/// Most advanced first.
std::vector<SideIndex::Group> all_men_by_advance(const Geometry& geometry, int count) {
    std::vector<SideIndex::Group> groups(count * max_board_size + 1);
    for (const Bits64 men : Geometry::sets(geometry.squares & ~geometry.crown_row, count)) {
        groups[groups.size() - 1 - geometry.advance(men)].push_back(men);
    }
    return groups;
}

/// A group for each set of rows that the men can stand on, most advanced first.
std::vector<SideIndex::Group> all_men_by_rows(const Geometry& geometry, int count) {
    std::map<std::pair<int, std::uint64_t>, SideIndex::Group, std::greater<>> by_rows;
    for (const Bits64 men : Geometry::sets(geometry.squares & ~geometry.crown_row, count)) {
        std::uint64_t rows = 0;
        for (Bits64 rest = men; rest != 0;) {
            rows = rows * max_board_size + geometry.row_of[take_bit(rest)];
        }
        by_rows[{geometry.advance(men), rows}].push_back(men);
    }
    std::vector<SideIndex::Group> groups;
    groups.reserve(by_rows.size());
    for (auto& entry : by_rows) {
        groups.push_back(std::move(entry.second));
    }
    return groups;
}

}  // namespace

std::uint64_t choose(int n, int k) {
    std::uint64_t ways = k >= 0 && k <= n ? 1 : 0;
    for (int i = 0; i < k && ways != 0; ++i) {
        ways = ways * (n - i) / (i + 1);
    }
    return ways;
}

Geometry::Geometry(const Variant& variant)
    : rules(variant.rules),
      rows(variant.board.size()),
      is_orthogonal(variant.board.is_orthogonal()) {
    with_family(variant, [this](const auto& family) {
        if constexpr (sizeof(family.layout.squares) == sizeof(Bits64)) {
            const auto& layout = family.layout;
            squares = layout.squares;
            crown_row = layout.crown_row[index(Side::white)];
            steps = layout.steps;
            jump_steps = capture_steps(family);
            for (Square square = 1; square <= layout.board.square_count(); ++square) {
                row_of[layout.bit_of[square]] =
                    static_cast<std::uint8_t>(layout.board.rows_advanced(Side::white, square));
            }
        }
    });
    // A board too large for databases has no squares here.
    last_bit = squares == 0 ? 0 : first_bit(squares) + 63 - std::countl_zero(squares);
    int below = 0;
    for (Bits64 rest = squares; rest != 0; ++below) {
        const int bit = take_bit(rest);
        for (int i = 0; i < max_pieces; ++i) {
            rank_terms[i][bit] = static_cast<std::uint32_t>(choose(below, i + 1));
        }
        for (std::size_t i = 0; i < jump_steps.size(); ++i) {
            for (Bits64 at = Bits64{1} << bit; (at = next(at, jump_steps[i])) != 0;) {
                lines[i][bit] |= at;
            }
        }
    }
}

std::vector<Bits64> Geometry::sets(Bits64 among, int size) {
    std::vector<Bits64> all;
    all.reserve(choose(count_bits(among), size));
    add_sets(among, size, 0, all);
    return all;
}

// Men that step sideways must stay in their band, so there each group is one band.
SideIndex::SideIndex(const Geometry& geometry, Material material)
    : SideIndex(
          geometry, material,
          (geometry.is_orthogonal ? all_men_by_rows : all_men_by_advance)(geometry, material.men),
          geometry.is_orthogonal ? std::numeric_limits<std::uint32_t>::max() : file_band_width) {}

SideIndex::SideIndex(const Geometry& geometry, Material material, const std::vector<Group>& groups,
                     std::uint32_t band_width)
    : material_(material),
      king_sets_(static_cast<std::uint32_t>(choose(count_bits(geometry.squares), material.kings))),
      king_states_(king_sets_ * run_states(geometry.rules, material)) {
    const std::size_t most = std::max(1U, band_width / std::max(1U, king_states_));
    Place absent{0, 0};
    for (const Group& group : groups) {
        absent.band += static_cast<std::uint32_t>((group.size() + most - 1) / most);
    }
    places_.assign(choose(count_bits(geometry.squares & ~geometry.crown_row), material.men),
                   absent);
    for (const Group& group : groups) {
        for (std::size_t i = 0; i < group.size(); ++i) {
            if (i % most == 0) {
                bands_.push_back({size(), 0, geometry.advance(group[i])});
            }
            places_[geometry.rank(group[i])] = {static_cast<std::uint32_t>(bands_.size() - 1),
                                                bands_.back().size};
            bands_.back().size += king_states_;
            men_.push_back(group[i]);
        }
    }
}

std::vector<Army> SideIndex::list_king_states(const Geometry& geometry) const {
    std::vector<Army> states(king_states_);
    for (const Bits64 kings : Geometry::sets(geometry.squares, material_.kings)) {
        const auto add = [&](KingRun run) {
            const Army army{0, kings, run};
            states[king_state(geometry, army)] = army;
        };
        add({});
        for (Bits64 rest = king_states_ != king_sets_ ? kings : 0; rest != 0;) {
            const auto bit = static_cast<std::uint8_t>(take_bit(rest));
            for (int length = 1; length <= geometry.rules.king_run_limit; ++length) {
                add({bit, static_cast<std::uint8_t>(length)});
            }
        }
    }
    return states;
}

void Indexes::add(Material material) {
    if (!sides_[material.id()]) {
        sides_[material.id()] = std::make_unique<SideIndex>(geometry_, material);
    }
}

}  // namespace crownhead::endgame
