#pragma once

#include <cassert>

#include "crownhead/eval/material.hpp"
#include "crownhead/eval/pattern_features.hpp"
#include "crownhead/eval/weights.hpp"

namespace crownhead {

/// Material, plus a tapered sum of weights that are looked up by the patterns on the board.
template <class Family>
class PatternEvaluation {
public:
    static constexpr bool sees_threats = false;

    /// `tables` must outlive this.
    PatternEvaluation(const Family& family, const PatternTables& tables, int scale)
        : tables_(tables.data()), scale_(scale), features_(family), material_(family) {
        assert(std::ssize(tables) == PatternLayout{family.layout.board.size()}.weight_count());
    }

    [[gnu::always_inline]] Score score(const PositionOf<Family>& position) const {
        TaperedWeight sum;
        features_.for_each(position, [&](int feature) { sum += tables_[feature]; });
        const int phase = features_.phase(position);
        const int tapered = phase * sum.early() + (full_phase - phase) * sum.late();
        return material_.template score_with<full_phase>(position, tapered, scale_);
    }

private:
    const TaperedWeight* tables_;
    int scale_;
    PatternFeatures<Family> features_;
    Material<Family> material_;
};

}  // namespace crownhead
