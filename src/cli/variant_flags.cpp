#include "variant_flags.hpp"

#include "crownhead/base/error.hpp"
#include "crownhead/base/text.hpp"

namespace crownhead::cli {

void VariantFlags::add_to(Command& command) {
    command.option("--variant", name, "The rules: " + join(variant_names(), ", "))
        .value_name("NAME");
    command.option("--size", size, "Squares along a side of the board, if not the usual")
        .range(min_board_size, max_board_size);
    command.option("--rows", rows, "Rows of men at the start, if not the usual")
        .range(1, max_board_size);
}

Variant VariantFlags::variant() const {
    try {
        return make_variant(name.empty() ? english_variant().name : name, size, rows);
    } catch (const Error& error) {
        throw UsageError(error.what());
    }
}

}  // namespace crownhead::cli
