#include "raw_file.hpp"

#include <fcntl.h>
#include <sys/stat.h>
#include <unistd.h>

#include <algorithm>
#include <cerrno>
#include <cstdio>
#include <filesystem>
#include <system_error>

#ifdef _WIN32
#include <io.h>
#include <windows.h>
#else
#include <sys/file.h>
#endif

namespace crownhead {
namespace {

void require_success(bool succeeded) {
    if (!succeeded) {
        throw std::system_error(errno, std::generic_category());
    }
}

#ifdef _WIN32

constexpr int system_open_flags = O_BINARY | O_NOINHERIT;

HANDLE handle_of(int descriptor) { return reinterpret_cast<HANDLE>(_get_osfhandle(descriptor)); }

std::optional<FileIdentity> identify(HANDLE handle) {
    BY_HANDLE_FILE_INFORMATION about{};
    if (GetFileType(handle) != FILE_TYPE_DISK || !GetFileInformationByHandle(handle, &about)) {
        return std::nullopt;
    }
    return FileIdentity{about.dwVolumeSerialNumber,
                        std::uint64_t{about.nFileIndexHigh} << 32 | about.nFileIndexLow};
}

#else

constexpr int system_open_flags = O_CLOEXEC;

std::optional<FileIdentity> identify(const struct stat& status) {
    if (!S_ISREG(status.st_mode)) {
        return std::nullopt;
    }
    return FileIdentity{static_cast<std::uint64_t>(status.st_dev),
                        static_cast<std::uint64_t>(status.st_ino)};
}

#endif

}  // namespace

RawFile::RawFile(const std::string& path, Open mode)
    : descriptor_(::open(
          path.c_str(),
          O_WRONLY | O_APPEND | O_CREAT | system_open_flags | (mode == Open::new_only ? O_EXCL : 0),
          0666)) {
    require_success(descriptor_ >= 0);
}

RawFile::~RawFile() { ::close(descriptor_); }

bool RawFile::is_at(const std::string& path) const {
    return FileIdentity::of(path) == FileIdentity::of(descriptor_);
}

void RawFile::append(std::string_view bytes) const {
    constexpr std::size_t most_at_once = 1 << 30;
    while (!bytes.empty()) {
        const auto count = ::write(descriptor_, bytes.data(),
                                   static_cast<unsigned>(std::min(bytes.size(), most_at_once)));
        require_success(count >= 0 || errno == EINTR);
        bytes.remove_prefix(count > 0 ? static_cast<std::size_t>(count) : 0);
    }
}

std::recursive_mutex& output_mutex() {
    // Never destroyed, since a signal may come while the program exits.
    static auto* const mutex = new std::recursive_mutex;
    return *mutex;
}

#ifdef _WIN32

std::optional<FileIdentity> FileIdentity::of(const std::string& path) {
    const HANDLE handle =
        CreateFileA(path.c_str(), 0, FILE_SHARE_READ | FILE_SHARE_WRITE | FILE_SHARE_DELETE,
                    nullptr, OPEN_EXISTING, 0, nullptr);
    if (handle == INVALID_HANDLE_VALUE) {
        return std::nullopt;
    }
    const auto identity = identify(handle);
    CloseHandle(handle);
    return identity;
}

std::optional<FileIdentity> FileIdentity::of(int descriptor) {
    return identify(handle_of(descriptor));
}

std::uint64_t RawFile::size() const {
    const std::int64_t length = _filelengthi64(descriptor_);
    require_success(length >= 0);
    return static_cast<std::uint64_t>(length);
}

void RawFile::cut_to(std::uint64_t size) const {
    require_success(_chsize_s(descriptor_, static_cast<std::int64_t>(size)) == 0);
}

void RawFile::sync() const { require_success(_commit(descriptor_) == 0); }

bool RawFile::try_lock() const {
    // Windows locks also bar readers, so lock a byte far past any data.
    return LockFile(handle_of(descriptor_), 0, 0x7fffffff, 1, 0) ||
           GetLastError() != ERROR_LOCK_VIOLATION;
}

void replace_file(const std::string& from, const std::string& to) {
    if (!MoveFileExA(from.c_str(), to.c_str(),
                     MOVEFILE_REPLACE_EXISTING | MOVEFILE_WRITE_THROUGH)) {
        throw std::system_error(static_cast<int>(GetLastError()), std::system_category());
    }
}

#else

std::optional<FileIdentity> FileIdentity::of(const std::string& path) {
    struct stat status {};
    return stat(path.c_str(), &status) == 0 ? identify(status) : std::nullopt;
}

std::optional<FileIdentity> FileIdentity::of(int descriptor) {
    struct stat status {};
    return fstat(descriptor, &status) == 0 ? identify(status) : std::nullopt;
}

std::uint64_t RawFile::size() const {
    struct stat status {};
    require_success(fstat(descriptor_, &status) == 0);
    return static_cast<std::uint64_t>(status.st_size);
}

void RawFile::cut_to(std::uint64_t size) const {
    require_success(ftruncate(descriptor_, static_cast<off_t>(size)) == 0);
}

void RawFile::sync() const { require_success(fsync(descriptor_) == 0 || errno == EINVAL); }

bool RawFile::try_lock() const {
#ifdef __EMSCRIPTEN__
    return true;  // A page's files are its own.
#else
    // Some network file systems have no locks, which is no reason to refuse the work.
    return flock(descriptor_, LOCK_EX | LOCK_NB) == 0 || errno != EWOULDBLOCK;
#endif
}

void replace_file(const std::string& from, const std::string& to) {
    require_success(std::rename(from.c_str(), to.c_str()) == 0);
    // The new name outlasts a power cut only once its folder is synced too.
    const std::string folder = (std::filesystem::path(to).parent_path() / ".").string();
    if (const int handle = ::open(folder.c_str(), O_RDONLY | O_CLOEXEC); handle >= 0) {
        fsync(handle);
        ::close(handle);
    }
}

#endif

}  // namespace crownhead
