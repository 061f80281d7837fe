#pragma once

#include "crownhead/notation/pdn_reader.hpp"
#include "crownhead/review/review.hpp"

namespace crownhead::review {

enum class Format : std::uint8_t { pdn, json, html };

/// The format with this name or file extension, in any letter case.
std::optional<Format> format_named(std::string_view name);

/// The games of some files, which are reviewed in turn and written as one document.
class Batch {
public:
    /// Every hook must be set.
    struct Hooks {
        /// Gets a game's part of the document, and a line that sums its review up.
        std::function<void(const std::string& text, const std::string& summary)> on_game;
        /// Gets the work done so far, out of `total_work`, and the game at hand.
        std::function<void(std::uint64_t work, std::string_view detail)> on_progress;
        std::function<bool()> should_stop;
        std::function<void(std::string_view)> on_warning;
        /// A game could not be reviewed. The rest still are.
        std::function<void(std::string_view)> on_error;
    };

    /// An HTML page is named after its file, if there is just one.
    Batch(Format format, const std::vector<std::string>& paths);

    /// A game with an error is left out.
    void add(const std::string& file, const PdnRecord& record);
    /// Text that stands between the games, for a PDN file that is reviewed in place.
    void add_prose(std::string_view text) { prose_ += text; }

    std::size_t size() const { return games_.size(); }
    std::uint64_t total_work() const { return total_work_; }
    /// The prose after the last game.
    const std::string& last_prose() const { return prose_; }
    /// Ends the document, however many games it holds.
    std::string closing() const;

    /// Returns how many games were reviewed.
    std::size_t run(EnginePool& pool, const Hooks& hooks) const;

private:
    /// A game is kept as PDN, which takes a thirtieth of the memory.
    struct Entry {
        std::string file;
        std::uint64_t number;
        std::string pdn;
        std::string prose_before;
    };

    std::string text_of(const Entry& entry, const PdnGame& game, const GameReview& review,
                        std::size_t serial) const;

    Format format_;
    std::string title_ = "Review";
    std::vector<Entry> games_;
    std::string prose_;
    std::uint64_t total_work_ = 0;
};

}  // namespace crownhead::review
