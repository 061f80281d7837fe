#pragma once

#include <cstddef>
#include <cstdint>
#include <memory>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "crownhead/base/text_source.hpp"
#include "crownhead/notation/pdn.hpp"

// Reads PDN as people really save it, a game at a time. docs/pdn.md lists what it forgives.
namespace crownhead {

// The limits of one game. A file may be of any size.
inline constexpr std::size_t max_pdn_game_bytes = 4 << 20;
/// Moves, move numbers, marks, comments, brackets and other words.
inline constexpr std::size_t max_pdn_game_items = 100'000;
inline constexpr std::size_t max_pdn_nesting = 200;
inline constexpr std::size_t max_pdn_tags = 500;
inline constexpr std::size_t max_pdn_tag_bytes = 1 << 16;

/// Something to tell the user about a line of the file.
struct PdnNote {
    std::uint64_t line = 0;
    std::string message;
};

/// One game of a file, good or bad.
struct PdnRecord {
    /// From 1. Bad games are counted too.
    std::uint64_t number = 0;
    std::uint64_t line = 0;
    /// Where the game before it ended, in bytes of the text as TextSource decodes it.
    std::uint64_t offset = 0;
    /// Of a bad game only the tags can be relied on.
    PdnGame game;
    /// Where the main line ends.
    Position final_position;
    std::optional<PdnNote> error;
    /// Guesses that were made, and text that could only be kept as a comment.
    std::vector<PdnNote> warnings;
    /// One of the warnings, about something that `game` does not hold.
    std::optional<PdnNote> loss;
    /// Nothing named the variant, so it was found by replaying.
    bool variant_inferred = false;
    /// The other variants that the game fits, when the rest of the file does not settle it either.
    std::vector<std::string_view> other_variants;
};

/// Whether the beginning of a file is PDN rather than a list of FENs.
bool looks_like_pdn(std::string_view beginning);

class PdnReader {
public:
    /// A `variant` overrides both the tags and the inference.
    explicit PdnReader(TextSource source, const std::optional<Variant>& variant = std::nullopt);
    PdnReader(const PdnReader&) = delete;
    PdnReader& operator=(const PdnReader&) = delete;
    ~PdnReader();

    /// The next game, or nothing after the last. Throws an Error only when the source fails.
    std::optional<PdnRecord> next();
    /// Text outside any game that the last call of `next` passed over.
    const std::optional<PdnNote>& skipped() const;
    /// That text itself. Empty when it is longer than `max_pdn_game_bytes`.
    std::string_view skipped_text() const;
    std::uint64_t bytes_read() const;

private:
    class Impl;
    std::unique_ptr<Impl> impl_;
};

}  // namespace crownhead
