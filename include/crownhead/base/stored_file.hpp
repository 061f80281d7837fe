#pragma once

#include <cstddef>
#include <string>
#include <string_view>

#include "crownhead/base/error.hpp"

// The envelope of a binary file that is read whole: one line of text, then the body.
//
//     crownhead KIND VERSION VARIANT CHECKSUM
namespace crownhead {

struct FileFormat {
    /// One word, such as "weights".
    std::string_view kind;
    /// The one that is written. Earlier ones are read too.
    int version;
    std::size_t max_bytes;
};

struct StoredFile {
    std::string_view variant;
    std::string_view body;
    int version = 0;
};

/// A file of the right kind and version, whose contents are lost.
class DamagedFile : public Error {
public:
    using Error::Error;
};

std::string seal(const FileFormat& format, const StoredFile& file);
/// Whether `bytes` claim to be of this kind, sound or not.
bool is_kind(const FileFormat& format, std::string_view bytes);
/// Views into `bytes`. Throws an Error that begins with `name` for a file of another kind or a
/// newer one, and a DamagedFile for one that is altered or cut short.
StoredFile unseal(const FileFormat& format, std::string_view bytes, std::string_view name);
/// Throws an Error that names the file when it cannot be read or is larger than the format allows.
std::string read_stored_file(const FileFormat& format, const std::string& path);

}  // namespace crownhead
