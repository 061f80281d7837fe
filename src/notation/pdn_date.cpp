#include "crownhead/notation/pdn_date.hpp"

#include <fmt/format.h>

#include <chrono>

namespace crownhead {

std::string pdn_date_today() {
    using namespace std::chrono;
    const year_month_day date(floor<days>(system_clock::now()));
    return fmt::format("{}.{:02}.{:02}", static_cast<int>(date.year()),
                       static_cast<unsigned>(date.month()), static_cast<unsigned>(date.day()));
}

}  // namespace crownhead
