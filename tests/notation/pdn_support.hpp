#pragma once

#include <algorithm>

#include "crownhead/base/text.hpp"
#include "crownhead/notation/move_text.hpp"
#include "crownhead/notation/pdn_reader.hpp"
#include "support/catch.hpp"
#include "support/support.hpp"

namespace crownhead::test {

using Records = std::vector<PdnRecord>;

inline Records read_all(TextSource source, const std::optional<Variant>& variant = std::nullopt) {
    PdnReader reader(std::move(source), variant);
    Records records;
    while (auto record = reader.next()) {
        records.push_back(std::move(*record));
    }
    return records;
}

inline Records read_all(const std::string& text,
                        const std::optional<Variant>& variant = std::nullopt) {
    return read_all(TextSource::from_text(text), variant);
}

inline std::string error_of(const PdnRecord& record) {
    return record.error ? record.error->message : "";
}

inline PdnRecord read_one(const std::string& text,
                          const std::optional<Variant>& variant = std::nullopt) {
    CAPTURE(text);
    Records records = read_all(text, variant);
    REQUIRE(records.size() == 1);
    REQUIRE(error_of(records[0]).empty());
    return std::move(records[0]);
}

inline std::string main_line(const PdnRecord& record) {
    return record.error ? error_of(record)
                        : format_moves(record.game.variant, record.game.replay().moves());
}

inline Texts main_lines(const std::string& text) {
    Texts lines;
    for (const PdnRecord& record : read_all(text)) {
        lines.push_back(main_line(record));
    }
    return lines;
}

/// The moves and all among them, as the writer gives them.
inline std::string body(const std::string& text) {
    const std::string written = format_pdn(read_one(text).game);
    std::string moves(trim(written.substr(written.find("\n\n"))));
    std::replace(moves.begin(), moves.end(), '\n', ' ');
    return moves;
}

}  // namespace crownhead::test
