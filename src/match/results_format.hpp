#pragma once

#include <optional>
#include <string>
#include <string_view>

#include "crownhead/match/standings.hpp"

// The lines of a results file: a header with the plan, then one for each finished game. A file of
// version 1 that was resumed has a second header among them, for the engines' checksums. The
// readers throw an Error for a line that is damaged or foreign.
namespace crownhead::match {

std::string write_header(const Plan& plan);
bool is_header(std::string_view line);
Plan read_header(std::string_view line);

std::string write_record(const Standings& standings, const GameRecord& game);
GameRecord read_record(std::string_view line);

/// The first setting, the shard and the files aside, in which two plans differ, with both its
/// values.
std::optional<std::string> find_difference(const Plan& plan, const Plan& other);

/// `text` as a results file would give it back: with any bytes that are not UTF-8 replaced.
std::string as_stored(const std::string& text);

/// Sixteen hexadecimal digits that change with any change to `text`.
std::string checksum_of(std::string_view text);

}  // namespace crownhead::match
