#include "crownhead/base/atomic_file.hpp"

#include <fmt/format.h>
#include <unistd.h>

#include <cerrno>
#include <chrono>
#include <cstring>
#include <filesystem>
#include <utility>

#include "crownhead/base/error.hpp"
#include "crownhead/base/random.hpp"

#ifdef _WIN32
#include <io.h>
#include <windows.h>
#else
#include <fcntl.h>
#endif

namespace crownhead {
namespace {

namespace fs = std::filesystem;

#ifdef _WIN32

bool sync(std::FILE* file) { return _commit(_fileno(file)) == 0; }

bool seek(std::FILE* file, std::uint64_t offset, int from) {
    return _fseeki64(file, static_cast<std::int64_t>(offset), from) == 0;
}

std::error_code replace(const std::string& from, const std::string& to) {
    if (MoveFileExA(from.c_str(), to.c_str(), MOVEFILE_REPLACE_EXISTING | MOVEFILE_WRITE_THROUGH)) {
        return {};
    }
    return {static_cast<int>(GetLastError()), std::system_category()};
}

#else

bool sync(std::FILE* file) { return fsync(fileno(file)) == 0 || errno == EINVAL; }

bool seek(std::FILE* file, std::uint64_t offset, int from) {
    return fseeko(file, static_cast<off_t>(offset), from) == 0;
}

std::error_code replace(const std::string& from, const std::string& to) {
    if (std::rename(from.c_str(), to.c_str()) != 0) {
        return {errno, std::generic_category()};
    }
    // The new name outlasts a power cut only once its folder is synced too.
    const std::string folder = (fs::path(to).parent_path() / ".").string();
    if (const int handle = open(folder.c_str(), O_RDONLY | O_CLOEXEC); handle >= 0) {
        fsync(handle);
        close(handle);
    }
    return {};
}

#endif

/// Differs between processes, between files open at once, and between machines that share a folder.
std::string temporary_name(const std::string& path, const void* owner) {
    const auto now = std::chrono::system_clock::now().time_since_epoch().count();
    const std::uint64_t number =
        scramble(scramble(scramble(getpid()) + now) + reinterpret_cast<std::uintptr_t>(owner));
    return fmt::format("{}.{}{}", path, number % 1'000'000'000'000, temporary_suffix);
}

}  // namespace

AtomicFile::AtomicFile(std::string path) : path_(std::move(path)), target_(path_) {
    std::error_code ignored;
    const fs::file_status earlier = fs::status(path_, ignored);
    if (fs::is_directory(earlier)) {
        fail("it is a folder");
    }
    if (fs::is_regular_file(earlier) && fs::is_symlink(path_, ignored)) {
        target_ = fs::canonical(path_, ignored).string();
    }
    if (!fs::is_other(earlier)) {
        temporary_ = temporary_name(target_, this);
    }
    file_ = std::fopen(temporary_.empty() ? path_.c_str() : temporary_.c_str(), "wb");
    if (file_ == nullptr) {
        fail(std::strerror(errno));
    }
    if (fs::is_regular_file(earlier)) {
        fs::permissions(temporary_, earlier.permissions(), ignored);
    }
}

AtomicFile::~AtomicFile() { discard(); }

void AtomicFile::write(std::string_view bytes) {
    if (file_ == nullptr) {
        fail("it is closed");
    }
    if (!bytes.empty() && std::fwrite(bytes.data(), 1, bytes.size(), file_) != bytes.size()) {
        fail(std::strerror(errno));
    }
}

void AtomicFile::overwrite(std::uint64_t offset, std::string_view bytes) {
    if (file_ != nullptr && !seek(file_, offset, SEEK_SET)) {
        fail(std::strerror(errno));
    }
    write(bytes);
    if (!seek(file_, 0, SEEK_END)) {
        fail(std::strerror(errno));
    }
}

void AtomicFile::commit() {
    if (file_ == nullptr) {
        fail("it is closed");
    }
    const bool direct = temporary_.empty();
    if (std::fflush(file_) != 0 || !(direct || sync(file_)) ||
        std::fclose(std::exchange(file_, nullptr)) != 0) {
        fail(std::strerror(errno));
    }
    if (const std::error_code error = direct ? std::error_code{} : replace(temporary_, target_)) {
        fail(error.message());
    }
    temporary_.clear();
}

void AtomicFile::fail(const std::string& cause) {
    discard();
    throw Error(fmt::format("cannot write {}: {}", path_, cause));
}

void AtomicFile::discard() {
    if (file_ != nullptr) {
        std::fclose(std::exchange(file_, nullptr));
    }
    if (!temporary_.empty()) {
        std::remove(temporary_.c_str());
        temporary_.clear();
    }
}

void make_folder(const std::string& folder) {
    std::error_code error;
    fs::create_directories(folder, error);
    if (error) {
        throw Error(fmt::format("cannot make the folder {}: {}", folder, error.message()));
    }
}

void write_file_atomically(const std::string& path, std::string_view bytes) {
    AtomicFile file(path);
    file.write(bytes);
    file.commit();
}

}  // namespace crownhead
