#pragma once

#include <optional>
#include <string>
#include <vector>

#include "crownhead/base/atomic_file.hpp"

namespace crownhead {

/// Where a user asked for a result to go: an AtomicFile, or else standard output.
class OutputFile {
public:
    /// How much of the inputs the output will hold. Only with all may it replace one of them.
    enum class Holds : std::uint8_t { less, all };

    OutputFile() = default;
    OutputFile(const OutputFile&) = delete;
    OutputFile& operator=(const OutputFile&) = delete;
    /// Without a `commit`, keeps what AtomicFile does, and says so.
    ~OutputFile();

    bool is_given() const { return !path.empty(); }
    bool is_standard_output() const { return path == "-"; }

    /// Call it before the work starts, with every file that the command reads. Throws a UsageError
    /// when an input would be lost, and an Error when the file is in the way or cannot be written.
    void open(const std::vector<std::string>& inputs, Holds holds = Holds::less);
    /// False when the text is for standard output.
    bool is_open() const { return file_.has_value(); }
    bool replaces_a_file() const { return file_ && file_->replaces_a_file(); }
    bool replaces_an_input() const { return file_ && file_->replaces_an_input(); }
    /// One finished piece of work, such as a game, which then outlives any early end.
    void write(std::string_view piece);
    /// Text that follows the last piece however the writing ends.
    void set_closing(std::string closing);
    void commit();
    /// Throws an Error that says that the old file was left as it was, and why.
    [[noreturn]] void give_up(std::string_view why);

    /// Empty or "-" for standard output.
    std::string path;
    /// Whether a file that is already there may be replaced.
    bool force = false;

private:
    std::string closing_;
    std::optional<AtomicFile> file_;
};

}  // namespace crownhead
