#pragma once

#include <string>
#include <string_view>

#include "crownhead/match/standings.hpp"

// A match's results for people and for programs.
namespace crownhead::match {

/// The figures and tables, for a terminal.
std::string text_report(const Standings& standings);
/// The same with the Elo curve, as one page that needs no other file.
std::string html_report(const Standings& standings);
/// Whether `page` is the `html_report` of this match, at any stage.
bool is_report_of(const Plan& plan, std::string_view page);
/// One line of JSON. Its top-level figures are the first engine's, against all opponents.
std::string json_report(const Standings& standings);

/// One line of JSON.
std::string json_game(const Standings& standings, const GameRecord& game);
/// "Game 7: Cake - GuiNN 0-1, Cake lost on time".
std::string text_game(const Standings& standings, const GameRecord& game);

/// Where the first engine stands, in a few words.
std::string progress_line(const Standings& standings);

}  // namespace crownhead::match
