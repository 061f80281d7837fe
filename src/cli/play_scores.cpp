#include "play_scores.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <chrono>
#include <cstdlib>
#include <thread>

#include "crownhead/base/atomic_file.hpp"
#include "crownhead/base/text.hpp"
#include "crownhead/base/text_source.hpp"

namespace crownhead::cli {
namespace {

constexpr std::string_view heading = "crownhead scores 1";
constexpr int most_points = 1'000'000;

std::filesystem::path scores_path() {
    using Place = std::pair<const char*, const char*>;
    for (const auto& [variable, below] :
         {Place{"XDG_STATE_HOME", ""}, Place{"LOCALAPPDATA", ""}, Place{"HOME", ".local/state"}}) {
        if (const char* folder = std::getenv(variable); folder != nullptr && *folder != '\0') {
            return std::filesystem::path(folder) / below / "crownhead" / "scores.txt";
        }
    }
    return {};
}

/// Another game holds the file only for as long as it takes to write it.
std::unique_ptr<AtomicFile> claim_scores(const std::filesystem::path& path) {
    constexpr int most_tries = 100;
    make_folder(path.parent_path().string());
    for (int tries = 1;; ++tries) {
        try {
            return std::make_unique<AtomicFile>(path.string(),
                                                OutputPolicy{.if_present = IfPresent::extend});
        } catch (const OutputInUse&) {
            if (tries == most_tries) {
                throw;
            }
            std::this_thread::sleep_for(std::chrono::milliseconds(20));
        }
    }
}

}  // namespace

BestScores::BestScores() : path_(scores_path()) { read(); }

int BestScores::of(Level level) const { return best_.contains(level) ? best_.at(level) : 0; }

bool BestScores::record(Level level, int points) {
    read();  // A game in another terminal may have ended meanwhile.
    if (points <= of(level)) {
        return false;
    }
    best_[level] = points;
    write();
    return true;
}

void BestScores::read() {
    if (std::error_code unknown; !std::filesystem::exists(path_, unknown)) {
        return;
    }
    try {
        LineReader lines(TextSource::from_file(path_.string()));
        if (const auto first = lines.next(); first && trim(*first) != heading) {
            throw Error(fmt::format("it does not begin with '{}'", heading));
        }
        while (const auto line = lines.next()) {
            std::string_view rest = *line;
            if (const std::string_view name = take_word(rest); !name.empty()) {
                const auto points = parse_integer(trim(rest), "a score", 0, most_points);
                int& best = best_[parse_level(name)];
                best = std::max(best, static_cast<int>(points));
            }
        }
    } catch (const Error& error) {
        give_up(error.what());
    }
}

void BestScores::write() {
    if (path_.empty()) {
        return;
    }
    try {
        const auto file = claim_scores(path_);
        read();  // What another game saved before the claim must stay.
        if (path_.empty()) {
            return;
        }
        std::string text = fmt::format("{}\n", heading);
        for (const auto& [level, points] : best_) {
            text += fmt::format("{} {}\n", level_name(level), points);
        }
        file->write(text);
        file->commit();
    } catch (const std::runtime_error& error) {
        give_up(error.what());
    }
}

/// A file that is not understood is left as it is.
void BestScores::give_up(std::string_view cause) {
    fmt::print(stderr, "warning: best scores are not kept in {}: {}\n", path_.string(), cause);
    path_.clear();
}

}  // namespace crownhead::cli
