#include "crownhead/base/program/interrupt.hpp"

#include <atomic>
#include <chrono>
#include <csignal>
#include <string>
#include <thread>

#include "crownhead/base/output_claim.hpp"
#include "crownhead/base/parallel.hpp"
#include "crownhead/base/program/console.hpp"
#include "crownhead/base/time.hpp"

#ifdef _WIN32
#include <windows.h>
#else
#include <fcntl.h>
#include <unistd.h>

#include <array>
#include <cerrno>
#include <system_error>
#endif

namespace crownhead {
namespace {

std::atomic<bool> catching_interrupt = false;
std::atomic<bool> interrupt_seen = false;

/// Whether the command will see this request and stop by itself.
bool pass_to_command() { return catching_interrupt && !interrupt_seen.exchange(true); }

void save_outputs() {
    for (const std::string& message : abandon_outputs()) {
        print_error("stopped; " + message);
    }
}

#ifdef _WIN32

/// Runs on a thread of its own. The process ends when it returns, unless a key was caught.
BOOL WINAPI on_console_event(DWORD event) {
    if (pass_to_command()) {
        if (event == CTRL_C_EVENT || event == CTRL_BREAK_EVENT) {
            return TRUE;
        }
        std::this_thread::sleep_for(std::chrono::seconds(3));  // Of the five that Windows allows.
    }
    forbid_commits();
    save_outputs();
    return FALSE;
}

#else

/// A signal handler may not save files, so it wakes a thread through this pipe.
std::array<int, 2> signal_pipe = {-1, -1};

void on_signal(int signal) {
    // A closing terminal, or `timeout`, sends its signal twice, and means it once.
    static constinit std::atomic<Instant> ignore_until{Instant{}};
    if (pass_to_command()) {
        ignore_until = now() + std::chrono::seconds(1);
    } else if (signal == SIGINT || now() >= ignore_until.load()) {
        forbid_commits();
        const int earlier_errno = errno;
        const auto byte = static_cast<unsigned char>(signal);
        [[maybe_unused]] const auto written = write(signal_pipe[1], &byte, 1);
        errno = earlier_errno;
    }
}

void await_fatal_signal() {
    unsigned char signal = 0;
    while (read(signal_pipe[0], &signal, 1) != 1) {
    }
    save_outputs();
    std::signal(signal, SIG_DFL);
    kill(getpid(), signal);
}

/// Keeps clear of the standard streams' numbers, which are free if the caller closed them.
int private_copy(int descriptor) {
    const int copy = fcntl(descriptor, F_DUPFD_CLOEXEC, STDERR_FILENO + 1);
    close(descriptor);
    return copy;
}

std::atomic<bool> watching_signals = false;

#endif

}  // namespace

#ifdef _WIN32

void watch_for_interrupts() { SetConsoleCtrlHandler(on_console_event, TRUE); }

InterruptCatcher::InterruptCatcher() { catching_interrupt = true; }

#else

void watch_for_interrupts() {
    std::signal(SIGPIPE, SIG_IGN);
    std::signal(SIGXFSZ, SIG_IGN);
    if (pipe(signal_pipe.data()) != 0) {
        return;
    }
    signal_pipe = {private_copy(signal_pipe[0]), private_copy(signal_pipe[1])};
    if (signal_pipe[0] < 0 || signal_pipe[1] < 0) {
        return;
    }
    try {
        start_background_thread(await_fatal_signal).detach();
    } catch (const std::system_error&) {
        return;  // With no thread to spare, a signal just ends the program.
    }
    watching_signals = true;
    for (const int signal : {SIGINT, SIGTERM, SIGHUP}) {
        // One that was ignored, as by nohup, stays so.
        struct sigaction earlier {};
        if (sigaction(signal, nullptr, &earlier) == 0 && earlier.sa_handler != SIG_IGN) {
            std::signal(signal, on_signal);
        }
    }
}

InterruptCatcher::InterruptCatcher() {
    catching_interrupt = true;
    // A script's background job starts with SIGINT ignored, and may still be stopped by it.
    if (watching_signals) {
        std::signal(SIGINT, on_signal);
    }
}

#endif

InterruptCatcher::~InterruptCatcher() { catching_interrupt = false; }

bool interrupted() { return interrupt_seen; }

}  // namespace crownhead
