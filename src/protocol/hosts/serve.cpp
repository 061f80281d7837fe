#include "crownhead/protocol/serve.hpp"

#include <thread>

#ifdef __linux__
#include <sys/ioctl.h>
#include <sys/stat.h>
#include <unistd.h>
#endif

#include "crownhead/base/program/console.hpp"
#include "crownhead/base/program/process.hpp"
#include "crownhead/base/text.hpp"
#include "crownhead/base/text_source.hpp"
#include "crownhead/protocol/line_server.hpp"

namespace crownhead {
namespace {

struct HostLine {
    std::string text;
    /// The line was too long, and `text` says so.
    bool refused = false;
};

std::optional<HostLine> read_host_line(LineReader& input) {
    try {
        const auto line = input.next();
        return line ? std::optional(HostLine{*line}) : std::nullopt;
    } catch (const LineTooLong& error) {
        return HostLine{error.what(), true};
    }
}

/// Gives `server` the `line` that has been read already, and then the rest of the input.
void feed(LineServer& server, std::optional<HostLine> line, LineReader& input) {
    for (; line; line = read_host_line(input)) {
        if (line->refused) {
            server.refuse(line->text);
        } else if (!server.receive(line->text)) {
            break;
        }
    }
    server.finish();
}

void feed(LineServer& server) {
    LineReader input(TextSource::from_file("-"));
    feed(server, read_host_line(input), input);
}

/// Waits briefly until the pipe on standard output is empty. py-draughts polls the pipe while
/// lines lie in its own buffer, so it never sees a last line that shares a read with another.
void await_reader() {
#ifdef __linux__
    using namespace std::chrono_literals;
    struct stat output {};
    if (fstat(STDOUT_FILENO, &output) != 0 || !S_ISFIFO(output.st_mode)) {
        return;
    }
    const auto deadline = now() + 1s;
    int unread = 0;
    while (ioctl(STDOUT_FILENO, FIONREAD, &unread) == 0 && unread > 0 && now() < deadline) {
        std::this_thread::sleep_for(100us);
    }
#endif
}

}  // namespace

void serve_uci_or_hub() {
    if (is_terminal(stdin)) {
        print_note("Waiting for protocol commands, such as 'uci' or 'quit'. See also --help.");
    }
    LineReader input(TextSource::from_file("-"));
    auto first = read_host_line(input);
    while (first && trim(first->text).empty()) {
        first = read_host_line(input);
    }
    const bool is_hub = first && split_words(first->text).front() == "hub";
    feed(*(is_hub ? make_hub_server(print_line, {}, await_reader) : make_uci_server(print_line)),
         first, input);
}

void serve_uci_with(std::shared_ptr<collection::GameArchive> games) {
    feed(*make_uci_server(print_line, {}, std::move(games)));
}

void serve_hub(const std::vector<std::string>& params) {
    feed(*make_hub_server(print_line, params, await_reader));
}

void serve_library(const std::string& path) {
    // Before the library is loaded, since it may print as it starts.
    std::FILE* output = claim_standard_output();
    const auto write_line = [output](std::string_view line) {
        std::fputs((std::string(line) + '\n').c_str(), output);
        std::fflush(output);
    };
    feed(*make_uci_server(write_line, path));
}

}  // namespace crownhead
