#pragma once

namespace crownhead::cli {

/// From now on the first Ctrl-C only sets `interrupted`; a second one ends the program.
void catch_interrupt();
bool interrupted();

}  // namespace crownhead::cli
