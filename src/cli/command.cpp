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

/// With their dashes; none for a positional argument.
std::vector<std::string> flags_of(const CLI::Option& option) {
    std::vector<std::string> flags;
    for (const std::string& letter : option.get_snames()) {
        flags.push_back("-" + letter);
    }
    for (const std::string& word : option.get_lnames()) {
        flags.push_back("--" + word);
    }
    return flags;
}

/// One line of text that roff will not read as a request.
std::string roff(std::string_view text) {
    std::string line = "\\&";
    for (const char c : text) {
        line += c == '-' ? "\\-" : c == '\\' ? "\\e" : c == '\'' ? "\\(aq" : std::string(1, c);
    }
    return line;
}

std::string manual_entry(const CLI::Option& option) {
    const std::string flags = join(flags_of(option), ", ");
    const std::string type = option.get_items_expected_max() > 0 ? option.get_type_name() : "";
    const std::string value = flags.empty() ? option.get_name(true) : type;
    std::string text = option.get_description();
    if (!value.empty() && !option.get_default_str().empty()) {
        text += fmt::format(" (default {})", option.get_default_str());
    }
    return fmt::format(".TP\n\\fB{}\\fR{}\\fI{}\\fR\n{}\n", roff(flags), flags.empty() ? "" : " ",
                       roff(value), roff(text));
}

/// `path` is the words that choose `app`, from the program's name on.
std::string manual_section(const CLI::App& app, const std::string& path) {
    const bool is_program = app.get_parent() == nullptr;
    std::string text = roff(app.get_description()) + "\n";
    for (const CLI::Option* option : app.get_options()) {
        text += is_program || option != app.get_help_ptr() ? manual_entry(*option) : "";
    }
    if (const std::string footer = app.get_footer(); !footer.empty()) {
        text += ".PP\n.EX\n";
        for (const std::string_view line : split(footer, '\n')) {
            text += line.starts_with(' ') ? roff(trim(line)) + "\n" : "";
        }
        text += ".EE\n";
    }
    text += is_program ? ".SH COMMANDS\n" : "";
    for (const CLI::App* child : app.get_subcommands({})) {
        const std::string longer = path + " " + child->get_name();
        text += fmt::format(".SS {}\n{}", longer, manual_section(*child, longer));
    }
    return text;
}

}  // namespace

struct Command::Program {
    CLI::App app;
    std::map<const CLI::App*, std::function<int()>> actions;
    std::vector<std::shared_ptr<void>> arguments;

    int run(int argc, char** argv) {
        try {
            app.parse(argc, argv);
        } catch (const CLI::Success& help_or_version) {
            std::ostringstream text;
            app.exit(help_or_version, text);
            print(text.str());
            return exit_success;
        }
        const CLI::App* chosen = &app;
        while (!chosen->get_subcommands().empty()) {
            chosen = chosen->get_subcommands().front();
        }
        if (!actions.contains(chosen)) {
            throw UsageError(fmt::format("'{}' needs a subcommand", chosen->get_name()));
        }
        return actions[chosen]();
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

std::string Command::manual() const { return manual_section(*app_, app_->get_name()); }

std::vector<std::string> Command::choices_after(const std::vector<std::string_view>& typed,
                                                bool wants_flags) const {
    const CLI::App* chosen = app_;
    for (const std::string_view word : typed) {
        for (const CLI::App* child : chosen->get_subcommands({})) {
            chosen = child->check_name(std::string(word)) ? child : chosen;
        }
    }
    std::vector<std::string> choices;
    if (wants_flags) {
        for (const CLI::Option* option : chosen->get_options()) {
            const std::vector<std::string> flags = flags_of(*option);
            choices.insert(choices.end(), flags.begin(), flags.end());
        }
    } else {
        for (const CLI::App* child : chosen->get_subcommands({})) {
            choices.push_back(child->get_name());
        }
    }
    return choices;
}

int Command::run(int argc, char** argv) {
    const auto bad_usage = [](const std::exception& error) {
        print_error(fmt::format("{}\nRun with --help to see the usage.", error.what()));
        return exit_bad_usage;
    };
    try {
        return program_->run(argc, argv);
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
