#include "crownhead/base/text_source.hpp"

#include <fcntl.h>
#include <fmt/format.h>
#include <unistd.h>

#include <algorithm>
#include <array>
#include <cerrno>
#include <cstdio>
#include <cstring>
#include <memory>

#include "crownhead/base/error.hpp"

namespace crownhead {
namespace {

constexpr std::size_t chunk_size = 1 << 16;
constexpr char32_t byte_order_mark = 0xfeff;
constexpr char32_t replacement = 0xfffd;

/// Files called Latin-1 nearly always come from Windows, which gives 0x80-0x9f these meanings.
constexpr std::array<char16_t, 32> windows_1252 = {
    0x20ac, 0xfffd, 0x201a, 0x0192, 0x201e, 0x2026, 0x2020, 0x2021, 0x02c6, 0x2030, 0x0160,
    0x2039, 0x0152, 0xfffd, 0x017d, 0xfffd, 0xfffd, 0x2018, 0x2019, 0x201c, 0x201d, 0x2022,
    0x2013, 0x2014, 0x02dc, 0x2122, 0x0161, 0x203a, 0x0153, 0xfffd, 0x017e, 0x0178};

struct Character {
    char32_t code;
    std::size_t length;  ///< 0 when more bytes are needed to tell.
};

/// The character at the front of `text`, whose first byte is not ASCII: UTF-8 if it can be.
Character decode_high_byte(std::string_view text, bool more_may_come) {
    const auto lead = static_cast<unsigned char>(text[0]);
    const Character single{lead < 0xa0 ? char32_t{windows_1252[lead - 0x80]} : lead, 1};
    if (lead < 0xc2 || lead > 0xf4) {
        return single;
    }
    const std::size_t length = 2 + (lead >= 0xe0 ? 1 : 0) + (lead >= 0xf0 ? 1 : 0);
    char32_t code = lead & (0x7f >> length);
    for (std::size_t i = 1; i < length; ++i) {
        if (i == text.size()) {
            return more_may_come ? Character{0, 0} : single;
        }
        if ((text[i] & 0xc0) != 0x80) {
            return single;
        }
        code = code << 6 | (text[i] & 0x3f);
    }
    constexpr std::array<char32_t, 5> smallest = {0, 0, 0x80, 0x800, 0x10000};
    const bool valid = code >= smallest[length] && code <= 0x10ffff && code >> 11 != 0x1b;
    return valid ? Character{code, length} : single;
}

/// Reads with the system call, which returns what a pipe or terminal has ready, where fread would
/// wait for a full buffer.
std::size_t read_ready(std::FILE* file, const std::string& name, char* buffer, std::size_t size) {
    for (;;) {
        const auto count = ::read(fileno(file), buffer, static_cast<unsigned>(size));
        if (count >= 0) {
            return static_cast<std::size_t>(count);
        }
        if (errno != EINTR) {
            throw Error(fmt::format("cannot read {}: {}", name, std::strerror(errno)));
        }
    }
}

}  // namespace

TextSource TextSource::from_file(const std::string& path) {
    if (path == "-") {
#ifdef _WIN32
        _setmode(_fileno(stdin), _O_BINARY);
#endif
        return TextSource([](char* buffer, std::size_t size) {
            return read_ready(stdin, "standard input", buffer, size);
        });
    }
    std::FILE* opened = std::fopen(path.c_str(), "rb");
    if (opened == nullptr) {
        throw Error(fmt::format("cannot open {}: {}", path, std::strerror(errno)));
    }
    const std::shared_ptr<std::FILE> file(opened, [](std::FILE* f) { std::fclose(f); });
    return TextSource([file, path](char* buffer, std::size_t size) {
        return read_ready(file.get(), path, buffer, size);
    });
}

TextSource TextSource::from_text(std::string text) {
    return TextSource(
        [text = std::move(text), at = std::size_t{0}](char* buffer, std::size_t size) mutable {
            const std::size_t count = text.copy(buffer, size, at);
            at += count;
            return count;
        });
}

std::string_view TextSource::next_chunk() {
    decoded_.clear();
    while (decoded_.empty() && !ended_) {
        const std::size_t kept = raw_.size();
        raw_.resize(kept + chunk_size);
        const std::size_t count = read_(raw_.data() + kept, chunk_size);
        raw_.resize(kept + count);
        bytes_read_ += count;
        ended_ = count == 0;
        if (encoding_ == Encoding::unknown) {
            if (raw_.size() < 2 && !ended_) {
                continue;
            }
            detect_encoding();
        }
        raw_.erase(0, encoding_ == Encoding::bytes ? decode_bytes() : decode_utf16());
    }
    return decoded_;
}

/// UTF-16 shows by its mark, or by the zero half of a first character that is ASCII.
void TextSource::detect_encoding() {
    const bool one_zero = raw_.size() >= 2 && (raw_[0] == '\0') != (raw_[1] == '\0');
    if (raw_.starts_with("\xff\xfe") || (one_zero && raw_[1] == '\0')) {
        encoding_ = Encoding::utf16_little;
    } else if (raw_.starts_with("\xfe\xff") || one_zero) {
        encoding_ = Encoding::utf16_big;
    } else {
        encoding_ = Encoding::bytes;
    }
}

std::size_t TextSource::decode_bytes() {
    const std::string_view raw = raw_;
    const auto is_plain = [](unsigned char c) { return c < 0x80 && c != '\r'; };
    std::size_t at = 0;
    while (at < raw.size()) {
        if (is_plain(raw[at]) && !after_carriage_return_) {
            const std::size_t end =
                std::find_if_not(raw.begin() + at, raw.end(), is_plain) - raw.begin();
            decoded_.append(raw.substr(at, end - at));
            at = end;
        } else if ((raw[at] & 0x80) == 0) {
            append(static_cast<unsigned char>(raw[at++]));
        } else {
            const Character character = decode_high_byte(raw.substr(at), !ended_);
            if (character.length == 0) {
                break;
            }
            append(character.code);
            at += character.length;
        }
    }
    return at;
}

std::size_t TextSource::decode_utf16() {
    const std::size_t high = encoding_ == Encoding::utf16_little ? 1 : 0;
    const auto unit = [&](std::size_t at) -> char32_t {
        return static_cast<unsigned char>(raw_[at + high]) << 8 |
               static_cast<unsigned char>(raw_[at + 1 - high]);
    };
    std::size_t at = 0;
    for (; at + 2 <= raw_.size(); at += 2) {
        const char32_t first = unit(at);
        const bool opens_pair = first >> 10 == 0x36;
        const bool has_next = at + 4 <= raw_.size();
        if (opens_pair && !has_next && !ended_) {
            break;
        }
        if (opens_pair && has_next && unit(at + 2) >> 10 == 0x37) {
            at += 2;
            append(0x10000 + ((first & 0x3ff) << 10 | (unit(at) & 0x3ff)));
        } else {
            append(first >> 11 == 0x1b ? replacement : first);
        }
    }
    return at;
}

void TextSource::append(char32_t code) {
    const bool second_half_of_line_end = after_carriage_return_ && code == '\n';
    after_carriage_return_ = code == '\r';
    // Marks are dropped anywhere, since joining files leaves them in the middle.
    if (second_half_of_line_end || code == byte_order_mark) {
        return;
    }
    if (code < 0x80) {
        decoded_ += code == '\r' ? '\n' : static_cast<char>(code);
        return;
    }
    int tails = 1 + (code >= 0x800 ? 1 : 0) + (code >= 0x10000 ? 1 : 0);
    decoded_ += static_cast<char>(0xff80 >> tails | code >> (6 * tails));
    while (tails-- > 0) {
        decoded_ += static_cast<char>(0x80 | (code >> (6 * tails) & 0x3f));
    }
}

std::optional<std::string> LineReader::next() {
    if (in_refused_line_) {
        skip_rest_of_line();
    }
    if (!refill()) {
        return std::nullopt;
    }
    ++line_number_;
    std::string line;
    while (refill()) {
        const std::size_t end = std::min(chunk_.find('\n', at_), chunk_.size());
        line.append(chunk_, at_, end - at_);
        at_ = end;
        if (line.size() > max_line_length) {
            in_refused_line_ = true;
            throw LineTooLong(fmt::format("a line may hold at most {} bytes", max_line_length));
        }
        if (end < chunk_.size()) {
            ++at_;
            break;
        }
    }
    return line;
}

bool LineReader::refill() {
    if (at_ == chunk_.size()) {
        chunk_ = source_.next_chunk();
        at_ = 0;
    }
    return !chunk_.empty();
}

void LineReader::skip_rest_of_line() {
    while (in_refused_line_ && refill()) {
        const std::size_t end = chunk_.find('\n', at_);
        in_refused_line_ = end == std::string::npos;
        at_ = in_refused_line_ ? chunk_.size() : end + 1;
    }
}

}  // namespace crownhead
