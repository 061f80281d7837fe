#include "crownhead/match/results.hpp"

#include <fmt/format.h>

#include <cerrno>
#include <cstdio>
#include <filesystem>
#include <fstream>
#include <map>
#include <set>
#include <system_error>

#include "crownhead/base/atomic_file.hpp"
#include "crownhead/base/error.hpp"
#include "crownhead/base/text.hpp"
#include "crownhead/match/process.hpp"
#include "crownhead/match/report.hpp"
#include "results_format.hpp"

namespace crownhead::match {
namespace {

namespace fs = std::filesystem;
using IfPresent = Outputs::IfPresent;

/// Far more than the longest game that the rules allow.
constexpr std::size_t max_record_bytes = 16 << 20;

[[noreturn]] void fail(std::string_view action, const std::string& path) {
    throw Error(
        fmt::format("cannot {} {}: {}", action, path, std::generic_category().message(errno)));
}

bool present(const std::string& path) {
    std::error_code ignored;
    return !path.empty() && fs::exists(path, ignored);
}

fs::path identity_of(const std::string& path) {
    std::error_code failure;
    const fs::path resolved = fs::weakly_canonical(fs::absolute(path, failure), failure);
    return failure ? fs::path(path) : resolved;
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

    const Plan& plan() const { return plan_; }
    /// The length of the whole lines read so far.
    std::uintmax_t whole_bytes() const { return whole_bytes_; }

    template <class Visit>
    void for_each_game(Visit visit) {
        located([&] {
            while (next_line()) {
                visit(read_record(line_));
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

/// The shards' files in order. Throws an Error unless they are one whole match.
std::map<int, std::string> check_shards(const std::vector<std::string>& paths, const Plan& plan) {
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

/// A file that only grows, and that no second match can open.
class Results::File {
public:
    explicit File(std::string path)
        : path_(std::move(path)), stream_(std::fopen(path_.c_str(), "ab"), Close()) {
        if (!stream_) {
            fail("write", path_);
        }
        if (!try_lock(stream_.get())) {
            throw Error(fmt::format("{} is in use by another match", path_));
        }
    }

    bool empty() const { return fs::file_size(path_) == 0; }
    void cut_to(std::uintmax_t size) const { fs::resize_file(path_, size); }

    void append(std::string_view text) {
        if (std::fwrite(text.data(), 1, text.size(), stream_.get()) != text.size() ||
            std::fflush(stream_.get()) != 0) {
            fail("write", path_);
        }
    }

private:
    struct Close {
        void operator()(std::FILE* stream) const { static_cast<void>(std::fclose(stream)); }
    };

    std::string path_;
    std::unique_ptr<std::FILE, Close> stream_;
};

void Outputs::check() const {
    const bool may_exist =
        if_present == IfPresent::overwrite || (if_present == IfPresent::resume && present(results));
    std::set<fs::path> seen;
    for (const std::string& path : {pdn, results, report}) {
        if (path.empty()) {
            continue;
        }
        std::error_code ignored;
        const fs::path identity = identity_of(path);
        if (path == "-" || (present(path) && !fs::is_regular_file(path, ignored))) {
            throw Error(fmt::format("cannot write {}: it must be an ordinary file", path));
        }
        if (!fs::is_directory(identity.parent_path(), ignored)) {
            throw Error(fmt::format("cannot write {}: there is no such folder", path));
        }
        if (!seen.insert(identity).second) {
            throw Error(fmt::format("{} is named for two different outputs", path));
        }
        if (may_exist || !present(path) || fs::is_empty(path, ignored)) {
            continue;
        }
        if (if_present == IfPresent::resume) {
            throw Error(fmt::format("cannot resume: {} exists, but {} does not", path, results));
        }
        throw Error(fmt::format("{} already exists; choose another name, or add {}--overwrite",
                                path, present(results) ? "--resume or " : ""));
    }
}

Results::Results(const Plan& plan, Outputs outputs)
    : outputs_(std::move(outputs)), standings_(plan) {
    outputs_.check();
    if (!outputs_.results.empty()) {
        results_ = std::make_unique<File>(outputs_.results);
    }
    if (!outputs_.pdn.empty()) {
        pdn_ = std::make_unique<File>(outputs_.pdn);
    }
    for (const File* file : {pdn_.get(), results_.get()}) {
        if (file != nullptr && outputs_.if_present == IfPresent::overwrite) {
            file->cut_to(0);
        }
    }
    if (results_ && results_->empty()) {
        results_->append(write_header(plan) + "\n");
    }
    if (results_) {
        read_back();
    }
}

Results::~Results() = default;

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
    results_->cut_to(reader.whole_bytes());
}

void Results::add(GameRecord game) {
    game.pdn = as_stored(game.pdn);
    if (results_) {
        results_->append(write_record(standings_, game) + "\n");
    }
    standings_.add(game);
    if (pdn_) {
        pdn_->append(game.pdn);
    }
}

void Results::write_report() const {
    if (!outputs_.report.empty()) {
        write_file_atomically(outputs_.report, as_stored(html_report(standings_)));
    }
}

Standings merge_shards(const std::vector<std::string>& paths, const Outputs& outputs) {
    for (const std::string& path : paths) {
        for (const std::string& output : {outputs.results, outputs.pdn, outputs.report}) {
            if (!output.empty() && identity_of(output) == identity_of(path)) {
                throw Error(fmt::format("{} is both an input and an output", path));
            }
        }
    }
    Plan plan = ResultsReader(paths.at(0)).plan();
    const std::map<int, std::string> shards = check_shards(paths, plan);
    plan.shard = {};
    Results whole(plan, outputs);
    for (const auto& [index, path] : shards) {
        ResultsReader(path).for_each_game([&](const GameRecord& game) { whole.add(game); });
    }
    whole.write_report();
    return whole.standings();
}

}  // namespace crownhead::match
