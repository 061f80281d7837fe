#include <optional>

#include "crownhead/collection/database.hpp"
#include "duplicates.hpp"
#include "packed_game.hpp"
#include "position_index.hpp"

namespace crownhead::collection {
namespace {

Connection& ready_to_write(Connection& connection) {
    prepare_schema(connection);
    // The cache holds the index of duplicates. The log of a large file shrinks again afterwards.
    connection.execute("PRAGMA cache_size = -65536; PRAGMA journal_size_limit = 16777216");
    return connection;
}

}  // namespace

class Importer::Impl {
public:
    Impl(const std::string& path, bool keep) : connection(path, true), keep_duplicates(keep) {}

    Connection connection;
    bool keep_duplicates;
    DuplicateFinder duplicates{ready_to_write(connection)};
    Statement insert_game{connection, "INSERT INTO games VALUES (NULL,?,?,?,?,?,?,?,?,?,?,?)"};
    Statement insert_text{connection, "INSERT INTO texts VALUES (?, ?)"};

    // Of the file at hand.
    std::optional<VariantTable> variants;
    std::int64_t file = 0;
    std::int64_t first_game = 0;
    std::int64_t positions = 0;
};

Importer::Importer(const std::string& path, bool keep_duplicates)
    : impl_(std::make_unique<Impl>(path, keep_duplicates)) {}

Importer::~Importer() = default;

void Importer::begin_file(const std::string& name) {
    Connection& connection = impl_->connection;
    connection.roll_back();
    connection.execute("BEGIN IMMEDIATE");
    impl_->variants.emplace(connection);
    Statement(connection, "INSERT INTO files VALUES (NULL, ?)").with(name).step();
    impl_->file = connection.last_id();
    impl_->first_game = connection.number_from("SELECT max(id) FROM games") + 1;
    impl_->positions = 0;
}

bool Importer::add(const PdnRecord& record) {
    const PdnGame& game = record.game;
    const std::int64_t variant = impl_->variants.value().id_of(game.variant);
    const std::string line = pack_line(game);
    const Fingerprint print = Fingerprint::of(game, variant, line);
    if (!impl_->keep_duplicates && impl_->duplicates.has(game, print)) {
        return false;
    }
    impl_->insert_game
        .with(variant, game.result, static_cast<int>(game.red == Side::white), pack_tags(game),
              Blob{line}, impl_->file, static_cast<std::int64_t>(record.number),
              static_cast<std::int64_t>(record.line), print.play, print.occasion, print.notes)
        .step();
    impl_->insert_text.with(impl_->connection.last_id(), format_pdn(game)).step();
    impl_->positions += std::ssize(game.main_line.steps) + 1;
    return true;
}

void Importer::commit_file(const std::function<void(double)>& on_progress) {
    Connection& connection = impl_->connection;
    if (impl_->positions == 0) {
        connection.roll_back();
        return;
    }
    extend_index(connection, impl_->variants.value(), impl_->first_game, impl_->positions,
                 on_progress);
    connection.execute("COMMIT");
}

}  // namespace crownhead::collection
