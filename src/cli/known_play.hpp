#pragma once

#include "crownhead/review/batch.hpp"
#include "crownhead/review/openings.hpp"
#include "pdn_input.hpp"
#include "review_flags.hpp"

// What `cooks` and `sheet` share.
namespace crownhead::cli {

/// PDN files, or a game database, or both.
class KnownPlay {
public:
    void add_to(Command& command);
    std::vector<std::string> paths() const;
    const VariantFlags& variant() const { return files_.variant(); }

    /// Visits the games that `finder` accepts. False if a game or a file was bad.
    bool read(PdnFinder& finder, const std::function<void(const PdnGame&)>& visit);

private:
    PdnInput files_;
    std::string database_;
};

/// `-o`, and `--to`, which is otherwise as that file's name ends.
struct PreparedOutput {
    OutputFile file;
    std::optional<std::string> to;

    void add_to(Command& command, const std::string& formats);
    /// Nothing when neither names a format. Throws a UsageError for an unknown `--to`.
    std::optional<review::Format> format() const;
};

}  // namespace crownhead::cli
