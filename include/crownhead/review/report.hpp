#pragma once

#include <nlohmann/json_fwd.hpp>
#include <string>

#include "crownhead/review/review.hpp"

// A review as people and programs read it.
namespace crownhead::review {

/// The game less the marks, remarks, lines and tags of earlier reviews. All that people wrote
/// stays.
PdnGame without_review(PdnGame game);

/// The game with the marks, the reasons and their lines, in place of those of any earlier review.
PdnGame annotated(PdnGame game, const GameReview& review);

/// One line: each side's accuracy and errors, and the losing move.
std::string summary(const PdnGame& game, const GameReview& review);

/// docs/review.md gives the keys.
nlohmann::ordered_json review_to_json(const PdnGame& game, const GameReview& review);
/// The same object as a line of text, led by the game's file and its number there.
std::string review_json_line(const std::string& file, std::uint64_t number, const PdnGame& game,
                             const GameReview& review);

/// A page that needs no other file is `html_opening`, a section for each game and `html_closing`.
std::string html_opening(std::string_view title);
/// `serial` must differ between the games of a page.
std::string html_section(const PdnGame& game, const GameReview& review, std::uint64_t serial);
std::string html_closing();

}  // namespace crownhead::review
