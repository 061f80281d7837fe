#include "crownhead/match/suite.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "crownhead/base/text.hpp"
#include "crownhead/notation/fen.hpp"
#include "crownhead/notation/fen_file.hpp"
#include "crownhead/notation/move_text.hpp"

namespace crownhead::match {
namespace {

constexpr std::size_t most_problems = 100'000;

bool is_operation(std::string_view word) {
    return equals_ignoring_case(word, "bm") || equals_ignoring_case(word, "am");
}

/// Cuts off the name, which follows `#` or, as in EPD, `id`.
std::string take_name(std::string& line) {
    const std::size_t hash = line.find('#');
    const std::size_t id = line.find("id \"");
    const std::size_t cut = std::min({hash, id, line.size()});
    std::string name = line.substr(std::min(cut + (cut == hash ? 1 : 4), line.size()));
    line.resize(cut);
    return without_controls(trim(cut == hash ? name : name.substr(0, name.find('"'))));
}

std::optional<SuiteProblem> read_problem(std::string line, const InputSettings& settings) {
    const std::string name = take_name(line);
    if (is_blank_line(line)) {
        return std::nullopt;
    }
    // Spreadsheets and EPD put these between the fields.
    std::string spaced = line;
    std::replace_if(
        spaced.begin(), spaced.end(), [](char c) { return c == ';' || c == ',' || c == '"'; }, ' ');
    const auto words = split_words(spaced);
    const auto first = std::find_if(words.begin(), words.end(), is_operation);
    if (first == words.end()) {
        throw Error("write the FEN, and then bm and the best moves, or am and those to avoid");
    }
    SuiteProblem problem{.name = name,
                         .game = settings.game_from(line.substr(0, first->data() - spaced.data()))};
    std::vector<Move>* moves = nullptr;
    for (auto word = first; word != words.end(); ++word) {
        if (!is_operation(*word)) {
            moves->push_back(parse_move(problem.game, word->substr(0, word->find_first_of("!?"))));
        } else if (word + 1 == words.end() || is_operation(word[1])) {
            throw Error(fmt::format("{} has no move", *word));
        } else {
            moves = equals_ignoring_case(*word, "bm") ? &problem.best : &problem.bad;
        }
    }
    return problem;
}

}  // namespace

bool SuiteProblem::is_solved_by(const Move& move) const {
    const auto is_it = [&](const Move& listed) { return listed.same_effect(move); };
    return (best.empty() || std::ranges::any_of(best, is_it)) && std::ranges::none_of(bad, is_it);
}

std::vector<SuiteProblem> read_suite(const std::string& path, const InputSettings& settings) {
    std::vector<SuiteProblem> problems;
    LineReader lines(settings.open(path));
    try {
        while (const auto line = lines.next()) {
            auto problem = read_problem(*line, settings);
            if (!problem) {
                continue;
            }
            if (problems.size() == most_problems) {
                throw Error(
                    fmt::format("a suite has at most {} problems", with_thousands(most_problems)));
            }
            if (!problems.empty() && problem->game.variant() != problems[0].game.variant()) {
                throw Error("this position is of another variant than the first; give --variant");
            }
            problem->line = lines.line_number();
            problems.push_back(std::move(*problem));
        }
    } catch (const Error& error) {
        throw Error(
            fmt::format("{}, line {}: {}", file_name(path), lines.line_number(), error.what()));
    }
    if (problems.empty()) {
        throw Error(file_name(path) + " holds no problem");
    }
    return problems;
}

SuiteAnswer answer_problem(Examinee& engine, const SuiteProblem& problem) {
    Reply reply;
    const auto failure = engine.examine(problem.game, [&](Player& player) {
        check_counters_reach(engine.spec(), problem.game);
        reply = ask_for_move(player, engine.spec(), problem.game);
    });
    SuiteAnswer answer{.move = reply.move, .time = reply.time, .failure = failure};
    if (failure || !reply.move || !problem.is_solved_by(*reply.move)) {
        return answer;
    }
    answer.solved = {*reply.move, reply.time, reply.depth};
    for (auto earlier = reply.preferences.rbegin();
         earlier != reply.preferences.rend() && problem.is_solved_by(earlier->move); ++earlier) {
        answer.solved = *earlier;
    }
    return answer;
}

}  // namespace crownhead::match
