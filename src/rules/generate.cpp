#include "crownhead/rules/generate.hpp"

#include <fmt/format.h>

#include "crownhead/base/error.hpp"
#include "crownhead/base/text.hpp"

namespace crownhead {
namespace {

template <class Family>
struct PathCollector {
    static constexpr bool needs_trail = true;
    static constexpr bool wants_every_path = true;
    const Family& family;
    std::vector<Move>& paths;

    void clear() { paths.clear(); }

    void add(const MoveOf<Family>& bits, const CaptureTrail& trail, int jumps) {
        const auto& square_of = family.layout.square_of;
        Move& move = paths.emplace_back();
        move.path.push_back(square_of[bits.from]);
        for (int i = 0; i < jumps; ++i) {
            move.path.push_back(square_of[trail.landings[i]]);
            move.captured.push_back(square_of[trail.victims[i]]);
        }
    }
};

template <class Family>
void list_captures(const Family& family, const PositionOf<Family>& position,
                   typename Family::Bits pieces, std::vector<Move>& paths) {
    PathCollector<Family> collector{family, paths};
    if (!CaptureWalk(family, position, collector).run(pieces)) {
        refuse_too_many_captures();
    }
    // Whatever is listed here must also fit the search's list.
    if (paths.size() > Family::max_moves || family.rules.optional_captures) {
        MoveList<Family> merged;
        merged.fill(family, position);
        if (merged.overflowed()) {
            refuse_too_many_captures();
        }
    }
}

}  // namespace

void refuse_too_many_captures() {
    throw Error(fmt::format(
        "too many ways to capture: the limit is {} different captures and {} jumps to try in one "
        "position",
        max_legal_moves, with_thousands(max_capture_jumps)));
}

template <class Family>
void list_paths(const Family& family, const PositionOf<Family>& position,
                std::vector<Move>& paths) {
    paths.clear();
    if (first_king_made(family, position)) {
        return;
    }
    if (const auto pieces = capturers(family, position); pieces != 0) {
        list_captures(family, position, pieces, paths);
        if (!family.rules.optional_captures) {
            return;
        }
    }
    const Move blank;  // Copying one is several times faster than zeroing each.
    for_plain_moves(family, position, [&](auto destinations, int distance) {
        while (destinations != 0) {
            const int to = take_bit(destinations);
            SquareList& path = paths.emplace_back(blank).path;
            path.push_back(family.layout.square_of[to - distance]);
            path.push_back(family.layout.square_of[to]);
        }
    });
}

template void list_paths(const EnglishFamily&, const BitPosition<Bits64>&, std::vector<Move>&);
template void list_paths(const GeneralFamily&, const BitPosition<Bits64>&, std::vector<Move>&);
template void list_paths(const WideFamily&, const BitPosition<Bits128>&, std::vector<Move>&);
template void list_paths(const OrthogonalFamily&, const BitPosition<Bits64>&, std::vector<Move>&);

}  // namespace crownhead
