#include "crownhead/notation/pdn_query.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <numeric>

#include "crownhead/base/error.hpp"
#include "crownhead/notation/ballots.hpp"
#include "crownhead/notation/fen.hpp"
#include "crownhead/notation/move_text.hpp"

namespace crownhead {
namespace {

PdnResult with_winner_reversed(PdnResult result) {
    if (result == PdnResult::white_wins || result == PdnResult::black_wins) {
        return win_for(result == PdnResult::white_wins ? Side::black : Side::white);
    }
    return result;
}

/// Moves on until `fits` holds. False if the line ends first.
template <class Fits>
bool advance_until(LineCursor& cursor, const Fits& fits) {
    while (!fits()) {
        if (cursor.ended()) {
            return false;
        }
        cursor.advance();
    }
    return true;
}

}  // namespace

std::uint64_t ResultCounts::games() const {
    return std::accumulate(counts_.begin(), counts_.end(), std::uint64_t{0});
}

bool PdnFinder::Course::plays_moves(LineCursor& cursor) const {
    return std::all_of(then.begin(), then.end(), [&](const PieceSets& next) {
        if (cursor.next_move().empty()) {
            return false;
        }
        cursor.advance();
        return cursor.position() == next;
    });
}

bool PdnFinder::Course::finds_shape(LineCursor& cursor) const {
    // Material in the middle of an exchange is nobody's idea of an ending.
    return advance_until(cursor, [&] {
        return (!pattern || pattern->matches(cursor.position())) &&
               (!material || (!cursor.captures_next() && material->matches(cursor.position())));
    });
}

std::optional<LineCursor> PdnFinder::Course::find(LineCursor cursor) const {
    LineCursor after = cursor;
    const auto begins_here = [&] {
        if (start && cursor.position() != *start) {
            return false;
        }
        after = cursor;
        return plays_moves(after);
    };
    const bool begins = floats ? advance_until(cursor, begins_here) : begins_here();
    return begins && finds_shape(after) ? std::optional(after) : std::nullopt;
}

PdnFinder::PdnFinder(PdnQuery query) : query_(std::move(query)), tags_(query_) {
    if (!query_.ballot.empty()) {
        if (!query_.fen.empty()) {
            throw Error("give a ballot or a FEN, but not both");
        }
        query_.fen = format_fen(english_variant(), find_ballot(query_.ballot).game.position());
        query_.variant = english_variant();
    }
    if (!query_.material.empty()) {
        MaterialFilter::parse(query_.material, false);
    }
}

std::optional<PdnMatch> PdnFinder::add(const PdnGame& game) {
    const bool may_match = !target_for(game.variant).courses.empty() && tags_.matches(game);
    auto found = may_match ? match(game.variant, pack_line(game)) : std::nullopt;
    if (found) {
        count(game.variant, *found, game.outcome());
    }
    return found;
}

std::optional<PdnMatch> PdnFinder::match(const Variant& variant, std::string_view packed_line) {
    for (const Course& course : target_for(variant).courses) {
        if (const auto at = course.find(LineCursor(variant.board, packed_line))) {
            return PdnMatch{at->ply(), course.mirrored, std::string(at->next_move())};
        }
    }
    return std::nullopt;
}

void PdnFinder::count(const Variant& variant, const PdnMatch& match, PdnResult result,
                      std::uint64_t games) {
    result = match.mirrored ? with_winner_reversed(result) : result;
    totals_.add(result, games);
    if (!match.next.empty()) {
        const Move move = unpack_move(match.next);
        next_moves_[format_move(variant, match.mirrored ? mirrored(variant.board, move) : move)]
            .add(result, games);
    }
}

std::optional<std::vector<PdnFinder::Anchor>> PdnFinder::anchors(const Variant& variant) {
    std::vector<Anchor> found;
    for (const Course& course : target_for(variant).courses) {
        if (!course.start) {
            return std::nullopt;
        }
        found.push_back(
            {course.then.empty() ? *course.start : course.then.back(), course.mirrored});
    }
    return found;
}

bool PdnFinder::asks_only_for_anchors() const {
    return tags_.is_empty() && query_.pattern.empty() && query_.material.empty() &&
           (query_.any_order || (!query_.fen.empty() && query_.moves.empty()));
}

std::vector<std::pair<std::string, ResultCounts>> PdnFinder::next_moves() const {
    std::vector<std::pair<std::string, ResultCounts>> moves(next_moves_.begin(), next_moves_.end());
    std::stable_sort(moves.begin(), moves.end(), [](const auto& a, const auto& b) {
        return a.second.games() > b.second.games();
    });
    return moves;
}

std::string PdnFinder::fault() const {
    std::string first;
    for (const Target& target : targets_) {
        if (!target.courses.empty()) {
            return "";
        }
        first = first.empty() ? target.fault : first;
    }
    return first;
}

const PdnFinder::Target& PdnFinder::target_for(const Variant& variant) {
    for (const Target& target : targets_) {
        if (target.variant == variant) {
            return target;
        }
    }
    Target& target = targets_.emplace_back(Target{variant});
    if (query_.variant.value_or(variant) != variant) {
        return target;
    }
    try {
        target.courses.push_back(course_for(variant, false));
        if (query_.mirror) {
            target.courses.push_back(course_for(variant, true));
        }
    } catch (const Error& error) {
        target.fault = fmt::format("in {}, {}", variant.name, error.what());
    }
    return target;
}

PdnFinder::Course PdnFinder::course_for(const Variant& variant, bool mirror) const {
    const bool has_fen = !query_.fen.empty();
    Game game(variant, has_fen ? parse_fen(variant, query_.fen) : variant.start_position());
    play_moves(game, query_.moves);
    const auto seen = [&] {
        const Board& board = variant.board;
        return PieceSets::of(board, mirror ? mirrored(board, game.position()) : game.position());
    };
    // No game opens with the colours reversed, so there only the position can come about.
    const bool any_order = query_.any_order || (mirror && !has_fen && game.plies() > 0);
    Course course{.floats = has_fen || any_order, .mirrored = mirror};
    if (course.floats || game.plies() > 0) {
        for (; !any_order && game.plies() > 0; game.undo()) {
            course.then.insert(course.then.begin(), seen());
        }
        course.start = seen();
    }
    if (!query_.pattern.empty()) {
        course.pattern = BoardPattern::parse(variant, query_.pattern, mirror);
    }
    if (!query_.material.empty()) {
        course.material = MaterialFilter::parse(query_.material, mirror);
    }
    return course;
}

}  // namespace crownhead
