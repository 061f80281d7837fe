#include "embedded/practice.hpp"

#include "crownhead/notation/pdn_reader.hpp"
#include "crownhead/solve/report.hpp"

namespace crownhead::solve {

std::vector<Problem> practice_set() {
    std::vector<Problem> problems;
    PdnReader reader(TextSource::from_text(std::string(embedded::practice)));
    while (const auto record = reader.next()) {
        problems.push_back({record->game, std::string(record->game.event())});
    }
    return problems;
}

}  // namespace crownhead::solve
