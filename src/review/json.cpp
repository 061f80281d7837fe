#include <cmath>

#include "crownhead/base/json.hpp"
#include "crownhead/base/text.hpp"
#include "crownhead/notation/fen.hpp"
#include "crownhead/notation/move_text.hpp"
#include "crownhead/notation/pdn_json.hpp"
#include "crownhead/review/report.hpp"
#include "crownhead/rules/house_rules.hpp"
#include "wording.hpp"

namespace crownhead::review {
namespace {

/// Changes when a key changes its meaning.
constexpr int review_version = 1;

double rounded(double value, double scale) { return std::round(value * scale) / scale; }

void add_value(Json& object, const Value& value) {
    object["score"] = value.score;
    object["chances"] = rounded(value.chances(), 1000);
    object["outcome"] = value.outcome ? Json(outcome_name(*value.outcome)) : Json();
}

Json side_json(const PdnGame& game, const GameReview& review, Side side) {
    const auto accuracy = review.accuracy(side);
    Json object{{"name", game.player(side)},
                {"accuracy", accuracy ? Json(rounded(*accuracy, 10)) : Json()}};
    for (const VerdictWords& words : verdict_words) {
        object[words.count_key] = review.count(side, words.verdict);
    }
    return object;
}

Json move_json(const Variant& variant, const GameReview& review, std::size_t index) {
    const MoveReview& move = review.moves[index];
    const bool judged = move.verdict != Verdict::none;
    Json object;
    object["ply"] = index + 1;
    object["side"] = to_lower(side_name(move.side()));
    object["move"] = format_move(variant, move.move);
    object["fen"] = format_fen(variant, move.before);
    object["ballot"] = move.ballot;
    add_value(object, move.for_white());
    object["lost"] = rounded(move.chances_lost(), 1000);
    object["verdict"] = judged ? Json(words_for(move.verdict).key) : Json();
    object["mark"] = judged ? words_for(move.verdict).mark : "";
    object["losing"] = review.losing_move == index;
    object["proven"] = move.is_proven();
    object["reason"] = move.reason;
    object["best"] = format_move(variant, move.best_line.front());
    object["line"] = moves_to_json(variant, move.best_line);
    object["reply"] = moves_to_json(variant, move.reply);
    Json& others = object["others"] = Json::array();
    for (const std::vector<Move>& line : move.others) {
        others.push_back(moves_to_json(variant, line));
    }
    return object;
}

}  // namespace

Json review_to_json(const PdnGame& game, const GameReview& review) {
    Json object;
    object["version"] = review_version;
    object["variant"] = game.variant.name;
    if (const std::string rules = house_rules_text(game.variant); !rules.empty()) {
        object["rules"] = rules;
    }
    object["fen"] = format_fen(game.variant, game.start);
    object["result"] = game.result;
    object["winner"] = winner_to_json(game.outcome());
    add_value(object, review.start);
    object["white"] = side_json(game, review, Side::white);
    object["black"] = side_json(game, review, Side::black);
    object["losing_ply"] = review.losing_move ? Json(*review.losing_move + 1) : Json();
    Json& moves = object["moves"] = Json::array();
    for (std::size_t i = 0; i < review.moves.size(); ++i) {
        moves.push_back(move_json(game.variant, review, i));
    }
    object["tree"] = pdn_to_json(annotated(game, review));
    return object;
}

std::string review_json_line(const std::string& file, std::uint64_t number, const PdnGame& game,
                             const GameReview& review) {
    Json object{{"file", file}, {"game", number}};
    object.update(review_to_json(game, review));
    return json_line(object);
}

}  // namespace crownhead::review
