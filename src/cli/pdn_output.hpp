#pragma once

#include <cstdint>
#include <string>
#include <utility>
#include <vector>

#include "crownhead/notation/pdn_query.hpp"
#include "crownhead/notation/pdn_reader.hpp"
#include "output_file.hpp"
#include "pdn_input.hpp"

// What the `pdn` commands print. Each text is whole lines.
namespace crownhead::cli {

std::string check_json(const std::string& file, const PdnRecord& record);
/// The whole tree.
std::string game_json(const std::string& file, const PdnRecord& record);
std::string match_json(const std::string& file, const PdnRecord& record, int ply);
std::string match_text(const std::string& file, const PdnRecord& record);
std::string find_summary_json(const PdnFinder& finder, std::uint64_t searched);
std::string find_summary_text(const PdnFinder& finder, std::uint64_t searched);

/// "1 game" or "1,234 games".
std::string counted(std::uint64_t count, const std::string& noun);

/// When the output will replace an input, hands `write` each stretch of text between the games,
/// ready to stand between games again, before the game that follows it is visited.
void keep_prose_in_place(PdnInput& input, const OutputFile& output,
                         std::function<void(std::string_view)> write);
/// Gives the output up if the file that it would replace may hold more: games that could not be
/// read or, in an input, anything that reading it dropped.
void require_nothing_lost(OutputFile& output, const PdnTotals& totals);

}  // namespace crownhead::cli
