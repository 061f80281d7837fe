#pragma once

#include <cstddef>
#include <memory>
#include <string>

namespace crownhead::endgame {

/// Maps a whole file into read-only memory, which the system loads on demand and shares between
/// processes.
///
/// A plain mapping shows what others write to the file, and kills its reader with SIGBUS when they
/// cut it short, as `cp` does. This one keeps its bytes. Windows refuses the writers. Linux holds a
/// writer back, by a lease, until the mapping has been swapped for a private copy.
///
/// Null if the file has another size, or cannot be protected: a lease needs the file's owner, a
/// local disk and no writer at work.
std::shared_ptr<const char> try_map_file(const std::string& path, std::size_t size);

}  // namespace crownhead::endgame
