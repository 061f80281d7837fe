// Prints so many different English games, for scripts/bench-db.

#include "../random_games.hpp"

#include <cstdio>

#include "crownhead/base/text.hpp"

// NOLINTNEXTLINE(bugprone-exception-escape): it has no input to refuse.
int main(int argc, char** argv) {
    using namespace crownhead;
    Random random(1);
    for (auto left = to_integer(argc > 1 ? argv[1] : "").value_or(0); left > 0; --left) {
        std::fputs(format_pdn(test::random_game(english_variant(), random, 120)).c_str(), stdout);
    }
}
