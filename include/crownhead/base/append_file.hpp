#pragma once

#include <cstdint>
#include <memory>
#include <string>
#include <string_view>

#include "crownhead/base/output_claim.hpp"

namespace crownhead {

/// A file that grows by whole pieces, such as games, each of which can be read as soon as it is
/// added. Every failure throws an Error that names the file and the cause.
class AppendFile {
public:
    /// Claims the path, and makes the file if it is not there. With IfPresent::replace the old
    /// contents last until the first `append` or `cut_to`, so a run that fails to start loses none.
    AppendFile(std::string path, const OutputPolicy& policy);
    ~AppendFile();
    AppendFile(const AppendFile&) = delete;
    AppendFile& operator=(const AppendFile&) = delete;

    /// Not counting contents that are to be replaced.
    std::uint64_t size() const;
    /// Adds all of it or, as on a full disk, none.
    void append(std::string_view piece);
    /// The same, but first ends the file's last line if that was left open.
    void append_on_new_line(std::string_view piece);
    void cut_to(std::uint64_t size);

private:
    void open();

    OutputClaim claim_;
    std::unique_ptr<RawFile> file_;
    bool replace_pending_;
};

}  // namespace crownhead
