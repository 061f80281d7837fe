// Under mingw, GCC 12's std::filesystem writes a path as UTF-8 but reads it as Latin-1, so no name
// with an accent survives. It reads with mbrtowc, which the linker is told to replace with this.
//
// A UTF-8 locale would do the same, but Debian 12's mingw-w64 links msvcrt.dll, which has none, and
// a CheckerBoard library must not change its host's locale. Delete this file, and its link option,
// once `scripts/windows-check` passes without them.

#ifdef __MINGW32__

#include <bit>
#include <cstddef>
#include <cstring>
#include <cwchar>

/// A byte that starts no UTF-8 sequence stands for itself.
extern "C" std::size_t __wrap_mbrtowc(wchar_t* out, const char* text, std::size_t size,
                                      std::mbstate_t* state) {
    if (out == nullptr || text == nullptr || state == nullptr || size == 0) {
        return static_cast<std::size_t>(-1);
    }
    // A character beyond 16 bits takes two calls, and its last byte is left for the second.
    wchar_t second_half = 0;
    std::memcpy(&second_half, state, sizeof second_half);
    *state = {};
    if (second_half != 0) {
        *out = second_half;
        return 1;
    }

    const auto first = static_cast<unsigned char>(text[0]);
    const auto length = static_cast<std::size_t>(std::countl_one(first));
    char32_t code = first & (0x7fU >> length);
    bool sound = length >= 2 && length <= 4 && length <= size;
    for (std::size_t i = 1; sound && i < length; ++i) {
        sound = (text[i] & 0xc0) == 0x80;
        code = code << 6 | (text[i] & 0x3f);
    }
    if (!sound) {
        *out = first;
        return first == 0 ? 0 : 1;
    }
    if (code < 0x10000) {
        *out = static_cast<wchar_t>(code);
        return length;
    }
    *out = static_cast<wchar_t>(0xd800 + ((code - 0x10000) >> 10));
    second_half = static_cast<wchar_t>(0xdc00 + (code & 0x3ff));
    std::memcpy(state, &second_half, sizeof second_half);
    return length - 1;
}

#endif
