#pragma once

#include <cstddef>
#include <string>
#include <string_view>

// The envelope of a binary file that is read whole: one line of text, then the body.
//
//     crownhead KIND VERSION VARIANT CHECKSUM
namespace crownhead {

struct FileFormat {
    /// One word, such as "weights".
    std::string_view kind;
    int version;
    std::size_t max_bytes;
};

struct StoredFile {
    std::string_view variant;
    std::string_view body;
};

std::string seal(const FileFormat& format, const StoredFile& file);
/// Whether `bytes` claim to be of this kind, sound or not.
bool is_kind(const FileFormat& format, std::string_view bytes);
/// Views into `bytes`. Throws an Error that begins with `name` for a file of another kind, a newer
/// one or a damaged one.
StoredFile unseal(const FileFormat& format, std::string_view bytes, std::string_view name);
/// Throws an Error that names the file when it cannot be read or is larger than the format allows.
std::string read_stored_file(const FileFormat& format, const std::string& path);

}  // namespace crownhead
