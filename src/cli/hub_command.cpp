#include <fmt/format.h>

#include <chrono>
#include <thread>

#ifdef __linux__
#include <sys/ioctl.h>
#include <sys/stat.h>
#include <unistd.h>
#endif

#include "command.hpp"
#include "crownhead/base/program/console.hpp"
#include "crownhead/base/text.hpp"
#include "crownhead/protocol/hub_server.hpp"
#include "hub_loop.hpp"

namespace crownhead::cli {
namespace {

/// Waits briefly until the pipe on standard output is empty. py-draughts polls the pipe while
/// lines lie in its own buffer, so it never sees a last line that shares a read with another.
void await_reader() {
#ifdef __linux__
    using namespace std::chrono_literals;
    struct stat output {};
    if (fstat(STDOUT_FILENO, &output) != 0 || !S_ISFIFO(output.st_mode)) {
        return;
    }
    const auto deadline = std::chrono::steady_clock::now() + 1s;
    int unread = 0;
    while (ioctl(STDOUT_FILENO, FIONREAD, &unread) == 0 && unread > 0 &&
           std::chrono::steady_clock::now() < deadline) {
        std::this_thread::sleep_for(100us);
    }
#endif
}

void set_param(HubServer& server, std::string_view setting) {
    const std::size_t equals = setting.find('=');
    if (equals == std::string_view::npos) {
        throw UsageError(fmt::format("--set takes NAME=VALUE, not {}", excerpt(setting)));
    }
    try {
        server.set_param(setting.substr(0, equals), setting.substr(equals + 1));
    } catch (const Error& error) {
        throw UsageError(error.what());
    }
}

void run_session(LineReader& input, const HubStart& start, HubOutput output) {
    HubServer server(std::move(output));
    for (const std::string& setting : start.params) {
        set_param(server, setting);
    }
    for (bool open = !start.greeted || server.handle("hub"); open;) {
        try {
            const auto line = input.next();
            if (!line) {
                server.end_of_input();
            }
            open = line && server.handle(*line);
        } catch (const LineTooLong& error) {
            server.refuse_line(error.what());
        }
    }
}

}  // namespace

int serve_hub(LineReader& input, const HubStart& start) {
    // The server only ends when it cannot write, so the cause is kept here.
    std::exception_ptr failure;
    const auto write_line = [&](std::string_view line) {
        try {
            print_line(line);
        } catch (const Error&) {
            failure = std::current_exception();
            throw;
        }
    };
    run_session(input, start, {write_line, await_reader});
    if (failure) {
        std::rethrow_exception(failure);
    }
    return exit_success;
}

void add_hub_command(Command& program) {
    Command command =
        program.subcommand("hub", "Speak the Hub protocol on standard input and output");
    auto& start = command.arguments<HubStart>();
    command.option("--set", start.params, "Set a parameter, for a host that cannot")
        .value_name("NAME=VALUE");
    command.examples({"crownhead hub", "crownhead hub --set variant=frisian --set threads=2"});
    command.on_run([&start] {
        LineReader input(TextSource::from_file("-"));
        return serve_hub(input, start);
    });
}

}  // namespace crownhead::cli
