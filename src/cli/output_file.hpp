#pragma once

#include <optional>
#include <string>
#include <vector>

#include "command.hpp"
#include "crownhead/base/atomic_file.hpp"

namespace crownhead::cli {

/// A flag that names a file to write, with `--force`. The file appears whole or not at all, and
/// never takes the place of another by surprise.
class OutputFile {
public:
    void add_to(Command& command, const std::string& names, const std::string& help);

    const std::string& path() const { return path_; }
    bool is_given() const { return !path_.empty(); }
    bool is_standard_output() const { return path_ == "-"; }
    /// Whether it is one of these files, under any name.
    bool is_among(const std::vector<std::string>& paths) const;

    /// Throws an Error when the file exists and `--force` was not given.
    void open();
    /// False when the text is for standard output.
    bool is_open() const { return file_.has_value(); }
    bool replaces_a_file() const { return replaces_; }
    /// To the file, or else to standard output.
    void write(std::string_view text);
    void commit();
    /// Throws an Error that says that the old file was left as it was, and why.
    [[noreturn]] void give_up(std::string_view why);

private:
    std::string path_;
    bool force_ = false;
    bool replaces_ = false;
    std::optional<AtomicFile> file_;
};

}  // namespace crownhead::cli
