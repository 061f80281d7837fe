// A constructed position for each article of the rule books. The moves were worked out from the
// rules, and not taken from the program.

#include <algorithm>

#include "crownhead/base/text.hpp"
#include "crownhead/notation/move_text.hpp"
#include "support/catch.hpp"
#include "support/support.hpp"

using namespace crownhead;
using namespace crownhead::test;

namespace {

/// Every path of every legal move, sorted as text.
std::string paths(std::string_view variant, std::string_view fen) {
    const Game game = game_from(fen, variant);
    Texts texts;
    for (const Move& move : game.legal_paths()) {
        texts.push_back(format_move(game.variant(), move));
    }
    std::sort(texts.begin(), texts.end());
    return join(texts, " ");
}

std::string after(std::string_view variant, std::string_view fen, std::string_view move) {
    Game game = game_from(fen, variant);
    play_moves(game, move);
    return fen_of(game);
}

}  // namespace

// International draughts, by the articles of the FMJD's Annex 1.

TEST_CASE("International 3.4: a man steps diagonally forward onto an empty square") {
    CHECK(paths("international", "W:W33,36:B5") == "33-28 33-29 36-31");
    CHECK(paths("international", "B:W46:B17,25") == "17-21 17-22 25-30");
    CHECK(paths("international", "W:W33,28:B5") == "28-22 28-23 33-29");
}

TEST_CASE("International 3.5: a man that stops on the far row is crowned") {
    CHECK(after("international", "W:W9:B26", "9-3") == "B:WK3:B26");
    CHECK(after("international", "B:W25:B42", "42-47") == "W:W25:BK47");
}

TEST_CASE(
    "International 3.9: a king slides over any number of empty squares, in "
    "all four directions") {
    CHECK(paths("international", "W:WK39,28:B25,30") ==
          "28-22 28-23 39-33 39-34 39-43 39-44 39-48 39-50");
}

TEST_CASE("International 4.2: a man must capture a man or a king, forward or backward") {
    CHECK(paths("international", "W:W29,47:BK24,33") == "29x20 29x38");
}

TEST_CASE(
    "International 4.3: a king captures one piece at a distance, and lands "
    "anywhere behind it") {
    CHECK(paths("international", "W:WK50:B6,33") == "50x11 50x17 50x22 50x28");
    CHECK(paths("international", "W:WK50:B28,33") == "50-39 50-44 50-45");
}

TEST_CASE("International 4.5: a man goes on capturing for as long as it can") {
    CHECK(paths("international", "W:W41:B37,38,39") == "41x32x43x34");
}

TEST_CASE("International 4.6: a king must land where it can go on capturing") {
    CHECK(paths("international", "W:WK50:B18,33") == "50x22x13 50x22x4 50x22x9");
}

TEST_CASE("International 4.8: a capture may cross an empty square twice, but not a victim") {
    CHECK(paths("international", "W:W38:B22,23,32,33,42") == "38x27x18x29x38x47 38x29x18x27x38x47");
    // From 38 the king would reach 21, if 27 had left the board.
    CHECK(paths("international", "W:WK36:B19,21,27,33") == "36x13x24x38 36x13x24x42 36x13x24x47");
}

TEST_CASE(
    "International 4.13: the capture of the most pieces is compulsory, and "
    "a king counts as one") {
    CHECK(paths("international", "W:W26,35:B19,K21,30") == "35x24x13");
    CHECK(paths("international", "W:WK26,35:B19,K21,K17,30") == "35x24x13");
}

TEST_CASE("International 4.14: the choice among captures of as many pieces is free") {
    CHECK(paths("international", "W:W35,K46:BK10,30") == "35x24 46x5");
}

TEST_CASE("International 4.15: a man that only passes over the far row stays a man") {
    CHECK(after("international", "W:W11:B7,8,36", "11x2x13") == "B:W13:B36");
    CHECK(after("international", "W:W11:B7,36", "11x2") == "B:WK2:B36");
}

// Italian draughts, by the articles of the FID's rules.

TEST_CASE("Italian 5.3(b): a man captures only forward, and only men") {
    CHECK(paths("italian", "W:W19:B14,22") == "19x10");
    CHECK(paths("italian", "W:W19:BK14") == "19-15");
}

TEST_CASE("Italian 5.3(c): a king captures men and kings, backward too") {
    CHECK(paths("italian", "W:WK19:B14,22") == "19x10 19x26");
    CHECK(paths("italian", "W:WK19:BK22") == "19x26");
}

TEST_CASE("Italian 5.6: a man must capture a man that has an empty square behind it") {
    CHECK(paths("italian", "W:W21,32:B18") == "21x14");
    CHECK(paths("italian", "W:W21:B14,18") == "21-17");
}

TEST_CASE("Italian 5.7: a man goes on capturing for as long as it can") {
    CHECK(paths("italian", "W:W29:B11,19,26") == "29x22x15x6");
}

TEST_CASE("Italian 5.8: a king captures in any direction, but only from the next square") {
    CHECK(paths("italian", "W:WK14:B10,11,18,23") == "14x21 14x5 14x7");
}

TEST_CASE("Italian 5.9: a king goes on capturing, and may turn at each jump") {
    CHECK(paths("italian", "W:WK9:B13,14,15") == "9x18x11x20");
}

TEST_CASE("Italian 6.6: the capture of the most pieces comes first") {
    CHECK(paths("italian", "W:WK17,32:BK13,19,28") == "32x23x14");
}

TEST_CASE("Italian 6.7: with as many pieces, a king must capture rather than a man") {
    CHECK(paths("italian", "W:WK17,32:B13,28") == "17x10");
}

TEST_CASE("Italian 6.8: between kings, the capture of the most kings comes first") {
    CHECK(paths("italian", "W:WK17,K32:B13,K28") == "32x23");
}

TEST_CASE("Italian 6.9: with as many kings, the capture that meets a king earliest comes first") {
    CHECK(paths("italian", "W:WK17,K32:B6,K13,K19,28") == "17x10x3");
}

TEST_CASE("Italian 6.10: the choice among captures that are equal in all this is free") {
    CHECK(paths("italian", "W:WK17,K32:B6,K13,19,K28") == "17x10x3 32x23x14");
}

// The rules in which the other variants differ. rules_test.cpp has English.

TEST_CASE("Russian: men capture backward, and the choice of capture is free") {
    CHECK(paths("russian", "W:Wd4:Bc3") == "d4:b2");
    CHECK(paths("russian", "W:Wa3,h2:Bb4,g3,e5") == "a3:c5 h2:f4:d6");
}

TEST_CASE("Russian: a man that reaches the far row goes on capturing as a king") {
    CHECK(paths("russian", "W:Wb6:Bc7,g5") == "b6:d8:h4");
}

TEST_CASE("Brazilian: the most pieces must be taken, and a man is crowned only where it stops") {
    CHECK(paths("brazilian", "W:Wa3,h2:Bb4,g3,e5") == "h2xf4xd6");
    CHECK(paths("brazilian", "W:Wb6:Bc7,g5") == "b6xd8");
}

TEST_CASE("Czech: men capture only forward") {
    CHECK(paths("czech", "W:Wd4:Bc3") == "d4-c5 d4-e5");
}

TEST_CASE("Czech: a king captures before a man, and otherwise the choice is free") {
    CHECK(paths("czech", "W:Wh2,Kc1:Bb2,g3,e5") == "c1xa3");
    CHECK(paths("czech", "W:Wa3,h2:Bb4,g3,e5") == "a3xc5 h2xf4xd6");
}

TEST_CASE("Pool: men capture backward, kings fly, and the choice of capture is free") {
    CHECK(paths("pool", "B:W15:B19") == "19x10");
    CHECK(paths("pool", "B:W22:BK4") == "4x25 4x29");
    CHECK(paths("pool", "B:W14,15,24:B10") == "10x17 10x19x28");
}

TEST_CASE("Pool: a man that passes over the far row stays a man") {
    CHECK(after("pool", "B:W5,26,27:B22", "22x31x24") == "W:W5:B24");
}

TEST_CASE("Spanish: men capture only forward, and kings fly") {
    CHECK(paths("spanish", "W:W14:B11,19") == "14x23");
    CHECK(paths("spanish", "W:WK1:B23") == "1x28 1x32");
}

TEST_CASE("Spanish: the most pieces must be taken, and then the most kings") {
    CHECK(paths("spanish", "W:W1,12:B5,14,K15") == "1x10x19");
    CHECK(paths("spanish", "W:W1,12:BK5,15") == "1x10");
}

TEST_CASE("Canadian: kings fly across the large board, and the most pieces must be taken") {
    CHECK(paths("canadian", "W:WK67:B17") == "67x12 67x6");
    CHECK(paths("canadian", "W:W61,72:B45,56,65") == "61x50x39");
}

TEST_CASE("Frisian: a king is worth more than one man and less than two") {
    CHECK(paths("frisian", "W:W46,50:BK41,44") == "46x37");
    CHECK(paths("frisian", "W:W46,50:B33,K41,44") == "50x39x28");
    CHECK(paths("frisian", "W:W46,50:B20,K32,34,K41,44") == "46x37x28");
}

TEST_CASE("Frisian: at equal value a king must capture rather than a man") {
    CHECK(paths("frisian", "W:WK35,46:B30,41") == "35x13 35x19 35x2 35x24 35x8");
}

TEST_CASE("Killer: a king stops right behind a king only if that is its last victim") {
    CHECK(paths("killer", "W:WK50:BK33") == "50x28");
    CHECK(paths("killer", "W:WK50:B18,K33") == "50x22x13 50x22x4 50x22x9");
}
