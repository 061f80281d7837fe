#pragma once

#include <cstdint>
#include <string>

#include "crownhead/notation/pdn_query.hpp"
#include "crownhead/notation/pdn_reader.hpp"

// What the `pdn` commands print. Each text is whole lines.
namespace crownhead {

std::string check_json(const std::string& file, const PdnRecord& record);
/// The whole tree.
std::string game_json(const std::string& file, const PdnRecord& record);
std::string found_json(const std::string& file, const PdnRecord& record, int ply);
std::string found_text(const std::string& file, const PdnRecord& record);
std::string find_summary_json(const PdnFinder& finder, std::uint64_t searched);
std::string find_summary_text(const PdnFinder& finder, std::uint64_t searched);

}  // namespace crownhead
