#pragma once

#include "inquiry.hpp"

namespace crownhead::solve {

/// A file with the facts, the rungs that have failed, and the searches' table. Corners are left
/// out, since solving one again takes no longer than reading it would.
class SavedWork {
public:
    SavedWork(std::string path, Desk& desk, Inquiry& inquiry, const Position& root);

    /// Passes over a file that is missing or for another root. Throws an Error for one that is not
    /// such a file, which `save` must then not replace.
    void restore();
    void save(bool with_table);
    /// Saving takes at most a twentieth of the time.
    bool is_due() const;

private:
    std::string path_;
    Desk& desk_;
    Inquiry& inquiry_;
    /// Says which work it is.
    std::string subject_;
    Instant last_saved_ = now();
};

}  // namespace crownhead::solve
