#include "crownhead/base/stored_file.hpp"

#include <fmt/format.h>

#include <filesystem>
#include <fstream>

#include "crownhead/base/checksum.hpp"
#include "crownhead/base/error.hpp"
#include "crownhead/base/text.hpp"

namespace crownhead {
namespace {

constexpr std::size_t max_header_length = 200;

std::string checksum_text(const StoredFile& file) {
    return fmt::format("{:016x}", checksum(file.body, checksum(file.variant)));
}

}  // namespace

std::string seal(const FileFormat& format, const StoredFile& file) {
    return fmt::format("crownhead {} {} {} {}\n{}", format.kind, format.version, file.variant,
                       checksum_text(file), file.body);
}

bool is_kind(const FileFormat& format, std::string_view bytes) {
    return bytes.starts_with(fmt::format("crownhead {} ", format.kind));
}

StoredFile unseal(const FileFormat& format, std::string_view bytes, std::string_view name) {
    const std::size_t end = bytes.substr(0, max_header_length).find('\n');
    const auto words = split_words(bytes.substr(0, end == std::string_view::npos ? 0 : end));
    const std::string opening = fmt::format("crownhead {} ", format.kind);
    if (end == std::string_view::npos && !bytes.empty() &&
        opening.starts_with(bytes.substr(0, opening.size()))) {
        throw DamagedFile(
            fmt::format("{} is damaged or cut short: its first line has no end", name));
    }
    if (words.size() != 5 || !is_kind(format, bytes)) {
        throw Error(fmt::format("{} is not a Crownhead {} file", name, format.kind));
    }
    const auto version = to_integer(words[2]).value_or(0);
    if (version < 1 || version > format.version) {
        throw Error(fmt::format("{} has format version {}, and this program reads version {}", name,
                                excerpt(words[2]), format.version));
    }
    const StoredFile file{words[3], bytes.substr(end + 1), static_cast<int>(version)};
    if (words[4] != checksum_text(file)) {
        throw DamagedFile(
            fmt::format("{} is damaged or cut short: its checksum does not match", name));
    }
    return file;
}

std::string read_stored_file(const FileFormat& format, const std::string& path) {
    std::error_code error;
    const std::uintmax_t size = std::filesystem::file_size(path, error);
    if (error) {
        throw Error(fmt::format("cannot read {}: {}", path, error.message()));
    }
    if (size > format.max_bytes) {
        throw Error(fmt::format("{} is too large for a {} file, which has at most {} bytes", path,
                                format.kind, with_thousands(format.max_bytes)));
    }
    std::string bytes(size, '\0');
    std::ifstream file(path, std::ios::binary);
    if (!file.read(bytes.data(), static_cast<std::streamsize>(size))) {
        throw Error(fmt::format("cannot read {}", path));
    }
    return bytes;
}

}  // namespace crownhead
