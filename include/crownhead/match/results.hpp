#pragma once

#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "crownhead/base/append_file.hpp"
#include "crownhead/base/atomic_file.hpp"
#include "crownhead/match/standings.hpp"
#include "crownhead/match/transcript.hpp"

namespace crownhead::match {

/// Where a match is kept. An empty path means that there is no such file.
struct Outputs {
    /// The record that `--resume` and `merge` read. The other two can be rebuilt from it.
    std::string results;
    std::string pdn;
    std::string report;
    /// Every line to and from the engines.
    std::string log{};
    /// `extend` resumes the match.
    IfPresent if_present = IfPresent::refuse;
    /// The files that the match reads, which no output may be.
    std::vector<std::string> inputs{};

    /// Throws an Error when a file is in the way or its folder is missing. Changes nothing.
    void check(const Plan& plan) const;
    /// Null when none is wanted.
    std::unique_ptr<EngineLog> open_log() const;
};

/// An Error after games were played, whose results should still reach the user.
class MatchFailure : public Error {
public:
    MatchFailure(const std::string& message, const Standings& standings, bool by_engine = false)
        : Error(message),
          standings_(std::make_shared<Standings>(standings)),
          by_engine_(by_engine) {}

    const Standings& standings() const { return *standings_; }
    /// An engine could no longer be started, which puts its last games in doubt.
    bool by_engine() const { return by_engine_; }

private:
    std::shared_ptr<const Standings> standings_;
    bool by_engine_;
};

/// The standings of a match, and the files that keep them. A game reaches the results file first
/// and the PDN second, so that after any death of the process the PDN can only lag behind.
class Results {
public:
    /// Claims the files, and when resuming reads them back and brings the PDN up to date. Throws an
    /// Error when they are damaged, in use, or from a match with another plan or other engines.
    Results(const Plan& plan, Outputs outputs);

    const Standings& standings() const { return standings_; }
    /// Whether there are earlier games that nothing shows to be by today's engines.
    bool has_unchecked_games() const { return lacks_checksums_ && standings_.games() > 0; }
    /// Throws an Error when a file cannot be written.
    void add(GameRecord game);
    /// Throws a MatchFailure.
    void write_report();

private:
    void read_back();

    Outputs outputs_;
    Standings standings_;
    std::optional<AtomicFile> report_;
    std::optional<AppendFile> results_;
    std::optional<AppendFile> pdn_;
    /// The results file does not record the engines' files.
    bool lacks_checksums_ = false;
};

/// Joins the results files of all the shards of one match, and writes `outputs`. Throws an Error,
/// before writing anything, for a shard that is missing, doubled, unfinished or from another match.
Standings merge_shards(const std::vector<std::string>& paths, Outputs outputs);

}  // namespace crownhead::match
