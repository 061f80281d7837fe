#ifdef _WIN32

#ifndef NOMINMAX
#define NOMINMAX
#endif
#include <fmt/format.h>
#include <io.h>
#include <process.h>
#include <windows.h>

#include <algorithm>
#include <array>
#include <cerrno>
#include <cmath>
#include <mutex>
#include <system_error>

#include "crownhead/base/error.hpp"
#include "crownhead/base/program/process.hpp"
#include "crownhead/base/text.hpp"
#include "error_stream.hpp"

namespace crownhead {
namespace {

constexpr DWORD pipe_bytes = 1 << 16;

using Handle = std::unique_ptr<void, decltype([](HANDLE handle) { CloseHandle(handle); })>;

[[noreturn]] void fail(const std::string& action) {
    const std::string reason = std::system_category().message(static_cast<int>(GetLastError()));
    throw Error(fmt::format("cannot {}: {}", action, trim(reason)));
}

Handle checked(HANDLE handle, const char* action) {
    if (handle == nullptr || handle == INVALID_HANDLE_VALUE) {
        fail(action);
    }
    return Handle(handle);
}

DWORD wait_milliseconds(Seconds wait) {
    return static_cast<DWORD>(std::clamp(std::ceil(wait.count() * 1000), 0.0, 2e9));
}

Handle open_for_child(const std::string& name, DWORD access) {
    SECURITY_ATTRIBUTES inherited{sizeof(SECURITY_ATTRIBUTES), nullptr, TRUE};
    return checked(CreateFileA(name.c_str(), access, FILE_SHARE_READ | FILE_SHARE_WRITE, &inherited,
                               OPEN_EXISTING, 0, nullptr),
                   "open a pipe");
}

/// Our end of a pipe. It is a named one, because only those can be waited on with a time limit.
class Pipe {
public:
    /// Returns the child's end.
    Handle open(bool we_write) {
        static int serial = 0;
        const std::string name =
            fmt::format(R"(\\.\pipe\crownhead-{}-{})", GetCurrentProcessId(), ++serial);
        const DWORD mode = (we_write ? PIPE_ACCESS_OUTBOUND : PIPE_ACCESS_INBOUND) |
                           FILE_FLAG_OVERLAPPED | FILE_FLAG_FIRST_PIPE_INSTANCE;
        pipe_ = checked(CreateNamedPipeA(name.c_str(), mode, PIPE_REJECT_REMOTE_CLIENTS, 1,
                                         pipe_bytes, pipe_bytes, 0, nullptr),
                        "make a pipe");
        event_ = checked(CreateEventA(nullptr, TRUE, FALSE, nullptr), "make an event");
        return open_for_child(name, we_write ? GENERIC_READ : GENERIC_WRITE);
    }

    /// Runs ReadFile or WriteFile. Returns the bytes moved within `wait`, or nothing once the
    /// other end has closed.
    template <class Operation, class Bytes>
    std::optional<DWORD> transfer(Operation operation, Bytes* bytes, std::size_t size,
                                  Seconds wait) {
        OVERLAPPED request{};
        request.hEvent = event_.get();
        if (!operation(pipe_.get(), bytes, static_cast<DWORD>(size), nullptr, &request)) {
            if (GetLastError() != ERROR_IO_PENDING) {
                return std::nullopt;
            }
            if (WaitForSingleObject(event_.get(), wait_milliseconds(wait)) != WAIT_OBJECT_0) {
                CancelIo(pipe_.get());
            }
        }
        DWORD count = 0;
        const bool open = GetOverlappedResult(pipe_.get(), &request, &count, TRUE) ||
                          GetLastError() == ERROR_OPERATION_ABORTED;
        return open ? std::optional(count) : std::nullopt;
    }

    /// Appends what has come within `wait`. Returns false once the other end has closed.
    bool read(std::string& text, Seconds wait) {
        std::array<char, 16384> buffer;
        const auto count = transfer(ReadFile, buffer.data(), buffer.size(), wait);
        text.append(buffer.data(), count.value_or(0));
        return count.has_value();
    }

private:
    Handle pipe_;
    Handle event_;
};

/// Quotes a word so that the C runtime hands it to the child unchanged.
std::string quote_argument(const std::string& word) {
    std::string result = "\"";
    std::size_t backslashes = 0;
    for (const char c : word) {
        if (c == '"') {
            result.append(backslashes + 1, '\\');
        }
        backslashes = c == '\\' ? backslashes + 1 : 0;
        result += c;
    }
    return result.append(backslashes, '\\') + '"';
}

/// The system ends every process in this job when its handle closes, however we die.
Handle make_job() {
    Handle job = checked(CreateJobObjectA(nullptr, nullptr), "make a job");
    JOBOBJECT_EXTENDED_LIMIT_INFORMATION limits{};
    limits.BasicLimitInformation.LimitFlags =
        JOB_OBJECT_LIMIT_KILL_ON_JOB_CLOSE | JOB_OBJECT_LIMIT_DIE_ON_UNHANDLED_EXCEPTION;
    SetInformationJobObject(job.get(), JobObjectExtendedLimitInformation, &limits, sizeof limits);
    return job;
}

}  // namespace

struct Process::State {
    Handle job = make_job();
    Handle child;
    Pipe input;
    Pipe output;
    Pipe errors;
    std::optional<ErrorStream> error_stream;
};

Process::Process(const ProcessSettings& settings) : state_(std::make_unique<State>()) {
    // A child inherits every inheritable handle, so only its own may exist when it starts.
    static std::mutex spawning;
    const std::lock_guard lock(spawning);
    const Handle nowhere = open_for_child("NUL", GENERIC_WRITE);
    const Handle input = state_->input.open(true);
    const Handle output = state_->output.open(false);
    const Handle errors = state_->errors.open(false);

    STARTUPINFOA startup{};
    startup.cb = sizeof startup;
    startup.dwFlags = STARTF_USESTDHANDLES;
    startup.hStdInput = input.get();
    startup.hStdOutput = settings.discard_output ? nowhere.get() : output.get();
    startup.hStdError = errors.get();
    std::string command;
    for (const std::string& word : settings.command_line) {
        command += (command.empty() ? "" : " ") + quote_argument(word);
    }
    PROCESS_INFORMATION started{};
    if (!CreateProcessA(nullptr, command.data(), nullptr, nullptr, TRUE,
                        CREATE_SUSPENDED | CREATE_NEW_PROCESS_GROUP, nullptr,
                        settings.directory.empty() ? nullptr : settings.directory.c_str(), &startup,
                        &started)) {
        fail("run " + settings.command_line[0]);
    }
    state_->child.reset(started.hProcess);
    const Handle thread(started.hThread);
    if (!AssignProcessToJobObject(state_->job.get(), started.hProcess)) {
        TerminateProcess(started.hProcess, 1);
        fail("take charge of " + settings.command_line[0]);
    }
    state_->error_stream.emplace(
        [pipe = &state_->errors](std::string& text, Seconds wait) {
            return pipe->read(text, wait);
        },
        settings.on_error_line);
    ResumeThread(started.hThread);
}

Process::~Process() {
    TerminateJobObject(state_->job.get(), 1);
    WaitForSingleObject(state_->child.get(), 5000);
}

std::optional<std::size_t> Process::write(std::string_view text, Seconds wait) {
    return state_->input.transfer(WriteFile, text.data(), text.size(), wait);
}

bool Process::read(std::string& output, Seconds wait) { return state_->output.read(output, wait); }

std::optional<std::string> Process::exit_status(Seconds wait) {
    if (WaitForSingleObject(state_->child.get(), wait_milliseconds(wait)) != WAIT_OBJECT_0) {
        return std::nullopt;
    }
    DWORD status = 0;
    GetExitCodeProcess(state_->child.get(), &status);
    return status > 255 ? fmt::format("exited with status {:#x}", status)
                        : fmt::format("exited with status {}", status);
}

std::string Process::last_error_line() const { return state_->error_stream->last_line(); }

int hand_over_to(std::vector<std::string> command_line) {
    const std::string program = command_line.at(0);
    std::vector<const char*> arguments(command_line.size() + 1, nullptr);
    for (std::size_t i = 0; i < command_line.size(); ++i) {
        command_line[i] = quote_argument(command_line[i]);
        arguments[i] = command_line[i].c_str();
    }
    const auto status = _spawnvp(_P_WAIT, program.c_str(), arguments.data());
    if (status == -1) {
        throw Error(std::generic_category().message(errno));
    }
    return static_cast<int>(status);
}

SharedLibrary::SharedLibrary(const std::string& path) {
    // A full path lets the library find the DLLs that lie beside it.
    std::array<char, 4096> full{};
    GetFullPathNameA(path.c_str(), full.size(), full.data(), nullptr);
    SetErrorMode(SEM_FAILCRITICALERRORS | SEM_NOGPFAULTERRORBOX);
    handle_ = LoadLibraryExA(full.data(), nullptr, LOAD_WITH_ALTERED_SEARCH_PATH);
    if (handle_ == nullptr) {
        fail("load " + path);
    }
}

void* SharedLibrary::find(const char* name) const {
    return reinterpret_cast<void*>(GetProcAddress(static_cast<HMODULE>(handle_), name));
}

std::string own_program() {
    std::array<char, 4096> path{};
    if (GetModuleFileNameA(nullptr, path.data(), path.size()) == 0) {
        fail("find this program's own file");
    }
    return path.data();
}

std::FILE* claim_standard_output() {
    std::FILE* stream = _fdopen(_dup(1), "w");
    if (stream == nullptr) {
        fail("use standard output");
    }
    _dup2(2, 1);
    SetStdHandle(STD_OUTPUT_HANDLE, GetStdHandle(STD_ERROR_HANDLE));
    return stream;
}

int times_suspended() { return 0; }

}  // namespace crownhead

#endif
