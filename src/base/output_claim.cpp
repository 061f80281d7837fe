#include "crownhead/base/output_claim.hpp"

#include <fmt/format.h>
#include <unistd.h>

#include <algorithm>
#include <cassert>
#include <cerrno>
#include <cstdio>
#include <filesystem>
#include <system_error>
#include <utility>

#include "crownhead/base/checksum.hpp"
#include "raw_file.hpp"

namespace crownhead {
namespace {

namespace fs = std::filesystem;

constexpr int most_links = 40;
/// Leaves room for a suffix within the 255 bytes that file systems allow.
constexpr std::size_t longest_plain_name = 200;

/// Guarded by `output_mutex`, and like it never destroyed.
std::vector<OutputClaim*>& open_claims() {
    static auto* const claims = new std::vector<OutputClaim*>;
    return *claims;
}

[[noreturn]] void cannot_write(const std::string& path, std::string_view cause) {
    throw Error(fmt::format("cannot write {}: {}", path, cause));
}

/// Follows a link even to a file that is not there yet.
fs::path follow_links(fs::path path) {
    std::error_code unknown;
    for (int links = 0; links < most_links && fs::is_symlink(path, unknown); ++links) {
        path = path.parent_path() / fs::read_symlink(path, unknown);
    }
    return path;
}

/// /dev/stdout is one even when the shell has sent it to a file.
bool names_a_stream(const std::string& path) {
    std::error_code unknown;
    return fs::is_other(fs::status(path, unknown)) || path == "/dev/stdout" ||
           path == "/dev/stderr" || path.starts_with("/dev/fd/");
}

bool is_among(const std::optional<FileIdentity>& file, const std::vector<std::string>& inputs) {
    return file && std::any_of(inputs.begin(), inputs.end(), [&](const std::string& input) {
               return file ==
                      (input == "-" ? FileIdentity::of(STDIN_FILENO) : FileIdentity::of(input));
           });
}

void check_place(const std::string& path) {
    std::error_code error;
    const fs::file_status status = fs::status(path, error);
    if (fs::is_directory(status)) {
        cannot_write(path, "it is a folder");
    }
    if (error && status.type() != fs::file_type::not_found) {
        cannot_write(path, error.message());
    }
    if (fs::exists(status)) {
        // A rename would get past a file's being read-only.
        if (fs::is_regular_file(status) && access(path.c_str(), W_OK) != 0) {
            cannot_write(path, std::generic_category().message(errno));
        }
    } else if (path.empty()) {
        throw Error("cannot write a file with no name");
    } else if (!fs::is_directory(follow_links(path).parent_path() / ".", error)) {
        cannot_write(path, "there is no such folder");
    }
}

}  // namespace

bool is_same_file(const std::string& first, const std::string& second) {
    if (const auto file = FileIdentity::of(first)) {
        return file == FileIdentity::of(second);
    }
    const auto place = [](const std::string& path) {
        std::error_code error;
        const fs::path full = fs::weakly_canonical(fs::absolute(follow_links(path), error), error);
        return error ? fs::path(path) : full;
    };
    return place(first) == place(second);
}

bool holds_data(const std::string& path) {
    std::error_code unknown;
    return fs::is_regular_file(path, unknown) && !fs::is_empty(path, unknown);
}

std::string free_path(const std::string& path) {
    const std::string extension = fs::path(path).extension().string();
    const std::string stem = path.substr(0, path.size() - extension.size());
    std::string free = path;
    for (int number = 2; holds_data(free); ++number) {
        free = fmt::format("{}-{}{}", stem, number, extension);
    }
    return free;
}

void make_folder(const std::string& folder) {
    std::error_code error;
    fs::create_directories(folder, error);
    if (error) {
        throw Error(fmt::format("cannot make the folder {}: {}", folder, error.message()));
    }
}

void check_output(const std::string& path, const OutputPolicy& policy) {
    const bool is_stream = names_a_stream(path);
    if ((is_stream || !policy.holds_inputs) && is_among(FileIdentity::of(path), policy.inputs)) {
        throw OutputIsInput(fmt::format(
            "{} is both an input and an output, and would lose what it holds; choose another name",
            path));
    }
    if (is_stream) {
        return;
    }
    check_place(path);
    if (policy.if_present == IfPresent::refuse && holds_data(path)) {
        throw Error(fmt::format("{} already exists; {}", path, policy.advice));
    }
}

void check_standard_output(const std::vector<std::string>& inputs) {
    if (is_among(FileIdentity::of(STDOUT_FILENO), inputs)) {
        throw OutputIsInput("standard output goes to a file that is also an input");
    }
}

std::vector<std::string> abandon_outputs() {
    output_mutex().lock();
    std::vector<std::string> messages;
    for (OutputClaim* claim : open_claims()) {
        if (std::string message = claim->on_abandon_ ? claim->on_abandon_() : "";
            !message.empty()) {
            messages.push_back(std::move(message));
        }
        claim->unlock();
    }
    return messages;
}

OutputClaim::OutputClaim(std::string path, const OutputPolicy& policy) : path_(std::move(path)) {
    check_output(path_, policy);
    if (names_a_stream(path_)) {
        return;
    }
    target_ = follow_links(path_).string();
    is_input_ = is_among(FileIdentity::of(path_), policy.inputs);
    const std::lock_guard guard(output_mutex());
    lock();
    try {
        check_output(path_, policy);  // The last writer may have finished since the first look.
        open_claims().push_back(this);
    } catch (const std::exception&) {
        unlock();
        throw;
    }
}

OutputClaim::~OutputClaim() {
    const std::lock_guard guard(output_mutex());
    std::erase(open_claims(), this);
    unlock();
}

std::string OutputClaim::beside(std::string_view suffix) const {
    assert(!is_stream());
    fs::path path = target_;
    if (const std::string name = path.filename().string(); name.size() > longest_plain_name) {
        path.replace_filename(fmt::format("{:016x}", checksum(name)));
    }
    return fmt::format("{}.crownhead{}", path.string(), suffix);
}

void OutputClaim::fail(std::string_view cause) const { cannot_write(path_, cause); }

/// Hidden, so that a shell's `*` passes over it.
std::string OutputClaim::lock_path() const {
    fs::path path = beside(lock_suffix);
    return path.replace_filename('.' + path.filename().string()).string();
}

void OutputClaim::lock() {
    const std::string name = lock_path();
    try {
        // The last holder removes the file, perhaps between this process's opening and locking it.
        do {
            lock_ = std::make_unique<RawFile>(name, RawFile::Open::new_or_old);
            if (!lock_->try_lock()) {
                throw OutputInUse(fmt::format("{} is in use by another writer", path_));
            }
        } while (!lock_->is_at(name));
    } catch (const std::system_error& error) {
        fail(error.code().message());
    }
}

void OutputClaim::unlock() {
    if (!lock_) {
        return;
    }
#ifdef _WIN32
    lock_.reset();  // An open file cannot be removed, which also protects the next holder's.
#endif
    std::remove(lock_path().c_str());
    lock_.reset();
}

}  // namespace crownhead
