#include <fmt/format.h>

#include <filesystem>
#include <utility>

#include "crownhead/base/program/output_file.hpp"
#include "crownhead/base/text.hpp"
#include "crownhead/review/report.hpp"
#include "json.hpp"
#include "pdn_input.hpp"
#include "review_flags.hpp"

namespace crownhead::cli {
namespace {

enum class Format : std::uint8_t { pdn, json, html };

std::optional<Format> format_named(std::string_view name) {
    const std::string word = to_lower(name);
    if (word == "pdn") {
        return Format::pdn;
    }
    if (word == "json" || word == "jsonl") {
        return Format::json;
    }
    return word == "html" || word == "htm" ? std::optional(Format::html) : std::nullopt;
}

struct ReviewArguments {
    PdnInput input;
    OutputFile output;
    ReviewFlags flags;
    std::optional<std::string> to;
    std::optional<std::uint64_t> game;
    bool json = false;

    Format format() const {
        const auto named = format_named(to.value_or("json"));
        if (!named) {
            throw UsageError("--to takes pdn, json or html, not " + excerpt(to.value_or("")));
        }
        if (json && named != Format::json) {
            throw UsageError("--json cannot go with --to " + to.value_or(""));
        }
        const std::string_view path = output.path;
        return to || json ? *named
                          : format_named(path.substr(path.rfind('.') + 1)).value_or(Format::pdn);
    }
};

/// A game waiting for its turn. As text it takes a thirtieth of the memory.
struct Pending {
    std::string file;
    std::uint64_t number;
    std::string text;
    /// What stood before it, in a file that is reviewed in place.
    std::string prose;

    PdnGame game() const { return PdnReader(TextSource::from_text(text)).next().value().game; }
};

class ReviewRun {
public:
    explicit ReviewRun(ReviewArguments& arguments)
        : arguments_(arguments), output_(arguments.output), format_(arguments.format()) {}

    int run() {
        const bool whole = format_ == Format::pdn && !arguments_.game;
        output_.open(arguments_.input.paths(),
                     whole ? OutputFile::Holds::all : OutputFile::Holds::less);
        output_.set_closing(format_ == Format::html ? review::html_closing() : "");
        // All is read first, so that a bad game is reported now and not in an hour.
        const PdnTotals totals = read_games();
        require_nothing_lost(output_, totals);
        if (pending_.empty()) {
            return exit_bad_data;
        }
        const std::size_t reviewed = review_games();
        if (reviewed < pending_.size()) {
            print_error(fmt::format("{} of {} reviewed", with_thousands(reviewed),
                                    counted(pending_.size(), "game")));
            if (output_.replaces_a_file()) {
                output_.give_up("not every game was reviewed");
            }
        }
        if (reviewed > 0) {
            output_.write(prose_);
            output_.commit();
        }
        return reviewed < pending_.size() ? exit_bad_data : exit_status(totals);
    }

private:
    /// Fine enough for a game's progress to show in whole numbers.
    static constexpr std::uint64_t work_per_ply = 100;

    static std::uint64_t work_of(const PdnGame& game) { return work_per_ply * (game.plies() + 1); }

    PdnTotals read_games() {
        const auto keep = [&](const std::string& file, const PdnRecord& record) {
            if (!record.error) {
                pending_.push_back(
                    {file, record.number, format_pdn(record.game), std::exchange(prose_, {})});
                total_work_ += work_of(record.game);
            }
        };
        arguments_.input.keep_prose_in_place(output_,
                                             [this](std::string_view prose) { prose_ += prose; });
        return arguments_.input.for_each(keep, arguments_.game);
    }

    /// Returns how many were written. Ctrl-C keeps those that are finished.
    std::size_t review_games() {
        review::Reviewer reviewer(arguments_.flags.settings, arguments_.flags.nodes);
        Progress progress("Reviewing", total_work_);
        const InterruptCatcher interrupt;
        std::uint64_t work_done = 0;
        std::size_t written = 0;
        for (std::size_t i = 0; i < pending_.size() && !interrupted(); ++i) {
            const PdnGame game = pending_[i].game();
            const std::uint64_t work = work_of(game);
            const std::string detail = fmt::format("game {} of {}", i + 1, pending_.size());
            const auto show = [&](int done, int total) {
                progress.update(work_done + work * done / total, detail);
            };
            std::optional<review::GameReview> review;
            try {
                review = reviewer.review(game, terminal_listener(progress, show));
            } catch (const Error& error) {
                progress.clear();
                print_error(fmt::format("{}: game {}: {}", pending_[i].file, pending_[i].number,
                                        error.what()));
            }
            progress.clear();
            if (review) {
                write(pending_[i], game, *review, ++written);
            }
            work_done += work;
        }
        return written;
    }

    void write(const Pending& source, const PdnGame& game, const review::GameReview& review,
               std::size_t serial) {
        if (format_ == Format::pdn) {
            output_.write(source.prose + format_pdn(review::annotated(game, review)));
        } else if (format_ == Format::json) {
            Json object{{"file", source.file}, {"game", source.number}};
            object.update(review::review_to_json(game, review));
            output_.write(json_line(object));
        } else {
            const std::string name = std::filesystem::path(source.file).filename().string();
            const bool one_file = arguments_.input.paths().size() == 1 && name != file_name("-");
            const std::string opening =
                serial > 1 ? "" : review::html_opening(one_file ? "Review of " + name : "Review");
            output_.write(opening + review::html_section(game, review, serial));
        }
        if (output_.is_open() && !arguments_.json) {
            print_line(fmt::format("{}: game {}: {}", source.file, source.number,
                                   review::summary(game, review)));
        }
    }

    ReviewArguments& arguments_;
    OutputFile& output_;
    Format format_;
    std::vector<Pending> pending_;
    /// What has been read since the last game.
    std::string prose_;
    std::uint64_t total_work_ = 0;
};

}  // namespace

void add_review_command(Command& program) {
    Command command = program.subcommand("review", "Judge every move of games, and say why");
    auto& arguments = command.arguments<ReviewArguments>();
    arguments.input.add_to(command);
    command.option("--game", arguments.game, "Only this game of each file, from 1").range(1, 1e18);
    add_output_flags(command, arguments.output, "-o,--output",
                     "Write to this file, and print a summary");
    command.option("--to", arguments.to, "pdn, json or html; by default as that file's name ends")
        .value_name("FORMAT");
    command.flag("--json", arguments.json, "The same as --to json");
    arguments.flags.add_to(command, review::default_nodes);
    command.examples({"crownhead review game.pdn", "crownhead review game.pdn -o game.html",
                      "crownhead review games.pdn --game 3 --nodes 3000000 -o deep.pdn"});
    command.on_run([&arguments] { return ReviewRun(arguments).run(); });
}

}  // namespace crownhead::cli
