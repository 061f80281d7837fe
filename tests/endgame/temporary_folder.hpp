#pragma once

#include "crownhead/endgame/build.hpp"
#include "support/scratch_folder.hpp"

namespace crownhead::endgame {

/// Databases in a folder that lasts as long as this does.
struct Folder : test::ScratchFolder {
    Folder(const Variant& variant, int pieces, int distances = max_pieces, int threads = 1)
        : settings{path(), pieces, distances, threads} {
        build(variant, settings);
    }

    /// What `verify` finds wrong, a line each.
    std::string problems(const Variant& variant) const {
        std::string text;
        verify(variant, settings,
               {.on_problem = [&](const std::string& problem) { text += problem + "\n"; }});
        return text;
    }

    BuildSettings settings;
};

}  // namespace crownhead::endgame
