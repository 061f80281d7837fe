#pragma once

#include <optional>
#include <string>
#include <vector>

#include "crownhead/notation/pdn_reader.hpp"

// Reading what a host hands over as text, where the command line would read a file.
namespace crownhead {

/// The position in a FEN, which may run over several lines and have `#` comments, or in the FEN
/// tag of a game. Throws an Error that names the cause.
Position read_pasted_position(const Variant& variant, const std::string& text);

/// Throws an Error if the text holds no game, or if its first is bad.
PdnGame read_first_game(const std::string& text, const std::optional<Variant>& variant);

struct PdnPiece {
    std::vector<PdnRecord> games;
    /// The text between them that was passed over.
    std::vector<PdnNote> skipped;
    /// What was left unread, to be put before the next piece.
    std::string rest;
};

/// Reads one piece of a file that was cut anywhere. Every piece but the last is `partial`.
PdnPiece read_pdn_piece(const std::string& piece, bool partial,
                        const std::optional<Variant>& variant);

}  // namespace crownhead
