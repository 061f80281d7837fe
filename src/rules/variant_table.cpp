// One record a variant. docs/variants.md says which draw rules are our own.

#include <array>

#include "crownhead/rules/variant.hpp"

namespace crownhead {
namespace {

using Kind = EndingRule::Kind;

constexpr Board board_8x8(8, true, false);
constexpr Board board_10x10(10, true, false);

// FMJD Annex 1, article 6. The 16 moves still run after a capture has left fewer pieces.
constexpr DrawRules fmjd_draws{
    .king_moves = 25,
    .endings = {{{Kind::against_lone_king, 1, 3, 16}, {Kind::against_lone_king, 1, 2, 5}}}};

// Draughts-64 rules, 7.2.3 to 7.2.8.
constexpr DrawRules draughts_64_draws{
    .king_moves = 15,
    .endings = {{{Kind::kings_against_lone_king, 3, max_squares, 15},
                 {Kind::few_pieces, 4, 5, 30},
                 {Kind::few_pieces, 6, 7, 60},
                 {Kind::against_king_on_long_diagonal, 3, 3, 5},
                 {Kind::against_lone_king, 1, 2, 5}}}};

// Articles 18 and 21. King against king leaves one move each in which to force a capture.
constexpr DrawRules frisian_draws{.repetition = false,
                                  .endings = {{{Kind::only_kings_against_lone_king, 2, 2, 7},
                                               {Kind::only_kings_against_lone_king, 1, 1, 1}}}};

constexpr Rules international_moves(DrawRules draws, Goal goal = Goal::last_move) {
    return {.men_capture_backward = true,
            .flying_kings = true,
            .capture_choice = CaptureChoice::most_pieces,
            .goal = goal,
            .draws = draws};
}

constexpr Rules frisian_rules{.men_capture_backward = true,
                              .flying_kings = true,
                              .straight_captures = true,
                              .king_run_limit = 3,
                              .capture_choice = CaptureChoice::greatest_value,
                              .draws = frisian_draws};

constexpr Rules pool_rules{
    .men_capture_backward = true,
    .flying_kings = true,
    .draws = {.king_moves = 30,
              .endings = {{{Kind::only_kings_against_lone_king, 3, 3, 13, true}}}}};

constexpr std::array variants = {
    Variant{.name = "english",
            .aliases = "american checkers",
            .title = "English checkers",
            .source = "WCDF Rules of Draughts",
            .rules = {},
            .board = board_8x8,
            .first_mover = Side::black,
            .game_type = 21},
    Variant{.name = "international",
            .aliases = "normal standard polish",
            .title = "International draughts",
            .source = "FMJD Annex 1",
            .rules = international_moves(fmjd_draws),
            .board = board_10x10,
            .game_type = 20,
            .two_point_results = true},
    Variant{.name = "russian",
            .aliases = "shashki",
            .title = "Russian draughts",
            .source = "FMJD draughts-64 rules",
            .rules = {.men_capture_backward = true,
                      .flying_kings = true,
                      .crowns_in_mid_capture = true,
                      .draws = draughts_64_draws},
            .board = board_8x8,
            .algebraic = true,
            .capture_sign = ':',
            .game_type = 25},
    Variant{.name = "brazilian",
            .title = "Brazilian draughts",
            .source = "FMJD draughts-64 rules",
            .rules = international_moves(draughts_64_draws),
            .board = board_8x8,
            .algebraic = true,
            .game_type = 26},
    Variant{.name = "italian",
            .title = "Italian draughts",
            .source = "FID rules",
            .rules = {.men_capture_kings = false, .capture_choice = CaptureChoice::italian},
            .board = Board(8, false, false),
            .game_type = 22},
    Variant{.name = "spanish",
            .aliases = "portuguese",
            .title = "Spanish draughts",
            .source = "PDN 3.0 game types 24 and 28",
            .rules = {.flying_kings = true,
                      .capture_choice = CaptureChoice::most_pieces_then_kings,
                      .draws = {.endings = {{{Kind::kings_holding_long_diagonal, 3, 3, 12}}}}},
            .board = Board(8, false, true),
            .game_type = 24},
    Variant{.name = "pool",
            .title = "Pool checkers",
            .source = "APCA rules",
            .rules = pool_rules,
            .board = board_8x8,
            .first_mover = Side::black,
            .game_type = 23},
    Variant{.name = "czech",
            .title = "Czech draughts",
            .source = "FMJD Brief Rules of Czech Draughts",
            .rules = {.flying_kings = true,
                      .capture_choice = CaptureChoice::king_first,
                      .draws = {.king_moves = 15}},
            .board = board_8x8,
            .algebraic = true,
            .game_type = 29},
    Variant{.name = "canadian",
            .title = "Canadian draughts",
            .source = "PDN 3.0 game type 27",
            .rules = international_moves(fmjd_draws),
            .board = Board(12, true, false),
            .game_type = 27,
            .two_point_results = true},
    Variant{.name = "frisian",
            .title = "Frisian draughts",
            .source = "Official Rules for Frisian Draughts, 2011",
            .rules = frisian_rules,
            .board = board_10x10,
            .game_type = 40},
    Variant{.name = "frysk",
            .aliases = "frysk!",
            .title = "Frysk!",
            .source = "Frisian with five men a side, as on lidraughts",
            .rules = frisian_rules,
            .board = board_10x10,
            .start_rows = 1,
            .game_type = 97},
    Variant{.name = "killer",
            .title = "Killer draughts",
            .source = "International with a halt behind a captured king, as in Scan",
            .rules = {.men_capture_backward = true,
                      .flying_kings = true,
                      .king_stops_behind_king = true,
                      .capture_choice = CaptureChoice::most_pieces,
                      .draws = {.king_moves = 25}},
            .board = board_10x10,
            .two_point_results = true},
    Variant{.name = "breakthrough",
            .aliases = "bt",
            .title = "Breakthrough",
            .source = "International to the first king, as on lidraughts",
            .rules = international_moves({}, Goal::first_king),
            .board = board_10x10,
            .game_type = 96,
            .two_point_results = true},
    Variant{.name = "antidraughts",
            .aliases = "losing anti",
            .title = "Antidraughts",
            .source = "International played to lose, as on lidraughts",
            .rules = international_moves({.king_moves = 25}, Goal::giveaway),
            .board = board_10x10,
            .game_type = 98,
            .two_point_results = true},
    Variant{.name = "giveaway",
            .aliases = "suicide",
            .title = "Giveaway checkers",
            .source = "English checkers played to lose",
            .rules = {.goal = Goal::giveaway},
            .board = board_8x8,
            .first_mover = Side::black},
    Variant{.name = "turkish",
            .title = "Turkish draughts",
            .source = "PDN 3.0 game type 30",
            .rules = {.flying_kings = true,
                      .every_landing_is_a_path = true,
                      .removal = Removal::at_once_without_turning_back,
                      .capture_choice = CaptureChoice::most_pieces,
                      .draws = {.one_piece_each = true, .king_moves = 25}},
            .board = Board::orthogonal(8),
            .algebraic = true,
            .game_type = 30},
    Variant{.name = "thai",
            .aliases = "makhos",
            .title = "Thai draughts",
            .source = "PDN 3.0 game type 31",
            .rules = {.flying_kings = true,
                      .king_lands_behind_victim = true,
                      .removal = Removal::at_once},
            .board = Board(8, true, true),
            .start_rows = 2,
            .first_mover = Side::black,
            .capture_sign = '-',
            .game_type = 31},
    Variant{.name = "jamaican",
            .title = "Jamaican draughts",
            .source = "Pool on the mirrored board, as in PDN 3.0",
            .rules = pool_rules,
            .board = Board(8, false, false),
            .first_mover = Side::black,
            .algebraic = true,
            .lettered_from_right = true,
            .game_type = 23},
};

}  // namespace

std::span<const Variant> all_variants() { return variants; }

}  // namespace crownhead
