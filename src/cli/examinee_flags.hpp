#pragma once

#include "crownhead/match/examinee.hpp"
#include "match_flags.hpp"

namespace crownhead::cli {

/// The flags that `compliance` and `suite` share.
class ExamineeFlags {
public:
    void add_to(Command& command, const std::string& usual_limit);

    /// Crownhead itself, if no `--engine` was given. Throws a UsageError for a bad one.
    std::vector<match::EngineSpec> engines(const match::UsualLimits& usual) const;
    /// Call it before any engine is made.
    void open_log(const std::vector<match::EngineSpec>& engines, std::vector<std::string> inputs);
    std::unique_ptr<match::Examinee> examinee(const match::EngineSpec& spec, const Variant& rules);

    VariantFlags variant;
    bool json = false;

private:
    std::vector<Settings> engines_;
    Settings each_;
    std::string log_path_;
    bool overwrite_ = false;
    std::optional<match::EngineLog> log_;
};

}  // namespace crownhead::cli
