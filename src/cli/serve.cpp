#include "serve.hpp"

#include "command.hpp"
#include "crownhead/base/text_source.hpp"
#include "crownhead/protocol/uci_server.hpp"
#include "output.hpp"

namespace crownhead::cli {

int serve() {
    if (is_terminal(stdin)) {
        std::fputs("Waiting for protocol commands, such as 'uci' or 'quit'. See also --help.\n",
                   stderr);
    }
    LineReader input(TextSource::from_file("-"));
    UciServer server(print_line);
    for (bool wanted = true; wanted;) {
        try {
            const auto line = input.next();
            wanted = line && server.receive(*line);
        } catch (const LineTooLong& error) {
            server.refuse(error.what());
        }
    }
    server.finish();
    return exit_success;
}

}  // namespace crownhead::cli
