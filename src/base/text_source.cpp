#include "crownhead/base/text_source.hpp"

#include <fcntl.h>
#include <fmt/format.h>
#include <unistd.h>

#include <algorithm>
#include <cassert>
#include <cerrno>
#include <cstdio>
#include <cstring>
#include <memory>
#include <utility>

#include "crownhead/base/error.hpp"

namespace crownhead {
namespace {

constexpr std::size_t chunk_size = 1 << 16;
/// What the detector is shown, at least a chunk beyond the place that puzzled it.
constexpr std::size_t sample_size = 2 * chunk_size;
constexpr std::string_view byte_order_mark = "\ufeff";

std::string replaced(std::string_view text, std::string_view old, std::string_view by) {
    std::string result;
    for (std::size_t at = text.find(old); at != text.npos; at = text.find(old)) {
        result.append(text.substr(0, at)).append(by);
        text.remove_prefix(at + old.size());
    }
    return result.append(text);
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

/// With their ends. An unfinished last one is left for later, unless there is no other.
std::vector<std::string_view> whole_lines(std::string_view bytes, bool ended) {
    std::vector<std::string_view> lines;
    for (std::size_t end = 0; (end = bytes.find_first_of("\r\n")) != bytes.npos;) {
        lines.push_back(bytes.substr(0, end + 1));
        bytes.remove_prefix(end + 1);
    }
    if (ended || lines.empty()) {
        lines.push_back(bytes);
    }
    return lines;
}

}  // namespace

TextSource::TextSource(Read read, TextOptions options)
    : read_(std::move(read)), options_(std::move(options)) {
    if (!options_.encoding.empty()) {
        decoder_.emplace(options_.encoding);
    }
}

TextSource TextSource::from_file(const std::string& path, TextOptions options) {
    if (path == "-") {
#ifdef _WIN32
        _setmode(_fileno(stdin), _O_BINARY);
#endif
        const auto read = [](char* buffer, std::size_t size) {
            return read_ready(stdin, "standard input", buffer, size);
        };
        return TextSource(read, std::move(options));
    }
    std::FILE* opened = std::fopen(path.c_str(), "rb");
    if (opened == nullptr) {
        throw Error(fmt::format("cannot open {}: {}", path, std::strerror(errno)));
    }
    const std::shared_ptr<std::FILE> file(opened, [](std::FILE* f) { std::fclose(f); });
    const auto read = [file, path](char* buffer, std::size_t size) {
        return read_ready(file.get(), path, buffer, size);
    };
    return TextSource(read, std::move(options));
}

TextSource TextSource::from_text(std::string text, TextOptions options) {
    auto read = [text = std::move(text), at = std::size_t{0}](char* buffer,
                                                              std::size_t size) mutable {
        const std::size_t count = text.copy(buffer, size, at);
        at += count;
        return count;
    };
    return TextSource(std::move(read), std::move(options));
}

std::string_view TextSource::next_chunk() {
    const std::string_view chunk = peek();
    peeked_ = false;
    return chunk;
}

std::string_view TextSource::peek() {
    if (!std::exchange(peeked_, true)) {
        chunk_.clear();
        while (chunk_.empty() && !(ended_ && raw_.empty())) {
            read_up_to(raw_.size() + chunk_size);
            // Marks are dropped anywhere, since joining files leaves them in the middle.
            chunk_ = with_plain_line_ends(replaced(decode(), byte_order_mark, ""));
        }
    }
    return chunk_;
}

std::string_view TextSource::first_bytes(std::size_t count) {
    assert(bytes_read_ == raw_.size());
    read_up_to(count);
    return std::string_view(raw_).substr(0, count);
}

std::optional<std::string> TextSource::read_all(std::size_t limit) {
    std::string text;
    for (auto chunk = next_chunk(); !chunk.empty(); chunk = next_chunk()) {
        text += chunk;
        if (text.size() > limit) {
            return std::nullopt;
        }
    }
    return text;
}

/// A pipe gives what it has, but the encoding that is found must not depend on that.
void TextSource::read_up_to(std::size_t size) {
    std::size_t held = raw_.size();
    raw_.resize(std::max(held, size));
    for (bool has_line = false; held < size && !ended_ && !(by_lines_ && has_line);) {
        const std::size_t count = read_(raw_.data() + held, size - held);
        has_line = std::string_view(raw_).substr(held, count).find_first_of("\r\n") != raw_.npos;
        held += count;
        bytes_read_ += count;
        ended_ = count == 0;
    }
    raw_.resize(held);
}

/// People join files, and add games in UTF-8 to old ones. So a code page is asked for, and used,
/// only on the lines that are not UTF-8.
Decoder::Result TextSource::decode_with_code_page(Decoder& unicode) {
    if (!code_page_ && !by_lines_) {
        read_up_to(sample_size);
    }
    const std::vector<std::string_view> lines = whole_lines(raw_, ended_);
    if (!code_page_) {
        std::string sample;
        for (const std::string_view line : lines) {
            sample += unicode.decode(line, ended_).fits ? "" : line;
        }
        const std::string found = detect_encoding(sample);
        if (found.starts_with("UTF")) {
            return unicode.decode(raw_, ended_);
        }
        code_page_.emplace(found);
        if (options_.on_code_page) {
            options_.on_code_page(found);
        }
    }
    Decoder::Result all;
    for (const std::string_view line : lines) {
        Decoder::Result part = unicode.decode(line, ended_);
        part = part.fits ? std::move(part) : code_page_->decode(line, ended_);
        all = {std::move(all.text) + part.text, all.used + part.used, all.fits && part.fits};
    }
    return all;
}

std::string TextSource::decode() {
    if (!decoder_) {
        const std::string found = detect_encoding(raw_);
        decoder_.emplace(found.starts_with("UTF") ? found : "UTF-8");
    }
    Decoder::Result result = decoder_->decode(raw_, ended_);
    if (!result.fits && options_.encoding.empty() && decoder_->name() == "UTF-8") {
        result = decode_with_code_page(*decoder_);
    }
    if (!result.fits && !std::exchange(damaged_, true) && options_.on_damage) {
        options_.on_damage((code_page_ ? *code_page_ : *decoder_).name());
    }
    raw_.erase(0, result.used);
    return std::move(result.text);
}

std::string TextSource::with_plain_line_ends(std::string_view text) {
    if (!text.empty() && std::exchange(after_carriage_return_, text.ends_with('\r')) &&
        text.starts_with('\n')) {
        text.remove_prefix(1);
    }
    return replaced(replaced(text, "\r\n", "\n"), "\r", "\n");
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
