#include "checkpoint.hpp"

#include <cstring>

#include "crownhead/base/atomic_file.hpp"
#include "crownhead/base/bytes.hpp"
#include "crownhead/base/checksum.hpp"
#include "crownhead/base/stored_file.hpp"

namespace crownhead::train {
namespace {

constexpr FileFormat checkpoint_format{"checkpoint", 1, 64 << 20};

}  // namespace

Checkpoint::Checkpoint(std::string path, const Variant& variant, std::string_view fit,
                       Memory memory)
    : path_(std::move(path)),
      variant_(stored_name(variant)),
      fit_(checksum(fit, checksum(variant_))),
      memory_(std::move(memory)) {}

bool Checkpoint::restore() const {
    if (path_.empty() || !holds_data(path_)) {
        return true;
    }
    try {
        const std::string contents = read_stored_file(checkpoint_format, path_);
        ByteReader bytes(unseal(checkpoint_format, contents, path_).body, path_);
        if (bytes.number<std::uint64_t>() != fit_) {
            return false;
        }
        for (const auto part : memory_) {
            std::memcpy(part.data(), bytes.take(part.size()).data(), part.size());
        }
        return true;
    } catch (const DamagedFile&) {
        return false;
    }
}

void Checkpoint::save() const {
    if (path_.empty()) {
        return;
    }
    std::string body;
    append_number<std::uint64_t>(body, fit_);
    for (const auto part : memory_) {
        body.append(reinterpret_cast<const char*>(part.data()), part.size());
    }
    write_file_atomically(path_, seal(checkpoint_format, {variant_, body}));
}

}  // namespace crownhead::train
