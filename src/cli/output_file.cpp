#include "output_file.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <filesystem>

#include "crownhead/base/error.hpp"
#include "output.hpp"

namespace crownhead::cli {

void OutputFile::add_to(Command& command, const std::string& names, const std::string& help) {
    command.option(names, path_, help).value_name("FILE");
    command.flag("--force", force_, "Replace that file if it exists");
}

bool OutputFile::is_among(const std::vector<std::string>& paths) const {
    return std::any_of(paths.begin(), paths.end(), [&](const std::string& other) {
        std::error_code unknown;
        return std::filesystem::equivalent(path_, other, unknown);
    });
}

void OutputFile::open() {
    if (!is_given() || is_standard_output()) {
        return;
    }
    std::error_code unknown;
    replaces_ = std::filesystem::is_regular_file(path_, unknown);
    if (replaces_ && !force_) {
        throw Error(fmt::format("{} exists; --force replaces it", path_));
    }
    file_.emplace(path_);
}

void OutputFile::write(std::string_view text) { file_ ? file_->write(text) : print(text); }

void OutputFile::commit() {
    if (file_) {
        file_->commit();
    }
}

void OutputFile::give_up(std::string_view why) {
    file_.reset();
    throw Error(fmt::format("{} was left as it was, since {}", path_, why));
}

}  // namespace crownhead::cli
