#include "crownhead/eval/evaluation.hpp"

#include "crownhead/base/cpu.hpp"
#include "crownhead/eval/hand_evaluation.hpp"
#include "nnue_evaluation.hpp"
#include "pattern_evaluation.hpp"

namespace crownhead {
namespace {

template <class Family, class Cpu, Evaluation<Family> Type>
class EvaluationOn final : public AnyEvaluation<Family> {
public:
    template <class... Arguments>
    explicit EvaluationOn(const Arguments&... arguments)
        : AnyEvaluation<Family>(Type::sees_threats, Policy<Type, Family>),
          evaluation_(arguments...) {}

    Score score(const PositionOf<Family>& position) override {
        return Cpu::template call<&EvaluationOn::run_score>(this, &position);
    }

    void policy(const PositionOf<Family>& position, const MoveList<Family>& moves,
                [[maybe_unused]] int* logits, [[maybe_unused]] bool* offers) override {
        if constexpr (Policy<Type, Family>) {
            Cpu::template call<&EvaluationOn::run_policy>(this, &position, &moves, logits, offers);
        }
    }

private:
    [[gnu::flatten, gnu::always_inline]] Score run_score(const PositionOf<Family>* position) {
        return evaluation_.score(*position);
    }
    [[gnu::flatten, gnu::always_inline]] void run_policy(const PositionOf<Family>* position,
                                                         const MoveList<Family>* moves, int* logits,
                                                         bool* offers) {
        evaluation_.policy(*position, *moves, logits, offers);
    }

    Type evaluation_;
};

}  // namespace

template <class Family>
std::unique_ptr<AnyEvaluation<Family>> AnyEvaluation<Family>::make(const Family& family,
                                                                   const Weights* weights) {
    return with_best_cpu([&]<class Cpu>(Cpu) -> std::unique_ptr<AnyEvaluation> {
        using Hand = EvaluationOn<Family, Cpu, HandEvaluation<Family>>;
        using Nnue = EvaluationOn<Family, Cpu, NnueEvaluation<Family>>;
        if (weights == nullptr) {
            return std::make_unique<Hand>(family);
        }
        if constexpr (!Family::BitLayout::is_orthogonal) {
            if (const auto* tables = std::get_if<PatternTables>(&weights->model)) {
                using Patterns = EvaluationOn<Family, Cpu, PatternEvaluation<Family>>;
                return std::make_unique<Patterns>(family, *tables, weights->scale);
            }
        }
        return std::make_unique<Nnue>(family, std::get<Network>(weights->model), weights->scale);
    });
}

template class AnyEvaluation<EnglishFamily>;
template class AnyEvaluation<GeneralFamily>;
template class AnyEvaluation<WideFamily>;
template class AnyEvaluation<OrthogonalFamily>;

}  // namespace crownhead
