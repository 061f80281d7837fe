#include "reason.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <cassert>
#include <functional>

#include "crownhead/notation/move_text.hpp"
#include "judgement.hpp"

namespace crownhead::review {
namespace {

/// Beyond this a line says little about the move that began it.
constexpr std::size_t horizon = 20;
constexpr std::size_t king_horizon = 10;
constexpr std::size_t spare_plies = 6;
/// A longer lead-in is summed up by its first move.
constexpr std::size_t plies_quoted = 4;

/// The pieces that one side has taken, less those that it has lost.
struct Material {
    int pieces = 0;
    /// Those of them that were kings.
    int kings = 0;
};

/// How the side to move wins material in a line, and keeps it to the line's end.
struct Gain {
    /// The exchange that does it, as places in the line: its first move, and one past its last.
    std::size_t begin = 0;
    std::size_t end = 0;
    /// The pieces that change hands in that exchange.
    int given = 0;
    int taken = 0;
    /// Of the whole line so far.
    Material net{};
};

std::string number_word(int number) {
    constexpr std::array words = {"no",   "one", "two",   "three", "four",
                                  "five", "six", "seven", "eight", "nine"};
    return number < std::ssize(words) ? words.at(number) : std::to_string(number);
}

/// What one side gains in a line. When the opponent's move begins the line, that is the move being
/// judged: what it captures counts, but a claim and its plies start with the reply.
class LineEvents {
public:
    LineEvents(Game game, std::span<const Move> line, Side side) : variant_(game.variant()) {
        const std::size_t skipped = game.turn() == side ? 0 : 1;
        const int kings_before = game.position().count(king_of(side));
        Material lead;
        for (const Move& move : line.first(std::min(line.size(), longest_line))) {
            const Position before = game.position();
            const int sign = before.turn == side ? 1 : -1;
            game.play(move);
            for (const Square victim : move.captured) {
                lead.pieces += sign;
                lead.kings += is_king(before[victim]) ? sign : 0;
            }
            plies_.push_back({.lead = lead,
                              .quiet = !game.can_capture(),
                              .crowns = sign > 0 && !is_king(before[move.from()]) &&
                                        is_king(game.position()[move.to()])});
        }
        line_ = line.first(plies_.size()).subspan(skipped);
        plies_.erase(plies_.begin(), plies_.begin() + static_cast<std::ptrdiff_t>(skipped));
        ends_with_more_kings_ = game.position().count(king_of(side)) > kings_before;
        if (const auto result = game.result(); result && result->winner == side) {
            win_reason_ = result->reason;
        }
    }

    std::optional<Gain> gain() const {
        for (std::size_t ply = 0; ply < std::min(plies_.size(), horizon); ++ply) {
            if (values_pieces() && keeps_lead(ply)) {
                return exchange_ending_at(ply);
            }
        }
        return std::nullopt;
    }

    /// Whether this line comes to as much as another's gain, and about as soon. Far down a drawn
    /// line, pieces are given away for no reason.
    bool matches(const Gain& gain) const {
        const auto early = std::span(plies_).first(std::min(plies_.size(), gain.end + spare_plies));
        const auto last = std::find_if(early.rbegin(), early.rend(), std::mem_fn(&Ply::quiet));
        return last != early.rend() && last->lead.pieces >= gain.net.pieces;
    }

    /// "a two-for-one shot starting 19-15".
    std::optional<Claim> shot(const Gain& gain) const {
        if (gain.given == 0 || gain.taken - gain.given != gain.net.pieces ||
            gain.begin > plies_quoted) {
            return std::nullopt;
        }
        const std::string lead_in = gain.begin == 0 ? "" : ", after " + moves(gain.begin);
        return Claim{fmt::format("{} {}-for-{} shot starting {}{}", gain.taken == 8 ? "an" : "a",
                                 number_word(gain.taken), number_word(gain.given),
                                 format_move(variant_, line_[gain.begin]), lead_in),
                     gain.end};
    }

    /// "a man after 22-18 9-13 18x9", or "two pieces within five moves, starting 22-18".
    Claim material_gain(const Gain& gain, std::size_t most_quoted = plies_quoted + 1) const {
        const auto [pieces, kings] = gain.net;
        const std::string what = pieces > 1   ? number_word(pieces) + " pieces"
                                 : kings == 0 ? "a man"
                                 : kings == 1 ? "a king"
                                              : "a piece";
        const std::string way =
            gain.end <= most_quoted
                ? "after " + moves(gain.end)
                : fmt::format("within {} moves, starting {}",
                              number_word(static_cast<int>(gain.end + 1) / 2), moves(1));
        return {what + ' ' + way, gain.end};
    }

    /// "a block starting 21-25", when the line ends with the game won.
    std::optional<Claim> game_end() const {
        if (!win_reason_ || line_.empty()) {
            return std::nullopt;
        }
        const bool block = win_reason_ == GameResult::Reason::no_moves && values_pieces();
        return Claim{fmt::format("a {} starting {}", block ? "block" : "forced win", moves(1)),
                     line_.size()};
    }

    /// "starting 9-5", when a man is soon crowned, and not just to be captured.
    std::optional<Claim> crowning() const {
        const std::size_t ply =
            std::find_if(plies_.begin(), plies_.end(), std::mem_fn(&Ply::crowns)) - plies_.begin();
        if (ply >= std::min(plies_.size(), king_horizon) || !ends_with_more_kings_ ||
            !values_pieces()) {
            return std::nullopt;
        }
        return Claim{"starting " + moves(1), ply + 1};
    }

    /// False for a line that is too short to tell.
    bool crowns_nothing() const {
        return plies_.size() >= king_horizon &&
               std::none_of(plies_.begin(), plies_.end(), std::mem_fn(&Ply::crowns));
    }

    /// The first few moves.
    std::string moves(std::size_t count) const {
        return format_moves(variant_, line_.first(std::min(count, line_.size())));
    }

private:
    struct Ply {
        Material lead;
        /// No capture is due.
        bool quiet;
        bool crowns;
    };

    bool values_pieces() const { return variant_.rules.goal != Goal::giveaway; }

    /// Two men for a king are no gain, and nor is a piece that is only lent.
    bool keeps_lead(std::size_t ply) const {
        const Material lead = plies_[ply].lead;
        const auto rest = std::span(plies_).subspan(ply);
        const auto gives_back = [&](const Ply& later) {
            return later.quiet && later.lead.pieces < lead.pieces;
        };
        return plies_[ply].quiet && lead.pieces > 0 && lead.kings >= 0 &&
               std::none_of(rest.begin(), rest.end(), gives_back);
    }

    /// The exchange reaches back for as long as the opponent had to capture.
    Gain exchange_ending_at(std::size_t ply) const {
        Gain gain{.begin = ply - ply % 2, .end = ply + 1, .net = plies_[ply].lead};
        while (gain.begin > 0 && line_[gain.begin - 1].is_capture()) {
            gain.begin -= 2;
        }
        for (std::size_t i = gain.begin; i < gain.end; ++i) {
            (i % 2 == 0 ? gain.taken : gain.given) += line_[i].captured.size();
        }
        return gain;
    }

    Variant variant_;
    std::span<const Move> line_;
    std::vector<Ply> plies_;
    bool ends_with_more_kings_ = false;
    std::optional<GameResult::Reason> win_reason_;
};

/// A move with the play that follows it, and what that is worth to the mover.
struct Choice {
    std::span<const Move> line;
    Value value;
};

std::optional<Claim> material_won(const LineEvents& events) {
    const auto gain = events.gain();
    if (!gain) {
        return std::nullopt;
    }
    return events.shot(*gain).value_or(events.material_gain(*gain).with_prefix("the win of"));
}

/// What the opponent gets from the worse move, and would not from the better one. Material is
/// named only where the score shows that nothing makes up for it.
std::optional<Claim> what_it_allows(const Game& game, const Choice& worse, const Choice& better) {
    const LineEvents reply(game, worse.line, opponent(game.turn()));
    const LineEvents other_line(game, better.line, opponent(game.turn()));
    const auto gain = reply.gain();
    if (gain && worse.value.chances() <= lost_chances && !other_line.matches(*gain)) {
        const auto shot = reply.shot(*gain);
        return shot ? shot->with_prefix("allows") : reply.material_gain(*gain).with_prefix("loses");
    }
    if (const auto game_end = reply.game_end(); game_end && worse.value.outcome == Outcome::loss) {
        return game_end->with_prefix("allows");
    }
    const auto crowning = reply.crowning();
    if (crowning && worse.value.chances() < worse_chances && other_line.crowns_nothing()) {
        return crowning->with_prefix("lets a man through to be crowned,");
    }
    return std::nullopt;
}

/// What the better move gets, and the worse one does not.
std::optional<Claim> what_it_gains(const Game& game, const Choice& better, const Choice& worse) {
    const LineEvents events(game, better.line, game.turn());
    const LineEvents other_line(game, worse.line, game.turn());
    const auto gain = events.gain();
    if (gain && better.value.chances() >= 1 - lost_chances && !other_line.matches(*gain)) {
        return material_won(events);
    }
    if (auto game_end = events.game_end(); game_end && better.value.outcome == Outcome::win) {
        return game_end;
    }
    const auto crowning = events.crowning();
    if (crowning && better.value.chances() > 1 - worse_chances && other_line.crowns_nothing()) {
        return crowning->with_prefix("a way to a king");
    }
    return std::nullopt;
}

/// Whether the worse move mostly gives up an advantage, rather than getting into trouble.
bool is_missed_chance(const Choice& worse, const Choice& better) {
    return worse.value.chances() > lost_chances &&
           better.value.chances() - 0.5 >= 0.5 - worse.value.chances();
}

/// For lines that show no gain of material, no king and no end of the game.
Claim general_reason(const Variant& variant, const Choice& worse, const Choice& better) {
    if (worse.value.outcome == Outcome::draw) {
        return {better.value.outcome ? "turns a won ending into a draw" : "settles for a draw"};
    }
    const double left = worse.value.chances();
    const char* words =
        left <= losing_chances ? "leaves a losing position" : "leaves the harder game";
    if (worse.value.outcome == Outcome::loss) {
        words = "loses by force";
    } else if (is_missed_chance(worse, better)) {
        words = left > 1 - worse_chances                       ? "eases the pressure"
                : better.value.chances() >= 1 - losing_chances ? "lets the win slip"
                                                               : "lets the advantage slip";
    }
    if (worse.line.size() < 2) {
        return {words};
    }
    return {fmt::format("{} after {}", words, format_move(variant, worse.line[1]))};
}

/// Why `worse` is worse, by its own line.
Claim fault_of(const Game& game, const Choice& worse, const Choice& better) {
    const auto allowed =
        is_missed_chance(worse, better) ? std::nullopt : what_it_allows(game, worse, better);
    return allowed ? *allowed : general_reason(game.variant(), worse, better);
}

void explain_error(const Game& game, MoveReview& move, const Choice& played) {
    const Choice best{move.best_line, move.best};
    const auto missed =
        is_missed_chance(played, best) ? what_it_gains(game, best, played) : std::nullopt;
    const Claim claim = missed ? missed->with_prefix("misses") : fault_of(game, played, best);
    move.reason = claim.text;
    (missed ? move.cited.best_line : move.cited.reply) = claim.plies;
}

void explain_only_move(const Game& game, MoveReview& move, const Choice& played,
                       const Choice& next_best) {
    Claim merit{"nothing else holds"};
    if (played.value.chances() >= 1 - lost_chances) {
        const auto found = what_it_gains(game, played, next_best);
        merit = found ? found->with_prefix("finds") : Claim{"nothing else wins"};
    }
    const Claim fault = fault_of(game, next_best, played);
    move.reason = fmt::format("{}; the next best, {}, {}", merit.text,
                              format_move(game.variant(), next_best.line.front()), fault.text);
    move.cited = {.reply = std::max<std::size_t>(merit.plies, 1) - 1, .other = fault.plies + 1};
}

}  // namespace

std::vector<Move> trim_line(const Game& start, std::vector<Move> line) {
    Game game = start;
    std::size_t length = 1;
    for (std::size_t ply = 0;
         ply < std::min(line.size(), longest_line) && game.plies() < max_game_plies; ++ply) {
        game.play(line[ply]);
        length = game.can_capture() ? length : ply + 1;
    }
    line.resize(std::min(line.size(), length));
    return line;
}

std::optional<std::string> describe_success(const Game& game, std::span<const Move> line) {
    const LineEvents events(game, line, game.turn());
    if (const auto gain = material_won(events)) {
        return gain->text;
    }
    if (const auto game_end = events.game_end()) {
        return game_end->text;
    }
    const auto crowning = events.crowning();
    return crowning ? std::optional(crowning->with_prefix("a way to a king").text) : std::nullopt;
}

std::optional<Claim> quote_gain(const Game& game, std::span<const Move> line) {
    const LineEvents events(game, line, game.turn());
    const auto gain = events.gain();
    return gain ? std::optional(events.material_gain(*gain, longest_line).with_prefix("the win of"))
                : std::nullopt;
}

void explain(const Game& game, MoveReview& move, const Value& next_best) {
    assert(move.verdict != Verdict::none && (is_error(move.verdict) || !move.others.empty()));
    std::vector<Move> line = move.reply;
    line.insert(line.begin(), move.move);
    if (is_error(move.verdict)) {
        explain_error(game, move, {line, move.played});
    } else {
        explain_only_move(game, move, {line, move.played}, {move.others.front(), next_best});
    }
}

}  // namespace crownhead::review
