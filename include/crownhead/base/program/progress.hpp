#pragma once

#include <cstdint>
#include <string>
#include <string_view>

#include "crownhead/base/program/console.hpp"
#include "crownhead/base/time.hpp"

namespace crownhead {

/// One line on standard error that shows how far a long job has come and the time left. It shows
/// only on a terminal, and only once the job has run for a moment. Use it from one thread at a
/// time.
class Progress {
public:
    /// `total` is in any unit. With 0, for unknown, the time so far stands in for the time left.
    Progress(std::string label, std::uint64_t total);
    Progress(const Progress&) = delete;
    Progress& operator=(const Progress&) = delete;
    ~Progress() { clear_status(); }

    /// Whether `update` would draw now. Ask first when the detail costs something to make.
    bool due() const;
    /// Cheap to call often: it draws a few times a second at most.
    void update(std::uint64_t done, std::string_view detail = {});

private:
    std::string label_;
    std::uint64_t total_;
    bool on_terminal_;
    Instant start_ = now();
    Instant next_draw_;
};

}  // namespace crownhead
