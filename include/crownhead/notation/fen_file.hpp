#pragma once

#include <cstdint>
#include <optional>
#include <string>

#include "crownhead/base/text_source.hpp"
#include "crownhead/rules/variant.hpp"

namespace crownhead {

/// One line of a position file: a position, or why it is none.
struct FenRecord {
    std::uint64_t line = 0;
    std::optional<Position> position{};
    /// What follows a `#` on the line.
    std::string comment{};
    std::string error{};
};

/// Reads one FEN a line, passing over blank lines and those that start with `#`.
class FenReader {
public:
    FenReader(const Variant& variant, TextSource source)
        : variant_(variant), lines_(std::move(source)) {}

    /// Nothing after the last. A bad line is a record too, so that the rest can still be used.
    std::optional<FenRecord> next();

private:
    Variant variant_;
    LineReader lines_;
};

}  // namespace crownhead
