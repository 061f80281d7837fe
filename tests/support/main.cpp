#define CATCH_CONFIG_RUNNER
#include <algorithm>
#include <cstdlib>
#include <iostream>
#include <string_view>

#include "support/catch.hpp"
#include "support/support.hpp"

int main(int argc, char** argv) {
    // The user's own endgame databases must not change a result.
    static std::string no_databases = "CROWNHEAD_ENDGAMES=none";
    putenv(no_databases.data());

    const bool wants_data =
        std::find(argv, argv + argc, std::string_view("[shared]")) != argv + argc;
    if (wants_data && !crownhead::test::has_shared_data()) {
        std::cout << "Skipped: there is no outside data at " << crownhead::test::shared_path("")
                  << '\n';
        return 77;
    }
    return Catch::Session().run(argc, argv);
}
