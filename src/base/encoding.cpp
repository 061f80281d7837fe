#include "crownhead/base/encoding.hpp"

#include <compact_enc_det.h>

#include <array>
#include <cerrno>
#include <cstdint>

#include "crownhead/base/error.hpp"
#include "crownhead/base/text.hpp"

#ifdef _WIN32
// win-iconv is a single source file.
extern "C" {
void* iconv_open(const char* to, const char* from);
int iconv_close(void* converter);
std::size_t iconv(void* converter, char** in, std::size_t* in_left, char** out,
                  std::size_t* out_left);
}
#else
#include <iconv.h>
#endif

namespace crownhead {
namespace {

using IconvHandle = decltype(iconv_open("", ""));

/// A name with one accent fits many code pages. The detector takes its prior odds from a country's
/// domain, and this one makes Western Europe win such ties, and no more than ties.
constexpr const char* likeliest_origin = "it";

void close_converter(void* converter) { iconv_close(static_cast<IconvHandle>(converter)); }

std::unique_ptr<void, void (*)(void*)> open_converter(const std::string& name) {
    IconvHandle converter = iconv_open("UTF-8", name.c_str());
    return {reinterpret_cast<std::intptr_t>(converter) == -1 ? nullptr : converter,
            close_converter};
}

}  // namespace

std::string detect_encoding(std::string_view sample) {
    // Old files are padded with zeros, which are no part of their text.
    sample = sample.substr(0, sample.find(std::string_view("\0\0\0\0", 4)));
    int bytes_examined = 0;
    bool is_reliable = false;
    const Encoding found = CompactEncDet::DetectEncoding(
        sample.data(), static_cast<int>(sample.size()), likeliest_origin, nullptr, nullptr,
        UNKNOWN_ENCODING, UNKNOWN_LANGUAGE, CompactEncDet::QUERY_CORPUS, true, &bytes_examined,
        &is_reliable);
    // As in browsers, a subset is read as the encoding that extends it.
    const std::string name = MimeEncodingName(found == ISO_8859_1 ? MSFT_CP1252 : found);
    return found == ASCII_7BIT || !open_converter(name) ? "UTF-8" : name;
}

Decoder::Decoder(std::string name) : name_(std::move(name)), converter_(open_converter(name_)) {
    if (!converter_) {
        throw Error(excerpt(name_) +
                    " is not a known encoding; name one such as utf-8, windows-1251 or cp866");
    }
}

Decoder::Result Decoder::decode(std::string_view bytes, bool last) {
    Result result;
    std::array<char, 1 << 14> buffer;
    // iconv only reads through this pointer.
    char* in = const_cast<char*>(bytes.data());
    std::size_t in_left = bytes.size();
    while (in_left > 0) {
        char* out = buffer.data();
        std::size_t out_left = buffer.size();
        errno = 0;
        iconv(static_cast<IconvHandle>(converter_.get()), &in, &in_left, &out, &out_left);
        const int failure = errno;
        result.text.append(buffer.data(), out);
        if (in_left > 0 && failure == EINVAL && !last) {
            break;
        }
        if (in_left > 0 && failure != E2BIG) {
            // Passing over half a unit of UTF-16 would spoil all that follows.
            const bool wide = in_left > 1 && to_lower(name_).starts_with("utf-16");
            in += wide ? 2 : 1;
            in_left -= wide ? 2 : 1;
            result.text += "\ufffd";
            result.fits = false;
        }
    }
    result.used = bytes.size() - in_left;
    return result;
}

}  // namespace crownhead
