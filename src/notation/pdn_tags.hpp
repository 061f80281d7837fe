#pragma once

#include <cstddef>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "crownhead/notation/pdn.hpp"

// The tags that have a meaning of their own, for the reader and the writer alike.
namespace crownhead {

/// The first of that name, in any letter case; null when there is none.
const PdnTag* find_tag(const std::vector<PdnTag>& tags, std::string_view name);
/// Empty when there is no such tag.
std::string_view tag_value(const std::vector<PdnTag>& tags, std::string_view name);

/// GameType and, where that cannot say it all, Variant and StartRows.
std::vector<PdnTag> tags_of_variant(const Variant& variant);
/// The reverse; nothing when the tags name no variant. Throws an Error for one that is not played.
std::optional<Variant> variant_of_tags(const std::vector<PdnTag>& tags);
/// Pool in its form with letters and White first. Any other variant is left as it is.
Variant with_lettered_pool(Variant variant);
/// The Variant tag, if it names no game that is played here.
std::string_view unknown_variant_name(const std::vector<PdnTag>& tags);
/// Renames player tags such as Red, P1 and Weiß to White and Black, and sets `game.red`.
void name_players(PdnGame& game);
/// Whether the tag only says what PdnGame holds in its other members.
bool is_derived_tag(const PdnTag& tag);

/// A result as written, before the variant says which colour each number belongs to.
struct WrittenResult {
    /// 0 when there is no result.
    std::size_t length = 0;
    /// In half points.
    int first = 0;
    int second = 0;

    PdnResult in(const Variant& variant) const;
};

/// The result, other than `*`, that `text` starts with.
WrittenResult scan_result(std::string_view text);

/// A comment's text as PDN can hold it: trimmed, and with round brackets for braces.
std::string plain_comment(std::string_view text);

}  // namespace crownhead
