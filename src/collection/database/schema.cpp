#include "schema.hpp"

#include <fmt/format.h>

#include "crownhead/base/error.hpp"
#include "crownhead/rules/house_rules.hpp"

namespace crownhead::collection {
namespace {

/// "CHDB" in ASCII.
constexpr std::int64_t application_id = 0x43484442;
constexpr std::int64_t schema_version = 1;

constexpr std::string_view tables = R"(
CREATE TABLE files (id INTEGER PRIMARY KEY, name TEXT NOT NULL);
CREATE TABLE variants (
  id INTEGER PRIMARY KEY, name TEXT NOT NULL, size INTEGER NOT NULL, start_rows INTEGER NOT NULL,
  white_first INTEGER NOT NULL, algebraic INTEGER NOT NULL);
CREATE TABLE games (
  id INTEGER PRIMARY KEY, variant INTEGER NOT NULL REFERENCES variants, result TEXT NOT NULL,
  red_is_white INTEGER NOT NULL, tags TEXT NOT NULL, moves BLOB NOT NULL,
  file INTEGER NOT NULL REFERENCES files, number INTEGER NOT NULL, line INTEGER NOT NULL,
  play_sum INTEGER NOT NULL, occasion_sum INTEGER NOT NULL, notes_sum INTEGER NOT NULL);
CREATE INDEX games_by_play ON games (play_sum, occasion_sum);
CREATE TABLE texts (game INTEGER PRIMARY KEY REFERENCES games, pdn TEXT NOT NULL);
CREATE TABLE segments (
  id INTEGER PRIMARY KEY, first_game INTEGER NOT NULL, positions INTEGER NOT NULL,
  buckets INTEGER NOT NULL);
CREATE TABLE buckets (id INTEGER PRIMARY KEY, entries BLOB NOT NULL);
)";

bool is_blank(Connection& connection) {
    return connection.number_from("SELECT count(*) FROM sqlite_master") == 0 &&
           connection.number_from("PRAGMA application_id") == 0;
}

}  // namespace

void check_schema(Connection& connection) {
    if (connection.number_from("PRAGMA application_id") != application_id) {
        throw Error(connection.path() + " is not a Crownhead game database");
    }
    if (const auto version = connection.number_from("PRAGMA user_version");
        version != schema_version) {
        throw Error(fmt::format("{} has format version {}, and this program reads version {}",
                                connection.path(), version, schema_version));
    }
}

void prepare_schema(Connection& connection) {
    if (is_blank(connection)) {
        // A write-ahead log lets readers go on during an import.
        connection.execute("PRAGMA page_size = 16384; PRAGMA journal_mode = WAL; BEGIN IMMEDIATE");
        // Another import may have come first.
        if (is_blank(connection)) {
            connection.execute(
                fmt::format("{} PRAGMA application_id = {}; PRAGMA user_version = {}", tables,
                            application_id, schema_version));
        }
        connection.execute("COMMIT");
    }
    check_schema(connection);
}

void refuse_damaged(const Connection& connection) {
    throw Error(connection.path() + " is damaged: its tables do not agree");
}

VariantTable::VariantTable(Connection& connection) : connection_(connection) {
    Statement rows(connection,
                   "SELECT id, name, size, start_rows, white_first, algebraic FROM variants");
    while (rows.step()) {
        const Variant named = variant_of_file(rows.bytes(1), connection.path());
        Variant variant = make_variant(named.name, static_cast<int>(rows.number(2)),
                                       static_cast<int>(rows.number(3)), house_rules_text(named));
        variant.first_mover = rows.number(4) != 0 ? Side::white : Side::black;
        variant.algebraic = rows.number(5) != 0;
        variants_.emplace(rows.number(0), variant);
    }
}

const Variant& VariantTable::at(std::int64_t id) const {
    const auto found = variants_.find(id);
    if (found == variants_.end()) {
        refuse_damaged(connection_);
    }
    return found->second;
}

std::int64_t VariantTable::id_of(const Variant& variant) {
    for (const auto& [id, known] : variants_) {
        if (known == variant) {
            return id;
        }
    }
    const std::string name = stored_name(variant);
    Statement(connection_, "INSERT INTO variants VALUES (NULL, ?, ?, ?, ?, ?)")
        .with(name, variant.board.size(), variant.start_rows,
              static_cast<int>(variant.first_mover == Side::white),
              static_cast<int>(variant.algebraic))
        .step();
    return variants_.emplace(connection_.last_id(), variant).first->first;
}

}  // namespace crownhead::collection
