// `endgame`, and its subcommands `build` and `verify`.

#include <fmt/format.h>

#include <chrono>

#include "crownhead/base/error.hpp"
#include "crownhead/base/program/progress.hpp"
#include "crownhead/base/text.hpp"
#include "crownhead/endgame/build.hpp"
#include "crownhead/endgame/folder.hpp"
#include "endgame_flags.hpp"
#include "json.hpp"

namespace crownhead::cli {
namespace {

struct BuildArguments {
    EndgameFlags flags;
    std::optional<int> distances;
};

/// Shows progress on a terminal, and otherwise a line now and then, for a log.
class Watch {
public:
    Watch(const std::string& label, void (*print_problem)(std::string_view))
        : label_(label), progress_(label, steps), print_problem_(print_problem) {}

    endgame::BuildListener listener() {
        return {.on_progress = [this](double share,
                                      const endgame::Slice& slice) { show(share, slice); },
                .on_problem =
                    [this](const std::string& problem) {
                        progress_.clear();
                        print_problem_(problem);
                    }};
    }

    /// Wipes the progress line, and gives the seconds since the start.
    double finish() {
        progress_.clear();
        return seconds();
    }

private:
    static constexpr std::uint64_t steps = 1'000'000;

    double seconds() const {
        return std::chrono::duration<double>(std::chrono::steady_clock::now() - start_).count();
    }

    void show(double share, const endgame::Slice& slice) {
        if (progress_.due()) {
            progress_.update(static_cast<std::uint64_t>(share * steps), slice.name());
        } else if (logging_ && seconds() >= next_log_) {
            const double now = seconds();
            next_log_ = now + std::max(2.0, now / 10);
            std::fputs(fmt::format("{}: {:.0f}%, {:.0f} s left, {}\n", label_, 100 * share,
                                   now * (1 - share) / share, slice.name())
                           .c_str(),
                       stderr);
        }
    }

    std::string label_;
    Progress progress_;
    void (*print_problem_)(std::string_view);
    bool logging_ = !is_terminal(stderr);
    std::chrono::steady_clock::time_point start_ = std::chrono::steady_clock::now();
    double next_log_ = 1;
};

std::string required_folder(const EndgameFlags& flags) {
    std::string folder = flags.folder();
    if (folder.empty()) {
        throw UsageError("there is no folder for the databases; name one with --dir");
    }
    return folder;
}

Json describe(const endgame::BuildSettings& settings, const endgame::BuildTotals& totals,
              double seconds) {
    return {{"dir", settings.folder},
            {"pieces", settings.pieces},
            {"slices", totals.slices},
            {"kept", totals.kept},
            {"positions", totals.positions},
            {"outcome_bytes", totals.outcome_bytes},
            {"distance_bytes", totals.distance_bytes},
            {"problems", totals.problems},
            {"seconds", seconds}};
}

double megabytes(std::uint64_t bytes) { return static_cast<double>(bytes) / 1e6; }

int run_build(const BuildArguments& arguments) {
    const EndgameFlags& flags = arguments.flags;
    const Variant variant = flags.variant();
    const endgame::BuildSettings settings{
        .folder = required_folder(flags),
        .pieces = flags.pieces.value_or(variant == english_variant() ? 6 : 4),
        .distance_pieces = arguments.distances.value_or(endgame::max_pieces),
        .threads = flags.threads};
    Watch watch("Building", print_warning);
    const endgame::BuildTotals totals = endgame::build(variant, settings, watch.listener());
    const double seconds = watch.finish();
    if (flags.json) {
        print_json(describe(settings, totals, seconds));
        return exit_success;
    }
    print_line(fmt::format("Solved {} slices ({} positions) in {:.1f} s; {} were there already.",
                           totals.slices - totals.kept, with_thousands(totals.positions), seconds,
                           totals.kept));
    print_line(fmt::format("{} has 2 to {} pieces: {:.1f} MB of outcomes, {:.1f} MB of distances.",
                           settings.folder, settings.pieces, megabytes(totals.outcome_bytes),
                           megabytes(totals.distance_bytes)));
    return exit_success;
}

int run_verify(const EndgameFlags& flags) {
    const Variant variant = flags.variant();
    const std::string folder = required_folder(flags);
    const endgame::FolderReach reach = endgame::folder_reach(variant, folder);
    if (reach.outcomes == 0) {
        throw Error(fmt::format("there are no {} endgame databases in {}", variant.name, folder));
    }
    const endgame::BuildSettings settings{folder, flags.pieces.value_or(reach.outcomes),
                                          reach.distances, flags.threads};
    Watch watch("Verifying", print_error);
    const endgame::BuildTotals totals = endgame::verify(variant, settings, watch.listener());
    const double seconds = watch.finish();
    if (flags.json) {
        Json object = describe(settings, totals, seconds);
        object.erase("kept");
        object["ok"] = totals.problems == 0;
        print_json(object);
    } else if (totals.problems == 0) {
        print_line(
            fmt::format("All {} slices of 2 to {} pieces are sound: {} positions in {:.1f} s.",
                        totals.slices, settings.pieces, with_thousands(totals.positions), seconds));
    } else {
        print_line(fmt::format("Unsound files: {}. Delete them, and run: {}", totals.problems,
                               flags.build_command(settings.pieces)));
    }
    return totals.problems == 0 ? exit_success : exit_bad_data;
}

void add_build(Command& endgame) {
    Command command = endgame.subcommand("build", "Solve every ending of up to so many pieces");
    auto& arguments = command.arguments<BuildArguments>();
    arguments.flags.add_to(command, "The most pieces on the board; 6 in English, otherwise 4");
    command
        .option("--distances", arguments.distances,
                "Keep distances only up to this many pieces, to save disk")
        .range(0, endgame::max_pieces)
        .value_name("PIECES");
    command.examples({"crownhead endgame build --pieces 6",
                      "crownhead endgame build --variant russian --pieces 5 --dir databases"});
    command.on_run([&arguments] { return run_build(arguments); });
}

void add_verify(Command& endgame) {
    Command command = endgame.subcommand(
        "verify", "Check the files' checksums, and that each value follows from its successors");
    auto& flags = command.arguments<EndgameFlags>();
    flags.add_to(command, "Check up to this many pieces; all when not given");
    command.on_run([&flags] { return run_verify(flags); });
}

}  // namespace

void add_endgame_command(Command& program) {
    Command endgame = program.subcommand("endgame", "Build, check and look up endgame databases");
    add_build(endgame);
    add_verify(endgame);
    add_endgame_probe(endgame);
    add_endgame_stats(endgame);
    add_endgame_bench(endgame);
}

}  // namespace crownhead::cli
