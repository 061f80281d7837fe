#pragma once

#include <cstdint>
#include <map>
#include <nlohmann/json_fwd.hpp>
#include <string>

#include "crownhead/notation/pdn_files.hpp"
#include "crownhead/notation/pdn_query.hpp"

// What the `pdn` commands print. Each text is whole lines.
namespace crownhead {

std::string check_json(const std::string& file, const PdnRecord& record);
/// `by_variant` counts the good games.
std::string check_summary(const PdnTotals& totals,
                          const std::map<std::string_view, std::uint64_t>& by_variant);

/// The position after `ply` plies, or the last. Throws an Error when the game is shorter.
std::string fen_at(const PdnRecord& record, std::optional<int> ply);
std::string every_fen(const PdnGame& pdn);
/// The whole tree.
std::string game_json(const std::string& file, const PdnRecord& record);

nlohmann::ordered_json found_json(const std::string& file, const PdnRecord& record,
                                  const PdnMatch& match);
std::string found_text(const std::string& file, const PdnRecord& record, const PdnMatch& match);
nlohmann::ordered_json find_summary_json(const PdnFinder& finder, std::uint64_t searched);
std::string find_summary_text(const PdnFinder& finder, std::uint64_t searched);

}  // namespace crownhead
