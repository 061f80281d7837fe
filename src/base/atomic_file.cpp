#include "crownhead/base/atomic_file.hpp"

#include <fmt/format.h>

#include <atomic>
#include <cassert>
#include <cstdio>
#include <system_error>
#include <utility>

#include "raw_file.hpp"

namespace crownhead {
namespace {

namespace fs = std::filesystem;

constexpr std::string_view temporary_suffix = ".partial";

std::atomic<bool> commits_forbidden = false;

}  // namespace

void forbid_commits() noexcept { commits_forbidden = true; }

AtomicFile::Stamp AtomicFile::Stamp::of(const std::string& path) {
    std::error_code unknown;
    return holds_data(path)
               ? Stamp{fs::file_size(path, unknown), fs::last_write_time(path, unknown)}
               : Stamp{};
}

AtomicFile::AtomicFile(std::string path, const OutputPolicy& policy)
    : claim_(std::move(path), policy) {
    if (claim_.is_stream()) {
        try {
            file_ = std::make_unique<RawFile>(claim_.path(), RawFile::Open::new_or_old);
        } catch (const std::system_error& error) {
            claim_.fail(error.code().message());
        }
        return;
    }
    const std::lock_guard guard(output_mutex());
    temporary_ = claim_.beside(temporary_suffix);
    std::remove(temporary_.c_str());
    earlier_ = Stamp::of(claim_.target());
    claim_.on_abandon_ = [this] { return abandon(); };
}

AtomicFile::~AtomicFile() {
    const std::lock_guard guard(output_mutex());
    abandon();
    claim_.on_abandon_ = nullptr;
}

void AtomicFile::write(std::string_view piece) {
    try {
        put(piece);
    } catch (const std::system_error& error) {
        end_early(error.code().message());
    }
}

void AtomicFile::set_closing(std::string closing) {
    const std::lock_guard guard(output_mutex());
    closing_ = std::move(closing);
}

void AtomicFile::commit() {
    if (commits_forbidden) {
        end_early("the program was stopped");
    }
    write(closing_);
    if (claim_.is_stream()) {
        return;
    }
    const std::lock_guard guard(output_mutex());
    try {
        if (const std::string name = publish(); name != claim_.target()) {
            claim_.fail("another program wrote it meanwhile, so the output is in " + name);
        }
    } catch (const std::system_error& error) {
        discard();
        claim_.fail(error.code().message());
    }
}

std::string AtomicFile::abandon() {
    const std::lock_guard guard(output_mutex());
    abandoned_ = true;
    const bool has_pieces = finished_bytes_ != 0;
    if (!has_pieces || replaces_a_file()) {
        discard();
        return has_pieces ? claim_.path() + " was left as it was" : "";
    }
    try {
        file_->cut_to(finished_bytes_);
        try {
            file_->append(closing_);
        } catch (const std::system_error&) {
            file_->cut_to(finished_bytes_);  // The pieces matter more.
        }
        return publish() + " holds only what was finished";
    } catch (const std::system_error& error) {
        discard();
        return fmt::format("{} could not be saved: {}", claim_.path(), error.code().message());
    }
}

void AtomicFile::discard() {
    const std::lock_guard guard(output_mutex());
    if (!claim_.is_stream()) {
        file_.reset();
        finished_bytes_ = 0;
        std::remove(temporary_.c_str());
    }
}

void AtomicFile::end_early(const std::string& cause) {
    const std::string outcome = abandon();
    claim_.fail(outcome.empty() ? cause : cause + "; " + outcome);
}

void AtomicFile::open() {
    file_ = std::make_unique<RawFile>(temporary_, RawFile::Open::new_only);
    std::error_code ignored;
    if (const fs::file_status earlier = fs::status(claim_.target(), ignored); fs::exists(earlier)) {
        fs::permissions(temporary_, earlier.permissions(), ignored);
    }
}

void AtomicFile::put(std::string_view bytes) {
    if (claim_.is_stream()) {
        return file_->append(bytes);  // Without the mutex, since a pipe may block for ever.
    }
    const std::lock_guard guard(output_mutex());
    if (abandoned_) {
        claim_.fail("it is closed");
    }
    if (!file_) {
        open();
    }
    file_->append(bytes);
    finished_bytes_ += bytes.size();
}

/// Returns the name that the file took.
std::string AtomicFile::publish() {
    assert(file_ && !claim_.is_stream());
    file_->sync();
    file_.reset();
    finished_bytes_ = 0;
    const std::string& target = claim_.target();
    std::string name = Stamp::of(target) == earlier_ ? target : free_path(target);
    replace_file(temporary_, name);
    if (name == target) {
        earlier_ = Stamp::of(target);
    }
    return name;
}

void write_file_atomically(const std::string& path, std::string_view bytes,
                           const OutputPolicy& policy) {
    AtomicFile file(path, policy);
    file.write(bytes);
    file.commit();
}

void remove_leftovers(const std::string& folder, const std::set<std::string>& names) {
    std::error_code ignored;
    for (const fs::directory_entry& entry : fs::directory_iterator(folder, ignored)) {
        // NAME.WORD.partial, or .NAME.WORD.lock
        const fs::path extension = entry.path().extension();
        const bool is_lock = extension == lock_suffix;
        const std::string name = entry.path().stem().stem().string().erase(0, is_lock ? 1 : 0);
        if ((is_lock || extension == temporary_suffix) && names.contains(name)) {
            const OutputClaim claim((fs::path(folder) / name).string(),
                                    {.if_present = IfPresent::replace});
            if (!is_lock) {
                fs::remove(entry.path(), ignored);
            }
        }
    }
}

}  // namespace crownhead
