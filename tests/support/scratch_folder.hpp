#pragma once

#include <filesystem>
#include <fstream>
#include <iterator>
#include <map>
#include <random>
#include <string>
#include <string_view>

namespace crownhead::test {

/// A temporary folder, whose files are read and written as another program would.
class ScratchFolder {
public:
    ScratchFolder() { std::filesystem::create_directory(root_); }
    ~ScratchFolder() {
        std::error_code ignored;
        std::filesystem::remove_all(root_, ignored);
    }
    ScratchFolder(const ScratchFolder&) = delete;
    ScratchFolder& operator=(const ScratchFolder&) = delete;

    std::string path(std::string_view name = {}) const { return (root_ / name).string(); }

    /// In place, as `cp` does. False if the system refuses.
    bool write(std::string_view name, std::string_view bytes) const {
        std::filesystem::create_directories((root_ / name).parent_path());
        return !(std::ofstream(root_ / name, std::ios::binary) << bytes << std::flush).fail();
    }

    using Contents = std::map<std::string, std::string>;
    Contents contents() const {
        Contents files;
        for (const auto& entry : std::filesystem::directory_iterator(root_)) {
            std::ifstream file(entry.path(), std::ios::binary);
            files[entry.path().filename().string()] = {std::istreambuf_iterator<char>(file), {}};
        }
        return files;
    }

private:
    std::filesystem::path root_ = std::filesystem::temp_directory_path() /
                                  ("crownhead-" + std::to_string(std::random_device()()));
};

}  // namespace crownhead::test
