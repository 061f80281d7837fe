#include "engine_link.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <filesystem>
#include <utility>

#include "crownhead/base/text_source.hpp"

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

Wait::Wait(std::string_view awaited, Seconds limit, const ShouldStop& should_stop)
    : awaited_(awaited), limit_(limit), should_stop_(should_stop) {}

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

void LineLink::send(const std::string& lines, const Wait& wait) {
    const std::string text = lines + '\n';
    for (std::string_view rest = text; !rest.empty();) {
        const auto written = process_.write(rest, wait.next_slice());
        if (!written) {
            throw crash_of(process_);
        }
        rest.remove_prefix(*written);
    }
}

std::string_view LineLink::receive(Wait& wait) {
    std::size_t end = received_.find('\n', consumed_);
    while (end == std::string::npos) {
        received_.erase(0, std::exchange(consumed_, 0));
        const std::size_t known = received_.size();
        if (known > max_line_length) {
            throw Fault(Ending::flood, "flooded its output with a line that never ends");
        }
        if (!process_.read(received_, wait.next_slice())) {
            throw crash_of(process_);
        }
        wait.count_output(received_.size() - known);
        end = received_.find('\n', known);
    }
    const std::size_t start = std::exchange(consumed_, end + 1);
    return trim(std::string_view(received_).substr(start, end - start));
}

void LineLink::quit() {
    process_.write("quit\n", Seconds::zero());
    process_.exit_status(exit_grace);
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
    ProcessSettings launch{
        .command_line = command_line_of(spec, usual_arguments),
        .directory = spec.directory,
        .on_error_line = [hooks](std::string_view line) { report_if_warning(line, hooks); }};
    if (spec.protocol == Protocol::checkerboard) {
        launch.command_line.insert(launch.command_line.begin(), {own_program(), "checkerboard"});
    }
    return launch;
}

std::string offered_name(const Variant& variant, const std::vector<std::string>& offers) {
    std::vector<std::string_view> names = split_words(variant.aliases);
    names.insert(names.begin(), variant.name);
    for (const std::string_view name : names) {
        for (const std::string& offer : offers) {
            if (equals_ignoring_case(name, offer)) {
                return offer;
            }
        }
    }
    if (offers.empty()) {
        return std::string(variant.name);
    }
    throw Error(fmt::format("it does not play {}, only {}", variant.name, join(offers, ", ")));
}

void check_fixed_variant(const EngineSpec& spec, const Variant& variant, std::string_view usual) {
    const std::string_view played = spec.variant.empty() ? usual : spec.variant;
    if (played != variant.name) {
        throw Error(fmt::format(
            "it has no variant option, so it is taken to play only {0}; if it does play {1}, give "
            "it variant={1}",
            played, variant.name));
    }
}

std::string declared_name(const std::string& option, const std::vector<std::string>& declared) {
    for (const std::string& name : declared) {
        if (equals_ignoring_case(name, option)) {
            return name;
        }
    }
    throw Error(fmt::format("it has no option {}; it has {}", excerpt(option),
                            declared.empty() ? "none" : join(declared, ", ")));
}

std::unique_ptr<Player> start_player(const EngineSpec& spec, const Variant& variant,
                                     const EngineHooks& hooks) {
    switch (spec.protocol) {
    case Protocol::hub:
        return start_hub_player(spec, variant, hooks);
    case Protocol::dxp:
        return start_dxp_player(spec, variant, hooks);
    default:
        return start_uci_player(spec, variant, hooks);
    }
}

}  // namespace crownhead::match
