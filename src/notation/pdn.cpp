#include "crownhead/notation/pdn.hpp"

#include <algorithm>

#include "crownhead/base/text.hpp"
#include "pdn_tags.hpp"

namespace crownhead {
namespace {

void visit_line(const PdnLine& line, Game& game, int plies, bool is_main,
                const PdnGame::StepVisitor& visit) {
    const int start = game.plies();
    for (const PdnStep& step : line.steps) {
        if (step.setup || game.plies() >= plies) {
            break;
        }
        visit(game, step, is_main);
        for (const PdnLine& variation : step.variations) {
            visit_line(variation, game, plies, false, visit);
        }
        game.play(step.move);
    }
    while (game.plies() > start) {
        game.undo();
    }
}

}  // namespace

// Clang 14 crashes on a defaulted comparison of this recursive type.
bool PdnLine::operator==(const PdnLine& other) const {
    return comment == other.comment && steps == other.steps && comment_after == other.comment_after;
}

void PdnStep::apply_to(Game& game) const {
    if (setup) {
        game = Game(game.variant(), *setup);
    } else {
        game.play(move);
    }
}

std::string format_result(const Variant& variant, PdnResult result) {
    const bool two_points = variant.two_point_results;
    switch (result) {
    case PdnResult::unknown:
        return "*";
    case PdnResult::draw:
        return two_points ? "1-1" : "1/2-1/2";
    case PdnResult::both_lose:
        return "0-0";
    default:
        if ((result == PdnResult::white_wins) == (variant.first_mover == Side::white)) {
            return two_points ? "2-0" : "1-0";
        }
        return two_points ? "0-2" : "0-1";
    }
}

PdnResult parse_result(const Variant& variant, std::string_view text) {
    text = trim(text);
    const WrittenResult written = scan_result(text);
    return written.length == text.size() ? written.in(variant) : PdnResult::unknown;
}

PdnGame::PdnGame(const Game& game) : variant(game.variant()), start(game.start()) {
    for (const Move& move : game.moves()) {
        main_line.steps.push_back({.move = move});
    }
    if (const auto ending = game.result()) {
        set_winner(ending->winner);
    }
}

std::string_view PdnGame::tag(std::string_view name) const { return tag_value(tags, name); }

void PdnGame::set_tag(std::string_view name, std::string_view value) {
    if (equals_ignoring_case(name, "Result")) {
        result = value;
        return;
    }
    for (PdnTag& held : tags) {
        if (equals_ignoring_case(held.name, name)) {
            held.value = value;
            return;
        }
    }
    tags.push_back({std::string(name), std::string(value)});
}

std::string_view PdnGame::player(Side side) const {
    const std::string_view name = tag(side_name(side));
    return name.empty() ? tag(side == Side::white ? "Bianco" : "Nero") : name;
}

std::string_view PdnGame::event() const {
    return tag("Event").empty() ? tag("Dati") : tag("Event");
}

std::string PdnGame::title() const {
    const auto known = [](std::string_view text) {
        return text.find_first_not_of("?.- ") != std::string_view::npos;
    };
    const auto name = [&](Side side) {
        return std::string(known(player(side)) ? player(side) : "?");
    };
    std::vector<std::string> parts;
    if (known(player(Side::white)) || known(player(Side::black))) {
        parts.push_back(name(variant.first_mover) + " - " + name(opponent(variant.first_mover)));
    }
    for (const std::string_view part : {event(), tag("Date")}) {
        if (known(part)) {
            parts.emplace_back(part);
        }
    }
    return without_controls(join(parts, ", "));
}

void PdnGame::set_winner(std::optional<Side> winner) {
    result = format_result(variant, winner ? win_for(*winner) : PdnResult::draw);
}

int PdnGame::plies() const {
    return static_cast<int>(std::count_if(main_line.steps.begin(), main_line.steps.end(),
                                          [](const PdnStep& step) { return !step.setup; }));
}

Game PdnGame::replay(std::optional<int> ply) const {
    Game game(variant, start);
    int played = 0;
    for (const PdnStep& step : main_line.steps) {
        if (!step.setup && played++ == ply) {
            break;
        }
        step.apply_to(game);
    }
    return game;
}

void PdnGame::for_each_move(int plies, const StepVisitor& visit) const {
    Game game(variant, start);
    visit_line(main_line, game, plies, true, visit);
}

}  // namespace crownhead
