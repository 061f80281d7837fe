#pragma once

#include <cstdint>
#include <functional>
#include <string>

#include "crownhead/match/examinee.hpp"

namespace crownhead::match {

struct CheckResult {
    enum class Status : std::uint8_t { passed, failed, skipped };

    std::string name;
    /// What the engine has to do.
    std::string rule;
    Status status = Status::passed;
    /// What went wrong, or why the check does not apply.
    Failure failure{};
};

/// Takes an engine through its protocol and the rules of its variant. If it cannot start, that is
/// the only result.
void check_compliance(Examinee& engine, const std::function<void(const CheckResult&)>& on_result);

}  // namespace crownhead::match
