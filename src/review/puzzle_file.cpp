#include <fmt/format.h>

#include "crownhead/base/checksum.hpp"
#include "crownhead/base/text.hpp"
#include "crownhead/notation/fen.hpp"
#include "crownhead/notation/move_text.hpp"
#include "crownhead/review/puzzles.hpp"
#include "embedded/international_puzzles.hpp"
#include "embedded/puzzles.hpp"
#include "embedded/russian_puzzles.hpp"

namespace crownhead::review {
namespace {

constexpr std::string_view line_form = "FEN # grade N; SOLUTION; REASON";

/// Version 1 is for English, and version 2 names another variant.
std::string heading_for(const Variant& variant) {
    return variant == english_variant()
               ? "# crownhead puzzles 1"
               : fmt::format("# crownhead puzzles 2 {}", stored_name(variant));
}

std::optional<Variant> variant_of_heading(std::string_view line) try {
    const Variant named = line == heading_for(english_variant())
                              ? english_variant()
                              : variant_of_file(line.substr(line.rfind(' ') + 1), "");
    return heading_for(named) == line ? std::optional(named) : std::nullopt;
} catch (const Error&) {
    return std::nullopt;
}

Puzzle parse_puzzle(const Variant& variant, std::string_view line) {
    const std::size_t sign = std::min(line.find('#'), line.size() - 1);
    auto fields = split(line.substr(sign + 1), ';');
    if (fields.size() != 3 || take_word(fields[0]) != "grade") {
        throw Error(fmt::format("expected {}", line_form));
    }
    Game game(variant, parse_fen(variant, line.substr(0, sign)));
    play_moves(game, fields[1]);
    if (game.plies() % 2 == 0) {
        throw Error("a solution must end with a move of the solver's");
    }
    return {game.start(), static_cast<int>(parse_integer(trim(fields[0]), "a grade", 1, max_grade)),
            game.moves(), std::string(trim(fields[2])), variant};
}

}  // namespace

std::string Puzzle::id() const {
    return fmt::format("{:08x}", checksum(format_fen(variant, position.without_counters())) >> 32);
}

std::string format_puzzles(const std::vector<Puzzle>& puzzles) {
    const Variant variant = puzzles.empty() ? english_variant() : puzzles.front().variant;
    std::string text = fmt::format("{}\n# {}\n", heading_for(variant), line_form);
    for (const Puzzle& puzzle : puzzles) {
        text += fmt::format("{} # grade {}; {}; {}\n", format_fen(variant, puzzle.position),
                            puzzle.grade, format_moves(variant, puzzle.solution), puzzle.reason);
    }
    return text;
}

std::vector<Puzzle> parse_puzzles(TextSource source) {
    LineReader lines(std::move(source));
    std::vector<Puzzle> puzzles;
    std::optional<Variant> variant;
    while (const auto whole = lines.next()) {
        const std::string_view line = trim(*whole);
        variant = variant ? variant : variant_of_heading(line);
        if (line.empty() || (variant && line.starts_with('#'))) {
            continue;
        }
        if (!variant) {
            break;
        }
        try {
            puzzles.push_back(parse_puzzle(*variant, line));
        } catch (const Error& error) {
            throw Error(fmt::format("line {}: {}", lines.line_number(), error.what()));
        }
    }
    if (!variant) {
        throw Error(fmt::format("a file of puzzles begins with '{}', or with a line such as '{}'",
                                heading_for(english_variant()),
                                heading_for(make_variant("russian"))));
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

std::vector<Puzzle> built_in_puzzles(const Variant& variant) {
    for (const std::string_view text :
         {embedded::puzzles, embedded::international_puzzles, embedded::russian_puzzles}) {
        if (!variant.is_custom() && text.starts_with(heading_for(variant))) {
            return parse_puzzles(TextSource::from_text(std::string(text)));
        }
    }
    return {};
}

}  // namespace crownhead::review
