#include "engine_files.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <cstdlib>
#include <fstream>
#include <set>

#include "crownhead/base/checksum.hpp"
#include "crownhead/base/version.hpp"
#include "engine_link.hpp"
#include "results_format.hpp"

namespace crownhead::match {
namespace {

namespace fs = std::filesystem;

#ifdef _WIN32
constexpr char path_separator = ';';
constexpr std::string_view program_extension = ".exe";
#else
constexpr char path_separator = ':';
constexpr std::string_view program_extension{};
#endif

bool is_file(const fs::path& path) {
    std::error_code unknown;
    return fs::is_regular_file(path, unknown);
}

/// Where the system finds it; empty if nowhere.
fs::path find_program(const std::string& word) {
    std::vector<fs::path> places{word};
    // NOLINTNEXTLINE(concurrency-mt-unsafe): nothing sets the environment.
    if (const char* folders = std::getenv("PATH");
        folders != nullptr && !places[0].has_parent_path()) {
        for (const std::string_view folder : split(folders, path_separator)) {
            places.push_back(fs::path(folder) / word);
        }
    }
    for (fs::path& place : places) {
        if (is_file(place) || is_file(place += program_extension)) {
            return place;
        }
    }
    return {};
}

/// A file that the engine writes changes as it plays. Only its name, or that of the option or flag
/// that gives it, can tell.
bool is_written_by_engine(std::string_view key, std::string_view file) {
    const std::string lower = to_lower(key);
    const std::string extension = to_lower(fs::path(file).extension().string());
    const auto in_key = [&](std::string_view part) {
        return lower.find(part) != std::string::npos;
    };
    return std::ranges::any_of(std::array{"log", "debug", "output", "learn"}, in_key) ||
           extension == ".log" || extension == ".pdn";
}

bool names_databases(std::string_view option) {
    const std::string lower = to_lower(option);
    return lower == "endgamepath" || lower == "endgame-path" || lower == "dbpath";
}

/// Databases are too large to read, and their names and sizes say what an engine knows.
std::string checksum_of_folder(const fs::path& folder) {
    std::set<std::string> entries;
    std::error_code unknown;
    for (fs::recursive_directory_iterator entry(
             folder, fs::directory_options::skip_permission_denied, unknown);
         entry != fs::recursive_directory_iterator(); entry.increment(unknown)) {
        if (entry->is_regular_file(unknown)) {
            entries.insert(fmt::format("{} {}",
                                       entry->path().lexically_relative(folder).generic_string(),
                                       entry->file_size(unknown)));
        }
    }
    return checksum_of(join({entries.begin(), entries.end()}, "\n"));
}

std::string checksum_of_contents(const fs::path& path) {
    if (!is_file(path)) {
        return checksum_of_folder(path);
    }
    std::ifstream file(path, std::ios::binary);
    std::string chunk(1 << 16, '\0');
    std::uint64_t sum = 0;
    while (file.read(chunk.data(), std::ssize(chunk)).gcount() > 0) {
        sum = checksum({chunk.data(), static_cast<std::size_t>(file.gcount())}, sum);
    }
    return fmt::format("{:016x}", sum);
}

fs::file_time_type time_of(const fs::path& path) {
    std::error_code unknown;
    return fs::last_write_time(path, unknown);
}

}  // namespace

std::vector<EngineFile> files_of(const EngineSpec& spec) {
    if (spec.command.empty() && (spec.connect || spec.listen)) {
        return {};
    }
    const std::vector<std::string> words = command_line_of(spec);
    std::vector<EngineFile> files;
    if (const fs::path program = find_program(words[0]); !program.empty()) {
        files.push_back({spec.command.empty() ? std::string(program_name) : spec.command, program});
    }
    const auto consider = [&](std::string_view key, const std::string& value) {
        const fs::path path = fs::path(spec.directory) / value;
        std::error_code unknown;
        const bool read = is_file(path) ? !to_real(value) && !is_written_by_engine(key, value)
                                        : names_databases(key) && fs::is_directory(path, unknown);
        if (read) {
            files.push_back({value, path});
        }
    };
    for (std::size_t i = 1; i < words.size(); ++i) {
        consider(words[i - 1].starts_with('-') ? words[i - 1] : "", words[i]);
        if (const std::size_t sign = words[i].rfind('='); sign != std::string::npos) {
            consider(words[i].substr(0, sign), words[i].substr(sign + 1));
        }
    }
    for (const auto& [option, value] : spec.options) {
        consider(option, value);
    }
    return files;
}

FileWatch::FileWatch(const EngineSpec& spec) : files_(files_of(spec)) {
    for (const EngineFile& file : files_) {
        times_.push_back(time_of(file.path));
        checksums_[file.name] = checksum_of_contents(file.path);
    }
}

void FileWatch::check() const {
    for (std::size_t i = 0; i < files_.size(); ++i) {
        const auto& [name, path] = files_[i];
        if (time_of(path) != times_[i] && checksum_of_contents(path) != checksums_.at(name)) {
            throw Error(fmt::format("{} has changed since the match began", name));
        }
    }
}

}  // namespace crownhead::match
