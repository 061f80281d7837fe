#include "crownhead/notation/rules_summary.hpp"

#include <fmt/format.h>

#include "crownhead/base/text.hpp"

namespace crownhead {

namespace {

const char* capture_choice_text(CaptureChoice choice) {
    switch (choice) {
    case CaptureChoice::free:
        return "You must capture, but may choose how.";
    case CaptureChoice::king_first:
        return "You must capture, with a king if one can.";
    case CaptureChoice::most_pieces:
        return "You must take the most pieces.";
    case CaptureChoice::most_pieces_then_kings:
        return "You must take the most pieces, then the most kings.";
    case CaptureChoice::italian:
        return "You must take the most pieces, with a king if you can, then the most kings.";
    default:
        return "You must take the greatest value; a king is nearly two men.";
    }
}

}  // namespace

std::string capture_rule_text(const Rules& rules) {
    std::string choice = capture_choice_text(rules.capture_choice);
    if (!rules.optional_captures) {
        return choice;
    }
    return rules.capture_choice == CaptureChoice::free
               ? "You need not capture, but must finish a capture that you begin."
               : "You need not capture. If you do, y" + choice.substr(1);
}

std::string summarise_rules(const Variant& variant) {
    const Rules& rules = variant.rules;
    const bool is_orthogonal = variant.board.is_orthogonal();
    std::vector<std::string> sentences;
    const auto say_if = [&](bool applies, const std::string& sentence) {
        if (applies) {
            sentences.push_back(sentence);
        }
    };
    say_if(rules.goal == Goal::giveaway, "Win by losing every piece, or having no move.");
    say_if(rules.goal == Goal::first_king, "The first king wins.");
    say_if(is_orthogonal, "Pieces move along rows and columns, and men also sideways.");
    const char* usual_ways = is_orthogonal ? "forward and sideways" : "forward only";
    sentences.push_back(fmt::format("Men capture {}{}; kings {}.",
                                    rules.men_capture_backward ? "backward too" : usual_ways,
                                    rules.men_capture_kings ? "" : ", and never a king",
                                    rules.flying_kings ? "fly" : "step one square"));
    say_if(rules.straight_captures, "Captures also run along rows and columns.");
    say_if(rules.crowns_in_mid_capture, "A man crowned in mid-jump goes on as a king.");
    say_if(rules.king_stops_behind_king, "A king whose last victim is a king stops behind it.");
    say_if(rules.king_lands_behind_victim, "A king lands right behind its victim.");
    say_if(rules.removal != Removal::after_the_move, "Each victim leaves the board at once.");
    say_if(rules.removal == Removal::at_once_without_turning_back,
           "A capture may not turn straight back.");
    say_if(rules.king_run_limit != 0,
           fmt::format("While you have men, one king may make {} plain moves in a row.",
                       rules.king_run_limit));
    sentences.push_back(capture_rule_text(rules));
    return join(sentences, " ");
}

}  // namespace crownhead
