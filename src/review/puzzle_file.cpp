#include <fmt/format.h>

#include "crownhead/base/checksum.hpp"
#include "crownhead/base/text.hpp"
#include "crownhead/notation/fen.hpp"
#include "crownhead/notation/move_text.hpp"
#include "crownhead/review/puzzles.hpp"
#include "embedded/puzzles.hpp"

namespace crownhead::review {
namespace {

constexpr std::string_view heading = "# crownhead puzzles 1";
constexpr std::string_view line_form = "FEN # grade N; SOLUTION; REASON";

Puzzle parse_puzzle(std::string_view line) {
    const std::size_t sign = std::min(line.find('#'), line.size() - 1);
    auto fields = split(line.substr(sign + 1), ';');
    if (fields.size() != 3 || take_word(fields[0]) != "grade") {
        throw Error(fmt::format("expected {}", line_form));
    }
    Game game(english_variant(), parse_fen(english_variant(), line.substr(0, sign)));
    play_moves(game, fields[1]);
    if (game.plies() % 2 == 0) {
        throw Error("a solution must end with a move of the solver's");
    }
    return {game.start(), static_cast<int>(parse_integer(trim(fields[0]), "a grade", 1, max_grade)),
            game.moves(), std::string(trim(fields[2]))};
}

}  // namespace

std::string Puzzle::id() const {
    return fmt::format("{:08x}",
                       checksum(format_fen(english_variant(), position.without_counters())) >> 32);
}

std::string format_puzzles(const std::vector<Puzzle>& puzzles) {
    std::string text = fmt::format("{}\n# {}\n", heading, line_form);
    for (const Puzzle& puzzle : puzzles) {
        text += fmt::format("{} # grade {}; {}; {}\n",
                            format_fen(english_variant(), puzzle.position), puzzle.grade,
                            format_moves(english_variant(), puzzle.solution), puzzle.reason);
    }
    return text;
}

std::vector<Puzzle> parse_puzzles(TextSource source) {
    LineReader lines(std::move(source));
    std::vector<Puzzle> puzzles;
    bool headed = false;
    while (const auto whole = lines.next()) {
        const std::string_view line = trim(*whole);
        headed = headed || line == heading;
        if (line.empty() || (headed && line.starts_with('#'))) {
            continue;
        }
        if (!headed) {
            break;
        }
        try {
            puzzles.push_back(parse_puzzle(line));
        } catch (const Error& error) {
            throw Error(fmt::format("line {}: {}", lines.line_number(), error.what()));
        }
    }
    if (!headed) {
        throw Error(fmt::format("a file of puzzles begins with '{}'", heading));
    }
    return puzzles;
}

std::vector<Puzzle> read_puzzles(const std::string& path, const InputSettings& settings) {
    TextSource source = settings.open(path);
    try {
        return parse_puzzles(std::move(source));
    } catch (const Error& error) {
        throw Error(fmt::format("{}: {}", file_name(path), error.what()));
    }
}

std::vector<Puzzle> built_in_puzzles() {
    return parse_puzzles(TextSource::from_text(std::string(embedded::puzzles)));
}

}  // namespace crownhead::review
