#pragma once

#include <cstdint>
#include <functional>
#include <memory>
#include <string>
#include <string_view>
#include <vector>

#include "crownhead/base/error.hpp"

// The rules for every file that is written, which docs/formats.md states for users. AtomicFile and
// AppendFile do the writing, and each holds an OutputClaim.
namespace crownhead {

/// What becomes of a file that is there already. An empty one is never in the way.
enum class IfPresent : std::uint8_t {
    refuse,
    /// The user asked for that, or the file is the program's own.
    replace,
    /// The output is everything that the file holds, and more.
    extend,
};

struct OutputPolicy {
    IfPresent if_present = IfPresent::refuse;
    /// Ends the refusal "FILE already exists; ...".
    std::string advice = "choose another name";
    /// Every file that the command reads, with "-" for standard input.
    std::vector<std::string> inputs{};
    /// Whether the output will hold all that the inputs do, so that it may replace one of them.
    bool holds_inputs = false;
};

class OutputIsInput : public Error {
public:
    using Error::Error;
};

class OutputInUse : public Error {
public:
    using Error::Error;
};

/// Whether two paths lead to one file, through any links, or will once it is made.
bool is_same_file(const std::string& first, const std::string& second);
/// Whether `path` is an ordinary file with something in it.
bool holds_data(const std::string& path);
/// `path`, or else the first of `name-2.ext`, `name-3.ext` and so on that holds no data.
std::string free_path(const std::string& path);
/// With its parents, if it is not there. Throws an Error that names it and the cause.
void make_folder(const std::string& folder);

/// Throws an Error unless `policy` lets `path` be written. Changes nothing.
void check_output(const std::string& path, const OutputPolicy& policy);
/// Throws OutputIsInput when standard output is redirected to one of `inputs`.
void check_standard_output(const std::vector<std::string>& inputs);

/// Safe in a signal handler, which then has `abandon_outputs` called. The signal may also have
/// ended a program that feeds this one, and what was cut short so must not pass for whole.
void forbid_commits() noexcept;
/// For a process about to die: keeps what is finished of every output, removes temporary files and
/// locks, and returns what to tell the user. From then on any thread that writes waits for ever.
/// Call it from an ordinary thread, not from a signal handler.
std::vector<std::string> abandon_outputs();

class RawFile;

/// The sole right to write a path. Take it before the work starts, and before reading a file that
/// is to be extended. It is a lock on a file beside the path, so it ends with its process.
class OutputClaim {
public:
    /// Throws as `check_output` does, OutputInUse, or an Error when the folder cannot be written.
    OutputClaim(std::string path, const OutputPolicy& policy);
    ~OutputClaim();
    OutputClaim(const OutputClaim&) = delete;
    OutputClaim& operator=(const OutputClaim&) = delete;

    const std::string& path() const { return path_; }
    /// Where the path leads, through any symbolic links.
    const std::string& target() const { return target_; }
    /// A device or a pipe, such as /dev/stdout, which cannot be locked, replaced or cut.
    bool is_stream() const { return target_.empty(); }
    bool is_input() const { return is_input_; }
    /// The name of a working file beside the target, which only the holder of the claim uses.
    std::string beside(std::string_view suffix) const;
    /// Throws the Error "cannot write PATH: CAUSE".
    [[noreturn]] void fail(std::string_view cause) const;

private:
    friend class AtomicFile;
    friend std::vector<std::string> abandon_outputs();

    std::string lock_path() const;
    void lock();
    void unlock();

    std::string path_;
    std::string target_;
    bool is_input_ = false;
    std::unique_ptr<RawFile> lock_;
    /// Saves what it can, and returns a sentence for the user or nothing.
    std::function<std::string()> on_abandon_;
};

}  // namespace crownhead
