#include "command.hpp"

#include <fmt/format.h>

#include <CLI/CLI.hpp>
#include <cassert>
#include <map>
#include <sstream>

#include "crownhead/base/error.hpp"
#include "crownhead/base/program/console.hpp"
#include "crownhead/base/text.hpp"
#include "crownhead/base/version.hpp"

namespace crownhead::cli {
namespace {

/// Stricter than CLI11, which reads `010` as octal and `-1` as a huge unsigned number.
template <class Value>
Value convert(const std::string& names, const std::string& text) {
    if constexpr (std::is_same_v<Value, std::string>) {
        return text;
    } else if constexpr (std::is_same_v<Value, double>) {
        if (const auto value = to_real(text)) {
            return *value;
        }
        throw CLI::ValidationError(names, excerpt(text) + " is not a number");
    } else {
        if (const auto value = to_integer(text); value && std::in_range<Value>(*value)) {
            return static_cast<Value>(*value);
        }
        throw CLI::ValidationError(names, excerpt(text) + " is not a whole number in range");
    }
}

template <class Value, class Holder>
CLI::Option* add_value(CLI::App& app, const std::string& names, Holder* holder) {
    const auto store = [=](const std::string& text) { *holder = convert<Value>(names, text); };
    return app.add_option_function<std::string>(names, store)
        ->type_name(std::is_same_v<Value, std::string> ? "TEXT" : "N");
}

template <class Value>
CLI::Option* add(CLI::App& app, const std::string& names, Value* value) {
    return add_value<Value>(app, names, value)
        ->default_str(*value == Value{} ? "" : fmt::format("{}", *value));
}

template <class Value>
CLI::Option* add(CLI::App& app, const std::string& names, std::optional<Value>* value) {
    return add_value<Value>(app, names, value);
}

template <class Item>
CLI::Option* add(CLI::App& app, const std::string& names, std::vector<Item>* list) {
    return app.add_option(names, *list);
}

CommandHelp::Entry describe_option(const CLI::Option& option) {
    CommandHelp::Entry entry{{}, option.get_name(true), option.get_description()};
    for (const std::string& letter : option.get_snames()) {
        entry.flags.push_back("-" + letter);
    }
    for (const std::string& word : option.get_lnames()) {
        entry.flags.push_back("--" + word);
    }
    if (!entry.flags.empty()) {
        entry.value = option.get_items_expected_max() > 0 ? option.get_type_name() : "";
    }
    if (!entry.value.empty() && !option.get_default_str().empty()) {
        entry.text += fmt::format(" (default {})", option.get_default_str());
    }
    return entry;
}

CommandHelp describe_app(const CLI::App& app, const std::vector<std::string>& path) {
    CommandHelp help{path, app.get_aliases(), app.get_description()};
    for (const CLI::Option* option : app.get_options()) {
        help.options.push_back(describe_option(*option));
    }
    const std::string footer = app.get_footer();
    for (const std::string_view line : split(footer, '\n')) {
        if (line.starts_with(' ')) {
            help.examples.emplace_back(trim(line));
        }
    }
    for (const CLI::App* child : app.get_subcommands({})) {
        std::vector<std::string> longer = path;
        longer.push_back(child->get_name());
        help.subcommands.push_back(describe_app(*child, longer));
    }
    return help;
}

}  // namespace

struct Command::Program {
    CLI::App app;
    std::map<const CLI::App*, std::function<int()>> actions;
    std::vector<std::shared_ptr<void>> arguments;

    /// False when it asked for the help or the version, which has then been printed.
    bool parse(int argc, char** argv) {
        try {
            app.parse(argc, argv);
            return true;
        } catch (const CLI::Success& request) {
            std::ostringstream text;
            app.exit(request, text);
            print(text.str());
            return false;
        }
    }

    int run_chosen_action() {
        const CLI::App* chosen = &app;
        while (!chosen->get_subcommands().empty()) {
            chosen = chosen->get_subcommands().front();
        }
        const auto action = actions.find(chosen);
        if (action == actions.end()) {
            throw UsageError(fmt::format("'{}' needs a subcommand", chosen->get_name()));
        }
        return action->second();
    }
};

Option& Option::required() {
    option_->required();
    return *this;
}

Option& Option::value_optional() {
    option_->type_size(0, 1);
    return *this;
}

Option& Option::range(double low, double high) {
    option_->check([=](const std::string& text) {
        const auto value = to_real(text);
        return value && *value >= low && *value <= high
                   ? std::string()
                   : fmt::format("{} is not a number from {} to {}", excerpt(text), low, high);
    });
    return *this;
}

Option& Option::check(const std::function<void(const std::string&)>& test) {
    option_->check([=](const std::string& text) -> std::string {
        try {
            test(text);
            return {};
        } catch (const Error& error) {
            return error.what();
        }
    });
    return *this;
}

Command::Command(const std::string& name, const std::string& description)
    : program_(std::make_shared<Program>()), app_(&program_->app) {
    app_->name(name)->description(description)->require_subcommand(0, 1);
    app_->set_version_flag("--version", fmt::format("{} {}", program_name, program_version()));
}

Command::Command(std::shared_ptr<Program> program, CLI::App* app)
    : program_(std::move(program)), app_(app) {}

Command Command::subcommand(const std::string& name, const std::string& description) {
    return {program_, app_->add_subcommand(name, description)->footer("")};
}

void Command::alias(const std::string& name) { app_->alias(name); }

void Command::examples(const std::vector<std::string>& lines) {
    app_->footer("Examples:\n  " + join(lines, "\n  "));
}

Option Command::add_option(const std::string& names, Target target, const std::string& help) {
    const std::vector<std::string_view> words = split_words(names);
    assert(words.size() == 1 || words.size() == 2);
    CLI::Option* added =
        std::visit([&](auto* value) { return add(*app_, std::string(words[0]), value); }, target);
    if (words.size() == 2) {
        added->type_name(std::string(words[1]));
    }
    return Option(added->description(help));
}

void Command::flag(const std::string& names, bool& value, const std::string& help) {
    app_->add_flag(names, value, help);
}

void Command::keep(std::shared_ptr<void> arguments) {
    program_->arguments.push_back(std::move(arguments));
}

void Command::on_run(std::function<int()> action) { program_->actions[app_] = std::move(action); }

CommandHelp Command::help() const { return describe_app(*app_, {}); }

int Command::run(int argc, char** argv) {
    const auto bad_usage = [](const std::exception& error) {
        print_error(fmt::format("{}\nRun with --help to see the usage.", error.what()));
        return exit_bad_usage;
    };
    try {
        return program_->parse(argc, argv) ? program_->run_chosen_action() : exit_success;
    } catch (const CLI::ParseError& error) {
        return bad_usage(error);
    } catch (const UsageError& error) {
        return bad_usage(error);
    } catch (const std::bad_alloc&) {
        print_error("out of memory");
    } catch (const std::exception& error) {
        print_error(error.what());
    }
    return exit_bad_data;
}

}  // namespace crownhead::cli
