#include "mapped_file.hpp"

#include <filesystem>

#include "crownhead/base/error.hpp"

#ifdef _WIN32
#include <windows.h>
#else
#include <fcntl.h>
#include <sys/mman.h>
#include <sys/stat.h>
#include <unistd.h>

#include <cerrno>
#endif

namespace crownhead::endgame {
namespace {

#ifdef _WIN32

int map(const std::string& path, void*& data, std::size_t& size) {
    const HANDLE file = CreateFileW(std::filesystem::path(path).c_str(), GENERIC_READ,
                                    FILE_SHARE_READ | FILE_SHARE_DELETE, nullptr, OPEN_EXISTING,
                                    FILE_ATTRIBUTE_NORMAL, nullptr);
    if (file == INVALID_HANDLE_VALUE) {
        return static_cast<int>(GetLastError());
    }
    LARGE_INTEGER length{};
    GetFileSizeEx(file, &length);
    size = static_cast<std::size_t>(length.QuadPart);
    const HANDLE mapping = CreateFileMappingA(file, nullptr, PAGE_READONLY, 0, 0, nullptr);
    data = mapping != nullptr ? MapViewOfFile(mapping, FILE_MAP_READ, 0, 0, 0) : nullptr;
    const int error = data == nullptr && size != 0 ? static_cast<int>(GetLastError()) : 0;
    if (mapping != nullptr) {
        CloseHandle(mapping);
    }
    CloseHandle(file);
    return error;
}

void unmap(void* data, std::size_t /*size*/) { UnmapViewOfFile(data); }

#else

int map(const std::string& path, void*& data, std::size_t& size) {
    const int file = open(path.c_str(), O_RDONLY | O_CLOEXEC);
    if (file < 0) {
        return errno;
    }
    struct stat status {};
    int error = fstat(file, &status) == 0 ? 0 : errno;
    size = static_cast<std::size_t>(status.st_size);
    if (size != 0) {
        data = mmap(nullptr, size, PROT_READ, MAP_SHARED, file, 0);
        error = data == MAP_FAILED ? errno : 0;  // NOLINT(performance-no-int-to-ptr)
#ifdef MADV_HUGEPAGE
        // Probes are scattered, and with small pages most of them miss the TLB.
        if (error == 0) {
            madvise(data, size, MADV_HUGEPAGE);
        }
#endif
    }
    close(file);
    return error;
}

void unmap(void* data, std::size_t size) { munmap(data, size); }

#endif

}  // namespace

MappedFile::MappedFile(const std::string& path) {
    // Opening a pipe would wait for ever.
    std::error_code ignored;
    if (const auto status = std::filesystem::status(path, ignored);
        std::filesystem::exists(status) && !std::filesystem::is_regular_file(status)) {
        throw Error("it is not a file");
    }
    if (const int error = map(path, data_, size_); error != 0) {
        throw Error(std::system_category().message(error));
    }
}

MappedFile::~MappedFile() {
    if (data_ != nullptr) {
        unmap(data_, size_);
    }
}

}  // namespace crownhead::endgame
