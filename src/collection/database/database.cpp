#include "crownhead/collection/database.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <limits>

#include "crownhead/base/error.hpp"
#include "packed_game.hpp"
#include "position_index.hpp"

namespace crownhead::collection {
namespace {

using GameIds = std::vector<std::int64_t>;

constexpr std::uint64_t every_game = std::numeric_limits<std::uint64_t>::max();

std::string select_games(std::string_view condition) {
    return fmt::format(
        "SELECT id, variant, result, red_is_white, tags, moves, file, number, line "
        "FROM games {}",
        condition);
}

/// One search. It takes the quickest of three ways that gives the same answer as reading every
/// game.
class GameSearch {
public:
    GameSearch(Connection& connection, PdnFinder& finder, std::uint64_t most,
               const GameSource::OnFound& list)
        : connection_(connection), finder_(finder), most_(most), list_(list) {}

    void run() {
        if (!find_anchors()) {
            for (Statement rows(connection_, select_games("ORDER BY id").c_str()); rows.step();) {
                test(rows);
            }
        } else if (!finder_.asks_only_for_anchors() || !count_from_index()) {
            for_each_row(games_at_anchors(every_game), [&](const Statement& row) { test(row); });
        }
    }

private:
    struct Anchor : PdnFinder::Anchor {
        std::int64_t variant;
        std::vector<Occurrences> found;
    };

    /// False if the query names no position.
    bool find_anchors() {
        for (const auto& [id, variant] : variants_.all()) {
            const auto anchors = finder_.anchors(variant);
            if (!anchors) {
                return false;
            }
            for (const PdnFinder::Anchor& anchor : *anchors) {
                if (auto found = look_up(connection_, id, anchor.position, 0); !found.empty()) {
                    anchors_.push_back({anchor, id, std::move(found)});
                }
            }
        }
        return true;
    }

    GameIds games_at(const Anchor& anchor, std::uint64_t most) {
        GameIds games;
        for (const Occurrences& each :
             look_up(connection_, anchor.variant, anchor.position, most)) {
            games.insert(games.end(), each.games.begin(), each.games.end());
        }
        return games;
    }

    /// The first of them, in order and each once.
    GameIds games_at_anchors(std::uint64_t most) {
        GameIds games;
        for (const Anchor& anchor : anchors_) {
            const GameIds more = games_at(anchor, most);
            games.insert(games.end(), more.begin(), more.end());
        }
        std::sort(games.begin(), games.end());
        games.erase(std::unique(games.begin(), games.end()), games.end());
        games.resize(std::min<std::uint64_t>(games.size(), most));
        return games;
    }

    bool share_a_game(const Anchor& a, const Anchor& b) {
        GameIds few = games_at(a, every_game);
        GameIds many = games_at(b, every_game);
        if (few.size() > many.size()) {
            few.swap(many);
        }
        std::sort(few.begin(), few.end());
        return std::any_of(many.begin(), many.end(), [&](std::int64_t game) {
            return std::binary_search(few.begin(), few.end(), game);
        });
    }

    /// False if a game has both a position and its mirror image, and would be counted twice.
    bool count_from_index() {
        for (std::size_t i = 1; i < anchors_.size(); ++i) {
            if (anchors_[i].variant == anchors_[i - 1].variant &&
                share_a_game(anchors_[i - 1], anchors_[i])) {
                return false;
            }
        }
        for (const Anchor& anchor : anchors_) {
            for (const Occurrences& each : anchor.found) {
                finder_.count(variants_.at(anchor.variant), {0, anchor.mirrored, each.move},
                              each.result, each.count);
            }
        }
        for_each_row(games_at_anchors(most_), [&](const Statement& row) {
            const PackedGame game = game_in(row);
            if (const auto match = finder_.match(*game.variant, game.line)) {
                report(row, *match);
            }
        });
        return true;
    }

    template <class Visit>
    void for_each_row(const GameIds& games, const Visit& visit) {
        Statement row(connection_, select_games("WHERE id = ?").c_str());
        for (const std::int64_t game : games) {
            if (!row.with(game).step()) {
                refuse_damaged(connection_);
            }
            visit(row);
        }
    }

    PackedGame game_in(const Statement& row) const {
        return {&variants_.at(row.number(1)), row.bytes(4), row.bytes(2),
                row.number(3) != 0 ? Side::white : Side::black, row.bytes(5)};
    }

    void test(const Statement& row) {
        const auto match = game_in(row).add_to(finder_, record_.game);
        if (match && finder_.totals().games() <= most_) {
            report(row, *match);
        }
    }

    void report(const Statement& row, const PdnMatch& match) {
        game_in(row).unpack_heading(record_.game);
        record_.number = row.number(7);
        record_.line = row.number(8);
        const std::string file(file_name_.with(row.number(6)).step() ? file_name_.bytes(0) : "");
        list_({static_cast<std::uint64_t>(row.number(0)), file, record_, match});
    }

    Connection& connection_;
    PdnFinder& finder_;
    std::uint64_t most_;
    const GameSource::OnFound& list_;
    VariantTable variants_{connection_};
    Statement file_name_{connection_, "SELECT name FROM files WHERE id = ?"};
    std::vector<Anchor> anchors_;
    PdnRecord record_;
};

}  // namespace

class Database::Impl {
public:
    explicit Impl(const std::string& path) : connection(path, false) {
        check_schema(connection);
        connection.execute("PRAGMA query_only = ON");
    }

    Connection connection;
};

Database::Database(const std::string& path) : impl_(std::make_unique<Impl>(path)) {}

Database::~Database() = default;

std::uint64_t Database::find(PdnFinder& finder, std::uint64_t most, const OnFound& list) {
    const Snapshot snapshot(impl_->connection);
    GameSearch(impl_->connection, finder, most, list).run();
    // No game is ever deleted, and counting them would read a whole index.
    return impl_->connection.number_from("SELECT max(id) FROM games");
}

std::string Database::pdn_of(std::uint64_t id) {
    Statement row(impl_->connection, "SELECT pdn FROM texts WHERE game = ?");
    if (!row.with(static_cast<std::int64_t>(id)).step()) {
        throw Error(fmt::format("{} has no game {}", impl_->connection.path(), id));
    }
    return std::string(row.bytes(0));
}

void Database::for_each_pdn(const std::function<void(std::string_view)>& visit) {
    for (Statement rows(impl_->connection, "SELECT pdn FROM texts ORDER BY game"); rows.step();) {
        visit(rows.bytes(0));
    }
}

}  // namespace crownhead::collection
