#include "crownhead/match/engine_spec.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <cmath>
#include <set>
#include <utility>

#include "crownhead/base/error.hpp"
#include "crownhead/base/text.hpp"
#include "crownhead/base/version.hpp"
#include "crownhead/wire/dxp.hpp"
#include "key_value.hpp"

namespace crownhead::match {
namespace {

constexpr std::array<std::string_view, 4> protocol_names{"uci", "hub", "dxp", "checkerboard"};
constexpr std::string_view option_prefix = "option.";
constexpr Seconds clock_margin{0.1};
/// A fixed time has no reserve to absorb a hiccup, so its margin only has to catch a runaway.
constexpr Seconds move_time_margin{1};
constexpr int longest_milliseconds = 1'000'000'000;

Protocol parse_protocol(std::string_view name) {
    for (std::size_t i = 0; i < protocol_names.size(); ++i) {
        if (equals_ignoring_case(name, protocol_names[i])) {
            return static_cast<Protocol>(i);
        }
    }
    throw Error("proto must be uci, hub, dxp or checkerboard, not " + excerpt(name));
}

void set_option(EngineSpec& spec, const KeyValue& setting) {
    const std::string name = setting.key.substr(option_prefix.size());
    std::erase_if(spec.options,
                  [&](const auto& option) { return equals_ignoring_case(option.first, name); });
    spec.options.emplace_back(name, setting.value);
}

bool lifts_clock(const KeyValue& setting) {
    return setting.key == "tc" && (setting.value == "inf" || setting.value == "infinite");
}

bool sets_margin(const KeyValue& setting) {
    return setting.key == "margin" || setting.key == "timemargin";
}

/// Returns false for a key that is not a limit. `st`, `plies` and `timemargin` are fastchess's.
bool set_limit(EngineSpec& spec, const KeyValue& setting) {
    if (lifts_clock(setting)) {
        spec.clock.reset();
    } else if (setting.key == "tc") {
        spec.clock = TimeControl::parse(setting.value);
        spec.move_time.reset();
    } else if (setting.key == "movetime") {
        spec.move_time = std::chrono::milliseconds(setting.integer(1, longest_milliseconds));
        spec.clock.reset();
    } else if (setting.key == "st") {
        const Seconds time(setting.real(0.001, longest_milliseconds / 1000.0));
        spec.move_time = std::chrono::round<std::chrono::milliseconds>(time);
        spec.clock.reset();
    } else if (setting.key == "depth" || setting.key == "plies") {
        spec.depth = setting.integer(1, 1000);
    } else if (setting.key == "nodes") {
        spec.nodes = parse_integer(setting.value, "nodes", 1, std::int64_t{1} << 60);
    } else if (sets_margin(setting)) {
        spec.margin = std::chrono::milliseconds(setting.integer(0, longest_milliseconds));
    } else if (setting.key == "timeout") {
        spec.move_timeout = Seconds(setting.real(0.001, 1'000'000));
    } else if (setting.key == "startup") {
        spec.start_timeout = Seconds(setting.real(0.001, 1'000'000));
    } else {
        return false;
    }
    return true;
}

void apply_setting(EngineSpec& spec, const KeyValue& setting) {
    if (setting.key == "cmd") {
        if (trim(setting.value).empty()) {
            throw Error("cmd is empty; leave it out to play Crownhead itself");
        }
        spec.command = setting.value;
    } else if (setting.key == "name") {
        spec.name = trim(setting.value);
    } else if (setting.key == "args") {
        spec.arguments = split_arguments(setting.value);
    } else if (setting.key == "dir") {
        spec.directory = setting.value;
    } else if (setting.key == "proto") {
        spec.protocol = parse_protocol(setting.value);
    } else if (setting.key == "variant") {
        spec.variant = make_variant(setting.value).name;
    } else if (setting.key == "restart") {
        spec.restart = setting.is("on", "off");
    } else if (setting.key == "numbering") {
        spec.numbering = parse_numbering(setting.value);
    } else if (setting.key == "connect" || setting.key == "listen") {
        (setting.key == "connect" ? spec.connect : spec.listen) = parse_endpoint(setting.value);
    } else if (setting.key.starts_with(option_prefix) && setting.key != option_prefix) {
        set_option(spec, setting);
    } else if (!set_limit(spec, setting)) {
        setting.refuse(
            "cmd, name, args, dir, proto, option.NAME, tc, movetime, st, depth, plies, nodes, "
            "margin, timemargin, timeout, startup, restart, variant, numbering, connect and "
            "listen");
    }
}

bool dxp_carries(const TimeControl& clock) {
    const double minutes = clock.time.count() / 60;
    return clock.increment == Seconds::zero() && minutes == std::floor(minutes) &&
           minutes <= dxp::max_minutes;
}

void check_protocol(const EngineSpec& spec) {
    const bool dxp = spec.protocol == Protocol::dxp;
    if (dxp && (spec.move_time || spec.depth || spec.nodes || !spec.options.empty())) {
        throw Error("DXP can carry only a clock (tc=), and no options");
    }
    if (dxp && spec.clock && !dxp_carries(*spec.clock)) {
        throw Error(fmt::format(
            "DXP cannot carry tc={}: it has only whole minutes, up to {}, and no increment. Give "
            "every engine such a clock, as with --each tc=60",
            spec.clock->text(), dxp::max_minutes));
    }
    if (!dxp && (spec.connect || spec.listen)) {
        throw Error("connect and listen need proto=dxp");
    }
    if (spec.connect && spec.listen) {
        throw Error("give either connect or listen, not both");
    }
    if (spec.protocol == Protocol::checkerboard && spec.command.empty()) {
        throw Error("proto=checkerboard needs cmd=LIBRARY");
    }
    if (spec.protocol == Protocol::checkerboard && (spec.depth || spec.nodes)) {
        throw Error("a CheckerBoard library can be limited only by tc or movetime");
    }
}

/// With no clock yet, if none was asked for.
EngineSpec read_spec(const std::vector<std::string>& words) {
    EngineSpec spec;
    bool margin_given = false;
    bool clock_lifted = false;
    for (const std::string& word : words) {
        // A line break in a name or an option would start a command of its own.
        if (std::any_of(word.begin(), word.end(), [](unsigned char c) { return c < ' '; })) {
            throw Error(fmt::format("{} holds a control character", excerpt(word)));
        }
        const KeyValue setting(word);
        apply_setting(spec, setting);
        margin_given = margin_given || sets_margin(setting);
        clock_lifted = clock_lifted || lifts_clock(setting);
    }
    if (clock_lifted && spec.limits_text().empty()) {
        throw Error("tc=inf needs another limit, such as depth or nodes");
    }
    if (!margin_given) {
        spec.margin = spec.move_time ? move_time_margin : clock_margin;
    }
    check_protocol(spec);
    return spec;
}

std::string program_stem(const EngineSpec& spec) {
    if (spec.command.empty()) {
        const auto& address = spec.connect ? spec.connect : spec.listen;
        return address ? address->text() : std::string(program_name);
    }
    const std::string file = spec.command.substr(spec.command.find_last_of("/\\") + 1);
    return file.substr(0, file.find('.', 1));
}

}  // namespace

std::vector<std::string> split_arguments(std::string_view text) {
    std::vector<std::string> words;
    bool in_word = false;
    char quote = 0;
    for (const char c : text) {
        if (quote == 0 && is_space(c)) {
            in_word = false;
            continue;
        }
        if (!std::exchange(in_word, true)) {
            words.emplace_back();
        }
        if (quote == 0 && (c == '"' || c == '\'')) {
            quote = c;
        } else if (c == quote) {
            quote = 0;
        } else {
            words.back() += c;
        }
    }
    if (quote != 0) {
        throw Error("a quote is left open in " + excerpt(text));
    }
    return words;
}

std::string EngineSpec::limits_text() const {
    std::vector<std::string> words;
    if (clock) {
        words.push_back("tc=" + clock->text());
    }
    if (move_time) {
        words.push_back(fmt::format("movetime={:.0f}", move_time->count() * 1000));
    }
    if (depth) {
        words.push_back(fmt::format("depth={}", *depth));
    }
    if (nodes) {
        words.push_back(fmt::format("nodes={}", *nodes));
    }
    return join(words, " ");
}

std::string EngineSpec::text() const {
    std::string result = command.empty() ? "" : fmt::format("cmd={} ", command);
    if (arguments) {
        result += fmt::format("args=\"{}\" ", join(*arguments, " "));
    }
    if (!directory.empty()) {
        result += fmt::format("dir={} ", directory);
    }
    result += fmt::format("proto={} {}", protocol_names.at(static_cast<std::size_t>(protocol)),
                          limits_text());
    if (clock || move_time) {
        result += fmt::format(" margin={:.0f}", margin.count() * 1000);
    }
    for (const auto& [option, value] : options) {
        result += fmt::format(" option.{}={}", option, value);
    }
    return result + (restart ? " restart=on" : "");
}

std::vector<EngineSpec> parse_engines(const std::vector<std::vector<std::string>>& groups,
                                      const std::vector<std::string>& shared,
                                      const UsualLimits& usual) {
    const auto read = [&](const std::vector<std::string>& group, std::vector<std::string> words) {
        words.insert(words.end(), shared.begin(), shared.end());
        words.insert(words.end(), group.begin(), group.end());
        return read_spec(words);
    };
    const bool any_dxp = std::ranges::any_of(
        groups, [&](const auto& group) { return read(group, {}).protocol == Protocol::dxp; });
    std::vector<EngineSpec> engines;
    std::set<std::string> names;
    for (const auto& group : groups) {
        engines.push_back(read(group, {}));
        // The same for all, or the match would be no fair one.
        if (engines.back().limits_text().empty()) {
            engines.back() = read(group, {any_dxp ? usual.with_dxp : usual.limit});
        }
        const std::string& name = engines.back().name;
        if (!name.empty() && !names.insert(name).second) {
            throw Error("two engines are named " + excerpt(name));
        }
    }
    for (EngineSpec& engine : engines) {
        for (int copy = 1; engine.name.empty(); ++copy) {
            const std::string name =
                program_stem(engine) + (copy > 1 ? fmt::format(" {}", copy) : "");
            engine.name = names.insert(name).second ? name : "";
        }
    }
    return engines;
}

}  // namespace crownhead::match
