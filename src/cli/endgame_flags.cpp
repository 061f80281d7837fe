#include "endgame_flags.hpp"

#include <fmt/format.h>

#include "crownhead/base/error.hpp"
#include "crownhead/base/program/console.hpp"
#include "crownhead/endgame/folder.hpp"
#include "crownhead/engine/settings.hpp"

namespace crownhead::cli {

void EndgameFlags::add_to(Command& command, const std::string& pieces_help) {
    variant_flags.add_to(command);
    command.option("--dir", dir, "The folder of the databases; auto for your data folder")
        .value_name("DIR");
    command.option("--pieces", pieces, pieces_help).range(2, endgame::max_pieces);
    command.option("--threads", threads, "Threads to build or verify with; 0 for one a core")
        .range(0, max_threads);
    command.flag("--json", json, "Print one JSON object a line");
}

void require_support(const Variant& variant) { endgame::require_supported(variant); }

Variant EndgameFlags::variant() const {
    const Variant chosen = variant_flags.variant();
    require_support(chosen);
    return chosen;
}

std::string EndgameFlags::folder() const { return endgame::resolve_folder(dir); }

std::string EndgameFlags::build_command(int wanted) const {
    std::string text = fmt::format("crownhead endgame build --pieces {}", wanted);
    text += variant_flags.name.empty() ? "" : fmt::format(" --variant {}", variant().name);
    text += variant_flags.size == 0 ? "" : fmt::format(" --size {}", variant_flags.size);
    return dir == "auto" || folder().empty() ? text
                                             : fmt::format("{} --dir \"{}\"", text, folder());
}

void EndgameFlags::require_any(const endgame::Database& database) const {
    print_warnings(database);
    if (database.pieces() == 0) {
        throw Error(fmt::format("there are no databases for {}; make some with: {}",
                                database.variant().title, build_command(4)));
    }
}

void print_warnings(const endgame::Database& database) {
    for (const std::string& warning : database.take_warnings()) {
        print_warning(warning);
    }
}

}  // namespace crownhead::cli
