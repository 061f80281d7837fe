#include <fmt/format.h>

#include <algorithm>

#include "crownhead/match/report.hpp"
#include "summary.hpp"

namespace crownhead::match {
namespace {

/// Counts UTF-8 characters.
std::size_t width_of(std::string_view text) {
    return std::count_if(text.begin(), text.end(), [](char c) { return (c & 0xc0) != 0x80; });
}

std::string table_text(const Table& table) {
    std::vector<std::size_t> widths(table.rows[0].size());
    for (const auto& row : table.rows) {
        for (std::size_t i = 0; i < row.size(); ++i) {
            widths[i] = std::max(widths[i], width_of(row[i]));
        }
    }
    std::string text = table.title + "\n";
    for (const auto& row : table.rows) {
        for (std::size_t i = 0; i < row.size(); ++i) {
            const std::string padding(widths[i] - width_of(row[i]), ' ');
            text += "  " + (i == 0 ? row[i] + padding : padding + row[i]);
        }
        text += '\n';
    }
    return text;
}

}  // namespace

std::string text_report(const Standings& standings) {
    const Summary summary = summarize(standings);
    std::string text = summary.title + "\n";
    for (const auto& [label, fact] : summary.facts) {
        text += fmt::format("  {:<9} {}\n", label, fact);
    }
    for (const Table& table : summary.tables) {
        text += "\n" + table_text(table);
    }
    return text;
}

std::string text_game(const Standings& standings, const GameRecord& game) {
    constexpr std::array results{"0-1", "1/2-1/2", "1-0"};
    const auto [first, second] = standings.schedule().fixture(game.number).engines;
    return fmt::format("Game {}: {} - {} {}, {}", game.number + 1,
                       standings.plan().engines[first].name, standings.plan().engines[second].name,
                       results.at(static_cast<std::size_t>(game.outcome)), game.reason);
}

std::string progress_line(const Standings& standings) {
    const Tally& tally = standings.entries()[0].tally;
    const std::string line =
        fmt::format("{} games, +{} ={} -{}, Elo {}", standings.games(), tally.wins, tally.draws,
                    tally.losses, elo_text(estimate(tally)));
    return standings.plan().sprt ? fmt::format("LLR {:.2f}, {}", standings.llr(), line) : line;
}

}  // namespace crownhead::match
