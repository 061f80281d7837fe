#ifndef _WIN32

#include <dlfcn.h>
#include <fcntl.h>
#include <fmt/format.h>
#include <poll.h>
#include <spawn.h>
#include <sys/wait.h>
#include <unistd.h>
#ifdef __APPLE__
#include <mach-o/dyld.h>
#endif

#include <algorithm>
#include <array>
#include <cassert>
#include <cerrno>
#include <climits>
#include <cmath>
#include <csignal>
#include <filesystem>
#include <mutex>
#include <system_error>
#include <thread>

#include "crownhead/base/error.hpp"
#include "crownhead/base/program/process.hpp"
#include "error_stream.hpp"

#ifdef __APPLE__
extern char** environ;
#endif

namespace crownhead {
namespace {

constexpr int discarded = -1;

std::string system_message(int code) { return std::generic_category().message(code); }

int poll_milliseconds(Seconds wait) {
    return static_cast<int>(std::clamp(std::ceil(wait.count() * 1000), 0.0, double{INT_MAX}));
}

class Descriptor {
public:
    Descriptor() = default;
    Descriptor(const Descriptor&) = delete;
    Descriptor& operator=(const Descriptor&) = delete;
    ~Descriptor() { reset(); }

    int get() const { return number_; }
    void reset(int number = -1) {
        if (number_ >= 0) {
            close(number_);
        }
        number_ = number;
    }

private:
    int number_ = -1;
};

void open_pipe(Descriptor& reader, Descriptor& writer) {
    std::array<int, 2> ends{};
    if (pipe(ends.data()) != 0) {
        throw Error("cannot make a pipe: " + system_message(errno));
    }
    for (const int end : ends) {
        fcntl(end, F_SETFD, FD_CLOEXEC);
    }
    reader.reset(ends[0]);
    writer.reset(ends[1]);
}

sigset_t signal_set(std::initializer_list<int> signals) {
    sigset_t set;
    sigemptyset(&set);
    for (const int signal : signals) {
        sigaddset(&set, signal);
    }
    return set;
}

std::vector<char*> argv_of(std::vector<std::string>& command_line) {
    assert(!command_line.empty());
    std::vector<char*> arguments(command_line.size() + 1, nullptr);
    std::transform(command_line.begin(), command_line.end(), arguments.begin(),
                   [](std::string& word) { return word.data(); });
    return arguments;
}

/// Starts a program in process group `group`, or in a new one when that is 0.
pid_t spawn(ProcessSettings settings, const std::array<int, 3>& streams, pid_t group) {
    posix_spawn_file_actions_t actions;
    posix_spawn_file_actions_init(&actions);
    for (int target = 0; target < 3; ++target) {
        if (streams.at(target) == discarded) {
            posix_spawn_file_actions_addopen(&actions, target, "/dev/null", O_RDWR, 0);
        } else {
            posix_spawn_file_actions_adddup2(&actions, streams.at(target), target);
        }
    }
#if defined(__GLIBC__) && (__GLIBC__ > 2 || __GLIBC_MINOR__ >= 34)
    // Sockets and files that libraries opened are not marked to close on exec.
    posix_spawn_file_actions_addclosefrom_np(&actions, 3);
#endif
    if (!settings.directory.empty()) {
        posix_spawn_file_actions_addchdir_np(&actions, settings.directory.c_str());
    }

    const sigset_t restored = signal_set({SIGPIPE});
    const sigset_t blocked = signal_set({});
    posix_spawnattr_t attributes;
    posix_spawnattr_init(&attributes);
    posix_spawnattr_setsigdefault(&attributes, &restored);
    posix_spawnattr_setsigmask(&attributes, &blocked);
    posix_spawnattr_setpgroup(&attributes, group);
    posix_spawnattr_setflags(
        &attributes, POSIX_SPAWN_SETPGROUP | POSIX_SPAWN_SETSIGDEF | POSIX_SPAWN_SETSIGMASK);

    const std::vector<char*> arguments = argv_of(settings.command_line);
    pid_t pid = 0;
    const int failure =
        posix_spawnp(&pid, arguments[0], &actions, &attributes, arguments.data(), environ);
    posix_spawnattr_destroy(&attributes);
    posix_spawn_file_actions_destroy(&actions);
    if (failure != 0) {
        throw Error(
            fmt::format("cannot run {}: {}", settings.command_line[0], system_message(failure)));
    }
    // Where spawning is a plain fork, as under qemu, the child may not have made its group yet,
    // and the next one could not join it. Elsewhere the child has, and this fails harmlessly.
    setpgid(pid, group);
    return pid;
}

void reap(pid_t pid) {
    while (waitpid(pid, nullptr, 0) < 0 && errno == EINTR) {
    }
}

std::string describe_exit(int status) {
    return WIFSIGNALED(status) ? fmt::format("was killed by signal {}", WTERMSIG(status))
                               : fmt::format("exited with status {}", WEXITSTATUS(status));
}

bool await_input(int descriptor, Seconds wait) {
    pollfd watched{descriptor, POLLIN, 0};
    return poll(&watched, 1, poll_milliseconds(wait)) > 0;
}

/// Returns false at the end of the stream.
bool append_ready(int descriptor, std::string& text) {
    std::array<char, 16384> buffer;  // NOLINT(*-member-init): filled by read
    const ssize_t count = ::read(descriptor, buffer.data(), buffer.size());
    if (count > 0) {
        text.append(buffer.data(), static_cast<std::size_t>(count));
    }
    return count > 0 || (count < 0 && errno == EINTR);
}

}  // namespace

// A dead runner can clean up nothing, so each child shares a process group with a guard: a shell
// that waits on a pipe from us, and kills the whole group when the system closes our end.
struct Process::State {
    State() = default;
    State(const State&) = delete;
    State& operator=(const State&) = delete;
    ~State() {
        if (guard != 0) {
            kill(-guard, SIGKILL);
            reap(guard);
        }
        if (child != 0 && !exit_status) {
            kill(child, SIGKILL);
            reap(child);
        }
    }

    pid_t guard = 0;
    pid_t child = 0;
    Descriptor guard_pipe;
    Descriptor input;
    Descriptor output;
    Descriptor errors;
    std::optional<ErrorStream> error_stream;
    std::optional<std::string> exit_status;
};

Process::Process(const ProcessSettings& settings) : state_(std::make_unique<State>()) {
    // No other thread may spawn between a pipe's birth and its close-on-exec mark.
    static std::mutex spawning;
    const std::lock_guard lock(spawning);
    // A write to a dead child must fail, not kill us.
    static_cast<void>(std::signal(SIGPIPE, SIG_IGN));

    Descriptor guard_input;
    open_pipe(guard_input, state_->guard_pipe);
    state_->guard =
        spawn({.command_line = {"/bin/sh", "-c", "trap '' HUP TERM; read _; kill -s KILL 0"}},
              {guard_input.get(), discarded, discarded}, 0);

    Descriptor input;
    Descriptor output;
    Descriptor errors;
    open_pipe(input, state_->input);
    fcntl(state_->input.get(), F_SETFL, O_NONBLOCK);
    if (!settings.discard_output) {
        open_pipe(state_->output, output);
    }
    open_pipe(state_->errors, errors);
    state_->child = spawn(settings, {input.get(), output.get(), errors.get()}, state_->guard);
    state_->error_stream.emplace(
        [stream = state_->errors.get()](std::string& text, Seconds wait) {
            return !await_input(stream, wait) || append_ready(stream, text);
        },
        settings.on_error_line);
}

Process::~Process() = default;

std::optional<std::size_t> Process::write(std::string_view text, Seconds wait) {
    const ssize_t count = ::write(state_->input.get(), text.data(), text.size());
    if (count >= 0) {
        return count;
    }
    if (errno != EAGAIN && errno != EINTR) {
        return std::nullopt;
    }
    pollfd watched{state_->input.get(), POLLOUT, 0};
    poll(&watched, 1, poll_milliseconds(wait));
    return 0;
}

bool Process::read(std::string& output, Seconds wait) {
    if (await_input(state_->output.get(), wait)) {
        return append_ready(state_->output.get(), output);
    }
    // A grandchild can hold the pipe open after the child has gone.
    return !exit_status(Seconds::zero()) || await_input(state_->output.get(), Seconds::zero());
}

std::optional<std::string> Process::exit_status(Seconds wait) {
    const Instant deadline = from_now(wait);
    while (!state_->exit_status) {
        int status = 0;
        if (waitpid(state_->child, &status, WNOHANG) == state_->child) {
            state_->exit_status = describe_exit(status);
        } else if (now() >= deadline) {
            break;
        } else {
            std::this_thread::sleep_for(std::chrono::milliseconds(1));
        }
    }
    return state_->exit_status;
}

std::string Process::last_error_line() const { return state_->error_stream->last_line(); }

int hand_over_to(std::vector<std::string> command_line) {
    const std::vector<char*> arguments = argv_of(command_line);
    execvp(arguments[0], arguments.data());
    throw Error(system_message(errno));
}

SharedLibrary::SharedLibrary(const std::string& path)
    // Without a slash the loader would search the system's folders, not the working directory.
    : handle_(dlopen((path.find('/') == std::string::npos ? "./" + path : path).c_str(),
                     RTLD_NOW | RTLD_LOCAL)) {
    if (handle_ == nullptr) {
        throw Error(fmt::format("cannot load {}", dlerror()));  // NOLINT(concurrency-mt-unsafe)
    }
}

void* SharedLibrary::find(const char* name) const { return dlsym(handle_, name); }

std::string own_program() {
    std::array<char, 4096> path{};
#ifdef __APPLE__
    std::uint32_t size = path.size();
    const bool found = _NSGetExecutablePath(path.data(), &size) == 0;
#else
    const bool found = readlink("/proc/self/exe", path.data(), path.size() - 1) > 0;
#endif
    if (!found) {
        throw Error("cannot find this program's own file");
    }
    return std::filesystem::weakly_canonical(path.data()).string();
}

std::FILE* claim_standard_output() {
    std::FILE* stream = fdopen(dup(STDOUT_FILENO), "w");
    if (stream == nullptr) {
        throw Error("cannot use standard output: " + system_message(errno));
    }
    dup2(STDERR_FILENO, STDOUT_FILENO);
    return stream;
}

// A handler might run only after another thread had seen its clock jump. A blocked SIGCONT still
// wakes the process, and is pending for every thread from that moment.
int times_suspended() {
    static std::mutex counting;
    static int count = 0;
    const std::lock_guard lock(counting);
    const sigset_t wanted = signal_set({SIGCONT});
    pthread_sigmask(SIG_BLOCK, &wanted, nullptr);
    sigset_t pending = signal_set({});
    sigpending(&pending);
    if (int signal = 0; sigismember(&pending, SIGCONT) == 1 && sigwait(&wanted, &signal) == 0) {
        ++count;
    }
    return count;
}

}  // namespace crownhead

#endif
