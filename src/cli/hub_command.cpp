#include "command.hpp"
#include "crownhead/protocol/serve.hpp"

namespace crownhead::cli {

void add_hub_command(Command& program) {
    Command command =
        program.subcommand("hub", "Speak the Hub protocol on standard input and output");
    auto& params = command.arguments<std::vector<std::string>>();
    command.option("--set NAME=VALUE", params, "Set a parameter, for a host that cannot");
    command.examples({"crownhead hub", "crownhead hub --set variant=frisian --set threads=2"});
    command.on_run([&params] {
        serve_hub(params);
        return exit_success;
    });
}

}  // namespace crownhead::cli
