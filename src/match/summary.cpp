#include "summary.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <numeric>

#include "crownhead/base/text.hpp"
#include "crownhead/match/report.hpp"

namespace crownhead::match {
namespace {

constexpr const char* unknown = "n/a";

std::string signed_text(std::optional<double> value) {
    return value ? fmt::format("{:+.1f}", *value) : unknown;
}

std::string with_error(std::optional<double> value, std::optional<double> error) {
    return signed_text(value) + (error ? fmt::format(" +/- {:.1f}", *error) : "");
}

/// "+35.1 +/- 20.3", or as much of that as is known.
std::string elo_text(const Estimate& estimate) {
    return with_error(estimate.elo, estimate.elo_error);
}

std::string percent(std::optional<double> share) {
    return share ? fmt::format("{:.1f}%", *share * 100) : unknown;
}

std::optional<double> score_of(const Tally& tally) {
    return tally.games() > 0 ? std::optional(tally.points() / static_cast<double>(tally.games()))
                             : std::nullopt;
}

std::string record_text(const Tally& tally) {
    return fmt::format("{}/{}/{}", tally.wins, tally.draws, tally.losses);
}

std::string pairs_text(const Tally& tally) {
    return fmt::format("[{}]", fmt::join(tally.pairs, ", "));
}

std::string endings_text(const EndingCounts& counts) {
    std::vector<std::string> parts;
    for (std::size_t i = 0; i < counts.size(); ++i) {
        if (counts[i] > 0) {
            parts.push_back(fmt::format("{} {}", ending_names[i], counts[i]));
        }
    }
    return parts.empty() ? "none" : join(parts, ", ");
}

std::string strength_text(const Tally& tally) {
    const Estimate figures = estimate(tally);
    if (tally.games() > 0 && !figures.elo) {
        return tally.wins > 0 ? "unbounded: every game was won" : "unbounded: every game was lost";
    }
    if (!figures.los) {
        return elo_text(figures) + " (the results do not vary, so there is no interval)";
    }
    return fmt::format("{} (95%: {} to {})", elo_text(figures), signed_text(figures.elo_low),
                       signed_text(figures.elo_high));
}

std::string sprt_text(const Standings& standings, const Sprt& sprt) {
    constexpr std::array verdicts{"undecided", "H0 accepted", "H1 accepted"};
    return fmt::format("LLR {:.2f} ({:.2f}, {:.2f}) for [{}, {}] {} Elo: {}", standings.llr(),
                       sprt.lower_bound(), sprt.upper_bound(), sprt.elo0, sprt.elo1,
                       sprt.model == Sprt::Model::logistic ? "logistic" : "normalized",
                       verdicts.at(static_cast<std::size_t>(standings.verdict())));
}

void add_duel_facts(Summary& summary, const Tally& tally) {
    const Estimate figures = estimate(tally);
    summary.facts.insert(
        summary.facts.end(),
        {{"W/D/L", fmt::format("{} ({})", record_text(tally), percent(score_of(tally)))},
         {"Pairs", pairs_text(tally) + " with 0 to 2 points"},
         {"Elo", strength_text(tally)},
         {"nElo", with_error(figures.normalized_elo, figures.normalized_elo_error)},
         {"LOS", percent(figures.los)}});
}

std::vector<std::string> result_row(std::string label, const Tally& tally) {
    const Estimate figures = estimate(tally);
    return {std::move(label),  record_text(tally), percent(score_of(tally)),
            pairs_text(tally), elo_text(figures),  percent(figures.los)};
}

Table result_table(std::string title, std::string label) {
    return {std::move(title), {{std::move(label), "W/D/L", "Score", "Pairs", "Elo", "LOS"}}};
}

void add_tournament_tables(Summary& summary, const Standings& standings) {
    const auto& engines = standings.plan().engines;
    std::vector<int> ranked(engines.size());
    std::iota(ranked.begin(), ranked.end(), 0);
    std::stable_sort(ranked.begin(), ranked.end(), [&](int a, int b) {
        return score_of(standings.entries()[a].tally) > score_of(standings.entries()[b].tally);
    });

    Table ranking = result_table("Standings, each against its own opponents", "Engine");
    Table cross{"Cross table: W/D/L of the row against the column", {{"Engine"}}};
    for (const int engine : ranked) {
        const std::string rank = std::to_string(ranking.rows.size());
        const std::string label = rank + ". " + engines[engine].name;
        ranking.rows.push_back(result_row(label, standings.entries()[engine].tally));
        cross.rows[0].push_back(rank);
        cross.rows.push_back({label});
        for (const int other : ranked) {
            const Tally& tally = standings.between(engine, other);
            cross.rows.back().push_back(tally.games() > 0 ? record_text(tally) : "-");
        }
    }
    Table pairings = result_table("Pairings", "Engines");
    for (const auto& [a, b] : standings.schedule().pairings()) {
        pairings.rows.push_back(
            result_row(engines[a].name + " vs " + engines[b].name, standings.between(a, b)));
    }
    summary.tables = {ranking, cross, pairings};
}

Table time_table(const Standings& standings) {
    Table table{"Time really used", {{"Engine", "Moves", "Mean ms", "Longest ms", "Forfeits"}}};
    for (std::size_t i = 0; i < standings.entries().size(); ++i) {
        const Standings::Entry& entry = standings.entries()[i];
        const auto moves = static_cast<double>(std::max<std::int64_t>(entry.time.moves, 1));
        table.rows.push_back({standings.plan().engines[i].name, with_thousands(entry.time.moves),
                              fmt::format("{:.1f}", entry.time.total.count() * 1000 / moves),
                              fmt::format("{:.1f}", entry.time.longest.count() * 1000),
                              endings_text(entry.forfeits)});
    }
    return table;
}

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

Summary summarize(const Standings& standings) {
    const Plan& plan = standings.plan();
    const bool duel = plan.engines.size() == 2;
    Summary summary;
    summary.title =
        duel ? plan.engines[0].name + " vs " + plan.engines[1].name
             : fmt::format("{} engines, {}", plan.engines.size(), format_name(plan.format));

    std::string games = with_thousands(standings.games());
    if (!standings.complete()) {
        games += fmt::format(" of {}, unfinished", with_thousands(standings.schedule().size()));
    }
    if (plan.shard.count > 1) {
        games += fmt::format(", shard {}/{}", plan.shard.index, plan.shard.count);
    }
    summary.facts = {{"Variant", plan.variant}, {"Openings", plan.openings}, {"Games", games}};
    if (duel) {
        add_duel_facts(summary, standings.entries()[0].tally);
    } else {
        add_tournament_tables(summary, standings);
    }
    if (plan.sprt) {
        summary.facts.emplace_back("SPRT", sprt_text(standings, *plan.sprt));
    }
    summary.facts.emplace_back("Endings", endings_text(standings.endings()));
    summary.tables.push_back(time_table(standings));
    return summary;
}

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
