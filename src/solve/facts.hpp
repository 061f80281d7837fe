#pragma once

#include <map>

#include "crownhead/solve/proof.hpp"

namespace crownhead::solve {

/// Every claim, with a side's strongest first.
inline constexpr std::array<Claim, 8> all_claims = {{{Side::white, Aim::win},
                                                     {Side::white, Aim::win_in_theory},
                                                     {Side::white, Aim::hold},
                                                     {Side::white, Aim::hold_by_count},
                                                     {Side::black, Aim::win},
                                                     {Side::black, Aim::win_in_theory},
                                                     {Side::black, Aim::hold},
                                                     {Side::black, Aim::hold_by_count}}};

/// The claims that are proven of the positions that have been asked about. They outlast the corners
/// and the entries that proved them.
class Facts {
public:
    void add(const Position& position, Claim claim) {
        auto& claims = known_[position];
        if (std::find(claims.begin(), claims.end(), claim) == claims.end()) {
            claims.push_back(claim);
        }
    }

    /// For the side to move.
    Bounds bounds(const Position& position) const {
        Bounds found;
        if (const auto entry = known_.find(position); entry != known_.end()) {
            for (const Claim claim : entry->second) {
                found.add(claim, position.turn);
            }
        }
        return found;
    }

    ProofList list(Claim claim) const {
        ProofList positions(claim);
        for (const auto& [position, claims] : known_) {
            if (std::find(claims.begin(), claims.end(), claim) != claims.end()) {
                positions.add(position);
            }
        }
        return positions;
    }

private:
    struct Order {
        static auto key(const Position& position) {
            return std::tuple(position.turn, position.counters.clock.packed(),
                              __builtin_bit_cast(std::uint32_t, position.counters.runs),
                              position.pieces);
        }
        bool operator()(const Position& a, const Position& b) const { return key(a) < key(b); }
    };

    std::map<Position, std::vector<Claim>, Order> known_;
};

}  // namespace crownhead::solve
