#pragma once

#include <cstdint>
#include <functional>
#include <memory>
#include <string>
#include <string_view>

#include "crownhead/collection/game_source.hpp"

// Games in one SQLite file. docs/database.md has the schema. Every failure throws an Error that
// names the file.
namespace crownhead::collection {

/// Reads a database. Each call sees it as it was at one moment, whatever is being imported.
class Database final : public GameArchive {
public:
    explicit Database(const std::string& path);
    ~Database() override;

    std::uint64_t find(PdnFinder& finder, std::uint64_t most, const OnFound& list) override;
    std::string pdn_of(std::uint64_t id) override;
    /// In the order of their import.
    void for_each_pdn(const std::function<void(std::string_view)>& visit);

private:
    class Impl;
    std::unique_ptr<Impl> impl_;
};

/// Adds to a database, which it makes if the file is missing or empty.
class Importer {
public:
    Importer(const std::string& path, bool keep_duplicates);
    ~Importer();

    /// Forgets the games of a file that was begun and not committed.
    void begin_file(const std::string& name);
    /// `record` must be a good game. False if it is left out as a duplicate.
    bool add(const PdnRecord& record);
    /// Only now do the file's games appear, all at once. `on_progress` hears of the share of them
    /// that has been indexed.
    void commit_file(const std::function<void(double)>& on_progress = [](double) {});

private:
    class Impl;
    std::unique_ptr<Impl> impl_;
};

}  // namespace crownhead::collection
