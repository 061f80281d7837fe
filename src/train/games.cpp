#include "crownhead/train/games.hpp"

#include <fmt/format.h>

#include <cmath>
#include <utility>

#include "crownhead/base/stored_file.hpp"
#include "crownhead/base/text.hpp"
#include "crownhead/rules/packed_position.hpp"

namespace crownhead::train {
namespace {

constexpr FileFormat games_format{"games", 1, 256 << 20};

// The first byte of a ply.
constexpr int ends_return = 1;
constexpr int ends_game = 2;
constexpr int outcome_shift = 2;

constexpr std::size_t position_offset = 3;
constexpr double certainty = 0xffff;

void append_ply(std::string& bytes, const Board& board, const TrainingPly& ply, int flags) {
    flags |= ply.ends_return ? ends_return : 0;
    const auto expected = std::lround(ply.expected * certainty);
    bytes +=
        {static_cast<char>(flags), static_cast<char>(expected), static_cast<char>(expected >> 8)};
    bytes += pack_position(board, ply.position);
}

TrainingPly parse_ply(std::string_view bytes, const Board& board) {
    const auto byte = [&](std::size_t i) { return static_cast<std::uint8_t>(bytes[i]); };
    return {unpack_position(board, bytes.substr(position_offset)),
            (byte(1) + 256 * byte(2)) / certainty, (byte(0) & ends_return) != 0};
}

/// Shorter than any ply, which is how the settings are told from one.
constexpr std::size_t settings_size = 13;

template <class Number>
void append_low_first(std::string& bytes, Number number) {
    for (std::size_t i = 0; i < sizeof(Number); ++i) {
        bytes += static_cast<char>(number >> 8 * i);
    }
}

template <class Number>
Number take_low_first(std::string_view& bytes) {
    std::uint64_t number = 0;
    for (std::size_t i = 0; i < sizeof(Number); ++i) {
        number |= std::uint64_t{static_cast<std::uint8_t>(bytes[i])} << 8 * i;
    }
    bytes.remove_prefix(sizeof(Number));
    return static_cast<Number>(number);
}

std::size_t ply_size(const Variant& variant) {
    return position_offset + packed_size(variant.board);
}

std::string read_body(const std::string& path, const Variant& variant) {
    const std::string bytes = read_stored_file(games_format, path);
    const StoredFile file = unseal(games_format, bytes, path);
    if (file.variant != variant.name) {
        throw OtherVariant(fmt::format("{} holds games of {}, not of {}", path,
                                       excerpt(file.variant), variant.name));
    }
    return std::string(file.body);
}

}  // namespace

std::string format_games(const Variant& variant, const std::vector<TrainingGame>& games,
                         const PlaySettings& settings) {
    std::string body;
    for (const TrainingGame& game : games) {
        const int ending = ends_game | static_cast<int>(game.outcome) << outcome_shift;
        for (const TrainingPly& ply : game.plies) {
            append_ply(body, variant.board, ply, &ply == &game.plies.back() ? ending : 0);
        }
    }
    append_low_first(body, settings.nodes);
    append_low_first(body, settings.weights);
    append_low_first(body, settings.endgame_pieces);
    return seal(games_format, {variant.name, body});
}

std::optional<PlaySettings> read_play_settings(const std::string& path, const Variant& variant) {
    const std::string body = read_body(path, variant);
    if (body.size() % ply_size(variant) != settings_size) {
        return std::nullopt;
    }
    std::string_view rest = std::string_view(body).substr(body.size() - settings_size);
    return PlaySettings{take_low_first<std::uint32_t>(rest), take_low_first<std::uint64_t>(rest),
                        take_low_first<std::uint8_t>(rest)};
}

std::vector<TrainingGame> read_games(const std::string& path, const Variant& variant) {
    const std::string bytes = read_body(path, variant);
    const std::string_view body = bytes;
    const std::size_t size = ply_size(variant);
    std::vector<TrainingGame> games;
    TrainingGame game;
    for (std::size_t at = 0; at + size <= body.size(); at += size) {
        game.plies.push_back(parse_ply(body.substr(at, size), variant.board));
        if (const int flags = body[at] & 0xff; (flags & ends_game) != 0) {
            game.outcome = static_cast<Outcome>(std::min(flags >> outcome_shift, 2));
            games.push_back(std::exchange(game, {}));
        }
    }
    return games;
}

std::vector<double> labels_of(const TrainingGame& game, double lambda) {
    std::vector<double> labels(game.plies.size());
    double next = static_cast<int>(game.outcome) / 2.0;
    for (std::size_t i = labels.size(); i-- > 0;) {
        const TrainingPly& ply = game.plies[i];
        next = labels[i] = std::lerp(ply.expected, 1 - next, ply.ends_return ? 0 : lambda);
    }
    return labels;
}

}  // namespace crownhead::train
