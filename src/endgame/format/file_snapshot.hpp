#pragma once

#include <filesystem>
#include <memory>
#include <optional>
#include <string>
#include <string_view>

#include "crownhead/base/large_memory.hpp"

namespace crownhead::endgame {

/// A file's bytes, which stay the same once loaded, whatever is done to the file. A large file is
/// shared with other processes where `try_map_file` allows it, and any other is copied.
///
/// Errors give the cause, but not the path.
class FileSnapshot {
public:
    /// Below this size sharing is not worth an open file.
    static constexpr std::size_t least_shared_size = 4 << 20;

    /// Loads nothing yet.
    explicit FileSnapshot(const std::string& path);

    std::size_t size() const { return size_; }
    /// Up to `count` bytes from the start of the file as it is now.
    std::string peek(std::size_t count) const;
    /// A view of the whole file, in which at least the bytes before `end` are loaded.
    std::string_view load_until(std::size_t end);

private:
    void read(std::size_t begin, std::size_t end, char* to) const;

    std::filesystem::path path_;
    std::size_t size_ = 0;
    std::shared_ptr<const char> mapping_;
    std::optional<LargeMemory> copy_;
    std::size_t copied_ = 0;
};

}  // namespace crownhead::endgame
