#pragma once

#include <string>
#include <vector>

#include "crownhead/base/text_source.hpp"

namespace crownhead::cli {

struct HubStart {
    /// Each is "NAME=VALUE".
    std::vector<std::string> params{};
    /// The line `hub` has been read already.
    bool greeted = false;
};

/// Speaks Hub on `input` and standard output until the host quits. Returns the exit status.
int serve_hub(LineReader& input, const HubStart& start);

}  // namespace crownhead::cli
