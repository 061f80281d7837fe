#include "deepening.hpp"

namespace crownhead {

std::unique_ptr<Worker> make_worker(const GeneralFamily& family, const Weights* weights,
                                    HashTable& table) {
    return make_deepening_worker(family, weights, table);
}

}  // namespace crownhead
