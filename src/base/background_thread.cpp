#include "crownhead/base/background_thread.hpp"

#include <csignal>
#include <utility>

namespace crownhead {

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
