#include <fmt/format.h>

#include <array>

#include "crownhead/match/compliance.hpp"
#include "examinee_flags.hpp"
#include "json.hpp"

namespace crownhead::cli {
namespace {

using Status = match::CheckResult::Status;

void print_check(const match::CheckResult& check, const std::string& engine, bool json) {
    constexpr std::array names = {"passed", "failed", "skipped"};
    const auto& [reason, replay] = check.failure;
    if (json) {
        print_json({{"check", check.name},
                    {"status", names[static_cast<int>(check.status)]},
                    {"rule", check.rule},
                    {"reason", reason.empty() ? Json() : Json(reason)},
                    {"replay", replay.empty() ? Json() : Json(replay)}});
    } else if (check.status == Status::failed) {
        print(fmt::format("FAIL  {}. {}\n  {} {}\n{}", check.name, check.rule, engine, reason,
                          replay));
    } else {
        print_line(check.status == Status::passed
                       ? "ok    " + check.name
                       : fmt::format("skip  {}: {}", check.name, reason));
    }
}

int run_compliance(ExamineeFlags& flags) {
    const auto engines = flags.engines({"movetime=50", "tc=250/60"});
    if (engines.size() != 1) {
        throw UsageError("compliance checks one --engine at a time");
    }
    const Variant variant = flags.variant.variant();
    flags.open_log(engines, {});
    std::array<int, 3> counts{};
    match::check_compliance(*flags.examinee(engines[0], variant),
                            [&](const match::CheckResult& check) {
                                ++counts[static_cast<int>(check.status)];
                                print_check(check, engines[0].name, flags.json);
                            });
    const auto [passed, failed, skipped] = counts;
    if (flags.json) {
        print_json({{"passed", passed}, {"failed", failed}, {"skipped", skipped}});
    } else {
        print_line(fmt::format("{} passed, {} failed, {} skipped", passed, failed, skipped));
    }
    return failed == 0 ? exit_success : exit_bad_data;
}

}  // namespace

void add_compliance_command(Command& program) {
    Command command = program.subcommand("compliance", "Check an engine's protocol and rules");
    command.run_with(run_compliance).add_to(command, "movetime=50");
    command.examples(
        {"crownhead compliance --engine cmd=./engine",
         "crownhead compliance --variant international --engine cmd=./scan proto=hub"});
}

}  // namespace crownhead::cli
