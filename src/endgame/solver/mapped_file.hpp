#pragma once

#include <string>
#include <string_view>

namespace crownhead::endgame {

/// A whole file in read-only memory, which the system loads on demand and shares between processes.
class MappedFile {
public:
    /// Throws an Error that gives the cause, but not the path.
    explicit MappedFile(const std::string& path);
    MappedFile(const MappedFile&) = delete;
    MappedFile& operator=(const MappedFile&) = delete;
    ~MappedFile();

    std::string_view bytes() const { return {static_cast<const char*>(data_), size_}; }

private:
    void* data_ = nullptr;
    std::size_t size_ = 0;
};

}  // namespace crownhead::endgame
