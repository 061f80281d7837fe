#pragma once

#include <nlohmann/json_fwd.hpp>
#include <span>

#include "crownhead/notation/pdn.hpp"

// A game's whole tree as JSON. docs/pdn.md gives the keys.
namespace crownhead {

nlohmann::ordered_json pdn_to_json(const PdnGame& game);
/// Only `moves` is required. Throws an Error for an illegal move, a value of the wrong type, or a
/// game past the PDN reader's limits.
PdnGame pdn_from_json(const nlohmann::ordered_json& tree);

/// "white", "black" or null.
nlohmann::ordered_json winner_to_json(PdnResult result);
/// A list of texts, with captures by their full paths.
nlohmann::ordered_json moves_to_json(const Variant& variant, std::span<const Move> moves);

}  // namespace crownhead
