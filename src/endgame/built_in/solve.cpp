#include "../build/builder.hpp"

namespace crownhead::endgame {

std::string_view built_in_files() {
    static const std::string files = [] {
        std::string all;
        Builder builder(english_variant(), 1);
        for (const Slice& slice : slices_up_to(english_variant(), built_in_pieces)) {
            const SolvedSlice solved = builder.solve(slice, true);
            all += solved.outcomes + solved.distances;
        }
        return all;
    }();
    return files;
}

}  // namespace crownhead::endgame
