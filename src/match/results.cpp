#include "crownhead/match/results.hpp"

#include <fmt/format.h>

#include <cstdio>
#include <filesystem>
#include <fstream>
#include <map>
#include <system_error>
#include <utility>

#include "crownhead/match/report.hpp"
#include "results_format.hpp"

namespace crownhead::match {
namespace {

namespace fs = std::filesystem;

/// Far more than the longest game that the rules allow, or the largest report.
constexpr std::size_t max_record_bytes = 16 << 20;

bool holds_report_of(const Plan& plan, const std::string& path) {
    std::error_code unknown;
    const std::uintmax_t size = fs::file_size(path, unknown);
    if (unknown || size > max_record_bytes) {
        return false;
    }
    std::string page(static_cast<std::size_t>(size), '\0');
    std::ifstream(path, std::ios::binary).read(page.data(), std::ssize(page));
    return is_report_of(plan, page);
}

/// For the results or the PDN.
OutputPolicy record_policy(const Outputs& outputs) {
    const bool resumable = holds_data(outputs.results);
    OutputPolicy policy{.if_present = outputs.if_present,
                        .advice = fmt::format("choose another name, or add {}--overwrite",
                                              resumable ? "--resume or " : ""),
                        .inputs = outputs.inputs};
    if (outputs.if_present == IfPresent::extend && !resumable) {
        policy.if_present = IfPresent::refuse;
        policy.advice = fmt::format("cannot resume, since {} holds no match", outputs.results);
    }
    return policy;
}

OutputPolicy report_policy(const Outputs& outputs, const Plan& plan) {
    OutputPolicy policy = record_policy(outputs);
    if (policy.if_present == IfPresent::extend) {
        policy.if_present =
            holds_report_of(plan, outputs.report) ? IfPresent::replace : IfPresent::refuse;
        policy.advice = "it is not this match's report, so choose another name";
    }
    return policy;
}

/// Names the first of the `earlier` plan's files that differs in the `later`. One that is missing
/// there counts only if `must_remain`.
std::optional<std::string> find_changed_file(const Plan& earlier, const Plan& later,
                                             bool must_remain) {
    for (std::size_t i = 0; i < std::min(earlier.files.size(), later.files.size()); ++i) {
        for (const auto& [name, sum] : earlier.files[i]) {
            const auto found = later.files[i].find(name);
            if (found == later.files[i].end() ? must_remain : found->second != sum) {
                return fmt::format("{}, which {} plays with, has changed", name,
                                   earlier.engines[i].name);
            }
        }
    }
    return std::nullopt;
}

/// Reads a results file a game at a time. A last line with no end was cut short by a kill, and
/// does not count.
class ResultsReader {
public:
    explicit ResultsReader(std::string path)
        : path_(std::move(path)), stream_(path_, std::ios::binary) {
        std::error_code ignored;
        if (!stream_ || fs::is_directory(path_, ignored)) {
            throw Error(fmt::format("cannot read {}", path_));
        }
        located([&] {
            const bool whole = next_line();
            plan_ = read_header(line_);
            if (!whole) {
                throw Error("the header is cut short");
            }
        });
    }

    /// Its `files` may be known only after `for_each_game`.
    const Plan& plan() const { return plan_; }
    /// The length of the whole lines read so far.
    std::uintmax_t whole_bytes() const { return whole_bytes_; }

    template <class Visit>
    void for_each_game(Visit visit) {
        located([&] {
            while (next_line()) {
                if (plan_.files.empty() && is_header(line_)) {
                    plan_.files = read_header(line_).files;
                } else {
                    visit(read_record(line_));
                }
            }
        });
    }

private:
    template <class Action>
    void located(Action action) const {
        try {
            action();
        } catch (const Error& error) {
            throw Error(fmt::format("{}, line {}: {}", path_, line_number_, error.what()));
        }
    }

    bool next_line() {
        ++line_number_;
        line_.clear();
        for (int c = stream_.rdbuf()->sbumpc(); c != '\n'; c = stream_.rdbuf()->sbumpc()) {
            if (c == EOF) {
                return false;
            }
            if (line_.size() == max_record_bytes) {
                throw Error("the line is too long for a results file");
            }
            line_ += static_cast<char>(c);
        }
        whole_bytes_ += line_.size() + 1;
        if (line_.ends_with('\r')) {
            line_.pop_back();
        }
        return true;
    }

    std::string path_;
    std::ifstream stream_;
    std::string line_;
    std::uint64_t line_number_ = 0;
    std::uintmax_t whole_bytes_ = 0;
    Plan plan_;
};

/// The shards' files in order. Throws an Error unless they are one whole match. If `plan` lacks the
/// engines' checksums, it takes those of the first shard that has them.
std::map<int, std::string> check_shards(const std::vector<std::string>& paths, Plan& plan) {
    std::map<int, std::string> shards;
    for (const std::string& path : paths) {
        ResultsReader reader(path);
        const Shard shard = reader.plan().shard;
        if (const auto difference = find_difference(reader.plan(), plan)) {
            throw Error(fmt::format("{} and {} are from different matches: {}", path, paths[0],
                                    *difference));
        }
        if (shard.count != plan.shard.count) {
            throw Error(fmt::format("{} is one of {} shards, but {} is one of {}", path,
                                    shard.count, paths[0], plan.shard.count));
        }
        if (!shards.emplace(shard.index, path).second) {
            throw Error(fmt::format("shard {}/{} is given twice: {} and {}", shard.index,
                                    shard.count, shards[shard.index], path));
        }
        Standings part(reader.plan());
        reader.for_each_game([&](const GameRecord& game) { part.add(game); });
        if (const auto change = find_changed_file(plan, reader.plan(), false)) {
            throw Error(fmt::format("{} is from a different match than the shards before it: {}",
                                    path, *change));
        }
        if (plan.files.empty()) {
            plan.files = reader.plan().files;
        }
        if (!part.complete()) {
            throw Error(fmt::format("{} is unfinished, with {} of {} games; run it with --resume",
                                    path, part.games(), part.schedule().size()));
        }
    }
    for (int index = 1; index <= plan.shard.count; ++index) {
        if (!shards.contains(index)) {
            throw Error(fmt::format("shard {}/{} is missing ({} of the {} were given)", index,
                                    plan.shard.count, shards.size(), plan.shard.count));
        }
    }
    return shards;
}

}  // namespace

void Outputs::check(const Plan& plan) const {
    std::vector<std::string> seen;
    for (const std::string& path : {pdn, results, report, log}) {
        if (path.empty()) {
            continue;
        }
        std::error_code ignored;
        const bool is_device = fs::exists(path, ignored) && !fs::is_regular_file(path, ignored);
        if (path == "-" || (is_device && path != log)) {
            throw Error(fmt::format("cannot write {}: it must be an ordinary file", path));
        }
        for (const std::string& other : seen) {
            if (is_same_file(path, other)) {
                throw Error(fmt::format("{} is named for two different outputs", path));
            }
        }
        seen.push_back(path);
        check_output(path, path == report ? report_policy(*this, plan) : record_policy(*this));
    }
}

std::unique_ptr<EngineLog> Outputs::open_log() const {
    return log.empty() ? nullptr : std::make_unique<EngineLog>(log, record_policy(*this));
}

Results::Results(const Plan& plan, Outputs outputs)
    : outputs_(std::move(outputs)), standings_(plan) {
    // By now the log is open, and has its first lines.
    outputs_.log.clear();
    outputs_.check(plan);
    const OutputPolicy policy = record_policy(outputs_);
    if (!outputs_.report.empty()) {
        report_.emplace(outputs_.report, report_policy(outputs_, plan));
    }
    if (!outputs_.results.empty()) {
        results_.emplace(outputs_.results, policy);
    }
    if (!outputs_.pdn.empty()) {
        pdn_.emplace(outputs_.pdn, policy);
    }
    if (policy.if_present == IfPresent::extend) {
        read_back();
        return;
    }
    if (pdn_) {
        pdn_->cut_to(0);
    }
    if (results_) {
        results_->append(write_header(plan) + "\n");
    }
}

void Results::read_back() {
    const Plan& plan = standings_.plan();
    ResultsReader reader(outputs_.results);
    if (const auto difference = find_difference(reader.plan(), plan)) {
        throw Error(fmt::format("{} is from a different match: {}", outputs_.results, *difference));
    }
    const Shard shard = reader.plan().shard;
    if (shard.index != plan.shard.index || shard.count != plan.shard.count) {
        throw Error(
            fmt::format("{} is from shard {}/{}", outputs_.results, shard.index, shard.count));
    }

    const std::string changed = fmt::format(
        "{} does not agree with the results; move it away, and --resume will write it anew",
        outputs_.pdn);
    std::ifstream written(outputs_.pdn, std::ios::binary);
    reader.for_each_game([&](const GameRecord& game) {
        standings_.add(game);
        if (pdn_) {
            std::string found(game.pdn.size(), '\0');
            written.read(found.data(), static_cast<std::streamsize>(found.size()));
            found.resize(static_cast<std::size_t>(written.gcount()));
            if (!game.pdn.starts_with(found)) {
                throw Error(changed);
            }
            pdn_->append(std::string_view(game.pdn).substr(found.size()));
        }
    });
    if (written && written.peek() != EOF) {
        throw Error(changed);
    }
    if (const auto change = find_changed_file(reader.plan(), plan, true)) {
        throw Error(
            fmt::format("{} is from a different match: {}; restore it, or start a new match",
                        outputs_.results, *change));
    }
    lacks_checksums_ = reader.plan().files.empty();
    results_->cut_to(reader.whole_bytes());
}

void Results::add(GameRecord game) {
    game.pdn = as_stored(game.pdn);
    if (results_) {
        const std::string header = lacks_checksums_ ? write_header(standings_.plan()) + "\n" : "";
        results_->append(header + write_record(standings_, game) + "\n");
        lacks_checksums_ = false;
    }
    standings_.add(game);
    try {
        if (pdn_) {
            pdn_->append(game.pdn);
        }
    } catch (const Error&) {
        // A later game must not follow a gap, which resuming could not fill.
        pdn_.reset();
        throw;
    }
}

void Results::write_report() {
    try {
        if (report_) {
            report_->write(as_stored(html_report(standings_)));
            report_->commit();
        }
    } catch (const Error& error) {
        throw MatchFailure(error.what(), standings_);
    }
}

Standings merge_shards(const std::vector<std::string>& paths, Outputs outputs) {
    outputs.inputs = paths;
    Plan plan = ResultsReader(paths.at(0)).plan();
    const std::map<int, std::string> shards = check_shards(paths, plan);
    plan.shard = {};
    Results whole(plan, std::move(outputs));
    for (const auto& [index, path] : shards) {
        ResultsReader(path).for_each_game([&](const GameRecord& game) { whole.add(game); });
    }
    whole.write_report();
    return whole.standings();
}

}  // namespace crownhead::match
