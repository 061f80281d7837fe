#pragma once

#include <functional>
#include <memory>
#include <string_view>

namespace crownhead {

class UciSession;

/// The UCI-style protocol where there are no threads, as in a browser. Each command is finished
/// before `receive` returns, so a search cannot hear a `stop` line, and asks `should_stop` instead.
class DirectUciServer {
public:
    DirectUciServer(std::function<void(std::string_view)> write_line,
                    std::function<bool()> should_stop);
    ~DirectUciServer();

    void receive(std::string_view line);

private:
    std::unique_ptr<UciSession> session_;
};

}  // namespace crownhead
