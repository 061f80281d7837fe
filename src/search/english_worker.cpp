#include "deepening.hpp"

namespace crownhead {

std::unique_ptr<Worker> make_worker(const EnglishFamily& family, HashTable& table) {
    return make_deepening_worker(family, table);
}

}  // namespace crownhead
