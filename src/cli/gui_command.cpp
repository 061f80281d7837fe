#include <fmt/format.h>

#include <cerrno>
#include <filesystem>
#include <system_error>

#ifdef _WIN32
#include <process.h>

#include <cstdlib>
#else
#include <unistd.h>
#endif
#ifdef __APPLE__
#include <mach-o/dyld.h>
#endif

#include "command.hpp"
#include "crownhead/base/error.hpp"

// The bridge is a Python script. This command finds it, and hands it this program as its engine.
namespace crownhead::cli {
namespace {

namespace fs = std::filesystem;

constexpr int max_port = 65535;
constexpr int max_tabs = 64;

/// What is not given is left to the script, which has the defaults.
struct GuiArguments {
    std::optional<int> port;
    std::optional<int> tabs;
    std::optional<std::string> host;
    bool no_browser = false;
    bool unlock = false;
};

fs::path own_path() {
#if defined(_WIN32)
    return _pgmptr;
#elif defined(__APPLE__)
    std::string path(PATH_MAX, '\0');
    auto size = static_cast<std::uint32_t>(path.size());
    _NSGetExecutablePath(path.data(), &size);
    return fs::canonical(path.c_str());
#else
    return fs::canonical("/proc/self/exe");
#endif
}

/// An installed copy comes first, then the checkout around build/, then the sources built from.
fs::path find_script(const fs::path& program) {
    const fs::path prefix = program.parent_path().parent_path();
    const fs::path installed = prefix / "share/crownhead/gui.py";
    const fs::path source = CROWNHEAD_SOURCE_DIR;
    for (const fs::path& script :
         {installed, prefix / "scripts/gui.py", source / "scripts/gui.py"}) {
        if (std::error_code ignored; fs::exists(script, ignored)) {
            return script;
        }
    }
    throw Error(fmt::format("the GUI's files are missing: there is no {}", installed.string()));
}

/// Where the system allows, the script takes over this process, so signals reach it directly.
int run_python(std::vector<std::string> words) {
#ifdef _WIN32
    words.insert(words.begin(), "python");
    for (std::string& word : words) {
        word = fmt::format("\"{}\"", word);  // Windows passes one string, split at bare spaces.
    }
#else
    words.insert(words.begin(), "python3");
#endif
    std::vector<char*> argv(words.size() + 1, nullptr);
    for (std::size_t i = 0; i < words.size(); ++i) {
        argv[i] = words[i].data();
    }
#ifdef _WIN32
    if (const auto status = _spawnvp(_P_WAIT, "python", argv.data()); status != -1) {
        return static_cast<int>(status);
    }
#else
    execvp("python3", argv.data());
#endif
    throw Error(fmt::format("the GUI needs Python 3, which cannot be started: {}",
                            std::generic_category().message(errno)));
}

int run_gui(const GuiArguments& arguments) {
    const fs::path program = own_path();
    std::vector<std::string> words = {find_script(program).string(), "--engine", program.string()};
    if (arguments.port) {
        words.push_back(fmt::format("--port={}", *arguments.port));
    }
    if (arguments.tabs) {
        words.push_back(fmt::format("--max-tabs={}", *arguments.tabs));
    }
    if (arguments.host) {
        words.push_back(arguments.host->empty() ? "--host" : "--host=" + *arguments.host);
    }
    if (arguments.no_browser) {
        words.emplace_back("--no-browser");
    }
    if (arguments.unlock) {
        words.emplace_back("--unlock");
    }
    return run_python(words);
}

}  // namespace

void add_gui_command(Command& program) {
    Command command = program.subcommand("gui", "Play in the browser");
    auto& arguments = command.arguments<GuiArguments>();
    command.option("--port", arguments.port, "Listen here; if it is taken, or 0, on a free port")
        .range(0, max_port);
    command
        .option("--host", arguments.host,
                "Let a phone on your network in, with a secret token; on one address, or on all")
        .value_optional()
        .value_name("[ADDRESS]");
    command.flag("--no-browser", arguments.no_browser, "Only print the address");
    command.flag("--unlock", arguments.unlock, "Open the custom board at once");
    command.option("--max-tabs", arguments.tabs, "How many tabs may have an engine at once")
        .range(1, max_tabs);
    command.examples({"crownhead gui", "crownhead gui --host --no-browser"});
    command.on_run([&arguments] { return run_gui(arguments); });
}

}  // namespace crownhead::cli
