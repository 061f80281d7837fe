#pragma once

#include "crownhead/match/adjudication.hpp"
#include "crownhead/match/openings.hpp"
#include "flags.hpp"

// The flags that `match` and `tune` share.
namespace crownhead::cli {

inline constexpr int exit_interrupted = 130;

/// Words of the form KEY=VALUE.
using Settings = std::vector<std::string>;

struct OpeningFlags {
    VariantFlags variant;
    match::OpeningChoice choice;
    std::string order;

    void add_to(Command& command);
    match::Openings openings() const;
};

struct AdjudicationFlags {
    Settings resign;
    Settings draw;
    std::optional<std::string> database;
    std::optional<int> database_pieces;
    std::optional<int> max_moves;

    void add_to(Command& command);
    match::Adjudication adjudication(const Variant& variant) const;
};

}  // namespace crownhead::cli
