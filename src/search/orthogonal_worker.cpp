#include "root_search.hpp"

namespace crownhead {

std::unique_ptr<Worker> make_worker(const OrthogonalFamily& family, const WorkerSetup& setup) {
    return make_root_search(family, setup);
}

}  // namespace crownhead
