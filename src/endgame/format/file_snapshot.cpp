#include "file_snapshot.hpp"

#include <algorithm>
#include <cerrno>
#include <fstream>
#include <system_error>

#include "crownhead/base/error.hpp"

namespace crownhead::endgame {

FileSnapshot::FileSnapshot(const std::string& path) {
    namespace fs = std::filesystem;
    std::error_code error;
    // Opening a pipe would wait for ever.
    if (const auto status = fs::status(path, error);
        fs::exists(status) && !fs::is_regular_file(status)) {
        throw Error("it is not a file");
    }
    // A host may change its folder before the file is loaded.
    path_ = fs::absolute(path, error);
    size_ = static_cast<std::size_t>(fs::file_size(path_, error));
    if (error) {
        throw Error(error.message());
    }
}

std::string FileSnapshot::peek(std::size_t count) const {
    std::string bytes(std::min(count, size_), '\0');
    read(0, bytes.size(), bytes.data());
    return bytes;
}

std::string_view FileSnapshot::load_until(std::size_t end) {
    if (!mapping_ && !copy_ && size_ >= least_shared_size) {
        mapping_ = try_map_file(path_.string(), size_);
    }
    if (mapping_) {
        return {mapping_.get(), size_};
    }
    if (!copy_) {
        copy_.emplace(size_);
    }
    auto* const data = static_cast<char*>(copy_->data());
    if (end = std::min(end, size_); copied_ < end) {
        read(copied_, end, data + copied_);
        copied_ = end;
    }
    return {data, size_};
}

/// Opens the file anew each time, since a search may be part of the way through hundreds.
void FileSnapshot::read(std::size_t begin, std::size_t end, char* to) const {
    std::ifstream file(path_, std::ios::binary);
    if (!file) {
        throw Error(std::generic_category().message(errno));
    }
    if (!file.seekg(static_cast<std::streamoff>(begin))
             .read(to, static_cast<std::streamsize>(end - begin))) {
        throw Error("it was cut short while in use");
    }
}

}  // namespace crownhead::endgame
