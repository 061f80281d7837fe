#pragma once

#include <cstdint>
#include <memory>
#include <string>
#include <vector>

#include "crownhead/match/standings.hpp"

namespace crownhead::match {

/// Where a match is kept. An empty path means that there is no such file.
struct Outputs {
    enum class IfPresent : std::uint8_t { refuse, resume, overwrite };

    /// The record that `--resume` and `merge` read. The other two can be rebuilt from it.
    std::string results;
    std::string pdn;
    std::string report;
    IfPresent if_present = IfPresent::refuse;

    /// Throws an Error when a file is in the way or its folder is missing. Changes nothing.
    void check() const;
};

/// The standings of a match, and the files that keep them. A game reaches the results file first
/// and the PDN second, so that after any death of the process the PDN can only lag behind.
class Results {
public:
    /// Creates the files, or when resuming reads them back and brings the PDN up to date. Throws
    /// an Error when they are damaged, in use, or from a match with another plan.
    Results(const Plan& plan, Outputs outputs);
    Results(const Results&) = delete;
    Results& operator=(const Results&) = delete;
    ~Results();

    const Standings& standings() const { return standings_; }
    /// Throws an Error when a file cannot be written.
    void add(GameRecord game);
    void write_report() const;

private:
    class File;

    void read_back();

    Outputs outputs_;
    Standings standings_;
    std::unique_ptr<File> results_;
    std::unique_ptr<File> pdn_;
};

/// Joins the results files of all the shards of one match, and writes `outputs`. Throws an Error,
/// before writing anything, for a shard that is missing, doubled, unfinished or from another match.
Standings merge_shards(const std::vector<std::string>& paths, const Outputs& outputs);

}  // namespace crownhead::match
