#include <fmt/format.h>

#include "crownhead/engine/bench.hpp"
#include "flags.hpp"
#include "json.hpp"

namespace crownhead::cli {
namespace {

struct BenchArguments {
    VariantFlags variant;
    BenchSettings settings;
    bool json = false;
};

int run_bench(const BenchArguments& arguments) {
    const Report total = bench(arguments.variant.variant(), arguments.settings);
    if (arguments.json) {
        print_json({{"nodes", total.nodes}, {"seconds", total.elapsed.count()}});
    } else {
        print_line(fmt::format("{} nodes in {:.3f} s ({} a second)", total.nodes,
                               total.elapsed.count(), total.nodes_per_second()));
    }
    return exit_success;
}

}  // namespace

void add_bench_command(Command& program) {
    Command command = program.subcommand(
        "bench", "Search fixed positions; on one thread the node count is the build's signature");
    auto& arguments = command.run_with(run_bench);
    arguments.variant.add_to(command);
    command.option("--depth", arguments.settings.depth, "28 in English, otherwise 20")
        .range(1, max_search_depth);
    command.option("--threads", arguments.settings.threads, "Threads").range(1, max_threads);
    command.option("--hash MB", arguments.settings.hash_mb, "Size of the hash table")
        .range(1, max_hash_mb);
    command.flag("--json", arguments.json, "Print one JSON object");
}

}  // namespace crownhead::cli
