#include "crownhead/protocol/uci_server.hpp"
#include "uci_session.hpp"

namespace crownhead {

DirectUciServer::DirectUciServer(std::function<void(std::string_view)> write_line,
                                 std::function<bool()> should_stop)
    : session_(std::make_unique<UciSession>(SessionHost{.write_line = std::move(write_line),
                                                        .should_stop = std::move(should_stop)})) {}

DirectUciServer::~DirectUciServer() = default;

void DirectUciServer::receive(std::string_view line) {
    if (const uci::Command command = UciSession::parse(line); !command.word.empty()) {
        session_->execute(command);
    }
}

}  // namespace crownhead
