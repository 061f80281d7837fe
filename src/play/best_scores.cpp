#include "crownhead/play/best_scores.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <chrono>
#include <cstdlib>
#include <filesystem>
#include <thread>

#include "crownhead/base/atomic_file.hpp"
#include "crownhead/base/text.hpp"
#include "crownhead/base/text_source.hpp"

namespace crownhead::play {
namespace {

constexpr std::string_view heading = "crownhead scores 1";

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

BestScores::BestScores(std::string path, Warn warn)
    : path_(std::move(path)), warn_(std::move(warn)) {
    read();
}

std::string BestScores::usual_path() {
    using Place = std::pair<const char*, const char*>;
    for (const auto& [variable, below] :
         {Place{"XDG_STATE_HOME", ""}, Place{"LOCALAPPDATA", ""}, Place{"HOME", ".local/state"}}) {
        if (const char* folder = std::getenv(variable); folder != nullptr && *folder != '\0') {
            return (std::filesystem::path(folder) / below / "crownhead" / "scores.txt").string();
        }
    }
    return "";
}

bool BestScores::record(const CasualGame& game) {
    if (!game.beats(0)) {
        return false;
    }
    const Level level = game.players.rival()->level;
    read();  // A game in another terminal may have ended meanwhile.
    if (!game.beats(of(level))) {
        return false;
    }
    best_[level] = game.points(game.players.person);
    write();
    return true;
}

void BestScores::read() {
    if (std::error_code unknown; !std::filesystem::exists(path_, unknown)) {
        return;
    }
    try {
        LineReader lines(TextSource::from_file(path_));
        if (const auto first = lines.next(); first && trim(*first) != heading) {
            throw Error(fmt::format("it does not begin with '{}'", heading));
        }
        while (const auto line = lines.next()) {
            std::string_view rest = *line;
            if (const std::string_view name = take_word(rest); !name.empty()) {
                const auto points = parse_integer(trim(rest), "a score", 0, max_points);
                int& best = best_[parse_level(name)];
                best = std::max(best, static_cast<int>(points));
            }
        }
    } catch (const Error& error) {
        stop_using_file(error.what());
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
        stop_using_file(error.what());
    }
}

void BestScores::stop_using_file(std::string_view cause) {
    warn_(fmt::format("best scores are not kept in {}: {}", path_, cause));
    path_.clear();
}

}  // namespace crownhead::play
