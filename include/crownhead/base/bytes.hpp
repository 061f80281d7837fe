#pragma once

#include <cstdint>
#include <string>
#include <string_view>
#include <type_traits>

#include "crownhead/base/error.hpp"

// Whole numbers in stored files, which have the low byte first.
namespace crownhead {

template <class Number>
void append_number(std::string& bytes, std::type_identity_t<Number> number) {
    for (std::size_t i = 0; i < sizeof(Number); ++i) {
        bytes += static_cast<char>(number >> 8 * i);
    }
}

/// Throws an Error that begins with `name` when asked for more bytes than are left.
class ByteReader {
public:
    ByteReader(std::string_view bytes, std::string_view name) : left_(bytes), name_(name) {}

    bool ended() const { return left_.empty(); }
    std::string_view rest() const { return left_; }

    std::string_view take(std::size_t size) {
        if (size > left_.size()) {
            throw Error(std::string(name_) + " does not hold all that it should");
        }
        const std::string_view bytes = left_.substr(0, size);
        left_.remove_prefix(size);
        return bytes;
    }

    template <class Number>
    Number number() {
        const std::string_view bytes = take(sizeof(Number));
        std::uint64_t value = 0;
        for (std::size_t i = 0; i < sizeof(Number); ++i) {
            value |= std::uint64_t{static_cast<std::uint8_t>(bytes[i])} << 8 * i;
        }
        return static_cast<Number>(value);
    }

private:
    std::string_view left_;
    std::string_view name_;
};

}  // namespace crownhead
