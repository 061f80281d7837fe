#pragma once

#include <array>
#include <functional>
#include <optional>
#include <string>
#include <string_view>

#include "crownhead/base/program/process.hpp"
#include "crownhead/rules/thinking.hpp"
#include "crownhead/wire/checkerboard.hpp"

namespace crownhead {

/// What can be read from a library's status line. Its form is free, but engines use the same words.
struct LibraryStatus {
    std::string text;
    std::optional<int> depth{};
    std::optional<Score> score{};
    /// 1 when the score is only a lower bound, as in "value>6", and -1 for an upper one.
    int bound = 0;
    std::string warning{};

    static LibraryStatus parse(std::string_view text);
};

/// The target for one move of a library, which knows nothing of depth, nodes or periods. Throws an
/// Error when only depth or nodes would end the search.
checkerboard::TimeControl library_time(const Limits& limits, Side side);

/// A CheckerBoard library in this process.
class LibraryEngine {
public:
    /// Shown the status during a search, and at its end. Returns true to ask for the move now.
    using Watch = std::function<bool(const LibraryStatus&)>;

    /// Throws an Error when the file is not such a library.
    explicit LibraryEngine(const std::string& path);

    /// The reply, or nothing for a command that the library does not know.
    std::optional<std::string> command(const std::string& text) const;
    const Variant& variant() const { return variant_; }
    /// Returns `wanted`. Throws an Error unless the library plays it, or can be told to.
    const Variant& select(const Variant& wanted);

    /// Libraries load their data in their first search, which should not be on anyone's clock.
    void warm_up(const std::function<void(const LibraryStatus&)>& on_searched);
    /// Throws an Error when the library's answer is no legal move.
    Move search(const Game& game, const checkerboard::TimeControl& time, const Watch& watch) const;

private:
    Variant ask_variant() const;
    checkerboard::Grid run(const Game& game, const checkerboard::TimeControl& time,
                           const Watch& watch) const;

    SharedLibrary library_;
    checkerboard::GetMove* get_move_;
    checkerboard::EngineCommand* engine_command_;
    Variant variant_;
    bool warm_ = false;
    /// By side to move: what makes the library's score the mover's, or 0 when that is unknown.
    std::array<int, 2> score_signs_{1, 1};
};

}  // namespace crownhead
