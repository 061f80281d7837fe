#pragma once

#include "crownhead/base/program/console.hpp"
#include "crownhead/notation/pdn_query.hpp"
#include "crownhead/notation/pdn_reader.hpp"
#include "flags.hpp"

namespace crownhead::cli {

/// The flags that choose games.
struct QueryFlags {
    PdnQuery query;
    std::string tag;

    void add_to(Command& command);
    /// Throws a UsageError for a bad flag.
    PdnFinder finder() const;
};

/// Throws an Error if the query fitted the rules of none of the games.
void require_query_fits(const PdnFinder& finder);

/// What `pdn find` and `db find` print and save, with the flags for that.
class FindOutput {
public:
    void add_to(Command& command);
    void open(const std::vector<std::string>& inputs) { file.open(inputs); }

    /// How many of the games that match have to be given to `add`.
    std::uint64_t games_wanted() const;
    /// `pdn` is asked only when the games are being saved. `id` is the game's in a database.
    void add(const std::string& source, const PdnRecord& record, const PdnMatch& match,
             const std::function<std::string()>& pdn, std::optional<std::uint64_t> id = {});
    void flush() { printed_.flush(); }
    void print_summary(const PdnFinder& finder, std::uint64_t searched) const;

    OutputFile file;

private:
    std::optional<std::uint64_t> limit_;
    bool json_ = false;
    std::uint64_t added_ = 0;
    PrintBuffer printed_;
};

}  // namespace crownhead::cli
