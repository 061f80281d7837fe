#include "crownhead/wire/hub.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <limits>

#include "crownhead/base/error.hpp"
#include "crownhead/base/text.hpp"

namespace crownhead::hub {
namespace {

constexpr std::string_view hub_alphabet = "ewbWB";
constexpr int largest_int = std::numeric_limits<int>::max();
/// Thirty years. Longer times are cut to this, so that they fit any unit.
constexpr double longest_time = 1e9;

std::string_view take_front(std::string_view& text, std::size_t size) {
    const std::string_view front = text.substr(0, size);
    text.remove_prefix(front.size());
    return front;
}

std::string take_value(std::string_view& text) {
    if (!text.starts_with('"')) {
        return std::string(take_front(text, text.find_first_of(" \t")));
    }
    take_front(text, 1);
    const std::string_view value = take_front(text, text.find('"'));
    take_front(text, 1);
    return std::string(value);
}

std::string quoted_if_needed(std::string value) {
    std::replace(value.begin(), value.end(), '"', '\'');
    std::replace_if(
        value.begin(), value.end(), [](char c) { return is_space(c); }, ' ');
    const bool plain = !value.empty() && value.find_first_of(" =") == std::string::npos;
    return plain ? value : '"' + value + '"';
}

auto find_field(const Line& line, std::string_view name) {
    return std::find_if(line.fields.begin(), line.fields.end(),
                        [&](const Line::Field& field) { return field.name == name; });
}

Side sent_side(Side side, const SquareMap& map) {
    return map.turns_board() ? opponent(side) : side;
}

double read_seconds(const Line& line, std::string_view name) {
    const auto seconds = to_real(line.value(name));
    if (!seconds) {
        throw Error(
            fmt::format("{} must be a number of seconds, not {}", name, excerpt(line.value(name))));
    }
    return std::clamp(*seconds, -longest_time, longest_time);
}

constexpr int sent_win = 10'000;
/// Hosts read any score beyond this as a win in a counted number of plies.
constexpr int sent_uncounted_win = 9'000;

std::string write_score(Score score) {
    int size = std::min(std::abs(score), sent_uncounted_win - 1);
    if (is_decided(score)) {
        size = has_distance(score) ? std::max(sent_win - plies_to_end(score), sent_uncounted_win)
                                   : sent_uncounted_win;
    }
    return fmt::format("{:.2f}", (score < 0 ? -size : size) / 100.0);
}

Score read_score(double men) {
    const auto size =
        static_cast<int>(std::lround(std::min<double>(std::abs(men) * 100, sent_win)));
    const Score score = size > sent_uncounted_win ? win_in(sent_win - size) : size;
    return men < 0 ? -score : score;
}

std::string write_seconds(double seconds) { return fmt::format("{:.3f}", seconds); }

}  // namespace

Line Line::parse(std::string_view text) {
    Line line{std::string(take_word(text))};
    for (text = trim(text); !text.empty(); text = trim(text)) {
        Field field{std::string(take_front(text, text.find_first_of(" \t="))), std::nullopt};
        if (text.starts_with('=')) {
            take_front(text, 1);
            field.value = take_value(text);
        }
        line.fields.push_back(std::move(field));
    }
    return line;
}

std::string Line::text() const {
    std::string text = command;
    for (const Field& field : fields) {
        text += ' ' + field.name;
        if (field.value) {
            text += '=' + quoted_if_needed(*field.value);
        }
    }
    return text;
}

Line& Line::add(std::string_view name, std::string_view value) {
    fields.push_back({std::string(name), std::string(value)});
    return *this;
}

bool Line::has(std::string_view name) const { return find_field(*this, name) != fields.end(); }

std::string Line::value(std::string_view name) const {
    const auto field = find_field(*this, name);
    return field == fields.end() ? "" : field->value.value_or("");
}

std::string Line::value_with_spaces(std::string_view name) const {
    std::string text = value(name);
    if (auto field = find_field(*this, name); field != fields.end()) {
        for (++field; field != fields.end() && !field->value; ++field) {
            text += ' ' + field->name;
        }
    }
    return text;
}

std::string write_position(const Position& position, const SquareMap& map) {
    const char mover = sent_side(position.turn, map) == Side::white ? 'W' : 'B';
    return mover + map.write_squares(position, hub_alphabet);
}

Position read_position(std::string_view text, const SquareMap& map) {
    if (!text.starts_with('W') && !text.starts_with('B')) {
        throw Error(fmt::format("a position must start with W or B, unlike {}", excerpt(text)));
    }
    const Side mover = text.front() == 'W' ? Side::white : Side::black;
    return map.read_squares(text.substr(1), hub_alphabet, sent_side(mover, map));
}

std::string write_move(const Move& move, const SquareMap& map) {
    return map.write_move(move).text();
}

Move read_move(std::string_view text, const Game& game, const SquareMap& map) {
    const bool capture = text.find('x') != std::string_view::npos;
    const auto not_a_move = [&] { return Error(fmt::format("{} is not a move", excerpt(text))); };
    const auto parts = split(text, capture ? 'x' : '-');
    if (parts.size() < 2 || std::ssize(parts) > (capture ? SquareList::capacity : 2)) {
        throw not_a_move();
    }
    const auto square = [&](std::string_view part) {
        const auto number = to_integer(part);
        if (!number || *number < 1 || *number > max_squares) {
            throw not_a_move();
        }
        return static_cast<Square>(*number);
    };
    SentMove effect{square(parts[0]), square(parts[1])};
    for (std::size_t i = 2; i < parts.size(); ++i) {
        effect.captured.push_back(square(parts[i]));
    }
    return map.read_move(game, effect, capture);
}

Line write_pos(const Game& game, const SquareMap& map) {
    Line line{"pos"};
    line.add("pos", write_position(game.start(), map));
    std::vector<std::string> moves;
    moves.reserve(game.moves().size());
    for (const Move& move : game.moves()) {
        moves.push_back(write_move(move, map));
    }
    if (!moves.empty()) {
        line.add("moves", join(moves, " "));
    }
    return line;
}

Game read_pos(const Line& line, const Variant& variant, const SquareMap& map) {
    // Scan takes the start position when none is given.
    Game game =
        line.has("pos") ? Game(variant, read_position(line.value("pos"), map)) : Game(variant);
    const std::string moves = line.value("moves");
    for (const std::string_view move : split_words(moves)) {
        game.play(read_move(move, game, map));
    }
    return game;
}

std::vector<Line> write_level(const Level& level) {
    std::vector<Line> lines;
    const auto next = [&]() -> Line& { return lines.emplace_back(Line{"level"}); };
    if (level.depth) {
        next().add("depth", std::to_string(*level.depth));
    }
    if (level.nodes) {
        next().add("nodes", std::to_string(*level.nodes));
    }
    if (level.move_time) {
        next().add("move-time", write_seconds(*level.move_time));
    }
    if (level.time) {
        Line& clock = next();
        if (level.moves != 0) {
            clock.add("moves", std::to_string(level.moves));
        }
        clock.add("time", write_seconds(*level.time));
        if (level.increment != 0) {
            clock.add("inc", write_seconds(level.increment));
        }
    }
    if (level.infinite) {
        next().fields.push_back({"infinite", std::nullopt});
    }
    return lines;
}

Level read_level(const Line& line, Level level) {
    if (line.has("depth")) {
        level.depth = static_cast<int>(parse_integer(line.value("depth"), "depth", 0, largest_int));
    }
    if (line.has("nodes")) {
        level.nodes = static_cast<std::uint64_t>(parse_integer(
            line.value("nodes"), "nodes", 0, std::numeric_limits<std::int64_t>::max()));
    }
    if (line.has("move-time")) {
        level.move_time = read_seconds(line, "move-time");
    }
    if (line.has("time")) {
        level.time = read_seconds(line, "time");
    }
    if (line.has("inc")) {
        level.increment = read_seconds(line, "inc");
    }
    if (line.has("moves")) {
        level.moves = static_cast<int>(parse_integer(line.value("moves"), "moves", 0, largest_int));
    }
    level.infinite = level.infinite || line.has("infinite");
    return level;
}

Line write_info(const Info& info) {
    Line line{"info"};
    if (info.depth) {
        line.add("depth", std::to_string(*info.depth));
    }
    if (info.score) {
        line.add("score", write_score(*info.score));
    }
    if (info.nodes) {
        line.add("nodes", std::to_string(*info.nodes));
    }
    if (info.seconds) {
        line.add("time", write_seconds(*info.seconds));
    }
    if (info.nodes && info.seconds && *info.seconds >= 0.001) {
        const double millions = static_cast<double>(*info.nodes) / 1e6;
        line.add("nps", fmt::format("{:.1f}", millions / *info.seconds));
    }
    if (!info.pv.empty()) {
        line.add("pv", join(info.pv, " "));
    }
    return line;
}

Info read_info(const Line& line) {
    Info info;
    if (const auto depth = to_integer(line.value("depth")); depth >= 0 && depth <= largest_int) {
        info.depth = static_cast<int>(*depth);
    }
    if (const auto men = to_real(line.value("score"))) {
        info.score = read_score(*men);
    }
    if (const auto nodes = to_integer(line.value("nodes")); nodes >= 0) {
        info.nodes = static_cast<std::uint64_t>(*nodes);
    }
    info.seconds = to_real(line.value("time"));
    const std::string pv = line.value("pv");
    for (const std::string_view move : split_words(pv)) {
        info.pv.emplace_back(move);
    }
    return info;
}

Line write_set_param(std::string_view name, std::string_view value) {
    return Line{"set-param"}.add("name", name).add("value", value);
}

Line write_error(std::string_view message) { return Line{"error"}.add("message", message); }

}  // namespace crownhead::hub
