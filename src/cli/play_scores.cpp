#include "play_scores.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cstdlib>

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
    std::string text = fmt::format("{}\n", heading);
    for (const auto& [level, points] : best_) {
        text += fmt::format("{} {}\n", level_name(level), points);
    }
    try {
        make_folder(path_.parent_path().string());
        write_file_atomically(path_.string(), text);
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
