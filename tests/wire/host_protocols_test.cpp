#include <string>

#include "crownhead/base/error.hpp"
#include "crownhead/base/random.hpp"
#include "crownhead/notation/fen.hpp"
#include "crownhead/notation/move_text.hpp"
#include "crownhead/wire/checkerboard.hpp"
#include "crownhead/wire/dxp.hpp"
#include "crownhead/wire/hub.hpp"
#include "support/catch.hpp"
#include "support/support.hpp"

using namespace crownhead;
using namespace crownhead::test;

namespace {

namespace cb = checkerboard;
using namespace std::chrono_literals;
using namespace std::string_literals;

/// Calls `check` with each position of a seeded random game, and the move about to be played.
template <class Check>
void walk_random_game(const Variant& variant, Check check) {
    Random random(7);
    Game game(variant);
    while (!game.result() && game.plies() < 120) {
        const Move move = game.legal_moves()[random.below(game.legal_moves().size())];
        check(game, move);
        game.play(move);
    }
}

TEST_CASE("every variant and numbering survives the trip through Hub and DXP") {
    for (const Variant& variant : all_variants()) {
        for (const std::string_view name : numbering_names) {
            CAPTURE(variant.name, name);
            const SquareMap map(variant, parse_numbering(name));
            walk_random_game(variant, [&](const Game& game, const Move& move) {
                const Position position = game.position();
                REQUIRE(hub::read_position(hub::write_position(position, map), map) == position);
                REQUIRE(hub::read_move(hub::write_move(move, map), game, map) == move);
                REQUIRE(dxp::read_setup(dxp::write_setup(position, map), map) == position);
                const dxp::Message sent = dxp::MoveMessage{map.write_move(move), 3};
                REQUIRE(dxp::read_message(dxp::write_message(sent)) == sent);
            });
        }
    }
}

TEST_CASE("8x8 squares are numbered as each version of pydraughts expects") {
    const auto spelled = [](const Game& game, Numbering numbering) {
        const SquareMap map(game.variant(), numbering);
        return hub::write_position(game.position(), map) + " " +
               hub::write_move(game.legal_moves().front(), map);
    };
    const Game english = game_from("B:W18,K30:B14,K1");
    CHECK(spelled(english, Numbering::standard) == "BBeeeeeeeeeeeebeeeweeeeeeeeeeeWee 14x23x18");
    CHECK(spelled(english, Numbering::pydraughts_06) ==
          "WeeBeeeeeeeeeeebeeeweeeeeeeeeeeeW 14x23x18");
    CHECK(spelled(english, Numbering::pydraughts_05) ==
          "WeeBeeeeeeeeeeebeeeweeeeeeeeeeeeW 19x10x15");
    const Game russian = game_from("W:Wc3,Ka1:Bd4,Kb8", "russian");
    CHECK(spelled(russian, Numbering::pydraughts_06) ==
          "WBeeeeeeeeeeeeeeeebeeeweeeeeeWeee 10x19x14");
    CHECK(spelled(russian, Numbering::pydraughts_05) ==
          "WBeeeeeeeeeeeeeeeebeeeweeeeeeWeee 22x15x18");
    for (const char* unaffected : {"italian", "international"}) {
        const Game game(make_variant(unaffected));
        CHECK(spelled(game, Numbering::pydraughts_06) == spelled(game, Numbering::standard));
    }
    CHECK(dxp::write_setup(english.position(),
                           SquareMap(english.variant(), Numbering::pydraughts_06)) ==
          dxp::Setup{Side::black, "eeZeeeeeeeeeeezeeeweeeeeeeeeeeeW"});
}

TEST_CASE("Hub lines are read forgivingly and written strictly") {
    const auto line = hub::Line::parse(" go\tthink a=1  b=\"x = y\" c= d=\"open end");
    CHECK(line.text() == "go think a=1 b=\"x = y\" c=\"\" d=\"open end\"");
    CHECK(hub::write_error("a \"b\"\nc").text() == "error message=\"a 'b' c\"");
    CHECK(hub::Line::parse("set-param value=C:\\My Files name=p").value_with_spaces("value") ==
          "C:\\My Files");
}

TEST_CASE("a Hub capture is its ends and victims, in any order") {
    const Game game = game_from("B:W6,7,14,15:B2");
    const SquareMap map(game.variant());
    const auto path = [&](const char* text) {
        return format_move(game.variant(), hub::read_move(text, game, map));
    };
    CHECK(path("2x18x14x6") == "2x9x18");
    CHECK(path("02x18x07x15") == "2x11x18");
    CHECK_THROWS_WITH(path("2x18"), ContainsSubstring("could be 2x18x6x14 or 2x18x7x15"));
    CHECK_THROWS_WITH(path("2x9x18"), ContainsSubstring("not a legal move"));
    for (const char* bad : {"", "2", "2x", "2-6-9", "2x999", "ax18", "2x-1"}) {
        CHECK_THROWS_WITH(path(bad), ContainsSubstring("is not a move"));
    }
    CHECK(hub::read_move("14x23", game_from("B:W18:B14"), map).captured == SquareList{18});
}

TEST_CASE("Hub levels combine, with decimal commas and negative times") {
    const auto read = [](const char* text, const hub::Level& earlier = {}) {
        return hub::read_level(hub::Line::parse(text), earlier);
    };
    CHECK(read("level moves=75 time=60,500 x=y") == hub::Level{.time = 60.5, .moves = 75});
    CHECK(read("level time=-0.5 inc=1") == hub::Level{.time = -0.5, .increment = 1});
    CHECK_THROWS_WITH(read("level time=soon"), ContainsSubstring("time must be a number"));
    const hub::Level all{9, 1000, 0.25, 30, -0.1, 5, true};
    hub::Level combined;
    for (const hub::Line& line : hub::write_level(all)) {
        combined = read(line.text().c_str(), combined);
    }
    CHECK(combined == all);
}

TEST_CASE("Hub scores are in men, and only a counted win passes 90") {
    const auto sent = [](Score score) { return hub::write_info({.score = score}).value("score"); };
    CHECK(sent(-7) == "-0.07");
    CHECK(sent(win_in(5)) == "99.95");
    CHECK(sent(loss_in(4)) == "-99.96");
    CHECK(sent(max_estimate) == "89.99");
    CHECK(sent(max_estimate + 1) == "90.00");
    const hub::Info info{12, loss_in(6), 3'000'000, 1.5, {"32-28", "19-23"}};
    CHECK(hub::write_info(info).value("nps") == "2.0");
    CHECK(hub::read_info(hub::Line::parse(hub::write_info(info).text())) == info);
    CHECK(hub::read_info(hub::Line::parse("info depth=x score= nodes=-1")) == hub::Info{});
}

TEST_CASE("each DXP message has its fixed layout") {
    const auto check = [](const dxp::Message& message, const std::string& text) {
        CHECK(dxp::write_message(message) == text);
        CHECK(dxp::read_message(text) == message);
    };
    const std::string name = "Peer" + std::string(28, ' ');
    check(dxp::GameRequest{"Peer", Side::white, 60, 65}, "R01" + name + "W060065A");
    check(dxp::GameRequest{"Peer", Side::black, 2}, "R01" + name + "Z002000A");
    CHECK(dxp::write_message(dxp::GameRequest{"Peer", Side::black, 0.5}) ==
          "R01" + name + "Z001000A");
    CHECK(dxp::read_message("R01" + name + "Z.50000A") ==
          dxp::Message{dxp::GameRequest{"Peer", Side::black, 0.5}});
    check(dxp::GameRequest{"Peer", Side::black, 0, 0, dxp::Setup{Side::black, "ewzWZ"}},
          "R01" + name + "Z000000BZewzWZ");
    check(dxp::GameAnswer{"Peer", dxp::GameAnswer::Code::not_this_game}, "A" + name + "2");
    check(dxp::MoveMessage{{23, 21, {27, 28}}}, "M00002321022728");
    check(dxp::GameEnd{Outcome::loss, true}, "E11");
    check(dxp::GameEnd{}, "E00");
    check(dxp::Chat{"good game"}, "Cgood game");
    check(dxp::BackRequest{5, Side::black}, "B005Z");
    check(dxp::BackAnswer{dxp::BackAnswer::Code::declined}, "K2");

    CHECK(dxp::write_message(dxp::Chat{std::string(500, 'a')}).size() == dxp::max_message_length);
    CHECK(dxp::read_message("C\x1b[2J") == dxp::Message{dxp::Chat{"?[2J"}});
    CHECK(dxp::sendable_minutes(12.1) == 13);
    CHECK(dxp::sendable_minutes(0.001) == 1);
    for (const char* bad : {"", "X", "R01short", "M0000322", "M00009928", "M000032280219", "E40",
                            "E0", "B001B", "K7"}) {
        CHECK_THROWS_AS(dxp::read_message(bad), Error);
    }
}

TEST_CASE("DXP messages are found however the bytes are split") {
    const std::string stream = "K0\0Chello\0\0E21\0"s;
    for (std::size_t step = 1; step <= stream.size(); ++step) {
        dxp::MessageBuffer buffer;
        Texts found;
        for (std::size_t at = 0; at < stream.size(); at += step) {
            buffer.add(stream.substr(at, step));
            while (const auto message = buffer.next()) {
                found.push_back(dxp::write_message(*message));
            }
        }
        CHECK(found == Texts{"K0", "Chello", "E21"});
    }
    for (const std::string& garbage : {"hello"s, std::string(128, 'M')}) {
        dxp::MessageBuffer buffer;
        buffer.add(garbage);
        CHECK_THROWS_AS(buffer.next(), Error);
    }
}

TEST_CASE("a connection carries messages, times out, wakes and reports its end") {
    PortListener listener(parse_endpoint("0"));
    CHECK(listener.address().host == "127.0.0.1");
    CHECK_FALSE(listener.accept(1ms));
    CHECK_THROWS_WITH(PortListener(listener.address()), ContainsSubstring("cannot listen on"));

    dxp::Channel caller(Connection::open(listener.address(), 1min));
    dxp::Channel answerer(listener.accept(1min).value());
    CHECK_FALSE(answerer.receive(1ms));
    answerer.connection().wake();
    CHECK_FALSE(answerer.receive(24h));
    caller.send(dxp::Chat{"hello"});
    CHECK(answerer.receive(1min) == dxp::Message{dxp::Chat{"hello"}});
    caller.connection().finish(1ms);
    CHECK_THROWS_AS(answerer.receive(1min), ConnectionLost);
}

TEST_CASE("an address is a port, with or without a host") {
    CHECK(parse_endpoint("localhost:27531") == Endpoint{"localhost", 27531});
    CHECK(parse_endpoint("[::1]:80").text() == "[::1]:80");
    CHECK_THROWS_WITH(parse_endpoint("localhost:65536"), ContainsSubstring("the port"));
}

TEST_CASE("CheckerBoard's grid has each variant's own layout") {
    const auto grid_of = [](const char* fen, const char* variant) {
        const Game game = game_from(fen, variant);
        return cb::write_grid(game.position(), game.variant());
    };
    const cb::Grid english = grid_of("B:W32:B1,K4", "english");
    CHECK((english[6][0] == 6 && english[0][0] == 10 && english[1][7] == 5));
    CHECK(grid_of("W:WKa1:Bb8", "russian")[7][7] == 9);
    CHECK(grid_of("W:W32:B1", "italian")[0][0] == 6);
    CHECK(grid_of("W:W1:B32", "spanish")[7][7] == 5);

    cb::Grid bad = english;
    bad[0][1] = 5;
    CHECK_THROWS_WITH(cb::read_grid(bad, cb::black, english_variant()),
                      ContainsSubstring("not in play"));
    CHECK_THROWS_WITH(cb::read_grid(english, 0, english_variant()),
                      ContainsSubstring("not a colour"));
}

TEST_CASE("CheckerBoard's boards, moves and history survive the trip") {
    for (const char* name : {"english", "italian", "spanish", "russian", "brazilian"}) {
        const Variant variant = make_variant(name);
        walk_random_game(variant, [&](const Game& game, const Move& move) {
            const cb::Grid before = cb::write_grid(game.position(), variant);
            REQUIRE(cb::read_grid(before, cb::write_side(game.turn()), variant) == game.position());
            const cb::Grid after = cb::grid_after(game, move);
            REQUIRE(cb::grid_after(game, cb::find_move(game, after).value()) == after);
            REQUIRE_FALSE(cb::find_move(game, before));

            const cb::MoveRecord record = cb::write_move(game, move);
            cb::Grid replayed = before;
            replayed[record.from.x][record.from.y] = 0;
            for (int i = 0; i < record.jumps; ++i) {
                replayed[record.captured[i].x][record.captured[i].y] = 0;
            }
            replayed[record.to.x][record.to.y] = record.new_piece;
            REQUIRE(replayed == after);

            const Game recalled = cb::read_history(cb::write_history(game), variant);
            REQUIRE(recalled.position() == game.position());
            REQUIRE(recalled.plies() == game.king_move_plies());
        });
    }
}

TEST_CASE("CheckerBoard's clock is packed into the finest unit that holds it") {
    const auto packed = cb::write_time({.max_time = 2, .exact = true, .clock = {{60, 0.5}}});
    CHECK(packed.info == (2 | 1 << 2));
    CHECK(static_cast<unsigned>(packed.more_info) == (60'000U << 16 | 500));
    for (const double left : {0.25, 60.0, 600.0, 6000.0}) {
        const auto clock = cb::read_time(cb::write_time({.clock = {{left, 0.1}}})).clock.value();
        CHECK(clock.left == Approx(left));
        CHECK(clock.increment == Approx(0.1));
    }
    CHECK_FALSE(cb::read_time({1, 3, 12345}).clock);
}

TEST_CASE("CheckerBoard's move list is as its manual shows, and fits its array") {
    CHECK(cb::write_move_list(game_from("B:W31:B3", "italian")) ==
          "movelist 2,0,6,6,3,6;0,6,6,3,7;");
    CHECK(cb::write_move_list(game_from("B:W11,13,19,21:B6,9", "italian")) ==
          "movelist 2,2,6,6,6,22,15,11,5,22,19,5;2,6,6,9,25,18,13,5,25,21,5;");
    const Game kings = game_from("W:WKd4,Kb4,Kf4:Bh8", "russian");
    CHECK(kings.legal_moves().size() > cb::max_listed_moves);
    CHECK(cb::write_move_list(kings).starts_with("movelist 28,"));
}

}  // namespace

TEST_CASE("a library sees Black begin a Brazilian game, as under CheckerBoard") {
    const Variant brazilian = make_variant("brazilian");
    Game game(brazilian);
    play_moves(game, "c3-d4 f6-e5");
    const Game shown = checkerboard::with_host_colours(game);
    CHECK(format_fen(brazilian, shown.start()) ==
          "B" + format_fen(brazilian, game.start()).substr(1));
    CHECK(format_moves(brazilian, shown.moves()) == "f6-e5 c3-d4");
    CHECK(checkerboard::with_host_colours(shown.legal_moves().at(0), brazilian) ==
          game.legal_moves().at(0));
    CHECK(checkerboard::with_host_colours(Game(make_variant("russian"))).turn() == Side::white);
}

TEST_CASE("CheckerBoard's history has no counters, and no more moves than were played") {
    Game game(english_variant(), parse_fen(english_variant(), "B:WK32:BK1:H8"));
    play_moves(game, "1-5");
    CHECK(checkerboard::write_history(game) == "B:WK32:BK1 1-5");
}
