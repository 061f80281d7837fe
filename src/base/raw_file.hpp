#pragma once

#include <cstdint>
#include <mutex>
#include <optional>
#include <string>
#include <string_view>

// What the output files need from each system. Failures throw std::system_error.
namespace crownhead {

/// Tells an ordinary file from every other, whatever its names.
struct FileIdentity {
    std::uint64_t device = 0;
    std::uint64_t number = 0;

    /// Nothing for what is missing or is no ordinary file.
    static std::optional<FileIdentity> of(const std::string& path);
    static std::optional<FileIdentity> of(int descriptor);
    bool operator==(const FileIdentity&) const = default;
};

/// A file open for adding to, with no buffer, which child processes do not inherit.
class RawFile {
public:
    enum class Open : std::uint8_t { new_only, new_or_old };

    RawFile(const std::string& path, Open mode);
    ~RawFile();
    RawFile(const RawFile&) = delete;
    RawFile& operator=(const RawFile&) = delete;

    /// False once it has been removed, moved or replaced.
    bool is_at(const std::string& path) const;
    std::uint64_t size() const;
    void append(std::string_view bytes) const;
    void cut_to(std::uint64_t size) const;
    void sync() const;
    /// False when another writer has the lock. It lasts until the file is closed.
    bool try_lock() const;

private:
    int descriptor_;
};

inline constexpr std::string_view lock_suffix = ".lock";

/// Renames over any file at `to`, durably.
void replace_file(const std::string& from, const std::string& to);

/// Held during each change to an output, so that `abandon_outputs` never finds one half made.
std::recursive_mutex& output_mutex();

}  // namespace crownhead
