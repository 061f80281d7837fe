#include "crownhead/notation/fen_file.hpp"

#include "crownhead/base/text.hpp"
#include "crownhead/notation/fen.hpp"
#include "typed_text.hpp"

namespace crownhead {
namespace {

FenRecord read_record(const FenReader::ChooseVariant& choose, std::uint64_t line,
                      std::string_view text, std::string_view comment) {
    FenRecord record{.line = line, .comment = std::string(trim(comment))};
    try {
        record.variant = choose(text);
        record.position = parse_fen(record.variant, text);
    } catch (const Error& error) {
        record.error = error.what();
    }
    return record;
}

}  // namespace

bool is_blank_line(std::string_view text) {
    return plain_punctuation(text).find_first_not_of(" \t\f\x1a,;\"") == std::string::npos;
}

std::optional<FenRecord> FenReader::next() {
    try {
        while (const auto line = lines_.next()) {
            const std::string_view whole = *line;
            const std::string_view text = whole.substr(0, whole.find('#'));
            if (!is_blank_line(text)) {
                const auto comment = whole.substr(std::min(text.size() + 1, whole.size()));
                return read_record(choose_, lines_.line_number(), text, comment);
            }
        }
    } catch (const LineTooLong& error) {
        return FenRecord{.line = lines_.line_number(), .error = error.what()};
    }
    return std::nullopt;
}

}  // namespace crownhead
