#include "crownhead/review/batch.hpp"

#include <fmt/format.h>

#include <filesystem>
#include <utility>

#include "crownhead/base/error.hpp"
#include "crownhead/base/text.hpp"
#include "crownhead/review/report.hpp"

namespace crownhead::review {
namespace {

/// The unit is fine enough for the progress within a game to show in whole numbers.
std::uint64_t work_of(const PdnGame& game) { return std::uint64_t{100} * (game.plies() + 1); }

}  // namespace

std::optional<Format> format_named(std::string_view name) {
    const std::string word = to_lower(name);
    if (word == "pdn") {
        return Format::pdn;
    }
    if (word == "json" || word == "jsonl") {
        return Format::json;
    }
    return word == "html" || word == "htm" ? std::optional(Format::html) : std::nullopt;
}

Batch::Batch(Format format, const std::vector<std::string>& paths) : format_(format) {
    if (paths.size() == 1 && paths[0] != "-") {
        title_ += " of " + std::filesystem::path(paths[0]).filename().string();
    }
}

void Batch::add(const std::string& file, const PdnRecord& record) {
    if (!record.error) {
        games_.push_back({file, record.number, format_pdn(record.game), std::exchange(prose_, {})});
        total_work_ += work_of(record.game);
    }
}

std::string Batch::closing() const { return format_ == Format::html ? html_closing() : ""; }

std::size_t Batch::run(EnginePool& pool, const Hooks& hooks) const {
    std::uint64_t work_done = 0;
    std::size_t reviewed = 0;
    for (std::size_t i = 0; i < size() && !hooks.should_stop(); ++i) {
        const Entry& entry = games_[i];
        const PdnGame game = PdnReader(TextSource::from_text(entry.pdn)).next().value().game;
        const std::string place = fmt::format("{}: game {}: ", entry.file, entry.number);
        const std::string detail = fmt::format("game {} of {}", i + 1, size());
        const std::uint64_t work = work_of(game);
        const auto show = [&](int done, int total) {
            hooks.on_progress(work_done + work * done / total, detail);
        };
        std::optional<GameReview> review;
        try {
            review = review_game(pool, game, {show, hooks.should_stop, hooks.on_warning});
        } catch (const Error& error) {
            hooks.on_error(place + error.what());
        }
        if (review) {
            hooks.on_game(text_of(entry, game, *review, ++reviewed),
                          place + summary(game, *review));
        }
        work_done += work;
    }
    return reviewed;
}

std::string Batch::text_of(const Entry& entry, const PdnGame& game, const GameReview& review,
                           std::size_t serial) const {
    if (format_ == Format::pdn) {
        return entry.prose_before + format_pdn(annotated(game, review));
    }
    if (format_ == Format::json) {
        return review_json_line(entry.file, entry.number, game, review);
    }
    return (serial == 1 ? html_opening(title_) : "") + html_section(game, review, serial);
}

}  // namespace crownhead::review
