#include "crownhead/notation/pasted_text.hpp"

#include <fmt/format.h>

#include "crownhead/base/text.hpp"
#include "crownhead/notation/fen.hpp"

namespace crownhead {
namespace {

Position read_commented_fen(const Variant& variant, std::string_view text) {
    // Far more than a full board of the largest size needs.
    constexpr std::size_t longest_fen = 2000;
    if (text.size() > longest_fen) {
        throw Error("that is too long to be a FEN");
    }
    std::string fen;
    for (const std::string_view line : split(text, '\n')) {
        fen += std::string(trim(line.substr(0, line.find('#')))) + ' ';
    }
    return parse_fen(variant, fen);
}

}  // namespace

Position read_pasted_position(const Variant& variant, const std::string& text) {
    try {
        return read_commented_fen(variant, text);
    } catch (const Error&) {
        if (to_lower(text).find("[fen") == std::string::npos || !looks_like_pdn(text)) {
            throw;
        }
    }
    return read_first_game(text, variant).start;
}

PdnGame read_first_game(const std::string& text, const std::optional<Variant>& variant) {
    auto record = PdnReader(TextSource::from_text(text), variant).next();
    if (!record) {
        throw Error("the text holds no game");
    }
    if (record->error) {
        throw Error(fmt::format("line {}: {}", record->error->line, record->error->message));
    }
    return std::move(record->game);
}

PdnPiece read_pdn_piece(const std::string& piece, bool partial,
                        const std::optional<Variant>& variant) {
    // The reader looks ahead to tell where a game ends, so near the end of a piece it may be wrong.
    constexpr std::size_t unsafe_tail = 8192;
    // The records' offsets count the text as decoded: plain line ends, and no byte-order mark.
    const std::string text = TextSource::from_text(piece).read_all(std::string::npos).value();
    // Half a line can read as something else, so only whole lines are looked at.
    const std::size_t length = partial ? text.rfind('\n') + 1 : text.size();
    PdnReader reader(TextSource::from_text(text.substr(0, length)), variant);
    PdnPiece result;
    std::size_t read_up_to = 0;
    for (auto record = reader.next();;) {
        const std::optional<PdnNote> skipped = reader.skipped();
        auto following = record ? reader.next() : std::nullopt;
        if (partial && (!following || following->offset + unsafe_tail > length)) {
            break;
        }
        if (skipped) {
            result.skipped.push_back(*skipped);
        }
        if (!record) {
            break;
        }
        result.games.push_back(std::move(*record));
        read_up_to = following ? following->offset : text.size();
        record = std::move(following);
    }
    result.rest = partial ? text.substr(read_up_to) : "";
    // The piece may end between a CR and its LF, which must not become two line ends.
    if (partial && piece.ends_with('\r')) {
        result.rest.back() = '\r';
    }
    return result;
}

}  // namespace crownhead
