#pragma once

#include <cstddef>
#include <cstdint>
#include <functional>
#include <optional>
#include <string>
#include <string_view>

#include "crownhead/base/encoding.hpp"
#include "crownhead/base/error.hpp"

namespace crownhead {

struct TextOptions {
    /// A name that iconv knows; when empty, the encoding is detected.
    std::string encoding{};
    /// Called with the encoding that was detected, unless it is Unicode.
    std::function<void(const std::string& encoding)> on_code_page{};
    /// Called once if some bytes do not fit the encoding. Each has become U+FFFD.
    std::function<void(const std::string& encoding)> on_damage{};
};

/// Streams text as people really save it. Any encoding comes out as UTF-8, and every kind of line
/// end as '\n'.
class TextSource {
public:
    /// Fills a buffer with what is ready and returns the byte count, 0 at the end.
    using Read = std::function<std::size_t(char* buffer, std::size_t capacity)>;

    /// Throws an Error for an unknown encoding.
    explicit TextSource(Read read, TextOptions options = {});
    /// "-" is standard input. Throws an Error when the file cannot be read.
    static TextSource from_file(const std::string& path, TextOptions options = {});
    static TextSource from_text(std::string text, TextOptions options = {"UTF-8"});

    /// The next piece of text, valid until the next call; empty at the end.
    std::string_view next_chunk();
    /// What `next_chunk` will return.
    std::string_view peek();
    /// Before anything else is read: the first bytes, undecoded. It waits for no more than these.
    std::string_view first_bytes(std::size_t count);
    /// The rest of the text, or nothing as soon as it passes `limit` bytes.
    std::optional<std::string> read_all(std::size_t limit);
    /// Bytes of the source consumed so far, for a progress display.
    std::uint64_t bytes_read() const { return bytes_read_; }

private:
    friend class LineReader;

    void read_up_to(std::size_t size);
    Decoder::Result decode_with_code_page(Decoder& unicode);
    std::string decode();
    std::string with_plain_line_ends(std::string_view text);

    Read read_;
    TextOptions options_;
    std::optional<Decoder> decoder_;
    std::optional<Decoder> code_page_;
    std::string raw_;
    std::string chunk_;
    std::uint64_t bytes_read_ = 0;
    /// The writer may be waiting for an answer, so nothing is awaited beyond a line's end.
    bool by_lines_ = false;
    bool peeked_ = false;
    bool ended_ = false;
    bool damaged_ = false;
    bool after_carriage_return_ = false;
};

/// The longest line that a protocol loop or a position file may hold, in bytes.
inline constexpr std::size_t max_line_length = 1 << 20;

/// The one failure of a LineReader that it recovers from.
class LineTooLong : public Error {
public:
    using Error::Error;
};

/// Cuts a TextSource into lines of bounded length, and never waits for more than a line.
class LineReader {
public:
    explicit LineReader(TextSource source) : source_(std::move(source)) {
        source_.by_lines_ = true;
    }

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
