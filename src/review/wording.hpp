#pragma once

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
/// As much of the best line as is worth playing through.
std::span<const Move> better_line(const MoveReview& move);

}  // namespace crownhead::review
