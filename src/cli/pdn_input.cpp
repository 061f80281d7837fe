#include "pdn_input.hpp"

#include <fmt/format.h>
#include <sys/stat.h>

#include "crownhead/base/program/progress.hpp"
#include "crownhead/base/text.hpp"

namespace crownhead::cli {
namespace {

/// 0 when some file's size cannot be known.
std::uint64_t total_bytes(const std::vector<std::string>& paths) {
    std::uint64_t total = 0;
    for (const std::string& path : paths) {
        struct stat status {};
        const int failed =
            path == "-" ? fstat(fileno(stdin), &status) : stat(path.c_str(), &status);
        if (failed == 0 && !S_ISREG(status.st_mode)) {
            return 0;
        }
        total += static_cast<std::uint64_t>(status.st_size);
    }
    return total;
}

}  // namespace

void PdnInput::add_to(Command& command, bool required) {
    Option files = command.option("files FILE", paths_, "PDN files, or - for standard input");
    if (required) {
        files.required();
    }
    variant_.add_to(command);
    add_encoding_flag(command);
}

void PdnInput::keep_prose_in_place(const OutputFile& output,
                                   std::function<void(std::string_view)> write) {
    if (output.replaces_an_input()) {
        on_prose_ = [write = std::move(write)](std::string_view prose) {
            write(fmt::format("{}\n\n", prose));
        };
    }
}

PdnTotals PdnInput::for_each_of(const std::vector<std::string>& paths,
                                const PdnVisitor::OnGame& visit,
                                std::optional<std::uint64_t> number) {
    Progress progress("Reading", total_bytes(paths));
    const auto show = [&](std::uint64_t bytes, std::uint64_t games) {
        if (progress.due()) {
            progress.update(bytes, with_thousands(games) + " games");
        }
    };
    return read_pdn_files(paths, input_settings(variant_), {visit, on_prose_, show}, number);
}

void require_nothing_lost(OutputFile& output, const PdnTotals& totals) {
    if (output.replaces_a_file() && !totals.all_good()) {
        output.give_up("not every game could be read");
    }
    if (output.replaces_an_input() && !totals.first_loss.empty()) {
        output.give_up(fmt::format("it holds what the output would not ({}); write to another file",
                                   totals.first_loss));
    }
}

}  // namespace crownhead::cli
