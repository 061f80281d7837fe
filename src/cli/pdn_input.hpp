#pragma once

#include <cstdint>
#include <functional>
#include <optional>
#include <string>
#include <vector>

#include "command.hpp"
#include "crownhead/notation/pdn_reader.hpp"
#include "progress.hpp"
#include "text_input.hpp"
#include "variant_flags.hpp"

// Reading PDN for any command, with the same messages everywhere.
namespace crownhead::cli {

/// "games.pdn:12: game 3", at the line of the game's error if it has one.
std::string place_of(const std::string& file, const PdnRecord& record);
/// The main line up to `ply`, or all of it. Throws an Error when it is shorter.
Game game_at(const PdnGame& game, std::optional<int> ply);

/// One file's games. Warnings go to standard error; a game's error is the caller's to report.
class PdnFile {
public:
    /// `progress` is cleared before each warning.
    PdnFile(std::string name, TextSource source, const VariantFlags& variant,
            Progress* progress = nullptr);

    /// Throws an Error at the end of a file that held no game.
    std::optional<PdnRecord> next();
    /// Passes quietly over the games before it. Throws an Error when the file has too few.
    PdnRecord game(std::uint64_t number);

    /// Text between games then gets no warning, since the caller takes it from `reader`.
    void keep_prose(bool keep) { keeps_prose_ = keep; }
    const PdnReader& reader() const { return reader_; }
    std::uint64_t bytes_read() const { return reader_.bytes_read(); }
    std::uint64_t warnings() const { return warnings_; }

private:
    void warn(const std::string& message);
    void warn_about(const PdnRecord& record);
    void warn_of_ambiguity();

    std::string name_;
    PdnReader reader_;
    Progress* progress_;
    bool keeps_prose_ = false;
    std::uint64_t games_ = 0;
    std::uint64_t warnings_ = 0;
    /// Games that fit several variants come in hundreds, so they share one warning.
    std::uint64_t ambiguous_games_ = 0;
    std::string first_ambiguity_;
};

struct PdnTotals {
    std::uint64_t games = 0;
    std::uint64_t bad_games = 0;
    std::uint64_t bad_files = 0;
    std::uint64_t warnings = 0;
    /// What was read that neither the games nor the prose given to `on_prose` hold.
    std::uint64_t losses = 0;
    std::string first_loss{};

    int exit_status() const { return bad_games + bad_files == 0 ? exit_success : exit_bad_data; }
};

/// The arguments of a command that reads whole PDN files.
class PdnInput {
public:
    using Visit = std::function<void(const std::string& file, const PdnRecord& record)>;

    void add_to(Command& command);
    const std::vector<std::string>& paths() const { return paths_; }

    /// `take` gets the text outside any game, before the visit of the game that follows it.
    void on_prose(std::function<void(std::string_view)> take) { on_prose_ = std::move(take); }

    /// Visits each game, or only game `number` of each file, while showing progress. Bad games are
    /// reported and then visited too. A file that cannot be read is reported and passed over.
    PdnTotals for_each(const Visit& visit, std::optional<std::uint64_t> number = std::nullopt);
    /// Writes to standard output from within a visit, without spoiling the progress line.
    void print(std::string_view text);
    /// Reports a game and counts it as bad.
    void report(const std::string& file, const PdnRecord& record, const std::string& cause);

private:
    TextSource open(const std::string& path);
    void count_loss(const std::string& what);
    void take_prose(const std::string& name, const PdnReader& reader);
    void visit_file(const std::string& path, const Visit& visit,
                    std::optional<std::uint64_t> number);
    void flush();

    std::vector<std::string> paths_;
    VariantFlags variant_;
    std::function<void(std::string_view)> on_prose_;
    std::optional<Progress> progress_;
    PdnTotals totals_;
    std::uint64_t bytes_done_ = 0;
    std::string unprinted_;
    bool to_terminal_ = false;
};

}  // namespace crownhead::cli
