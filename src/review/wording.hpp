#pragma once

#include <array>
#include <span>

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
std::span<const VerdictWords> all_verdicts();
const VerdictWords& words_for(Verdict verdict);

/// "14. 11-15" or "14... 23-19".
std::string numbered(const Variant& variant, const MoveReview& move);
/// "Blunder, and the losing move: allows a two-for-one shot starting 19-15."
std::string remark_on(const GameReview& review, std::size_t index);

/// "Crownhead:", which signs a remark that stands beside an author's words. "Crownhead agrees:"
/// shows that the move's mark is the author's own, and must outlast the review.
std::string signature(bool agrees);
inline constexpr std::string_view signature_dash = "--";
std::string accuracy_tag(Side side);

/// A line that supports a remark. It starts from the position before the move.
struct ShownLine {
    enum Kind : std::uint8_t { better, expected, rejected };

    Kind kind;
    std::vector<Move> moves;
};

/// By kind. A variation of ours opens with the program's name and one of these.
inline constexpr std::array<std::string_view, 3> variation_verbs{"prefers", "expects", "rejects"};

/// As much of each line as is worth playing through, and all that the reason refers to. What the
/// game itself goes on to show is left out.
std::vector<ShownLine> lines_to_show(const GameReview& review, std::size_t index);

}  // namespace crownhead::review
