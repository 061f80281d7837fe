#pragma once

#include <array>

#include "crownhead/review/review.hpp"

// The words that every form of a review shares.
namespace crownhead::review {

struct VerdictWords {
    Verdict verdict;
    /// For JSON, as a value and as the name of a count.
    const char* key;
    const char* count_key;
    const char* name;
    const char* plural;
    const char* mark;
};

/// Every verdict but `none`, in the order of the enum.
inline constexpr std::array<VerdictWords, 4> verdict_words{{
    {Verdict::only_move, "only_move", "only_moves", "Only move", "Only moves", "!"},
    {Verdict::inaccuracy, "inaccuracy", "inaccuracies", "Inaccuracy", "Inaccuracies", "?!"},
    {Verdict::mistake, "mistake", "mistakes", "Mistake", "Mistakes", "?"},
    {Verdict::blunder, "blunder", "blunders", "Blunder", "Blunders", "??"},
}};

inline const VerdictWords& words_for(Verdict verdict) {
    return verdict_words.at(static_cast<std::size_t>(verdict) - 1);
}

/// "14. 11-15" or "14... 23-19".
std::string numbered(const Variant& variant, const MoveReview& move);
/// "Blunder, and the losing move: allows a two-for-one shot starting 19-15."
std::string remark_on(const GameReview& review, std::size_t index);

/// A line that supports a remark. It starts from the position before the move.
struct ShownLine {
    enum Kind : std::uint8_t { better, expected, rejected };

    Kind kind;
    std::vector<Move> moves;
};

/// As much of each line as is worth playing through, and all that the reason refers to. What the
/// game itself goes on to show is left out.
std::vector<ShownLine> lines_to_show(const GameReview& review, std::size_t index);

}  // namespace crownhead::review
