#pragma once

#include <cstddef>
#include <cstdint>
#include <memory>

namespace crownhead {

/// The bytes of the machine's memory, or of a container's share of it.
std::uint64_t usable_memory();

/// A big zeroed block for a hash table. It is page-aligned, uses huge pages where the system has
/// them, and costs no time or memory until it is touched.
class LargeMemory {
public:
    /// Only WebAssembly has to touch the memory to clear it.
    enum class Contents : bool { any, zeros };

    /// Throws an Error when that much cannot be had.
    explicit LargeMemory(std::size_t bytes, Contents contents = Contents::zeros);

    void* data() const { return block_.get(); }
    std::size_t size() const { return block_.get_deleter().bytes; }
    /// Lets the system take back the pages from `offset` on. They may then hold anything.
    void discard_from(std::size_t offset);

private:
    struct Release {
        std::size_t bytes;
        void operator()(void* block) const;
    };
    std::unique_ptr<void, Release> block_;
};

}  // namespace crownhead
