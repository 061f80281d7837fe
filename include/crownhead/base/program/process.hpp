#pragma once

#include <cstddef>
#include <cstdio>
#include <functional>
#include <memory>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "crownhead/base/time.hpp"

// Child processes and shared libraries, in process_posix.cpp and process_windows.cpp.
namespace crownhead {

using LineHandler = std::function<void(std::string_view)>;

struct ProcessSettings {
    /// The program, then its arguments. No shell reads them.
    std::vector<std::string> command_line;
    /// Empty for our own working directory.
    std::string directory{};
    /// For a child that is spoken to another way, and whose output nobody would drain.
    bool discard_output = false;
    /// Hears each line of standard error, on a thread of its own.
    LineHandler on_error_line = [](std::string_view) {};
};

/// A child process behind pipes. It and its own children end when this object does, and also
/// when our process dies, even by SIGKILL.
class Process {
public:
    /// Throws an Error that names the cause when the program cannot be run.
    explicit Process(const ProcessSettings& settings);
    Process(const Process&) = delete;
    Process& operator=(const Process&) = delete;
    ~Process();

    /// Returns how many bytes the child took within `wait`, or nothing when it is gone.
    std::optional<std::size_t> write(std::string_view text, Seconds wait);
    /// Appends what output has come within `wait`, maybe none. Returns false at its end.
    bool read(std::string& output, Seconds wait);
    /// How the child ended, such as "exited with status 3"; nothing if it outlasts `wait`.
    std::optional<std::string> exit_status(Seconds wait);
    /// The last line that the child wrote to standard error.
    std::string last_error_line() const;

private:
    struct State;
    std::unique_ptr<State> state_;
};

/// Runs a program with our standard streams, and returns its exit status. Where the system allows,
/// it replaces this process, so signals reach it directly. Throws an Error with the system's
/// reason.
int hand_over_to(std::vector<std::string> command_line);

/// A shared library, which stays loaded until the process ends.
class SharedLibrary {
public:
    /// Throws an Error with the loader's reason.
    explicit SharedLibrary(const std::string& path);
    /// Null when there is no such export.
    void* find(const char* name) const;

private:
    void* handle_;
};

/// The path of the running program.
std::string own_program();

/// Returns a private stream to standard output, and sends whatever else is printed there to
/// standard error. A library's own printing then cannot corrupt a protocol.
std::FILE* claim_standard_output();

/// How often this process has gone on after being suspended, as by Ctrl-Z and `fg`. Counting starts
/// with the first call, which must come before there are other threads.
int times_suspended();

}  // namespace crownhead
