#include "examinee_flags.hpp"

#include <mutex>
#include <set>

#include "crownhead/base/program/console.hpp"
#include "crownhead/match/tournament.hpp"

namespace crownhead::cli {

void ExamineeFlags::add_to(Command& command, const std::string& usual_limit) {
    command.option("--engine KEY=VALUE", engines_,
                   "An engine, as in match; Crownhead itself when left out. The usual limit is " +
                       usual_limit);
    command.option("--each KEY=VALUE", each_, "The same, for every engine");
    variant.add_to(command);
    command.option("--log FILE", log_path_, "Save every line to and from the engine");
    command.flag("--overwrite", overwrite_, "Replace that file if it exists");
    command.flag("--json", json, "Print JSON, one object a line");
}

std::vector<match::EngineSpec> ExamineeFlags::engines(const match::UsualLimits& usual) const {
    const auto groups = engines_.empty() ? std::vector<Settings>(1) : engines_;
    return from_flag([&] { return match::parse_engines(groups, each_, usual); }, "--engine");
}

void ExamineeFlags::open_log(const std::vector<match::EngineSpec>& engines,
                             std::vector<std::string> inputs) {
    const std::vector<std::string> files = match::files_of_engines(engines);
    inputs.insert(inputs.end(), files.begin(), files.end());
    check_standard_output(inputs);
    if (!log_path_.empty()) {
        log_.emplace(log_path_, OutputPolicy{overwrite_ ? IfPresent::replace : IfPresent::refuse,
                                             "--overwrite replaces it", inputs});
    }
}

std::unique_ptr<match::Examinee> ExamineeFlags::examinee(const match::EngineSpec& spec,
                                                         const Variant& rules) {
    struct Seen {
        std::mutex mutex;
        std::set<std::string> warnings;
    };
    const auto warn_once = [name = spec.name,
                            seen = std::make_shared<Seen>()](const std::string& warning) {
        const std::lock_guard lock(seen->mutex);
        if (seen->warnings.size() < match::max_warnings && seen->warnings.insert(warning).second) {
            print_warning(name + ": " + warning);
        }
    };
    return std::make_unique<match::Examinee>(
        spec, rules, match::EngineHooks{.on_warning = warn_once}, log_ ? &*log_ : nullptr);
}

}  // namespace crownhead::cli
