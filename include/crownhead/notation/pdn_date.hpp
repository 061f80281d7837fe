#pragma once

#include <optional>
#include <string>
#include <string_view>

namespace crownhead {

/// Today in UTC, as PDN's Date tag writes it: "2026.01.31".
std::string pdn_date_today();

/// The first and the last day that a date may mean, as numbers such as 19460712.
struct DateSpan {
    int first = 0;
    int last = 0;
};

/// Reads `1946.07.12`, `1946-07`, `1946.??.??` and `12.07.1946`. Of any other text it takes the
/// year, if there is one.
std::optional<DateSpan> read_date(std::string_view text);

}  // namespace crownhead
