#include "crownhead/train/games.hpp"

#include <fmt/format.h>

#include <utility>

#include "crownhead/base/stored_file.hpp"
#include "crownhead/base/text.hpp"
#include "game_record.hpp"

namespace crownhead::train {
namespace {

constexpr FileFormat games_format{"games", 2, 256 << 20};

PlaySettings take_settings(ByteReader& bytes) {
    return {bytes.number<std::uint32_t>(), bytes.number<std::uint64_t>(),
            bytes.number<std::uint8_t>()};
}

std::string records_of(const Variant& variant, const std::vector<TrainingGame>& games) {
    std::string bytes;
    with_configurable_family(variant, [&](const auto& family) {
        GameRecords records(family, variant);
        for (const TrainingGame& game : games) {
            records.append(bytes, game);
        }
    });
    return bytes;
}

/// Version 1 has the whole position of every ply, and may end with the settings.
GameFile from_version_1(ByteReader bytes, const Variant& variant) {
    constexpr int ends_return = 1;
    constexpr int ends_game = 2;
    constexpr std::size_t settings_size = 13;
    const std::size_t position_size = packed_size(variant.board);
    std::vector<TrainingGame> games;
    for (TrainingGame game; bytes.rest().size() >= 3 + position_size;) {
        const int flags = bytes.number<std::uint8_t>();
        const double expected = bytes.number<std::uint16_t>() / 65535.0;
        game.plies.push_back({unpack_position(variant.board, bytes.take(position_size)), expected,
                              (flags & ends_return) != 0});
        if ((flags & ends_game) != 0) {
            game.outcome = static_cast<Outcome>(std::min(flags >> 2, 2));
            games.push_back(std::exchange(game, {}));
        }
    }
    GameFile file{.records = records_of(variant, games)};
    if (bytes.rest().size() == settings_size) {
        file.settings = take_settings(bytes);
    }
    return file;
}

}  // namespace

std::string format_games(const Variant& variant, const std::vector<TrainingGame>& games,
                         const PlaySettings& settings) {
    std::string body;
    append_number<std::uint32_t>(body, settings.nodes);
    append_number<std::uint64_t>(body, settings.weights);
    append_number<std::uint8_t>(body, settings.endgame_pieces);
    return seal(games_format, {stored_name(variant), body + records_of(variant, games)});
}

GameFile read_game_file(const std::string& path, const Variant& variant) {
    const std::string contents = read_stored_file(games_format, path);
    const StoredFile file = unseal(games_format, contents, path);
    if (file.variant != stored_name(variant)) {
        throw OtherVariant(fmt::format("{} holds games of {}, not of {}", path,
                                       excerpt(file.variant), stored_name(variant)));
    }
    ByteReader bytes(file.body, path);
    if (file.version == 1) {
        return in_file(path, [&] { return from_version_1(bytes, variant); });
    }
    return {take_settings(bytes), std::string(bytes.rest())};
}

}  // namespace crownhead::train
