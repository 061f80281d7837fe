#pragma once

#include <filesystem>
#include <fstream>
#include <map>
#include <random>
#include <sstream>

#include "crownhead/endgame/build.hpp"

namespace crownhead::endgame {

/// Databases in a folder that lasts as long as this does.
struct Folder {
    Folder(const Variant& variant, int pieces, int distances = max_pieces, int threads = 1)
        : settings{(std::filesystem::temp_directory_path() /
                    ("crownhead-endgames-" + std::to_string(std::random_device()())))
                       .string(),
                   pieces, distances, threads} {
        build(variant, settings);
    }
    Folder(const Folder&) = delete;
    Folder& operator=(const Folder&) = delete;
    ~Folder() {
        std::error_code ignored;
        std::filesystem::remove_all(settings.folder, ignored);
    }

    std::string path(const std::string& name) const {
        return (std::filesystem::path(settings.folder) / name).string();
    }

    std::map<std::string, std::string> contents() const {
        std::map<std::string, std::string> files;
        for (const auto& entry : std::filesystem::directory_iterator(settings.folder)) {
            std::ostringstream bytes;
            bytes << std::ifstream(entry.path(), std::ios::binary).rdbuf();
            files[entry.path().filename().string()] = bytes.str();
        }
        return files;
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
