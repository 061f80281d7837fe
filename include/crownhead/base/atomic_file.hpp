#pragma once

#include <cstdint>
#include <cstdio>
#include <string>
#include <string_view>

namespace crownhead {

/// A file that appears whole or not at all. It is written under a temporary name in the same
/// folder, and `commit` syncs and renames it. Every failure throws an Error that names the file and
/// the cause, and leaves any earlier file of that name as it was.
///
/// A symbolic link is followed, and a replaced file keeps its permissions. A device or a pipe, such
/// as /dev/stdout, cannot be replaced, so it is written directly.
class AtomicFile {
public:
    explicit AtomicFile(std::string path);
    /// Without a `commit`, removes what was written.
    ~AtomicFile();
    AtomicFile(const AtomicFile&) = delete;
    AtomicFile& operator=(const AtomicFile&) = delete;

    void write(std::string_view bytes);
    /// Replaces bytes written earlier: for a header that describes what follows it.
    void overwrite(std::uint64_t offset, std::string_view bytes);
    void commit();

private:
    [[noreturn]] void fail(const std::string& cause);
    void discard();

    std::string path_;
    std::string target_;
    std::string temporary_;
    std::FILE* file_ = nullptr;
};

void write_file_atomically(const std::string& path, std::string_view bytes);

/// A killed process leaves its temporary behind, named PATH.NUMBER followed by this.
inline constexpr std::string_view temporary_suffix = ".partial";

/// With its parents, if it is not there. Throws an Error that names it and the cause.
void make_folder(const std::string& folder);

}  // namespace crownhead
