#include "crownhead/engine/options.hpp"

#include <fmt/format.h>

#include <array>
#include <limits>

#include "crownhead/base/error.hpp"
#include "crownhead/base/text.hpp"
#include "crownhead/endgame/slice.hpp"
#include "crownhead/rules/family.hpp"

namespace crownhead {
namespace {

using Type = EngineOption::Type;

constexpr std::array levels = {"easy", "medium", "hard", "club", "expert", "master"};

std::int64_t as_number(Milliseconds value) { return value.count(); }
std::int64_t as_number(std::int64_t value) { return value; }

template <class Value>
EngineOption spin(const char* name, Value EngineSettings::*field, std::int64_t min,
                  std::int64_t max) {
    const auto set = [=](EngineSettings& settings, std::string_view text) {
        settings.*field = static_cast<Value>(parse_integer(text, name, min, max));
    };
    return {name, Type::spin, std::to_string(as_number(EngineSettings{}.*field)), set, min, max};
}

EngineOption check(const char* name, bool EngineSettings::*field) {
    const auto set = [=](EngineSettings& settings, std::string_view text) {
        settings.*field = parse_boolean(text, name);
    };
    return {name, Type::check, EngineSettings{}.*field ? "true" : "false", set};
}

EngineOption text_option(const char* name, std::string EngineSettings::*field) {
    const auto set = [=](EngineSettings& settings, std::string_view text) {
        settings.*field = text;
    };
    return {name, Type::string, EngineSettings{}.*field, set};
}

void set_level(EngineSettings& settings, std::string_view text) {
    settings.level = parse_level(text);
}

}  // namespace

std::vector<EngineOption> tuning_options() {
    std::vector<EngineOption> options;
    const SearchParameters parameters(english_variant());
    for (const DeclaredParameter& one : parameters.declared()) {
        const std::string name(one.name);
        const auto set = [=](EngineSettings& settings, std::string_view text) {
            settings.parameters[name] =
                static_cast<int>(parse_integer(text, name, one.min, one.max));
        };
        options.push_back({name, Type::spin, std::to_string(one.value), set, one.min, one.max});
    }
    return options;
}

std::vector<EngineOption> engine_options() {
    std::vector<EngineOption> options = {
        {"Level", Type::combo, std::string(level_name(EngineSettings{}.level)), set_level, 0, 0,
         level_names()},
        spin("LevelDepth", &EngineSettings::level_depth, 0, max_search_depth),
        spin("Skill", &EngineSettings::skill, 1, max_skill),
        spin("Seed", &EngineSettings::seed, 0, std::numeric_limits<std::int32_t>::max()),
        spin("Hash", &EngineSettings::hash_mb, 1, max_hash_mb),
        spin("Threads", &EngineSettings::threads, 1, max_threads),
        spin("MultiPV", &EngineSettings::lines, 1, max_legal_moves),
        check("Ponder", &EngineSettings::ponder),
        spin("MoveOverhead", &EngineSettings::move_overhead, 0, 60'000),
        check("OwnBook", &EngineSettings::own_book),
        text_option("BookFile", &EngineSettings::book_file),
        spin("BookPly", &EngineSettings::book_plies, 0, 200),
        spin("BookMargin", &EngineSettings::book_margin, 0, 100),
        text_option("EndgamePath", &EngineSettings::endgame_path),
        spin("EndgamePieces", &EngineSettings::endgame_pieces, 0, endgame::max_pieces),
        text_option("EvalFile", &EngineSettings::eval_file),
    };
#ifdef CROWNHEAD_TUNING
    for (EngineOption& option : tuning_options()) {
        options.push_back(std::move(option));
    }
#endif
    return options;
}

void set_option(EngineSettings& settings, std::string_view name, std::string_view value) {
    for (const EngineOption& option : engine_options()) {
        if (equals_ignoring_case(option.name, name)) {
            option.set(settings, value);
            return;
        }
    }
    throw Error("there is no option " + excerpt(name));
}

std::vector<std::string> level_names() { return {levels.begin(), levels.end()}; }

std::string_view level_name(Level level) { return levels[static_cast<int>(level)]; }

Level parse_level(std::string_view name) {
    for (std::size_t i = 0; i < levels.size(); ++i) {
        if (equals_ignoring_case(trim(name), levels[i])) {
            return static_cast<Level>(i);
        }
    }
    throw Error(
        fmt::format("unknown level {}; choose from {}", excerpt(name), join(level_names(), ", ")));
}

}  // namespace crownhead
