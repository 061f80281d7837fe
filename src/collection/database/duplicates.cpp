#include "duplicates.hpp"

#include <algorithm>
#include <array>

#include "crownhead/base/checksum.hpp"
#include "crownhead/base/text.hpp"
#include "crownhead/notation/pdn_date.hpp"
#include "packed_game.hpp"

namespace crownhead::collection {
namespace {

/// The words of a tag without case, accents or punctuation, so that "?" has none.
std::vector<std::string> words_of(std::string_view text) {
    std::string folded = fold(text);
    const auto is_sign = [](char c) { return (c & 0x80) == 0 && !is_letter(c) && !is_digit(c); };
    std::replace_if(folded.begin(), folded.end(), is_sign, ' ');
    const auto words = split_words(folded);
    return {words.begin(), words.end()};
}

/// "Tinsley, Marion" is "Marion Tinsley".
std::string name_of(const PdnGame& game, Side side) {
    std::vector<std::string> words = words_of(game.player(side));
    std::sort(words.begin(), words.end());
    return join(words, " ");
}

/// The event, the round and the date, each empty if it is unknown.
std::array<std::string, 3> occasion_of(const PdnGame& game) {
    return {join(words_of(game.event()), " "), join(words_of(game.tag("Round")), " "),
            join(words_of(game.tag("Date")), " ")};
}

bool may_be_same_occasion(const PdnGame& a, const PdnGame& b) {
    const auto ours = occasion_of(a);
    const auto theirs = occasion_of(b);
    const auto agree = [&](std::size_t i) {
        return ours[i].empty() || theirs[i].empty() || ours[i] == theirs[i];
    };
    const auto our_date = read_date(a.tag("Date"));
    const auto their_date = read_date(b.tag("Date"));
    const bool dates_meet = our_date && their_date && our_date->first <= their_date->last &&
                            their_date->first <= our_date->last;
    return agree(0) && agree(1) && (agree(2) || dates_meet);
}

std::int64_t notes_sum(const PdnGame& game) {
    const PdnLine& line = game.main_line;
    const auto is_bare = [](const PdnStep& step) {
        return step.comment.empty() && step.mark.empty() && step.nags.empty() &&
               step.variations.empty();
    };
    if (line.comment.empty() && line.comment_after.empty() &&
        std::all_of(line.steps.begin(), line.steps.end(), is_bare)) {
        return 0;
    }
    PdnGame untagged = game;
    untagged.tags.clear();
    // Programs break the lines of a comment in different places.
    std::uint64_t sum = 0;
    const std::string text = format_pdn(untagged);
    for (const std::string_view word : split_words(text)) {
        sum = checksum(word, sum);
    }
    return static_cast<std::int64_t>(sum | 1);
}

}  // namespace

Fingerprint Fingerprint::of(const PdnGame& game, std::int64_t variant,
                            std::string_view packed_line) {
    const std::string who = name_of(game, Side::white) + '\n' + name_of(game, Side::black) + '\n' +
                            format_result(game.variant, game.outcome());
    const auto [event, round, date] = occasion_of(game);
    return {static_cast<std::int64_t>(checksum(who, checksum(packed_line, variant))),
            static_cast<std::int64_t>(checksum(event + '\n' + round + '\n' + date)),
            notes_sum(game)};
}

// Two engines may repeat a game in thousands of rounds, so few of another occasion are looked at.
DuplicateFinder::DuplicateFinder(Connection& connection)
    : candidates_(
          connection,
          "SELECT tags FROM games WHERE play_sum = ?1 AND occasion_sum = ?2"
          " AND ?3 IN (0, notes_sum) UNION ALL"
          " SELECT tags FROM (SELECT tags, notes_sum FROM games WHERE play_sum = ?1 LIMIT 20)"
          " WHERE ?3 IN (0, notes_sum)") {}

bool DuplicateFinder::has(const PdnGame& game, const Fingerprint& print) {
    bool found = false;
    for (candidates_.with(print.play, print.occasion, print.notes); !found && candidates_.step();) {
        PackedGame{&game.variant, candidates_.bytes(0), "", game.red, ""}.unpack_heading(stored_);
        found = may_be_same_occasion(game, stored_);
    }
    candidates_.reset();
    return found;
}

}  // namespace crownhead::collection
