#include "crownhead/base/large_memory.hpp"

#include <fmt/format.h>

#include "crownhead/base/cgroup.hpp"
#include "crownhead/base/error.hpp"

#ifdef _WIN32
#include <windows.h>
#elif defined(__EMSCRIPTEN__)
#include <emscripten/heap.h>

#include <cstdlib>
#include <cstring>
#else
#include <sys/mman.h>
#include <unistd.h>

#include <algorithm>
#include <cstdint>
#endif

namespace crownhead {
namespace {

#ifdef _WIN32

void* reserve(std::size_t bytes) {
    return VirtualAlloc(nullptr, bytes, MEM_RESERVE | MEM_COMMIT, PAGE_READWRITE);
}

void release(void* block, std::size_t /*bytes*/) { VirtualFree(block, 0, MEM_RELEASE); }

void discard(void* first, std::size_t bytes) {
    VirtualAlloc(first, bytes, MEM_RESET, PAGE_READWRITE);
}

#elif defined(__EMSCRIPTEN__)

void* reserve(std::size_t bytes) { return std::aligned_alloc(64, (bytes + 63) / 64 * 64); }

void release(void* block, std::size_t /*bytes*/) { std::free(block); }

void discard(void* /*first*/, std::size_t /*bytes*/) {}

#else

/// Finding the limit takes longer than a block of this size is worth.
constexpr std::size_t always_available = 4 << 20;

void* reserve(std::size_t bytes) {
    // The system may promise more than it has, and then kill the process as the table fills.
    if (bytes > always_available && bytes > usable_memory() / 10 * 9) {
        return nullptr;
    }
    void* block = mmap(nullptr, bytes, PROT_READ | PROT_WRITE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
    if (block == MAP_FAILED) {  // NOLINT(performance-no-int-to-ptr): the system's own macro
        return nullptr;
    }
#ifdef MADV_HUGEPAGE
    madvise(block, bytes, MADV_HUGEPAGE);
#endif
    return block;
}

void release(void* block, std::size_t bytes) { munmap(block, bytes); }

void discard(void* first, std::size_t bytes) { madvise(first, bytes, MADV_DONTNEED); }

#endif

}  // namespace

std::uint64_t usable_memory() {
#ifdef _WIN32
    MEMORYSTATUSEX status{};
    status.dwLength = sizeof(status);
    GlobalMemoryStatusEx(&status);
    return status.ullTotalPhys;
#elif defined(__EMSCRIPTEN__)
    return emscripten_get_heap_max();
#else
    const auto machine = static_cast<std::uint64_t>(sysconf(_SC_PHYS_PAGES)) *
                         static_cast<std::uint64_t>(sysconf(_SC_PAGESIZE));
    return std::min(machine, cgroup_memory_limit().value_or(machine));
#endif
}

LargeMemory::LargeMemory(std::size_t bytes, [[maybe_unused]] Contents contents)
    : block_(reserve(bytes), Release{bytes}) {
    if (!block_) {
        throw Error(fmt::format("cannot get {} MB of memory", bytes >> 20));
    }
#ifdef __EMSCRIPTEN__
    std::memset(data(), 0, contents == Contents::zeros ? bytes : 0);
#endif
}

void LargeMemory::discard_from(std::size_t offset) {
    constexpr std::size_t largest_page = 1 << 16;
    offset = (offset + largest_page - 1) / largest_page * largest_page;
    if (offset < size()) {
        discard(static_cast<char*>(data()) + offset, size() - offset);
    }
}

void LargeMemory::Release::operator()(void* block) const { release(block, bytes); }

}  // namespace crownhead
