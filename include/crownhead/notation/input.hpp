#pragma once

#include <functional>
#include <optional>
#include <string>
#include <string_view>

#include "crownhead/base/text_source.hpp"
#include "crownhead/rules/game.hpp"

// Reading the files and positions that a user names, the same way in every front end.
namespace crownhead {

struct InputSettings {
    using Tell = std::function<void(std::string_view)>;

    /// Overrides what the input says about its variant, or what would be inferred.
    std::optional<Variant> variant{};
    /// A name that iconv knows; when empty, the encoding is detected.
    std::string encoding{};
    Tell on_note = [](std::string_view) {};
    Tell on_warning = [](std::string_view) {};
    /// A game or a file was bad, and the rest are still read.
    Tell on_error = [](std::string_view) {};

    /// These options tell the user which code page `path` is read in, and when its bytes do not
    /// fit.
    TextOptions text_options(const std::string& path) const;
    /// "-" is standard input. Throws an Error when the file cannot be read.
    TextSource open(const std::string& path) const;

    /// With no `variant`, a FEN is English, or Frisian if it has Frisian counters. Throws an Error
    /// for one that could belong to several other games.
    Variant variant_for(std::string_view fen) const;
    /// The game that starts from `fen`, or else from the usual start.
    Game game_from(const std::optional<std::string>& fen) const;
};

/// A path as messages give it.
std::string file_name(const std::string& path);

}  // namespace crownhead
