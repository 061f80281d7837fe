#include "pdn_inference.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "crownhead/base/error.hpp"
#include "crownhead/base/text.hpp"
#include "crownhead/notation/fen.hpp"
#include "pdn_tags.hpp"

namespace crownhead {
namespace {

constexpr std::size_t plies_to_overrule = 8;

std::string_view fen_of(const RawGame& raw) { return trim(tag_value(raw.tags, "FEN")); }

/// Every game of such a variant is a legal game of its parent too, so only a tag can name it.
bool replays_as_parent(const Variant& variant) {
    return variant.rules.goal != Goal::last_move || variant.rules.king_stops_behind_king ||
           variant.lettered_from_right;
}

/// Whether a set-up leaves nothing to tell the two apart, as with Frisian and Frysk.
bool differ_only_in_start(const Variant& a, const Variant& b) {
    return a.rules == b.rules && a.board == b.board;
}

bool fits(const FenClues& clues, const Variant& variant) {
    return clues.highest_square <= variant.board.square_count() &&
           (!clues.has_king_runs || variant.rules.king_run_limit != 0);
}

Reading read_from(const RawGame& raw, const Variant& variant, std::string_view fen) {
    Reading reading{.variant = &variant};
    try {
        reading.start = fen.empty() ? variant.start_position() : parse_fen(variant, fen);
    } catch (const Error& error) {
        reading.fen_error = error.what();
        return reading;
    }
    reading.replay = replay_line(raw, {0, raw.items.size()}, variant, reading.start);
    return reading;
}

bool gets_further(const Reading& a, const Reading& b) {
    return std::pair(a.fen_error.empty(), a.replay.steps.size()) >
           std::pair(b.fen_error.empty(), b.replay.steps.size());
}

/// A mistyped move is often a legal move in some other variant, so a few more quiet moves prove
/// nothing against a likelier one. `seen` says that other games of the file are in the likelier
/// variant.
bool outweighs(const Reading& other, const Reading& likelier, bool seen) {
    if (!gets_further(other, likelier)) {
        return false;
    }
    const std::size_t agreed = likelier.replay.steps.size();
    const bool alike = other.variant->board.size() == likelier.variant->board.size();
    if (!likelier.fen_error.empty() || (agreed == 0 && !(seen && alike))) {
        return true;
    }
    const auto beyond = std::span(other.replay.steps).subspan(agreed);
    return beyond.size() >= plies_to_overrule ||
           std::any_of(beyond.begin(), beyond.end(),
                       [](const PdnStep& step) { return step.move.is_capture(); });
}

}  // namespace

const RawGame::Item* first_move(const RawGame& raw) {
    for (std::size_t i = 0; i < raw.items.size(); i = next_item(raw, i)) {
        if (raw.items[i].kind == TokenKind::move) {
            return &raw.items[i];
        }
    }
    return nullptr;
}

Reading read_as(const RawGame& raw, const Variant& variant) {
    const std::string_view fen = fen_of(raw);
    if (!fen.starts_with("?:")) {
        return read_from(raw, variant, fen == "?" ? "" : fen);
    }
    // The side to move is left open, so the first move has to tell.
    const auto with_turn = [&](Side side) {
        return read_from(raw, variant, side_name(side)[0] + std::string(fen.substr(1)));
    };
    Reading usual = with_turn(variant.first_mover);
    if (first_move(raw) == nullptr) {
        usual.replay.guesses.push_back(
            {raw.line_of_tag("FEN"), fmt::format("the FEN leaves the turn open; {} was taken",
                                                 side_name(variant.first_mover))});
    }
    Reading other = with_turn(opponent(variant.first_mover));
    return gets_further(other, usual) ? std::move(other) : std::move(usual);
}

PdnNote explain(const RawGame& raw, const Reading& reading) {
    if (!reading.fen_error.empty()) {
        return {raw.line_of_tag("FEN"), "bad FEN: " + reading.fen_error};
    }
    return explain_failure(raw, reading.replay, *reading.variant, reading.start);
}

VariantInferrer::VariantInferrer() {
    for (const Variant& variant : all_variants()) {
        if (!replays_as_parent(variant)) {
            candidates_.push_back({&variant});
        }
    }
}

Inference VariantInferrer::infer(const RawGame& raw) {
    const RawGame::Item* first = first_move(raw);
    if (first == nullptr) {
        return infer_from_position(raw);
    }
    return infer_from_moves(raw, raw.move_of(*first).front().lettered());
}

Inference VariantInferrer::infer_from_moves(const RawGame& raw, bool lettered) {
    Inference best;
    std::size_t chosen = 0;
    const bool set_up = !fen_of(raw).empty();
    // Variants that are usually written the other way get a turn only when no other fits.
    for (const bool algebraic : {lettered, !lettered}) {
        for (std::size_t i = 0; i < candidates_.size(); ++i) {
            const Variant& variant = *candidates_[i].variant;
            if ((candidates_[i].games > 0 ? lettered : variant.algebraic) != algebraic) {
                continue;
            }
            Reading reading = read_as(raw, variant);
            const Candidate& leader = candidates_[chosen];
            const bool seen = leader.seen && leader.variant->algebraic == lettered;
            if (best.reading.variant == nullptr || outweighs(reading, best.reading, seen)) {
                best = {std::move(reading), {}};
                chosen = i;
            } else if (reading.is_legal() &&
                       !(set_up && differ_only_in_start(variant, *best.reading.variant))) {
                best.others.push_back(variant.name);
            }
            if (best.reading.is_legal() && candidates_[chosen].games > 0) {
                break;  // Other games of the file are in this variant, so the rest need no try.
            }
        }
        if (best.reading.is_legal()) {
            break;
        }
    }
    candidates_[chosen].seen = candidates_[chosen].seen || best.reading.is_legal();
    if (best.reading.is_legal() && best.others.empty()) {
        count_game(chosen);
    }
    return best;
}

/// With no moves there is little evidence, so a bad position is not excused by another variant
/// that would happen to allow it.
Inference VariantInferrer::infer_from_position(const RawGame& raw) const {
    const FenClues clues = clues_in_fen(fen_of(raw));
    Inference best;
    for (const Candidate& candidate : candidates_) {
        const Variant& variant = *candidate.variant;
        if (!fits(clues, variant) ||
            (candidate.games == 0 && variant.algebraic != clues.has_letters)) {
            continue;
        }
        Reading reading = read_as(raw, variant);
        if (best.reading.variant == nullptr) {
            best.reading = std::move(reading);
            if (candidate.games > 0 || !best.reading.is_legal()) {
                break;
            }
        } else if (reading.is_legal() &&
                   variant.board.size() == best.reading.variant->board.size() &&
                   !differ_only_in_start(variant, *best.reading.variant)) {
            best.others.push_back(variant.name);
        }
    }
    if (best.reading.variant == nullptr) {
        best.reading = read_as(raw, *candidates_.front().variant);
    }
    return best;
}

void VariantInferrer::count_game(std::size_t candidate) {
    ++candidates_[candidate].games;
    for (; candidate > 0 && candidates_[candidate].games > candidates_[candidate - 1].games;
         --candidate) {
        std::swap(candidates_[candidate], candidates_[candidate - 1]);
    }
}

}  // namespace crownhead
