#include "reason.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <array>

#include "crownhead/notation/move_text.hpp"
#include "judgement.hpp"

namespace crownhead::review {
namespace {

/// Beyond this a line says little about the move that began it.
constexpr std::size_t horizon = 20;
constexpr std::size_t king_horizon = 10;
/// A piece that is given back within these plies was only lent.
constexpr std::size_t plies_to_keep = 5;
/// A longer lead-in is summed up by its first move.
constexpr std::size_t plies_quoted = 4;

std::string number_word(int number) {
    constexpr std::array words = {"no",   "one", "two",   "three", "four",
                                  "five", "six", "seven", "eight", "nine"};
    return number < std::ssize(words) ? words.at(number) : std::to_string(number);
}

/// What one ply of a line leaves behind, for the side that began the line.
struct Snapshot {
    int lead = 0;
    /// No capture is due.
    bool calm = false;
    bool crowned = false;
    bool took_king = false;
    std::optional<GameResult> result{};
};

std::vector<Snapshot> snapshots_of(Game game, std::span<const Move> line) {
    std::vector<Snapshot> snapshots;
    int lead = 0;
    for (const Move& move : line) {
        if (snapshots.size() == horizon + plies_to_keep || game.plies() == max_game_plies) {
            break;
        }
        const Position before = game.position();
        game.play(move);
        lead += (snapshots.size() % 2 == 0 ? 1 : -1) * move.captured.size();
        const auto& next = game.legal_moves();
        snapshots.push_back(
            {.lead = lead,
             .calm = next.empty() || !next.front().is_capture(),
             .crowned = !is_king(before[move.from()]) && is_king(game.position()[move.to()]),
             .took_king = std::any_of(move.captured.begin(), move.captured.end(),
                                      [&](Square victim) { return is_king(before[victim]); }),
             .result = game.result()});
    }
    return snapshots;
}

/// Whether the lead stays above `debt` at each calm moment from `ply` on, of which there is one.
bool keeps_lead(const std::vector<Snapshot>& snapshots, std::size_t ply, int debt) {
    const auto from = snapshots.begin() + static_cast<std::ptrdiff_t>(ply);
    const auto to =
        from + static_cast<std::ptrdiff_t>(std::min(plies_to_keep + 1, snapshots.size() - ply));
    return from->calm &&
           std::none_of(from, to, [&](const Snapshot& at) { return at.calm && at.lead <= debt; });
}

bool crowns_soon(const Game& game, std::span<const Move> line) {
    const auto snapshots = snapshots_of(game, line);
    for (std::size_t ply = 0; ply < std::min(snapshots.size(), king_horizon); ply += 2) {
        if (snapshots[ply].crowned) {
            return true;
        }
    }
    return false;
}

/// How the side to move has won by the end of the line, if it has.
std::optional<GameResult::Reason> win_in_line(const Game& game, std::span<const Move> line) {
    const auto snapshots = snapshots_of(game, line);
    const auto result = snapshots.empty() ? std::nullopt : snapshots.back().result;
    return result && result->winner == game.turn() ? std::optional(result->reason) : std::nullopt;
}

std::string pieces_won(const Gain& gain) {
    if (gain.net > 1) {
        return number_word(gain.net) + " pieces";
    }
    return gain.takes_king ? "a king" : "a man";
}

bool is_shot(const Gain& gain) {
    return gain.given > 0 && gain.taken > gain.given && gain.begin <= plies_quoted;
}

std::string describe_shot(const Variant& variant, std::span<const Move> line, const Gain& gain) {
    const std::string shot = fmt::format(
        "{} {}-for-{} shot starting {}", gain.taken == 8 ? "an" : "a", number_word(gain.taken),
        number_word(gain.given), format_move(variant, line[gain.begin]));
    return gain.begin == 0 ? shot
                           : shot + ", after " + format_moves(variant, line.first(gain.begin));
}

/// "after 22-18 9-13 18x9", or for a long way "within five moves, starting 22-18".
std::string describe_way(const Variant& variant, std::span<const Move> line, const Gain& gain) {
    if (gain.end <= plies_quoted + 1) {
        return "after " + format_moves(variant, line.first(gain.end));
    }
    return fmt::format("within {} moves, starting {}",
                       number_word(static_cast<int>(gain.end + 1) / 2),
                       format_move(variant, line.front()));
}

std::string describe_gain(const Variant& variant, std::span<const Move> line, const Gain& gain) {
    return is_shot(gain) ? describe_shot(variant, line, gain)
                         : fmt::format("the win of {} {}", pieces_won(gain),
                                       describe_way(variant, line, gain));
}

std::optional<std::string> describe_finish(const Game& game, std::span<const Move> line) {
    const auto reason = win_in_line(game, line);
    if (!reason) {
        return std::nullopt;
    }
    const bool block =
        reason == GameResult::Reason::no_moves && game.variant().rules.goal != Goal::giveaway;
    return fmt::format("a {} starting {}", block ? "block" : "forced win",
                       format_move(game.variant(), line.front()));
}

Game after(Game game, const Move& move) {
    game.play(move);
    return game;
}

/// What the opponent gets from the played move, and would not from the better one.
std::optional<std::string> what_it_allows(const Game& game, const MoveReview& move) {
    const Variant& variant = game.variant();
    const Game played = after(game, move.move);
    const Game better = after(game, move.best_line.front());
    const auto better_reply = std::span(move.best_line).subspan(1);
    const auto gain = find_gain(played, move.reply, move.move.captured.size());
    const auto anyway = find_gain(better, better_reply, move.best_line.front().captured.size());
    if (gain && (!anyway || anyway->net < gain->net || anyway->end > gain->end)) {
        return is_shot(*gain) ? "allows " + describe_shot(variant, move.reply, *gain)
                              : fmt::format("loses {} {}", pieces_won(*gain),
                                            describe_way(variant, move.reply, *gain));
    }
    if (const auto finish = describe_finish(played, move.reply)) {
        return "allows " + *finish;
    }
    if (variant.rules.goal != Goal::giveaway && crowns_soon(played, move.reply) &&
        !crowns_soon(better, better_reply)) {
        return "lets a man through to be crowned, starting " +
               format_move(variant, move.reply.front());
    }
    return std::nullopt;
}

/// What the better move gets, and the played one does not.
std::optional<std::string> what_it_misses(const Game& game, const MoveReview& move) {
    std::vector<Move> line = move.reply;
    line.insert(line.begin(), move.move);
    const auto gain = find_gain(game, move.best_line);
    const auto anyway = find_gain(game, line);
    if (anyway ? !gain || gain->net <= anyway->net : !gain && crowns_soon(game, line)) {
        const auto finish = describe_finish(game, move.best_line);
        return finish ? std::optional("misses " + *finish) : std::nullopt;
    }
    const auto success = describe_success(game, move.best_line);
    return success ? std::optional("misses " + *success) : std::nullopt;
}

/// For lines in which nothing can be pointed at.
std::string general_reason(const Variant& variant, const MoveReview& move) {
    const std::string answer =
        move.reply.empty() ? "" : " after " + format_move(variant, move.reply.front());
    const double left = move.played.chances();
    if (move.played.outcome == Outcome::draw) {
        return move.best.outcome ? "turns a won ending into a draw" : "settles for a draw";
    }
    if (left <= lost_chances) {
        return (move.played.outcome ? "leads to a lost ending" : "leaves a losing position") +
               answer;
    }
    if (left < 0.5) {
        return "leaves the harder game" + answer;
    }
    return (left > 1 - worse_chances ? "eases the pressure" : "lets the advantage slip") + answer;
}

}  // namespace

std::optional<Gain> find_gain(Game game, std::span<const Move> line, int debt) {
    if (game.variant().rules.goal == Goal::giveaway) {
        return std::nullopt;
    }
    const auto snapshots = snapshots_of(std::move(game), line);
    for (std::size_t ply = 0; ply < std::min(snapshots.size(), horizon); ++ply) {
        if (!keeps_lead(snapshots, ply, debt)) {
            continue;
        }
        // The exchange reaches back for as long as the opponent had to capture.
        Gain gain{.begin = ply - ply % 2, .end = ply + 1, .net = snapshots[ply].lead - debt};
        while (gain.begin > 0 && line[gain.begin - 1].is_capture()) {
            gain.begin -= 2;
        }
        int kings = 0;
        for (std::size_t i = gain.begin; i < gain.end; ++i) {
            (i % 2 == 0 ? gain.taken : gain.given) += line[i].captured.size();
            kings += snapshots[i].took_king ? (i % 2 == 0 ? 1 : -1) : 0;
        }
        gain.takes_king = kings > 0;
        return gain;
    }
    return std::nullopt;
}

std::optional<std::string> describe_success(const Game& game, std::span<const Move> line) {
    if (const auto gain = find_gain(game, line)) {
        return describe_gain(game.variant(), line, *gain);
    }
    if (auto finish = describe_finish(game, line)) {
        return finish;
    }
    if (game.variant().rules.goal != Goal::giveaway && crowns_soon(game, line)) {
        return "a way to a king starting " + format_move(game.variant(), line.front());
    }
    return std::nullopt;
}

std::string reason_for_error(const Game& game, const MoveReview& move) {
    // A side that is left worse wants to know why; any other, what it could have had.
    auto reason = move.played.chances() < 0.5 ? what_it_allows(game, move) : std::nullopt;
    if (!reason && move.best.chances() > 1 - worse_chances) {
        reason = what_it_misses(game, move);
    }
    return reason ? *reason : general_reason(game.variant(), move);
}

std::string reason_for_only_move(const Game& game, const MoveReview& move) {
    if (move.played.chances() < 1 - lost_chances) {
        return "nothing else holds";
    }
    const auto success = describe_success(game, move.best_line);
    return success ? "finds " + *success : "nothing else wins";
}

}  // namespace crownhead::review
