#pragma once

#include <cstdint>
#include <functional>
#include <optional>
#include <string>
#include <vector>

#include "crownhead/notation/input.hpp"
#include "crownhead/notation/pdn_reader.hpp"

// Reads PDN files by name, and tells the user what is wrong in them and where.
namespace crownhead {

/// "games.pdn:12: game 3", at the line of the game's error if it has one.
std::string place_of(const std::string& file, const PdnRecord& record);
/// The main line up to `ply`, or all of it. Throws an Error when it is shorter.
Game game_at(const PdnGame& game, std::optional<int> ply);

/// One file's games. It gives their warnings; a game's error is the caller's to report.
class PdnFile {
public:
    PdnFile(std::string name, TextSource source, const InputSettings& settings);

    /// Throws an Error at the end of a file that held no game.
    std::optional<PdnRecord> next();
    /// Passes quietly over the games before it. Throws an Error when the file has too few.
    PdnRecord game(std::uint64_t number);

    /// Text between games then gets no warning, since the caller takes it from `reader`.
    void keep_prose(bool keep) { keeps_prose_ = keep; }
    const PdnReader& reader() const { return reader_; }

private:
    void warn_about(const PdnRecord& record);
    void warn_of_ambiguity();

    std::string name_;
    PdnReader reader_;
    InputSettings::Tell warn_;
    bool keeps_prose_ = false;
    std::uint64_t games_ = 0;
    /// Games that fit several variants come in hundreds, so they share one warning.
    std::uint64_t ambiguous_games_ = 0;
    std::string first_ambiguity_;
};

struct PdnTotals {
    std::uint64_t games = 0;
    std::uint64_t bad_games = 0;
    std::uint64_t bad_files = 0;
    std::uint64_t warnings = 0;
    /// The first thing read that neither a game nor the text given to `on_prose` holds.
    std::string first_loss{};

    bool all_good() const { return bad_games + bad_files == 0; }
};

struct PdnVisitor {
    using OnGame = std::function<void(const std::string& file, const PdnRecord& record)>;

    /// Bad games are reported, and then visited too.
    OnGame on_game;
    /// Optional. Gets the text outside any game, before the game that follows it.
    std::function<void(std::string_view)> on_prose{};
    /// Called after each game, with the bytes and the games read so far.
    std::function<void(std::uint64_t, std::uint64_t)> on_progress = [](auto, auto) {};
};

/// Visits each game, or only game `number` of each file. A file that cannot be read is reported
/// and passed over, but an exception from the visitor ends the reading.
PdnTotals read_pdn_files(const std::vector<std::string>& paths, const InputSettings& settings,
                         const PdnVisitor& visitor, std::optional<std::uint64_t> number = {});

}  // namespace crownhead
