#include "engine_link.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <filesystem>

namespace crownhead::match {
namespace {

constexpr std::size_t max_output_megabytes = 16;
/// Short enough that Ctrl-C feels instant.
constexpr Seconds longest_slice{0.1};
constexpr std::size_t longest_warning = 1000;

/// The program's words. A command that names no file may carry its own arguments.
std::vector<std::string> split_command(const EngineSpec& spec) {
    namespace fs = std::filesystem;
    std::error_code ignored;
    std::vector<std::string> words{spec.command};
    const auto is_file_in = [&](const fs::path& folder) {
        return fs::is_regular_file(folder / words[0], ignored);
    };
    if (spec.protocol != Protocol::checkerboard && !is_file_in(spec.directory) && !is_file_in("")) {
        words = split_arguments(spec.command);
    }
    // The child starts in `dir`, and a bare name would be looked for only along PATH.
    for (const fs::path& folder : {fs::path(spec.directory), fs::path()}) {
        if (is_file_in(folder)) {
            words[0] = fs::absolute(folder / words[0]).string();
            break;
        }
    }
    return words;
}

}  // namespace

Seconds Wait::next_slice() const {
    if (should_stop_()) {
        throw Stopped();
    }
    const Seconds left = limit_ - elapsed();
    if (left < Seconds::zero()) {
        throw Fault(Ending::hang,
                    fmt::format("gave no {} within {:g} s", awaited_, limit_.count()));
    }
    return std::min(left, longest_slice);
}

void Wait::count_output(std::size_t bytes) {
    output_ += bytes;
    if (output_ > max_output_megabytes << 20) {
        throw Fault(Ending::flood, fmt::format("flooded its output with {} MB and no {}",
                                               max_output_megabytes, awaited_));
    }
}

Fault crash_of(Process& process) {
    std::string text = process.exit_status(exit_grace).value_or("closed its connection");
    if (const std::string last_line = process.last_error_line(); !last_line.empty()) {
        text += fmt::format(" ({})", without_controls(last_line));
    }
    return {Ending::crash, text};
}

void report_warning(std::string_view warning, const EngineHooks& hooks) {
    constexpr std::string_view label = "warning:";
    if (equals_ignoring_case(warning.substr(0, label.size()), label)) {
        warning.remove_prefix(label.size());
    }
    hooks.on_warning(without_controls(trim(warning).substr(0, longest_warning)));
}

void report_if_warning(std::string_view text, const EngineHooks& hooks) {
    if (sounds_like_warning(text.substr(0, longest_warning))) {
        report_warning(trim(text), hooks);
    }
}

std::vector<std::string> command_line_of(const EngineSpec& spec,
                                         const std::vector<std::string>& usual_arguments) {
    std::vector<std::string> words =
        spec.command.empty() ? std::vector{own_program()} : split_command(spec);
    if (spec.arguments || words.size() == 1) {
        const std::vector<std::string>& more = spec.arguments ? *spec.arguments : usual_arguments;
        words.insert(words.end(), more.begin(), more.end());
    }
    return words;
}

ProcessSettings process_settings(const EngineSpec& spec, const EngineHooks& hooks,
                                 const std::vector<std::string>& usual_arguments) {
    if (!spec.directory.empty() && !std::filesystem::is_directory(spec.directory)) {
        throw Error(fmt::format("there is no folder {}", spec.directory));
    }
    ProcessSettings launch{.command_line = command_line_of(spec, usual_arguments),
                           .directory = spec.directory,
                           .on_error_line = [hooks](std::string_view line) {
                               hooks.transcript->add(Direction::error_stream, line);
                               report_if_warning(line, hooks);
                           }};
    if (spec.protocol == Protocol::checkerboard) {
        launch.command_line.insert(launch.command_line.begin(), {own_program(), "checkerboard"});
    }
    return launch;
}

}  // namespace crownhead::match
