#pragma once

#include <cstdint>
#include <filesystem>
#include <memory>
#include <set>
#include <string>
#include <string_view>

#include "crownhead/base/output_claim.hpp"

namespace crownhead {

/// A file that is written under a temporary name in the same folder, and appears by rename. Every
/// failure throws an Error that names the file and the cause.
///
/// Each `write` is one finished piece of work, such as a game. If the writing ends without a
/// `commit`, by an exception, a signal or a full disk, a new file appears with the pieces that were
/// finished, and an earlier file of that name is left as it was.
///
/// A symbolic link is followed, and a replaced file keeps its permissions. A device or a pipe is
/// written directly.
class AtomicFile {
public:
    /// Claims the path, so construct it before the work starts.
    AtomicFile(std::string path, const OutputPolicy& policy);
    ~AtomicFile();
    AtomicFile(const AtomicFile&) = delete;
    AtomicFile& operator=(const AtomicFile&) = delete;

    bool replaces_a_file() const { return earlier_.size != 0; }
    bool replaces_an_input() const { return claim_.is_input(); }

    void write(std::string_view piece);
    /// Text that follows the last piece however the writing ends, such as a page's closing tags.
    void set_closing(std::string closing);
    /// The claim stays, and what is written next makes a newer version of the file. If another
    /// program has changed the file meanwhile, it saves under a free name and throws.
    void commit();
    /// Ends the writing early, as the destructor does. Returns a sentence that tells the user what
    /// became of the file, or nothing if no piece was waiting.
    std::string abandon();
    /// Forgets what was written since the last `commit`.
    void discard();

private:
    /// Enough to notice that another program has written the file.
    struct Stamp {
        std::uintmax_t size = 0;
        std::filesystem::file_time_type time{};

        static Stamp of(const std::string& path);
        bool operator==(const Stamp&) const = default;
    };

    [[noreturn]] void end_early(const std::string& cause);
    void open();
    void put(std::string_view bytes);
    std::string publish();

    OutputClaim claim_;
    std::string temporary_;
    Stamp earlier_;
    std::unique_ptr<RawFile> file_;
    std::uint64_t finished_bytes_ = 0;
    std::string closing_;
    bool abandoned_ = false;
};

/// By default for a file that is the program's own, not one that a user named.
void write_file_atomically(const std::string& path, std::string_view bytes,
                           const OutputPolicy& policy = {.if_present = IfPresent::replace});

/// Only `kill -9` or a power cut leaves a temporary or a lock behind, and the file's next writer
/// removes them. This removes those of the files in `folder` that have one of these `names`.
void remove_leftovers(const std::string& folder, const std::set<std::string>& names);

}  // namespace crownhead
