#pragma once

#include <cstdint>
#include <map>

#include "crownhead/rules/variant.hpp"
#include "sqlite.hpp"

namespace crownhead::collection {

/// Throws an Error unless the file is a game database of a version that this program reads.
void check_schema(Connection& connection);
/// Makes the tables in a file that has none, and then checks as above.
void prepare_schema(Connection& connection);

[[noreturn]] void refuse_damaged(const Connection& connection);

/// The table `variants`.
class VariantTable {
public:
    explicit VariantTable(Connection& connection);

    const std::map<std::int64_t, Variant>& all() const { return variants_; }
    const Variant& at(std::int64_t id) const;
    /// Adds one that is new.
    std::int64_t id_of(const Variant& variant);

private:
    Connection& connection_;
    std::map<std::int64_t, Variant> variants_;
};

}  // namespace crownhead::collection
