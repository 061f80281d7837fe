#include "crownhead/notation/pdn_date.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <chrono>
#include <vector>

#include "crownhead/base/text.hpp"

namespace crownhead {
namespace {

/// The runs of digits and question marks.
std::vector<std::string_view> date_fields(std::string_view text) {
    constexpr std::string_view signs = "0123456789?";
    std::vector<std::string_view> fields;
    for (std::size_t at = text.find_first_of(signs); at < text.size();) {
        const std::size_t end = std::min(text.find_first_not_of(signs, at), text.size());
        fields.push_back(text.substr(at, end - at));
        at = text.find_first_of(signs, end);
    }
    return fields;
}

}  // namespace

std::string pdn_date_today() {
    using namespace std::chrono;
    const year_month_day date(floor<days>(system_clock::now()));
    return fmt::format("{}.{:02}.{:02}", static_cast<int>(date.year()),
                       static_cast<unsigned>(date.month()), static_cast<unsigned>(date.day()));
}

std::optional<DateSpan> read_date(std::string_view text) {
    std::vector<std::string_view> fields = date_fields(text);
    const auto is_year = [](std::string_view field) {
        return field.size() == 4 && to_integer(field);
    };
    const auto found = std::find_if(fields.begin(), fields.end(), is_year);
    if (found == fields.end()) {
        return std::nullopt;
    }
    if (found != fields.begin()) {
        // With slashes the month may come first, and beside a month's name both numbers are days.
        const bool day_first = fields.size() == 3 && found == fields.begin() + 2 &&
                               text.find_first_not_of("0123456789?.- ") == std::string_view::npos;
        fields = day_first ? std::vector(fields.rbegin(), fields.rend()) : std::vector{*found};
    }
    const auto number = [&](std::size_t i, int most) {
        const auto value = i < fields.size() ? to_integer(fields[i]).value_or(0) : 0;
        return value <= most ? static_cast<int>(value) : 0;
    };
    const int year = number(0, 9999) * 10000;
    const int month = number(1, 12) * 100;
    const int day = month == 0 ? 0 : number(2, 31);
    return DateSpan{year + std::max(month, 100) + std::max(day, 1),
                    year + (month == 0 ? 1200 : month) + (day == 0 ? 31 : day)};
}

}  // namespace crownhead
