#include "crownhead/notation/pdn_json.hpp"

#include <fmt/format.h>

#include "crownhead/base/json.hpp"
#include "crownhead/base/text.hpp"
#include "crownhead/notation/fen.hpp"
#include "crownhead/notation/move_text.hpp"
#include "crownhead/notation/pdn_reader.hpp"
#include "crownhead/rules/house_rules.hpp"

namespace crownhead {
namespace {

/// Changes when a key changes its meaning.
constexpr int tree_version = 1;
constexpr int greatest_nag = 999'999;

void set_unless_empty(Json& object, const char* key, const std::string& text) {
    if (!text.empty()) {
        object[key] = text;
    }
}

Json steps_json(const Variant& variant, const PdnLine& line) {
    Json steps = Json::array();
    for (const PdnStep& step : line.steps) {
        Json& object = steps.emplace_back();
        if (step.setup) {
            object["fen"] = format_fen(variant, *step.setup);
        } else {
            object["move"] = format_move(variant, step.move);
        }
        set_unless_empty(object, "mark", step.mark);
        if (!step.nags.empty()) {
            object["nags"] = step.nags;
        }
        set_unless_empty(object, "comment", step.comment);
        for (const PdnLine& variation : step.variations) {
            Json& branch = object["variations"].emplace_back();
            set_unless_empty(branch, "comment", variation.comment);
            branch["moves"] = steps_json(variant, variation);
            set_unless_empty(branch, "comment_after", variation.comment_after);
        }
    }
    return steps;
}

/// Null for a key that is missing or null.
const Json* field(const Json& object, const char* key, bool (Json::*has_type)() const noexcept,
                  const char* type) {
    if (!object.is_object()) {
        throw Error(fmt::format("expected an object, not {}", object.type_name()));
    }
    const auto found = object.find(key);
    if (found == object.end() || found->is_null()) {
        return nullptr;
    }
    if (!((*found).*has_type)()) {
        throw Error(fmt::format("\"{}\" must be {}", key, type));
    }
    return &*found;
}

std::string text_field(const Json& object, const char* key, const char* usual = "") {
    const Json* value = field(object, key, &Json::is_string, "a string");
    return value != nullptr ? value->get<std::string>() : usual;
}

const Json& list_field(const Json& object, const char* key) {
    static const Json empty = Json::array();
    const Json* value = field(object, key, &Json::is_array, "a list");
    return value != nullptr ? *value : empty;
}

int number_field(const Json& object, const char* key, int most) {
    const Json* value = field(object, key, &Json::is_number, "a number");
    return value != nullptr ? static_cast<int>(json_integer(*value, key, 0, most)) : 0;
}

class TreeReader {
public:
    PdnLine read_line(const Json& object, Game game, std::size_t nesting) {
        if (nesting > max_pdn_nesting) {
            throw Error(fmt::format("variations may be nested at most {} deep", max_pdn_nesting));
        }
        if (field(object, "moves", &Json::is_array, "a list") == nullptr) {
            throw Error("a line needs \"moves\"");
        }
        PdnLine line{text_field(object, "comment"), {}, text_field(object, "comment_after")};
        for (const Json& step : object["moves"]) {
            line.steps.push_back(read_step(step, game, nesting));
            line.steps.back().apply_to(game);
        }
        return line;
    }

private:
    PdnStep read_step(const Json& object, const Game& game, std::size_t nesting) {
        if (++steps_ > max_pdn_game_items) {
            throw Error(fmt::format("a game may hold at most {} moves", max_pdn_game_items));
        }
        PdnStep step{.mark = text_field(object, "mark"), .comment = text_field(object, "comment")};
        if (step.mark.find_first_not_of("!?") != std::string::npos) {
            throw Error("a mark is made of ! and ?, not " + excerpt(step.mark));
        }
        if (const std::string move = text_field(object, "move"); !move.empty()) {
            step.move = parse_move(game, move);
        } else if (const std::string fen = text_field(object, "fen"); !fen.empty()) {
            step.setup = parse_fen(game.variant(), fen);
        } else {
            throw Error(R"(each of "moves" needs a "move" or a "fen")");
        }
        for (const Json& nag : list_field(object, "nags")) {
            step.nags.push_back(static_cast<int>(json_integer(nag, "a NAG", 0, greatest_nag)));
        }
        for (const Json& variation : list_field(object, "variations")) {
            step.variations.push_back(
                read_line(variation, Game(game.variant(), game.position()), nesting + 1));
        }
        return step;
    }

    std::size_t steps_ = 0;
};

}  // namespace

Json pdn_to_json(const PdnGame& game) {
    Json object;
    object["version"] = tree_version;
    object["variant"] = game.variant.name;
    object["size"] = game.variant.board.size();
    object["rows"] = game.variant.start_rows;
    set_unless_empty(object, "rules", house_rules_text(game.variant));
    Json& tags = object["tags"] = Json::object();
    for (const PdnTag& tag : game.tags) {
        tags.emplace(tag.name, tag.value);
    }
    object["result"] = game.result;
    object["winner"] = winner_to_json(game.outcome());
    object["fen"] = format_fen(game.variant, game.start);
    if (game.first_move_number != 1) {
        object["first_move_number"] = game.first_move_number;
    }
    set_unless_empty(object, "comment", game.main_line.comment);
    object["moves"] = steps_json(game.variant, game.main_line);
    object["final_fen"] = format_fen(game.variant, game.replay().position());
    return object;
}

PdnGame pdn_from_json(const Json& tree) {
    if (number_field(tree, "version", greatest_nag) > tree_version) {
        throw Error(fmt::format("only trees up to version {} can be read", tree_version));
    }
    PdnGame game;
    game.variant = make_variant(
        text_field(tree, "variant", "english"), number_field(tree, "size", max_board_size),
        number_field(tree, "rows", max_board_size), text_field(tree, "rules"));
    const std::string fen = text_field(tree, "fen");
    game.start = fen.empty() ? game.variant.start_position() : parse_fen(game.variant, fen);
    game.first_move_number = std::max(1, number_field(tree, "first_move_number", max_game_plies));
    game.result = text_field(tree, "result", "*");
    if (const Json* tags = field(tree, "tags", &Json::is_object, "an object")) {
        if (tags->size() > max_pdn_tags) {
            throw Error(fmt::format("a game may have at most {} tags", max_pdn_tags));
        }
        for (auto tag = tags->begin(); tag != tags->end(); ++tag) {
            game.tags.push_back({tag.key(), text_field(*tags, tag.key().c_str())});
        }
    }
    game.main_line = TreeReader().read_line(tree, Game(game.variant, game.start), 0);
    return game;
}

Json winner_to_json(PdnResult result) {
    if (result == PdnResult::white_wins || result == PdnResult::black_wins) {
        return result == PdnResult::white_wins ? "white" : "black";
    }
    return nullptr;
}

Json moves_to_json(const Variant& variant, std::span<const Move> moves) {
    Json texts = Json::array();
    for (const Move& move : moves) {
        texts.push_back(format_move(variant, move));
    }
    return texts;
}

}  // namespace crownhead
