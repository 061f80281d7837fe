#pragma once

#include <cstdint>
#include <functional>
#include <optional>
#include <string>

#include "crownhead/base/text_source.hpp"
#include "crownhead/rules/variant.hpp"

namespace crownhead {

/// One line of a position file: a position, or why it is none.
struct FenRecord {
    std::uint64_t line = 0;
    std::optional<Position> position{};
    Variant variant = english_variant();
    /// What follows a `#` on the line.
    std::string comment{};
    std::string error{};
};

/// Spreadsheets save an empty row as separators or an empty pair of quotes.
bool is_blank_line(std::string_view text);

/// Reads one FEN a line, passing over blank lines and those that start with `#`.
class FenReader {
public:
    /// Gives the variant of a line's FEN, or throws an Error.
    using ChooseVariant = std::function<Variant(std::string_view)>;

    FenReader(ChooseVariant choose, TextSource source)
        : choose_(std::move(choose)), lines_(std::move(source)) {}
    FenReader(const Variant& variant, TextSource source)
        : FenReader([variant](std::string_view) { return variant; }, std::move(source)) {}

    /// Nothing after the last. A bad line is a record too, so that the rest can still be used.
    std::optional<FenRecord> next();

private:
    ChooseVariant choose_;
    LineReader lines_;
};

}  // namespace crownhead
