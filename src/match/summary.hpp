#pragma once

#include <string>
#include <vector>

#include "crownhead/match/standings.hpp"

namespace crownhead::match {

struct Table {
    std::string title;
    /// The first row holds the headings, and the first column the engines.
    std::vector<std::vector<std::string>> rows;
};

/// What the text and the HTML report both say, before either lays it out.
struct Summary {
    std::string title;
    /// Each is a label and its text.
    std::vector<std::pair<std::string, std::string>> facts;
    std::vector<Table> tables;
};

Summary summarize(const Standings& standings);

}  // namespace crownhead::match
