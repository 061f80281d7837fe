#pragma once

#include <cstddef>
#include <span>
#include <string>
#include <vector>

#include "crownhead/rules/variant.hpp"

namespace crownhead::train {

/// A fit's memory, saved now and then so that the same fit can carry on after it is killed.
class Checkpoint {
public:
    using Memory = std::vector<std::span<std::byte>>;

    /// `fit` describes all that decides the weights. With no `path`, nothing is saved.
    Checkpoint(std::string path, const Variant& variant, std::string_view fit, Memory memory);

    /// Fills the memory, if this fit has been saved. False if the file is another fit's or damaged.
    bool restore() const;
    void save() const;

private:
    std::string path_;
    std::string variant_;
    std::uint64_t fit_;
    Memory memory_;
};

}  // namespace crownhead::train
