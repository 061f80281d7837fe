#pragma once

namespace crownhead::cli {

/// From now on the first Ctrl-C only sets `interrupted`; a second one ends the program.
void catch_interrupt();
bool interrupted();

/// Catches Ctrl-C only while it lives, for a program that may wait for input at other times.
struct InterruptCatcher {
    InterruptCatcher() { catch_interrupt(); }
    InterruptCatcher(const InterruptCatcher&) = delete;
    InterruptCatcher& operator=(const InterruptCatcher&) = delete;
    ~InterruptCatcher();
};

}  // namespace crownhead::cli
