#pragma once

// Ctrl-C, SIGTERM, SIGHUP and the closing of a Windows console all ask the program to stop.
namespace crownhead::cli {

/// From now on a request to stop that is not caught keeps what is finished of every output file,
/// leaves no temporary file, and then ends the program.
void watch_for_interrupts();

/// From now on the first request only sets `interrupted`; a second one ends the program.
void catch_interrupt();
bool interrupted();

/// Catches the request only while it lives, for a program that may wait for input at other times.
struct InterruptCatcher {
    InterruptCatcher() { catch_interrupt(); }
    InterruptCatcher(const InterruptCatcher&) = delete;
    InterruptCatcher& operator=(const InterruptCatcher&) = delete;
    ~InterruptCatcher();
};

}  // namespace crownhead::cli
