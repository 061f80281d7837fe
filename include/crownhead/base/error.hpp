#pragma once

#include <stdexcept>

namespace crownhead {

/// Bad data or a refused request. The message names the cause and is fit to show to a user.
class Error : public std::runtime_error {
public:
    using std::runtime_error::runtime_error;
};

/// A request that is wrong whatever the data, such as two flags that exclude each other. It is not
/// an Error, so code that reports bad data and carries on lets it through.
class UsageError : public std::runtime_error {
public:
    using std::runtime_error::runtime_error;
};

}  // namespace crownhead
