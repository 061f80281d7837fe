#include "crownhead/solve/work_folder.hpp"

#include <fmt/format.h>

#include <filesystem>

#include "crownhead/base/checksum.hpp"
#include "crownhead/base/output_claim.hpp"
#include "crownhead/base/text.hpp"
#include "crownhead/notation/fen.hpp"

namespace crownhead::solve {

WorkFolder::WorkFolder(const std::string& setting)
    : folder_(endgame::resolve_folder(setting)),
      is_cache_(equals_ignoring_case(trim(setting), "auto")) {
    if (is_cache_ && !folder_.empty()) {
        folder_ = (std::filesystem::path(folder_) / "cache").string();
    } else if (!folder_.empty()) {
        make_folder(folder_);
    }
}

void WorkFolder::resume(Solver& solver) {
    if (folder_.empty()) {
        return;
    }
    const Variant& variant = solver.variant();
    const std::string name =
        fmt::format("{}-{:016x}.solving", stored_name(variant),
                    checksum(format_fen(variant, solver.game().position()), variant.board.size()));
    solver.resume_from(paths_.emplace_back((std::filesystem::path(folder_) / name).string()));
}

void WorkFolder::leave(Solver& solver, bool finished) const {
    // In the cache, only what took a while is worth a file, and a position at its limit is done.
    if (!is_cache_ || solver.elapsed() > Seconds(2)) {
        solver.save(finished || (is_cache_ && !solver.was_stopped()));
    }
}

void WorkFolder::clear() const {
    for (const std::string& path : is_cache_ ? paths_ : std::vector<std::string>()) {
        std::error_code ignored;
        std::filesystem::remove(path, ignored);
    }
}

}  // namespace crownhead::solve
