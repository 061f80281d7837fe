#include <fmt/format.h>

#include "command.hpp"
#include "crownhead/base/program/console.hpp"
#include "crownhead/base/text.hpp"
#include "crownhead/engine/settings.hpp"
#include "crownhead/rules/house_rules.hpp"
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

std::vector<std::string> words_after(const Command& program, std::string_view text,
                                     bool wants_flag) {
    const std::vector<std::string_view> typed = split_words(text);
    const std::string_view previous = typed.empty() ? "" : typed.back();
    if (previous == "--rules") {
        return house_rule_names();
    }
    if (previous == "--variant" || previous == "--level") {
        return previous == "--variant" ? variant_names() : level_names();
    }
    return wants_flag || !previous.starts_with('-') ? program.choices_after(typed, wants_flag)
                                                    : std::vector<std::string>();
}

/// With nothing printed, the shell offers file names.
int print_next_words(const Command& program, std::string_view line) {
    const std::size_t last = line.rfind(' ') + 1;
    const std::string_view begun = line.substr(last);
    for (const auto& word : words_after(program, line.substr(0, last), begun.starts_with('-'))) {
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
    next.on_run([&] { return print_next_words(program, line); });
    command.examples({"source <(crownhead completion bash)"});
}

}  // namespace crownhead::cli
