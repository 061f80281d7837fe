#pragma once

#include <filesystem>
#include <string>
#include <vector>

#include "crownhead/match/engine_spec.hpp"
#include "crownhead/match/standings.hpp"

namespace crownhead::match {

/// Something on disk that decides how an engine plays.
struct EngineFile {
    /// As the settings spell it, which is the same on every machine of a match.
    std::string name;
    std::filesystem::path path;
};

/// The program or library, each file that its arguments and options name but for logs, and a folder
/// of databases that an option names.
std::vector<EngineFile> files_of(const EngineSpec& spec);

/// An engine's files as they were when the match began.
class FileWatch {
public:
    explicit FileWatch(const EngineSpec& spec);

    const Checksums& checksums() const { return checksums_; }
    /// Throws an Error that names a file which has changed since. Safe from any thread.
    void check() const;

private:
    std::vector<EngineFile> files_;
    /// One for each file. It saves reading those that nobody has touched.
    std::vector<std::filesystem::file_time_type> times_;
    Checksums checksums_;
};

}  // namespace crownhead::match
