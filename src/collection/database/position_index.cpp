#include "position_index.hpp"

#include <algorithm>
#include <map>
#include <span>
#include <tuple>

#include "crownhead/base/bytes.hpp"
#include "crownhead/base/checksum.hpp"

namespace crownhead::collection {
namespace {

using namespace std::string_view_literals;

/// This bounds an import's memory.
constexpr std::int64_t segment_positions = 4'000'000;
constexpr std::size_t bucket_positions = 128;
constexpr int segment_shift = 32;
/// The high bits of a key choose its bucket, and these low ones are stored.
constexpr int stored_key_bytes = 5;

std::uint64_t key_of(std::int64_t variant, const PieceSets& position) {
    const std::array sets = {position.pieces[0], position.pieces[1], position.kings};
    return checksum({reinterpret_cast<const char*>(sets.data()), sizeof(sets)},
                    2 * variant + index(position.turn));
}

std::int64_t bucket_of(std::uint64_t key, std::int64_t segment, std::uint64_t buckets) {
    const std::uint64_t bucket = (key >> 40) * buckets >> 24;
    return static_cast<std::int64_t>((static_cast<std::uint64_t>(segment) << segment_shift) +
                                     bucket);
}

std::string stored_part_of(std::uint64_t key) {
    std::string bytes;
    append_number<std::uint64_t>(bytes, key);
    return bytes.substr(0, stored_key_bytes);
}

/// Seven bits to a byte, with the high bit set in all but the last.
void append_varint(std::string& bytes, std::uint64_t number) {
    for (; number >= 128; number >>= 7) {
        bytes += static_cast<char>(number | 128);
    }
    bytes += static_cast<char>(number);
}

std::uint64_t read_varint(ByteReader& reader) {
    std::uint64_t number = 0;
    for (int shift = 0; shift < 64; shift += 7) {
        const auto byte = reader.number<std::uint8_t>();
        number |= std::uint64_t{byte & 127U} << shift;
        if (byte < 128) {
            break;
        }
    }
    return number;
}

class SegmentBuilder {
public:
    std::int64_t positions() const { return std::ssize(entries_); }

    void add(std::int64_t id, std::int64_t variant, const Board& board, PdnResult result,
             std::string_view line) {
        const auto game = static_cast<std::uint32_t>(games_.size());
        games_.push_back({id, result});
        for (LineCursor cursor(board, line);; cursor.advance()) {
            entries_.push_back({key_of(variant, cursor.position()), game,
                                static_cast<std::uint32_t>(moves_.size())});
            moves_ += cursor.next_move().empty() ? no_move : cursor.next_move();
            if (cursor.ended()) {
                return;
            }
        }
    }

    /// Writes the segment, if it has any games, and begins the next.
    void store(Connection& connection) {
        if (games_.empty()) {
            return;
        }
        const std::uint64_t buckets = entries_.size() / bucket_positions + 1;
        Statement(connection, "INSERT INTO segments VALUES (NULL, ?, ?, ?)")
            .with(games_.front().id, positions(), static_cast<std::int64_t>(buckets))
            .step();
        const std::int64_t segment = connection.last_id();
        sort_entries();
        Statement insert(connection, "INSERT INTO buckets VALUES (?, ?)");
        for (std::span<const Entry> left(entries_); !left.empty();) {
            const std::int64_t bucket = bucket_of(left.front().key, segment, buckets);
            std::string bytes;
            while (!left.empty() && bucket_of(left.front().key, segment, buckets) == bucket) {
                left = left.subspan(append_position(bytes, left));
            }
            insert.with(bucket, Blob{bytes}).step();
        }
        entries_.clear();
        games_.clear();
        moves_.clear();
    }

    static constexpr std::string_view no_move = "\0\0"sv;

private:
    struct Entry {
        std::uint64_t key;
        std::uint32_t game;
        /// Its place in `moves_`.
        std::uint32_t move;
    };

    struct IndexedGame {
        std::int64_t id;
        PdnResult result;
    };

    /// A game counts once for a position, where it first has it.
    void sort_entries() {
        std::sort(entries_.begin(), entries_.end(), [](const Entry& a, const Entry& b) {
            return a.key != b.key ? a.key < b.key : a.move < b.move;
        });
        const auto repeats = [](const Entry& a, const Entry& b) {
            return a.key == b.key && a.game == b.game;
        };
        entries_.erase(std::unique(entries_.begin(), entries_.end(), repeats), entries_.end());
    }

    /// Writes the entries that have the first one's key, and returns how many those are.
    std::size_t append_position(std::string& bytes, std::span<const Entry> entries) const {
        struct Group {
            std::uint64_t count = 0;
            std::int64_t last = 0;
            std::string steps;
        };
        std::map<std::pair<std::string_view, PdnResult>, Group> groups;
        std::size_t used = 0;
        for (; used < entries.size() && entries[used].key == entries[0].key; ++used) {
            const auto [id, result] = games_[entries[used].game];
            const auto from_move = std::string_view(moves_).substr(entries[used].move);
            Group& group = groups[{from_move.substr(0, packed_move_size(from_move)), result}];
            const std::int64_t offset = id - games_.front().id;
            append_varint(group.steps, offset - group.last);
            group.last = offset;
            ++group.count;
        }
        for (const auto& [kind, group] : groups) {
            bytes += stored_part_of(entries[0].key);
            bytes += kind.first;
            append_varint(bytes, group.count << 3 | static_cast<std::uint64_t>(kind.second));
            if (group.count > 1) {
                append_varint(bytes, group.steps.size());
            }
            bytes += group.steps;
        }
        return used;
    }

    std::vector<Entry> entries_;
    std::vector<IndexedGame> games_;
    std::string moves_;
};

struct StoredGroup {
    std::string_view key;
    std::string_view move;
    PdnResult result;
    std::uint64_t count;
    std::string_view steps;
};

StoredGroup read_group(ByteReader& reader) {
    const std::string_view key = reader.take(stored_key_bytes);
    const std::string_view move = reader.take(packed_move_size(reader.rest()));
    const std::uint64_t count_and_result = read_varint(reader);
    const auto result =
        std::min(static_cast<PdnResult>(count_and_result & 7), PdnResult::both_lose);
    const std::uint64_t count = count_and_result >> 3;
    const std::string_view rest = reader.rest();
    const std::uint64_t number = read_varint(reader);
    const std::string_view steps =
        count > 1 ? reader.take(number) : rest.substr(0, rest.size() - reader.rest().size());
    return {key, move == SegmentBuilder::no_move ? "" : move, result, count, steps};
}

/// Deletes the last segments while they are not much larger than what is to follow them, so that
/// many small imports leave few. Returns the first game that is then without an index.
std::int64_t absorb_segments(Connection& connection, std::int64_t first_game,
                             std::int64_t& positions) {
    Statement last(connection, "SELECT id, first_game, positions FROM segments ORDER BY id DESC");
    while (last.with().step() && last.number(2) <= 2 * positions &&
           last.number(2) + positions <= segment_positions) {
        const std::int64_t segment = last.number(0);
        first_game = last.number(1);
        positions += last.number(2);
        last.reset();
        Statement(connection, "DELETE FROM buckets WHERE id >= ?")
            .with(bucket_of(0, segment, 1))
            .step();
        Statement(connection, "DELETE FROM segments WHERE id = ?").with(segment).step();
    }
    return first_game;
}

}  // namespace

std::vector<Occurrences> look_up(Connection& connection, std::int64_t variant,
                                 const PieceSets& position, std::uint64_t most_games) {
    const std::uint64_t key = key_of(variant, position);
    const std::string stored_key = stored_part_of(key);
    std::map<std::pair<std::string, PdnResult>, Occurrences> by_kind;
    Statement segments(connection, "SELECT id, first_game, buckets FROM segments ORDER BY id");
    Statement bucket(connection, "SELECT entries FROM buckets WHERE id = ?");
    while (segments.step()) {
        const bool has_bucket =
            bucket.with(bucket_of(key, segments.number(0), segments.number(2))).step();
        for (ByteReader reader(has_bucket ? bucket.bytes(0) : "", connection.path());
             !reader.ended();) {
            const StoredGroup group = read_group(reader);
            if (group.key != stored_key) {
                continue;
            }
            Occurrences& found = by_kind[{std::string(group.move), group.result}];
            found.count += group.count;
            std::uint64_t game = segments.number(1);
            for (ByteReader steps(group.steps, connection.path());
                 !steps.ended() && found.games.size() < most_games;) {
                found.games.push_back(static_cast<std::int64_t>(game += read_varint(steps)));
            }
        }
    }
    std::vector<Occurrences> all;
    for (auto& [kind, found] : by_kind) {
        std::tie(found.move, found.result) = kind;
        all.push_back(std::move(found));
    }
    return all;
}

void extend_index(Connection& connection, const VariantTable& variants, std::int64_t first_game,
                  std::int64_t positions, const std::function<void(double)>& on_progress) {
    first_game = absorb_segments(connection, first_game, positions);
    SegmentBuilder builder;
    std::int64_t done = 0;
    Statement games(connection,
                    "SELECT id, variant, result, moves FROM games WHERE id >= ? ORDER BY id");
    for (games.with(first_game); games.step();) {
        const Variant& variant = variants.at(games.number(1));
        builder.add(games.number(0), games.number(1), variant.board,
                    parse_result(variant, games.bytes(2)), games.bytes(3));
        if (builder.positions() >= segment_positions) {
            done += builder.positions();
            builder.store(connection);
            on_progress(static_cast<double>(done) / static_cast<double>(positions));
        }
    }
    builder.store(connection);
}

}  // namespace crownhead::collection
