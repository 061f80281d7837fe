#include "serve.hpp"

#include <optional>

#include "command.hpp"
#include "crownhead/base/program/console.hpp"
#include "crownhead/base/text.hpp"
#include "crownhead/base/text_source.hpp"
#include "crownhead/protocol/uci_server.hpp"
#include "hub_loop.hpp"

namespace crownhead::cli {

int serve() {
    if (is_terminal(stdin)) {
        std::fputs("Waiting for protocol commands, such as 'uci' or 'quit'. See also --help.\n",
                   stderr);
    }
    LineReader input(TextSource::from_file("-"));
    std::optional<UciServer> server(std::in_place, print_line);
    for (bool wanted = true, first = true; wanted;) {
        try {
            const auto line = input.next();
            std::string_view rest = line ? std::string_view(*line) : "";
            const std::string_view word = take_word(rest);
            if (first && word == "hub") {
                server.reset();
                return serve_hub(input, {.greeted = true});
            }
            first = first && word.empty();
            wanted = line && server->receive(*line);
        } catch (const LineTooLong& error) {
            first = false;
            server->refuse(error.what());
        }
    }
    server->finish();
    return exit_success;
}

}  // namespace crownhead::cli
