#include "crownhead/base/append_file.hpp"

#include <fstream>
#include <system_error>
#include <utility>

#include "raw_file.hpp"

namespace crownhead {
namespace {

bool ends_in_mid_line(const std::string& path) {
    std::ifstream file(path, std::ios::binary);
    char last = '\n';
    file.seekg(-1, std::ios::end).get(last);
    return last != '\n';
}

}  // namespace

AppendFile::AppendFile(std::string path, const OutputPolicy& policy)
    : claim_(std::move(path), policy), replace_pending_(policy.if_present == IfPresent::replace) {
    try {
        open();
    } catch (const std::system_error& error) {
        claim_.fail(error.code().message());
    }
}

AppendFile::~AppendFile() = default;

std::uint64_t AppendFile::size() const {
    return replace_pending_ || claim_.is_stream() ? 0 : file_->size();
}

void AppendFile::append(std::string_view piece) {
    try {
        if (claim_.is_stream()) {
            return file_->append(piece);  // Without the mutex, since a pipe may block for ever.
        }
        const std::lock_guard guard(output_mutex());
        // An editor saves a new file under the old name, and the open one is then nobody's.
        if (!file_->is_at(claim_.path())) {
            open();
        }
        const std::uint64_t before = size();
        if (replace_pending_) {
            cut_to(0);
        }
        try {
            file_->append(piece);
        } catch (const std::system_error&) {
            file_->cut_to(before);
            throw;
        }
    } catch (const std::system_error& error) {
        claim_.fail(error.code().message());
    }
}

void AppendFile::append_on_new_line(std::string_view piece) {
    const bool line_is_open = size() != 0 && ends_in_mid_line(claim_.path());
    append((line_is_open ? "\n\n" : "") + std::string(piece));
}

void AppendFile::cut_to(std::uint64_t size) {
    try {
        if (!claim_.is_stream()) {
            file_->cut_to(size);
        }
        replace_pending_ = false;
    } catch (const std::system_error& error) {
        claim_.fail(error.code().message());
    }
}

void AppendFile::open() {
    file_ = std::make_unique<RawFile>(claim_.path(), RawFile::Open::new_or_old);
    // The claim is on one name, and a hard link is another.
    if (!claim_.is_stream() && !file_->try_lock()) {
        throw OutputInUse(claim_.path() + " is in use by another writer");
    }
}

}  // namespace crownhead
