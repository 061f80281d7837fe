#pragma once

#include <stdexcept>

namespace crownhead {

/// Bad data or a refused request. The message names the cause and is fit to show to a user.
class Error : public std::runtime_error {
public:
    using std::runtime_error::runtime_error;
};

}  // namespace crownhead
