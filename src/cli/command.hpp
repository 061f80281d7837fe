#pragma once

#include <cstdint>
#include <functional>
#include <memory>
#include <optional>
#include <string>
#include <string_view>
#include <variant>
#include <vector>

#include "crownhead/base/error.hpp"

namespace CLI {  // NOLINT(readability-identifier-naming): the library's name
class App;
class Option;
}  // namespace CLI

// A thin front for CLI11. That library takes longer to compile than a whole subcommand, so only
// command.cpp includes it.
namespace crownhead::cli {

inline constexpr int exit_success = 0;
inline constexpr int exit_bad_data = 1;
/// For a UsageError. Any other exception counts as bad data.
inline constexpr int exit_bad_usage = 2;

/// Returns what `read` does. An Error in it is the user's mistake, in `flag` if one is named.
template <class Read>
auto from_flag(Read read, const std::string& flag = "") {
    try {
        return read();
    } catch (const Error& error) {
        throw UsageError((flag.empty() ? "" : flag + ": ") + error.what());
    }
}

class Option {
public:
    explicit Option(CLI::Option* option) : option_(option) {}

    Option& required();
    /// The flag may also stand alone, and its value is then empty.
    Option& value_optional();
    /// For numbers; both ends are allowed.
    Option& range(double low, double high);
    /// `test` throws an Error for a value that is refused.
    Option& check(const std::function<void(const std::string&)>& test);

private:
    CLI::Option* option_;
};

/// The program or one of its subcommands. src/cli/NAME_command.cpp defines
/// `void add_NAME_command(Command& program)`, and the build finds it by that name.
class Command {
public:
    /// A list of lists takes each use of its flag as a group: `--engine a b --engine c`.
    using Target = std::variant<int*, std::uint64_t*, double*, std::string*, std::optional<int>*,
                                std::optional<std::uint64_t>*, std::optional<double>*,
                                std::optional<std::string>*, std::vector<std::string>*,
                                std::vector<std::vector<std::string>>*>;

    Command(const std::string& name, const std::string& description);

    /// Adds a subcommand. One that never gets `on_run` requires a subcommand of its own.
    Command subcommand(const std::string& name, const std::string& description);
    void alias(const std::string& name);
    /// Lines shown at the end of the help.
    void examples(const std::vector<std::string>& lines);

    /// `names` is "--depth", "-o,--output", or a bare word for a positional argument. After a
    /// space may come the word that stands for the value in the help, as in "--fen FEN". The help
    /// shows the value that `value` holds now as the default.
    template <class T>
    Option option(const std::string& names, T& value, const std::string& help) {
        return add_option(names, Target(&value), help);
    }
    void flag(const std::string& names, bool& value, const std::string& help);

    /// Makes a struct for the arguments that lives as long as the program.
    template <class Arguments>
    Arguments& arguments() {
        auto made = std::make_shared<Arguments>();
        keep(made);
        return *made;
    }

    /// `action` returns the exit status. An exception becomes a message on standard error.
    void on_run(std::function<int()> action);

    /// Both of the above: returns the arguments that `action` will be given.
    template <class Arguments>
    auto& run_with(int (*action)(Arguments&)) {
        auto& made = arguments<std::remove_const_t<Arguments>>();
        on_run([&made, action] { return action(made); });
        return made;
    }

    /// The help of this command and all below it, as sections of a manual page in roff.
    std::string manual() const;
    /// The flags, or else the subcommands, of the command that the `typed` words choose.
    std::vector<std::string> choices_after(const std::vector<std::string_view>& typed,
                                           bool wants_flags) const;

    /// Parses the command line, runs the chosen action and returns the exit status.
    int run(int argc, char** argv);

private:
    struct Program;

    Command(std::shared_ptr<Program> program, CLI::App* app);
    Option add_option(const std::string& names, Target target, const std::string& help);
    void keep(std::shared_ptr<void> arguments);

    std::shared_ptr<Program> program_;
    CLI::App* app_;
};

}  // namespace crownhead::cli
