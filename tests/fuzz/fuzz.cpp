// The entry points for libFuzzer. The environment variable CROWNHEAD_FUZZ names the target.

#include "fuzz.hpp"

#include <unistd.h>

#include <cstdint>
#include <cstdio>
#include <cstdlib>
#include <filesystem>
#include <map>

namespace crownhead::fuzz {
namespace {

using Target = void (*)(std::string_view);

Target chosen_target() {
    const std::map<std::string_view, Target> targets = {
        {"fen", fen},         {"moves", moves},
        {"pdn", pdn},         {"uci", uci},
        {"hub", hub},         {"dxp", dxp},
        {"book", book},       {"proof", proof},
        {"weights", weights}, {"checkerboard", checkerboard},
        {"games", games},     {"database", database},
        {"results", results}, {"line", line}};
    const char* name = std::getenv("CROWNHEAD_FUZZ");
    require(name != nullptr && targets.contains(name), "CROWNHEAD_FUZZ names a target");
    setenv("CROWNHEAD_ENDGAMES", "none", 1);
    return targets.at(name);
}

struct Scratch {
    std::string path =
        std::filesystem::temp_directory_path() / ("crownhead-fuzz-" + std::to_string(getpid()));

    Scratch() { std::filesystem::create_directory(path); }
    ~Scratch() {
        std::error_code ignored;
        std::filesystem::remove_all(path, ignored);
    }
};

}  // namespace

void require(bool holds, const char* what) {
    if (!holds) {
        std::fprintf(stderr, "It should hold that %s.\n", what);
        std::abort();
    }
}

unsigned take_byte(std::string_view& input) {
    if (input.empty()) {
        return 0;
    }
    const auto byte = static_cast<unsigned char>(input.front());
    input.remove_prefix(1);
    return byte;
}

const Variant& take_variant(std::string_view& input) {
    return all_variants()[(take_byte(input) - 'a') % all_variants().size()];
}

const std::string& scratch_folder() {
    static const Scratch scratch;
    return scratch.path;
}

}  // namespace crownhead::fuzz

// NOLINTNEXTLINE(readability-identifier-naming): libFuzzer's name
extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
    using namespace crownhead::fuzz;
    static const Target target = chosen_target();
    accepted([&] { target({reinterpret_cast<const char*>(data), size}); });
    return 0;
}
