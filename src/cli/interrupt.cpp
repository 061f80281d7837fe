#include "interrupt.hpp"

#include <atomic>
#include <csignal>

namespace crownhead::cli {
namespace {

std::atomic<bool> interrupt_seen = false;

void on_interrupt(int signal) {
    interrupt_seen = true;
    std::signal(signal, SIG_DFL);
}

}  // namespace

void catch_interrupt() { std::signal(SIGINT, on_interrupt); }

InterruptCatcher::~InterruptCatcher() {
    if (!interrupt_seen) {
        std::signal(SIGINT, SIG_DFL);
    }
}

bool interrupted() { return interrupt_seen; }

}  // namespace crownhead::cli
