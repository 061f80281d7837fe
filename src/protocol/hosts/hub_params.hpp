#pragma once

#include <functional>
#include <string>
#include <string_view>
#include <vector>

#include "crownhead/engine/settings.hpp"
#include "crownhead/rules/variant.hpp"
#include "crownhead/wire/hub.hpp"

namespace crownhead {

/// Everything that `set-param` can change.
struct HubSettings {
    EngineSettings engine;
    std::string variant = "normal";
    /// 0 for the variant's usual board.
    int board_size = 0;
    std::string house_rules{};
    Numbering numbering = Numbering::standard;
    Milliseconds line_delay{0};

    /// Throws an Error for an unknown variant or an impossible board.
    Variant chosen_variant() const { return make_variant(variant, board_size, 0, house_rules); }
};

struct HubParam {
    std::string name;
    std::string value;
    /// `type` and its constraints, as the `param` line gives them.
    std::vector<hub::Line::Field> type;
    /// Throws an Error for a bad value.
    std::function<void(HubSettings&, std::string_view)> set;

    hub::Line declaration() const;
    /// Whether it says what game is played, or how moves are written.
    bool describes_game() const {
        return name == "variant" || name == "board-size" || name == "rules" || name == "numbering";
    }
};

/// Every parameter at its default, under Scan's name wherever Scan has one.
std::vector<HubParam> hub_params();

}  // namespace crownhead
