#include <fmt/format.h>

#include <algorithm>
#include <cmath>

#include "crownhead/base/markup.hpp"
#include "crownhead/match/report.hpp"
#include "results_format.hpp"
#include "summary.hpp"

namespace crownhead::match {
namespace {

constexpr std::string_view style = R"(
:root { color-scheme: light dark; --rule: #8885; --accent: #2f6fd0; }
@media (prefers-color-scheme: dark) { :root { --accent: #7db1ff; } }
body { font: 16px/1.5 system-ui, sans-serif; max-width: 50rem; margin: 2rem auto; padding: 0 1rem; }
h2 { font-size: 1.1rem; margin: 2rem 0 .5rem; }
dl { display: grid; grid-template-columns: max-content 1fr; gap: .2rem 1.5rem; }
dt { font-weight: 600; }
dd { margin: 0; overflow-wrap: anywhere; }
.scroll { overflow-x: auto; }
table { border-collapse: collapse; width: 100%; font-variant-numeric: tabular-nums; }
th, td { padding: .3rem .6rem; border-bottom: 1px solid var(--rule); text-align: right;
  white-space: nowrap; }
th:first-child, td:first-child { text-align: left; padding-left: 0; }
svg { width: 100%; font-size: 13px; fill: currentColor; }
svg line { stroke: var(--rule); }
svg line.zero { stroke: currentColor; }
svg polygon { fill: var(--accent); opacity: .2; }
svg polyline { fill: none; stroke: var(--accent); stroke-width: 2; stroke-linejoin: round; }
)";

// The plotting area, inside a picture of 800 by 320.
constexpr double plot_left = 56;
constexpr double plot_right = 776;
constexpr double plot_top = 12;
constexpr double plot_bottom = 272;

std::string facts_html(const std::vector<std::pair<std::string, std::string>>& facts) {
    std::string html = "<dl>\n";
    for (const auto& [label, text] : facts) {
        html += fmt::format("<dt>{}</dt><dd>{}</dd>\n", escape_markup(label), escape_markup(text));
    }
    return html + "</dl>\n";
}

std::string table_html(const Table& table) {
    std::string html =
        fmt::format("<h2>{}</h2>\n<div class=\"scroll\"><table>\n", escape_markup(table.title));
    for (const auto& row : table.rows) {
        html += "<tr>";
        for (const std::string& cell : row) {
            html += fmt::format("<{0}>{1}</{0}>", &row == table.rows.data() ? "th" : "td",
                                escape_markup(cell));
        }
        html += "</tr>\n";
    }
    return html + "</table></div>\n";
}

struct Sample {
    double games;
    double elo;
    double low;
    double high;
};

std::vector<Sample> samples_of(const Standings::Entry& entry) {
    std::vector<Tally> tallies = entry.history;
    tallies.push_back(entry.tally);
    std::vector<Sample> samples;
    for (const Tally& tally : tallies) {
        if (const Estimate figures = estimate(tally); figures.elo) {
            const double elo = *figures.elo;
            // An interval with no end is drawn as one that runs far past the estimate.
            samples.push_back({static_cast<double>(tally.games()), elo,
                               figures.elo_low.value_or(elo - 400),
                               figures.elo_high.value_or(elo + 400)});
        }
    }
    return samples;
}

/// A step of 1, 2 or 5 times a power of ten that cuts `span` into at most seven parts.
double tick_step(double span) {
    const double power = std::pow(10, std::max(std::floor(std::log10(span / 7)), 0.0));
    for (const double factor : {1, 2, 5}) {
        if (span <= 7 * factor * power) {
            return factor * power;
        }
    }
    return 10 * power;
}

class Chart {
public:
    explicit Chart(const std::vector<Sample>& samples) : games_(samples.back().games) {
        // The first estimates swing widely, and would flatten the rest.
        for (std::size_t i = samples.size() / 8; i < samples.size(); ++i) {
            low_ = std::min(low_, samples[i].low);
            high_ = std::max(high_, samples[i].high);
        }
    }

    std::string point(double games, double elo) const {
        return fmt::format("{:.1f},{:.1f} ", x(games), y(elo));
    }

    std::string axes() const {
        std::string svg;
        const double elo_step = tick_step(high_ - low_);
        for (auto i = static_cast<int>(low_ / elo_step); i * elo_step <= high_; ++i) {
            svg += fmt::format(R"(<line class="{0}" x1="{1}" x2="{2}" y1="{3:.1f}" y2="{3:.1f}"/>)"
                               R"(<text x="{1}" y="{3:.1f}" dx="-8" dy="4" text-anchor="end">)"
                               "{4:.0f}</text>\n",
                               i == 0 ? "zero" : "tick", plot_left, plot_right, y(i * elo_step),
                               i * elo_step);
        }
        const double games_step = tick_step(games_);
        for (int i = 0; i * games_step <= games_; ++i) {
            svg += fmt::format(R"(<text x="{:.1f}" y="{}" text-anchor="middle">{:.0f}</text>)",
                               x(i * games_step), plot_bottom + 20, i * games_step);
        }
        return svg + R"(<text x="416" y="314" text-anchor="middle">games</text>)";
    }

private:
    double x(double games) const { return std::lerp(plot_left, plot_right, games / games_); }
    double y(double elo) const {
        const double share = std::clamp((elo - low_) / (high_ - low_), 0.0, 1.0);
        return std::lerp(plot_bottom, plot_top, share);
    }

    double games_;
    double low_ = -5;
    double high_ = 5;
};

std::string curve_html(const std::string& name, const Standings::Entry& entry) {
    const std::string title = escape_markup("Elo of " + name + ", with its 95% interval");
    const std::vector<Sample> samples = samples_of(entry);
    if (samples.empty()) {
        return fmt::format("<h2>{}</h2>\n<p>No curve: Elo needs points on both sides.</p>\n",
                           title);
    }
    const Chart chart(samples);
    std::string line;
    std::string band;
    for (const Sample& sample : samples) {
        line += chart.point(sample.games, sample.elo);
        band.insert(0, chart.point(sample.games, sample.low));
        band += chart.point(sample.games, sample.high);
    }
    return fmt::format(R"(<h2>{0}</h2>
<svg viewBox="0 0 800 320" role="img" aria-label="{0}">
{1}
<polygon points="{2}"/>
<polyline points="{3}"/>
</svg>
)",
                       title, chart.axes(), band, line);
}

/// A resumed match knows its earlier report by this.
std::string closing_html(const Plan& plan) {
    std::vector<std::pair<std::string, std::string>> settings{{"Adjudication", plan.adjudication}};
    for (const Plan::Engine& engine : plan.engines) {
        settings.emplace_back(engine.name, engine.settings);
    }
    return "<h2>Settings</h2>\n" + facts_html(settings) + "</html>\n";
}

}  // namespace

std::string html_report(const Standings& standings) {
    const Plan& plan = standings.plan();
    const Summary summary = summarize(standings);
    std::string body = facts_html(summary.facts);
    for (const Table& table : summary.tables) {
        body += table_html(table);
    }
    // In a duel the second curve would only mirror the first.
    const std::size_t curves = plan.engines.size() == 2 ? 1 : plan.engines.size();
    for (std::size_t i = 0; i < curves; ++i) {
        body += curve_html(plan.engines[i].name, standings.entries()[i]);
    }
    return html_head(summary.title, style) +
           fmt::format("<h1>{}</h1>\n{}{}", escape_markup(summary.title), body, closing_html(plan));
}

bool is_report_of(const Plan& plan, std::string_view page) {
    const auto mentions = [&](const std::string& text) {
        return page.find(as_stored('>' + escape_markup(text) + '<')) != std::string_view::npos;
    };
    return page.ends_with(as_stored(closing_html(plan))) && mentions(plan.variant) &&
           mentions(plan.openings);
}

}  // namespace crownhead::match
