// The engine as JavaScript sees it; scripts/gui/web/engine.d.ts has the types.

#include <emscripten/bind.h>

#include <string>

#include "crownhead/protocol/direct_uci_server.hpp"

namespace {

class WebEngine {
public:
    WebEngine(emscripten::val write_line, emscripten::val should_stop)
        : server_([=](std::string_view line) mutable { write_line(std::string(line)); },
                  [=]() mutable { return should_stop().as<bool>(); }) {}

    void receive(const std::string& line) { server_.receive(line); }

private:
    crownhead::DirectUciServer server_;
};

}  // namespace

EMSCRIPTEN_BINDINGS(crownhead) {
    emscripten::class_<WebEngine>("Engine")
        .constructor<emscripten::val, emscripten::val>()
        .function("receive", &WebEngine::receive);
}
