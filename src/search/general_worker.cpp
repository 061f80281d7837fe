#include "root_search.hpp"

namespace crownhead {

std::unique_ptr<Worker> make_worker(const GeneralFamily& family, const Weights* weights,
                                    TranspositionTable& table) {
    return make_root_search(family, weights, table);
}

}  // namespace crownhead
