#include <fmt/format.h>

#include <algorithm>

#include "command.hpp"
#include "crownhead/base/program/console.hpp"
#include "crownhead/base/text.hpp"
#include "crownhead/engine/settings.hpp"
#include "crownhead/rules/variant.hpp"

// Each shell's script only asks the program what may come next, so the rules exist once.
namespace crownhead::cli {
namespace {

constexpr std::string_view bash_script = R"script(_crownhead() {
    mapfile -t COMPREPLY < <(crownhead completion next "${COMP_WORDS[*]:0:COMP_CWORD+1}" 2>/dev/null)
}
complete -o default -F _crownhead crownhead
)script";

constexpr std::string_view zsh_script = R"script(#compdef crownhead
local -a next
next=(${(f)"$(crownhead completion next "${(j: :)words[1,CURRENT]}" 2>/dev/null)"})
compadd -a next || _files
)script";

constexpr std::string_view fish_script =
    "complete -c crownhead -a '(crownhead completion next (commandline -cp) 2>/dev/null)'\n";

const CommandHelp* find_subcommand(const CommandHelp& command, std::string_view word) {
    for (const CommandHelp& child : command.subcommands) {
        if (child.path.back() == word ||
            std::count(child.aliases.begin(), child.aliases.end(), word) != 0) {
            return &child;
        }
    }
    return nullptr;
}

std::vector<std::string> words_after(const CommandHelp& command, std::string_view previous,
                                     bool wants_flag) {
    if (previous == "--variant") {
        return variant_names();
    }
    if (previous == "--level") {
        return level_names();
    }
    std::vector<std::string> words;
    if (wants_flag) {
        for (const CommandHelp::Entry& option : command.options) {
            words.insert(words.end(), option.flags.begin(), option.flags.end());
        }
    } else if (!previous.starts_with('-')) {
        for (const CommandHelp& child : command.subcommands) {
            words.push_back(child.path.back());
        }
    }
    return words;
}

/// With nothing printed, the shell offers file names.
int print_next_words(const CommandHelp& program, std::string_view line) {
    const std::size_t last = line.rfind(' ') + 1;
    const std::string_view begun = line.substr(last);
    const CommandHelp* command = &program;
    std::string_view previous;
    for (const std::string_view word : split_words(line.substr(0, last))) {
        const CommandHelp* child = find_subcommand(*command, word);
        command = child != nullptr ? child : command;
        previous = word;
    }
    for (const std::string& word : words_after(*command, previous, begun.starts_with('-'))) {
        if (word.starts_with(begun)) {
            print_line(word);
        }
    }
    return exit_success;
}

}  // namespace

void add_completion_command(Command& program) {
    Command command = program.subcommand("completion", "Print a shell's script for the Tab key");
    for (const auto& [shell, script] :
         {std::pair{"bash", bash_script}, std::pair{"zsh", zsh_script},
          std::pair{"fish", fish_script}}) {
        command.subcommand(shell, fmt::format("The script for {}", shell)).on_run([text = script] {
            print(text);
            return exit_success;
        });
    }
    Command next = command.subcommand("next", "List the words that could finish a command line");
    auto& line = next.arguments<std::string>();
    next.option("line", line, "As typed so far, with the program's name").required();
    next.on_run([&] { return print_next_words(program.help(), line); });
    command.examples({"source <(crownhead completion bash)"});
}

}  // namespace crownhead::cli
