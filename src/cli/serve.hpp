#pragma once

namespace crownhead::cli {

/// Speaks the protocol on standard input and output until `quit` or the end of input.
int serve();

}  // namespace crownhead::cli
