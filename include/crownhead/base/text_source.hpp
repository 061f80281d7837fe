#pragma once

#include <cstddef>
#include <cstdint>
#include <functional>
#include <optional>
#include <string>
#include <string_view>

#include "crownhead/base/error.hpp"

namespace crownhead {

/// Streams text as people really save it. UTF-8 with or without a byte-order mark, UTF-16 and
/// Latin-1 (Windows-1252) all come out as UTF-8, and every kind of line end as '\n'.
class TextSource {
public:
    /// Fills a buffer with what is ready and returns the byte count, 0 at the end.
    using Read = std::function<std::size_t(char* buffer, std::size_t capacity)>;

    explicit TextSource(Read read) : read_(std::move(read)) {}
    /// "-" is standard input. Throws an Error when the file cannot be read.
    static TextSource from_file(const std::string& path);
    static TextSource from_text(std::string text);

    /// The next piece of text, valid until the next call; empty at the end.
    std::string_view next_chunk();
    /// Bytes of the source consumed so far, for a progress display.
    std::uint64_t bytes_read() const { return bytes_read_; }

private:
    enum class Encoding : std::uint8_t { unknown, bytes, utf16_little, utf16_big };

    void detect_encoding();
    std::size_t decode_bytes();
    std::size_t decode_utf16();
    void append(char32_t code);

    Read read_;
    Encoding encoding_ = Encoding::unknown;
    std::string raw_;
    std::string decoded_;
    std::uint64_t bytes_read_ = 0;
    bool ended_ = false;
    bool after_carriage_return_ = false;
};

/// The longest line that a protocol loop or a position file may hold, in bytes.
inline constexpr std::size_t max_line_length = 1 << 20;

/// The one failure of a LineReader that it recovers from.
class LineTooLong : public Error {
public:
    using Error::Error;
};

/// Cuts a TextSource into lines of bounded length.
class LineReader {
public:
    explicit LineReader(TextSource source) : source_(std::move(source)) {}

    /// The next line without its end, or nothing after the last. Throws LineTooLong as soon as a
    /// line passes `max_line_length`; the next call carries on with the line after it.
    std::optional<std::string> next();
    /// The number of the line last returned or refused, from 1.
    std::uint64_t line_number() const { return line_number_; }

private:
    bool refill();
    void skip_rest_of_line();

    TextSource source_;
    std::string chunk_;
    std::size_t at_ = 0;
    std::uint64_t line_number_ = 0;
    bool in_refused_line_ = false;
};

}  // namespace crownhead
