#include "known_play.hpp"

#include <limits>

#include "crownhead/base/text.hpp"
#include "crownhead/collection/database.hpp"
#include "crownhead/notation/pasted_text.hpp"
#include "find_flags.hpp"

namespace crownhead::cli {

void KnownPlay::add_to(Command& command) {
    files_.add_to(command, false);
    command.option("--database DB", database_, "Take the games of this game database");
}

std::vector<std::string> KnownPlay::paths() const {
    std::vector<std::string> all = files_.paths();
    if (!database_.empty()) {
        all.push_back(database_);
    }
    return all;
}

bool KnownPlay::read(PdnFinder& finder, const std::function<void(const PdnGame&)>& visit) {
    if (!database_.empty()) {
        collection::Database database(database_);
        database.find(finder, std::numeric_limits<std::uint64_t>::max(),
                      [&](const collection::FoundGame& found) {
                          visit(read_first_game(database.pdn_of(found.id), {}));
                      });
    }
    const PdnTotals totals = files_.for_each([&](const auto& /*file*/, const PdnRecord& record) {
        if (!record.error && finder.add(record.game)) {
            visit(record.game);
        }
    });
    require_query_fits(finder);
    return totals.all_good();
}

void PreparedOutput::add_to(Command& command, const std::string& formats) {
    add_output_flags(command, file, "-o,--output", "Write to this file");
    command.option("--to FORMAT", to, formats + "; by default as that file's name ends");
}

std::optional<review::Format> PreparedOutput::format() const {
    const auto named =
        review::format_named(to.value_or(file.path.substr(file.path.rfind('.') + 1)));
    if (to && !named) {
        throw UsageError("--to takes pdn, json or html, not " + excerpt(*to));
    }
    return named;
}

}  // namespace crownhead::cli
