#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "crownhead/base/error.hpp"
#include "crownhead/rules/variant.hpp"

// Each target may refuse its input with an Error. Any other exception, a sanitizer's report, a
// failed `require` or a hang is a fault.
namespace crownhead::fuzz {

void fen(std::string_view input);
void moves(std::string_view input);
void pdn(std::string_view input);
void line(std::string_view input);

void uci(std::string_view input);
void hub(std::string_view input);
void dxp(std::string_view input);
void checkerboard(std::string_view input);

void weights(std::string_view input);
void book(std::string_view input);
void proof(std::string_view input);
void games(std::string_view input);
void database(std::string_view input);
void results(std::string_view input);

void require(bool holds, const char* what);
/// Takes the first byte off the input; 0 if there is none.
unsigned take_byte(std::string_view& input);
/// The variant that the first byte names: 'a' is the first.
const Variant& take_variant(std::string_view& input);
/// A folder of this process's own.
const std::string& scratch_folder();

/// False if `action` threw an Error.
template <class Action>
bool accepted(Action action) {
    try {
        action();
        return true;
    } catch (const Error&) {
        return false;
    }
}

}  // namespace crownhead::fuzz
