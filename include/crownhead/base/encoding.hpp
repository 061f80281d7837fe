#pragma once

#include <cstddef>
#include <memory>
#include <string>
#include <string_view>

// Bytes into text, by compact_enc_det and iconv.
namespace crownhead {

/// The likeliest encoding of `sample`, such as "UTF-8" or "windows-1251". `Decoder` takes it.
std::string detect_encoding(std::string_view sample);

/// Turns one encoding into UTF-8, a piece at a time.
class Decoder {
public:
    struct Result {
        std::string text;
        /// Less than all when the bytes end inside a character.
        std::size_t used = 0;
        /// False when some bytes mean nothing in this encoding, and have become U+FFFD.
        bool fits = true;
    };

    /// Throws an Error for a name that iconv does not know.
    explicit Decoder(std::string name);

    const std::string& name() const { return name_; }
    /// `last` says that no more bytes will follow.
    Result decode(std::string_view bytes, bool last);

private:
    std::string name_;
    std::unique_ptr<void, void (*)(void*)> converter_;
};

}  // namespace crownhead
