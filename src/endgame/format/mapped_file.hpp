#pragma once

#include <cstddef>
#include <memory>
#include <string>

namespace crownhead::endgame {

/// A whole file in read-only memory, which the system loads on demand and shares between processes.
///
/// A plain mapping shows what others write to the file, and kills its reader with SIGBUS when they
/// cut it short, as `cp` does. This one keeps its bytes. Windows refuses the writers. Linux holds a
/// writer back, by a lease, until the mapping has been swapped for a private copy.
class MappedFile {
public:
    /// Null if the file has another size, or cannot be protected: a lease takes the file's owner, a
    /// local disk and no writer at work.
    static std::unique_ptr<MappedFile> try_map(const std::string& path, std::size_t size);

    MappedFile(const MappedFile&) = delete;
    MappedFile& operator=(const MappedFile&) = delete;
    ~MappedFile();

    const char* data() const { return static_cast<const char*>(data_); }

private:
    struct Guard;

    MappedFile();

    void* data_ = nullptr;
    std::unique_ptr<Guard> guard_;
};

}  // namespace crownhead::endgame
