#include "crownhead/base/parallel.hpp"

#include <algorithm>
#include <atomic>
#include <csignal>
#include <exception>
#include <system_error>
#include <utility>
#include <vector>

#include "crownhead/base/cgroup.hpp"

namespace crownhead {

int all_cores() {
    static const std::uint64_t quota = cgroup_core_limit().value_or(UINT64_MAX);
    return static_cast<int>(
        std::clamp<std::uint64_t>(std::thread::hardware_concurrency(), 1, quota));
}

void for_each_index(std::size_t count, int threads,
                    const std::function<void(std::size_t, int)>& task) {
    std::atomic<std::size_t> next = 0;
    std::atomic<bool> failed = false;
    std::exception_ptr failure;
    const auto work = [&](int thread) {
        try {
            for (std::size_t i = next++; i < count && !failed; i = next++) {
                task(i, thread);
            }
        } catch (...) {
            if (!failed.exchange(true)) {
                failure = std::current_exception();
            }
        }
    };
    std::vector<std::thread> helpers;
    helpers.reserve(threads);
    try {
        for (int thread = 1; thread < threads && helpers.size() + 1 < count; ++thread) {
            helpers.emplace_back(work, thread);
        }
    } catch (const std::system_error&) {
        // The threads that did start will do the work.
    }
    work(0);
    for (std::thread& helper : helpers) {
        helper.join();
    }
    if (failure) {
        std::rethrow_exception(failure);
    }
}

std::thread start_background_thread(std::function<void()> work) {
#if !defined(_WIN32) && !defined(__EMSCRIPTEN__)
    // A new thread inherits the mask, which leaves it no moment without one.
    class SignalsBlocked {
    public:
        SignalsBlocked() {
            sigset_t all{};
            sigfillset(&all);
            pthread_sigmask(SIG_BLOCK, &all, &earlier_);
        }
        SignalsBlocked(const SignalsBlocked&) = delete;
        SignalsBlocked& operator=(const SignalsBlocked&) = delete;
        ~SignalsBlocked() { pthread_sigmask(SIG_SETMASK, &earlier_, nullptr); }

    private:
        sigset_t earlier_{};
    };
    const SignalsBlocked blocked;
#endif
    return std::thread(std::move(work));
}

}  // namespace crownhead
