#include "command.hpp"
#include "crownhead/protocol/serve.hpp"

namespace crownhead::cli {

void add_checkerboard_command(Command& program) {
    Command command = program.subcommand(
        "checkerboard", "Make a CheckerBoard engine library speak the UCI-style protocol");
    auto& library = command.arguments<std::string>();
    command.option("library FILE", library, "The engine's .dll or .so").required();
    command.examples({"crownhead checkerboard engines/cake.dll"});
    command.on_run([&library] {
        serve_library(library);
        return exit_success;
    });
}

}  // namespace crownhead::cli
