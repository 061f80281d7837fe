#pragma once

#include <concepts>
#include <memory>

#include "crownhead/eval/weights.hpp"
#include "crownhead/rules/generate.hpp"

namespace crownhead {

/// A static evaluation: HandEvaluation, PatternEvaluation or NnueEvaluation. Each thread needs its
/// own. `score` is for the side to move, in a position with no capture pending. Without
/// `sees_threats`, it cannot be relied on while the opponent threatens a capture.
template <class Type, class Family>
concept Evaluation = requires(Type evaluation, const PositionOf<Family>& position) {
    { evaluation.score(position) } -> std::same_as<Score>;
    { Type::sees_threats } -> std::convertible_to<bool>;
};

/// An evaluation that also gives each plain move a policy logit: the logarithm, in 1024ths, of its
/// prior chance to be the best, plus a number that is the same for all. It has to know
/// which moves offer a capture, so it tells the search that too.
template <class Type, class Family>
concept Policy = requires(Type evaluation, const PositionOf<Family>& position,
                          const MoveList<Family>& moves, int* logits, bool* offers) {
    evaluation.policy(position, moves, logits, offers);
};

/// Any Evaluation, with its type and processor hidden. The search is long and an evaluation is
/// never inlined in it, so a copy of the search for each would cost build time and gain no speed.
template <class Family>
class AnyEvaluation {
public:
    AnyEvaluation(bool can_see_threats, bool is_policy)
        : sees_threats(can_see_threats), has_policy(is_policy) {}
    virtual ~AnyEvaluation() = default;

    /// The type that `weights` call for, and the hand-written one for null. They must outlive the
    /// result, and be for the family's board.
    static std::unique_ptr<AnyEvaluation> make(const Family& family, const Weights* weights);

    virtual Score score(const PositionOf<Family>& position) = 0;
    /// Only with `has_policy`.
    virtual void policy(const PositionOf<Family>& position, const MoveList<Family>& moves,
                        int* logits, bool* offers) = 0;

    const bool sees_threats;
    const bool has_policy;
};

}  // namespace crownhead
