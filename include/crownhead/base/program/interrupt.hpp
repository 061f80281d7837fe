#pragma once

// Ctrl-C, SIGTERM, SIGHUP and the closing of a Windows console all ask the program to stop.
namespace crownhead {

/// From now on a request to stop that is not caught keeps what is finished of every output file,
/// leaves no temporary file, and then ends the program. A closed pipe, or a file past its quota,
/// shows as a failed write and not as a signal.
void watch_for_interrupts();

/// Whether an InterruptCatcher has caught a request.
bool interrupted();

/// While it lives, the first request only sets `interrupted`. A second one ends the program.
struct InterruptCatcher {
    InterruptCatcher();
    InterruptCatcher(const InterruptCatcher&) = delete;
    InterruptCatcher& operator=(const InterruptCatcher&) = delete;
    ~InterruptCatcher();
};

}  // namespace crownhead
