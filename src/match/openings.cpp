#include "crownhead/match/openings.hpp"

#include <fmt/format.h>

#include "crownhead/base/error.hpp"
#include "crownhead/base/random.hpp"
#include "crownhead/base/text.hpp"
#include "crownhead/base/text_source.hpp"
#include "crownhead/notation/ballots.hpp"
#include "crownhead/notation/fen.hpp"
#include "crownhead/notation/fen_file.hpp"
#include "crownhead/notation/move_text.hpp"
#include "crownhead/notation/pdn_reader.hpp"
#include "embedded/international_openings.hpp"
#include "embedded/russian_openings.hpp"
#include "embedded/unbalanced_openings.hpp"
#include "results_format.hpp"

namespace crownhead::match {
namespace {

constexpr int usual_random_plies = 6;
constexpr std::size_t max_file_megabytes = 64;

std::vector<Opening> read_fen_lines(const Variant& variant, TextSource source,
                                    const OpeningChoice& choice) {
    const auto choose = [&](std::string_view fen) {
        // English is the default, so its positions are checked for signs of another game.
        const Variant seen = variant == english_variant() ? choice.input.variant_for(fen) : variant;
        if (seen != variant) {
            throw Error(fmt::format("this position needs --variant {}", seen.name));
        }
        return variant;
    };
    std::vector<Opening> openings;
    FenReader reader(choose, std::move(source));
    while (const auto record = reader.next()) {
        if (!record->position) {
            throw Error(fmt::format("{}, line {}: {}", choice.source, record->line, record->error));
        }
        openings.push_back({fmt::format("line {}", record->line), *record->position});
    }
    return openings;
}

std::vector<Opening> read_games(const Variant& variant, TextSource source,
                                const OpeningChoice& choice) {
    std::vector<Opening> openings;
    PdnReader reader(std::move(source), variant);
    while (const auto record = reader.next()) {
        if (record->error) {
            throw Error(fmt::format("{}, line {}: {}", choice.source, record->error->line,
                                    record->error->message));
        }
        if (record->game.variant != variant) {
            throw Error(fmt::format("{}, line {}: the game is on another board than the match",
                                    choice.source, record->line));
        }
        const int plies = std::min(record->game.plies(), choice.plies.value_or(max_game_plies));
        const Game game = record->game.replay(plies);
        openings.push_back({fmt::format("game {}", record->number), game.start(), game.moves()});
    }
    return openings;
}

std::vector<Opening> read_file(const Variant& variant, const OpeningChoice& choice) {
    auto text = choice.input.open(choice.source).read_all(max_file_megabytes << 20);
    if (!text) {
        throw Error(fmt::format("{} is over the limit of {} MB for openings", choice.source,
                                max_file_megabytes));
    }
    const bool pdn = to_lower(choice.source).ends_with(".pdn") || looks_like_pdn(*text);
    TextSource source = TextSource::from_text(std::move(*text));
    return pdn ? read_games(variant, std::move(source), choice)
               : read_fen_lines(variant, std::move(source), choice);
}

std::string_view balanced_openings(const Variant& variant) {
    if (variant == make_variant("international")) {
        return embedded::international_openings;
    }
    if (variant == make_variant("russian")) {
        return embedded::russian_openings;
    }
    throw Error(fmt::format(
        "the balanced openings are for International and Russian on their usual boards; use {}",
        variant == english_variant() ? "three-move" : "random"));
}

void check_playable(const Variant& variant, const std::vector<Opening>& openings,
                    const std::string& source) {
    if (openings.empty()) {
        throw Error(fmt::format("{} holds no openings", source));
    }
    for (const Opening& opening : openings) {
        if (const auto result = opening.game(variant).result()) {
            const char* hint = opening.moves.empty() ? "" : "; --opening-plies cuts games short";
            throw Error(fmt::format("{}, {}: the game is already over: {}{}", source, opening.name,
                                    describe(*result, variant), hint));
        }
    }
}

std::string checksum_of_openings(const Variant& variant, const std::vector<Opening>& openings) {
    std::string sum;
    for (const Opening& opening : openings) {
        sum += format_fen(variant, opening.start);
        sum += format_moves(variant, opening.moves);
        sum = checksum_of(sum);
    }
    return sum.substr(0, 8);
}

}  // namespace

Game Opening::game(const Variant& variant) const {
    Game result(variant, start);
    for (const Move& move : moves) {
        result.play(move);
    }
    return result;
}

std::string Opening::label(const Variant& variant) const {
    return moves.empty() || moves.size() > 12 ? name : name + ": " + format_moves(variant, moves);
}

Openings::Openings(const Variant& variant, const OpeningChoice& choice)
    : variant_(variant),
      seed_(choice.seed),
      random_plies_(choice.plies.value_or(usual_random_plies)) {
    const bool english = variant == english_variant();
    OpeningChoice chosen = choice;
    if (chosen.source.empty()) {
        chosen.source = english ? "three-move" : "random";
    }
    const std::string& source = chosen.source;
    if (choice.barred && source != "three-move") {
        throw Error("only the three-move openings have barred ballots");
    }
    if (source == "random") {
        for_round(0);
        description_ = fmt::format("random, {} plies, seed {}", random_plies_, seed_);
        return;
    }
    const bool english_set =
        source == "three-move" || source == "eleven-man" || source == "unbalanced";
    if (english_set && !english) {
        throw Error(fmt::format(
            "the {} openings are for English checkers on its usual board; use random", source));
    }
    if (source == "unbalanced" || source == "balanced") {
        const std::string text(english_set ? embedded::unbalanced_openings
                                           : balanced_openings(variant));
        list_ = read_fen_lines(variant, TextSource::from_text(text), chosen);
    } else if (english_set) {
        list_ = source == "three-move" ? three_move_ballots(choice.barred) : eleven_man_ballots();
    } else if (source == "start") {
        list_ = {{"start", variant.start_position()}};
    } else {
        list_ = read_file(variant, chosen);
        file_ = source;
    }
    for (Opening& opening : list_) {
        opening.moves.resize(
            std::min<std::size_t>(opening.moves.size(), choice.plies.value_or(max_game_plies)));
    }
    check_playable(variant, list_, source);

    // A file's folder is left out, since it may differ between the machines of one match.
    description_ =
        fmt::format("{}, {} in all, checksum {}", source.substr(source.find_last_of("/\\") + 1),
                    with_thousands(list_.size()), checksum_of_openings(variant, list_));
    if (choice.shuffle.value_or(english_set || source == "balanced")) {
        Random random(seed_);
        for (std::size_t i = list_.size() - 1; i > 0; --i) {
            std::swap(list_[i], list_[random.below(i + 1)]);
        }
        description_ += fmt::format(", shuffled by seed {}", seed_);
    }
}

std::optional<std::int64_t> Openings::size() const {
    return list_.empty() ? std::nullopt : std::optional<std::int64_t>(list_.size());
}

Opening Openings::for_round(std::int64_t round) const {
    const auto place = static_cast<std::uint64_t>(round);
    return list_.empty() ? random_opening(variant_, random_plies_, scramble(seed_) + place)
                         : list_[place % list_.size()];
}

std::vector<Opening> three_move_ballots(bool with_barred) {
    std::vector<Opening> ballots;
    for (const Game& game : three_move_lines(with_barred)) {
        ballots.push_back({"three-move", game.start(), game.moves()});
    }
    return ballots;
}

std::vector<Opening> eleven_man_ballots() {
    const Position full = english_variant().start_position();
    std::vector<Opening> ballots;
    for (const Game& game : eleven_man_lines()) {
        std::vector<int> gone;
        for (Square square = 1; square <= english_variant().board.square_count(); ++square) {
            if (game.start()[square] != full[square]) {
                gone.push_back(square);
            }
        }
        ballots.push_back({fmt::format("eleven-man without {} and {}", gone.at(0), gone.at(1)),
                           game.start(), game.moves()});
    }
    return ballots;
}

Opening random_opening(const Variant& variant, int plies, std::uint64_t seed) {
    constexpr int tries = 200;
    Random random(seed);
    std::optional<Opening> found;
    for (int attempt = 0; attempt < tries; ++attempt) {
        Game game(variant);
        while (game.plies() < plies && !game.result()) {
            game.play(Move(random.pick(game.legal_moves())));
        }
        if (!game.result()) {
            found = {"random", game.start(), game.moves()};
            if (keeps_material_level(game, 2)) {
                break;
            }
        }
    }
    if (!found) {
        throw Error(fmt::format("random games end within {} plies here; ask for fewer", plies));
    }
    return *found;
}

}  // namespace crownhead::match
