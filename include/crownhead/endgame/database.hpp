#pragma once

#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "crownhead/endgame/patience.hpp"
#include "crownhead/endgame/slice.hpp"

namespace crownhead::endgame {

class SliceFile;

/// The greatest distances to conversion, in plies.
struct LongestWins {
    /// With one material.
    int here = 0;
    /// With any that a capture or a man's move can lead to, at once or later.
    int after_conversion = 0;
};

/// The endings known for one variant: the small ones and those of a folder. Any number of
/// threads may use it at once. Results ignore the rules that draw by repetition or by counting;
/// advice.hpp allows for those.
class Database {
public:
    /// Without a `folder` there are only the small endings. A file that is missing or unsound is
    /// never an error: it is left out, with a warning.
    explicit Database(const Variant& variant, const std::string& folder = {},
                      int most_pieces = max_pieces);
    ~Database();

    const Variant& variant() const;
    /// The most pieces of any position that it holds; 0 when it is empty.
    int pieces() const;
    /// Whether it has a source for a slice, which may yet turn out to be unsound.
    bool has(const Slice& slice) const;

    /// The result for the side to move. Nothing when the databases do not reach that far.
    std::optional<Outcome> outcome(const Position& position) const;
    /// The quick probe for a search. The side to move must have no forced capture.
    std::optional<Outcome> quiet_outcome(const BitBoard& board,
                                         const Patience& patience = {}) const;
    /// The plies to conversion of a win that only kings' moves keep.
    std::optional<int> stored_distance(const BitBoard& board, const Patience& patience = {}) const;
    /// Nothing unless it holds this material and all that can follow from it.
    std::optional<LongestWins> longest_wins(Material one, Material other) const;

    /// The checked outcomes of a slice, for reading whole units. Null when there are none.
    const SliceFile* outcome_file(const Slice& slice) const;

    /// Every slice with sound outcomes. This checks all their files.
    std::vector<SliceSummary> slices() const;
    /// The problems with files that have been found since the last call.
    std::vector<std::string> take_warnings() const;

private:
    class Impl;
    std::unique_ptr<Impl> impl_;
};

/// Where databases are built and found unless told otherwise: $CROWNHEAD_ENDGAMES if that is set,
/// or else in the user's data folder. Empty when there is none.
std::string default_folder();

/// The folder that a user's setting means: the default for "auto"; none for "", "none", "off" or
/// "<empty>"; otherwise a path, which may be in quotes or start with "~/".
std::string resolve_folder(std::string_view setting);

/// The most pieces that a folder has a file for, sound or not; 0 when it has none.
struct FolderReach {
    int outcomes = 0;
    int distances = 0;
    /// Whether any is of a lopsided slice.
    bool lopsided = false;
};
FolderReach folder_reach(const Variant& variant, const std::string& folder);

}  // namespace crownhead::endgame
