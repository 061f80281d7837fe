#include "crownhead/endgame/database.hpp"

#include <fmt/format.h>

#include <atomic>
#include <cassert>
#include <deque>
#include <filesystem>
#include <mutex>

#include "../format/slice_file.hpp"
#include "crownhead/base/cpu.hpp"
#include "crownhead/base/error.hpp"
#include "lookup.hpp"

namespace crownhead::endgame {
namespace {

constexpr std::array file_kinds = {FileKind::outcomes, FileKind::distances};
/// An unfinished build lacks dozens of files, which need not all be named.
constexpr std::size_t missing_files_named = 8;

/// The sources of one slice's outcomes or distances.
struct Slot {
    explicit Slot(FileId file) : id(std::move(file)) {}

    /// Checked and prepared.
    std::atomic<const SliceFile*> ready = nullptr;
    std::atomic<bool> unusable = false;
    FileId id;
    std::unique_ptr<SliceFile> in_folder;
    std::unique_ptr<SliceFile> built_in;
    std::optional<LongestWins> longest_wins;
};

/// The materials that one crowning or the loss of one piece can leave.
std::vector<Material> materials_after(Material now) {
    std::vector<Material> list;
    if (now.men > 0) {
        list = {now.crowned(), {now.men - 1, now.kings}};
    }
    if (now.kings > 0) {
        list.push_back({now.men, now.kings - 1});
    }
    return list;
}

}  // namespace

class Database::Impl {
public:
    Impl(const Variant& game, std::string folder, int most_pieces)
        : variant_(game), folder_(std::move(folder)), indexes_(game) {
        if (most_pieces < 2 || !is_supported(variant_)) {
            return;
        }
        if (game.rules == english_variant().rules && game.board == english_variant().board) {
            add_built_in(std::min(built_in_pieces, most_pieces));
        }
        if (!folder_.empty()) {
            add_folder(most_pieces);
        }
        for (const Slice& slice : slices_up_to(variant_, pieces_)) {
            note_longest_wins(slice);
        }
    }

    /// What the file holds for a position, or -1.
    [[gnu::flatten]] int look_up(const BitBoard* board, FileKind kind, FileCheck file_check) {
        if (count_bits(board->occupied()) > pieces_ || board->mine == 0 || board->theirs == 0) {
            return -1;
        }
        const auto [mover, waiter] = indexes_.geometry().armies(*board);
        const SliceFile* file = file_for(kind, mover.material(), waiter.material(), file_check);
        if (file == nullptr) {
            return -1;
        }
        const int turn = file->summary().slice.turn_of(mover.material());
        return static_cast<int>(file->value(turn, indexes_.geometry(), turn == 0 ? mover : waiter,
                                            turn == 0 ? waiter : mover));
    }

    std::optional<LongestWins> longest_wins(Material one, Material other) const {
        if (one.pieces() == 0 || other.pieces() == 0 ||
            (variant_.rules.goal == Goal::first_king && one.kings + other.kings != 0)) {
            return LongestWins{};
        }
        const Slot* slot = one.pieces() + other.pieces() <= pieces_
                               ? by_material_[key(FileKind::outcomes, one, other)]
                               : nullptr;
        return slot != nullptr ? slot->longest_wins : std::nullopt;
    }

private:
    friend Database;

    static std::size_t key(FileKind kind, Material mover, Material waiter) {
        return (static_cast<std::size_t>(kind) * material_ids + mover.id()) * material_ids +
               waiter.id();
    }

    Slot& slot_for(const FileId& id) {
        const auto [first, second] = id.slice.sides;
        Slot*& slot = by_material_[key(id.kind, first, second)];
        if (slot == nullptr) {
            slot = by_material_[key(id.kind, second, first)] = &slots_.emplace_back(id);
        }
        pieces_ = std::max(pieces_, id.slice.pieces());
        return *slot;
    }

    /// The slices that `slice` leads to must have been noted already.
    void note_longest_wins(const Slice& slice) {
        Slot* slot = by_material_[key(FileKind::outcomes, slice.sides[0], slice.sides[1])];
        if (slot == nullptr) {
            return;
        }
        assert(slot->built_in || slot->in_folder);
        const int here = (slot->built_in ? slot->built_in : slot->in_folder)->summary().longest;
        LongestWins wins{here, slice.sides[0].men + slice.sides[1].men != 0 ? here : 0};
        for (int side = 0; side < 2; ++side) {
            for (const Material changed : materials_after(slice.sides[side])) {
                const auto next = longest_wins(changed, slice.sides[1 - side]);
                if (!next) {
                    return;
                }
                wins.after_conversion =
                    std::max({wins.after_conversion, next->here, next->after_conversion});
            }
        }
        slot->longest_wins = wins;
    }

    void add_built_in(int most_pieces) {
        std::string_view bytes = built_in_files();
        for (const Slice& slice : slices_up_to(variant_, most_pieces)) {
            for (const FileKind kind : file_kinds) {
                slot_for({variant_, slice, kind}).built_in =
                    std::make_unique<SliceFile>(FileId(english_variant(), slice, kind), &bytes);
            }
        }
    }

    void add_folder(int most_pieces) {
        const FolderReach reach = folder_reach(variant_, folder_);
        if (reach.outcomes == 0 && folder_ != default_folder()) {
            warnings_.push_back(
                fmt::format("there are no {} endgame databases in {}", variant_.name, folder_));
        }
        std::size_t missing = 0;
        for (const Slice& slice : slices_up_to(variant_, std::min(reach.outcomes, most_pieces))) {
            for (const FileKind kind : file_kinds) {
                const FileId id(variant_, slice, kind);
                if (kind == FileKind::distances && slice.pieces() > reach.distances) {
                    continue;
                }
                if (std::error_code ignored;
                    std::filesystem::exists(id.path_in(folder_), ignored)) {
                    add_file(id);
                } else if (++missing <= missing_files_named) {
                    warnings_.push_back(id.path_in(folder_) + " is missing");
                }
            }
        }
        if (missing > missing_files_named) {
            warnings_.push_back(fmt::format("{} more files are missing from {}",
                                            missing - missing_files_named, folder_));
        }
    }

    void add_file(const FileId& id) {
        try {
            auto file = std::make_unique<SliceFile>(id, folder_);
            // These are so small that there is nothing to gain by waiting.
            if (id.slice.pieces() <= built_in_pieces) {
                file->check();
            }
            slot_for(id).in_folder = std::move(file);
        } catch (const Error& error) {
            warn_unused(id, error);
        }
    }

    void warn_unused(const FileId& id, const Error& error) {
        warnings_.push_back(fmt::format("{} is not used: {}", id.path_in(folder_), error.what()));
    }

    const SliceFile* file_for(FileKind kind, Material mover, Material waiter,
                              FileCheck file_check) {
        Slot* slot = by_material_[key(kind, mover, waiter)];
        if (slot == nullptr) {
            return nullptr;
        }
        const SliceFile* file = slot->ready.load(std::memory_order_acquire);
        return file != nullptr || slot->unusable ? file : make_ready(*slot, file_check);
    }

    [[gnu::noinline]] const SliceFile* make_ready(Slot& slot, FileCheck file_check) {
        std::unique_lock lock(mutex_, std::defer_lock);
        if (file_check == FileCheck::blocking) {
            lock.lock();
        } else if (!lock.try_lock()) {
            return nullptr;
        }
        if (slot.ready == nullptr && slot.in_folder) {
            try {
                while (!slot.in_folder->check_some()) {
                    if (file_check == FileCheck::incremental) {
                        return nullptr;
                    }
                }
                publish(slot, *slot.in_folder);
            } catch (const Error& error) {
                warn_unused(slot.id, error);
                slot.in_folder.reset();
            }
        }
        if (slot.ready == nullptr && slot.built_in) {
            publish(slot, *slot.built_in);
        }
        slot.unusable = slot.ready == nullptr;
        return slot.ready;
    }

    void publish(Slot& slot, SliceFile& file) {
        indexes_.add(slot.id.slice);
        file.prepare(indexes_);
        slot.ready = &file;
    }

    Variant variant_;
    int pieces_ = 0;
    std::string folder_;
    std::vector<Slot*> by_material_{file_kinds.size() * material_ids * material_ids};
    std::deque<Slot> slots_;

    /// Guards what follows, and each slot until it is ready. The geometry never changes.
    std::mutex mutex_;
    Indexes indexes_;
    std::vector<std::string> warnings_;
};

Database::Database(const Variant& variant, const std::string& folder, int most_pieces)
    : impl_(std::make_unique<Impl>(variant, folder, most_pieces)) {}

Database::~Database() = default;

const Variant& Database::variant() const { return impl_->variant_; }

int Database::pieces() const { return impl_->pieces_; }

std::optional<Outcome> Database::outcome(const Position& position) const {
    if (!is_within_reach(*this, position)) {
        return std::nullopt;
    }
    const Lookup lookup(*this);
    return lookup.outcome(lookup.generator().board_of(position));
}

std::optional<Outcome> Database::quiet_outcome(const BitBoard& board, FileCheck file_check) const {
    const int value = with_best_cpu([&]<class Cpu>(Cpu) {
        return Cpu::template call<&Impl::look_up>(impl_.get(), &board, FileKind::outcomes,
                                                  file_check);
    });
    const bool known = value >= 0 && value <= static_cast<int>(Outcome::win);
    return known ? std::optional(static_cast<Outcome>(value)) : std::nullopt;
}

std::optional<int> Database::stored_distance(const BitBoard& board, FileCheck file_check) const {
    const int value = impl_->look_up(&board, FileKind::distances, file_check);
    return value > 0 ? std::optional(value) : std::nullopt;
}

std::optional<LongestWins> Database::longest_wins(Material one, Material other) const {
    return impl_->longest_wins(one, other);
}

std::vector<SliceSummary> Database::slices() const {
    std::vector<SliceSummary> found;
    for (const Slice& slice : slices_up_to(variant(), pieces())) {
        const auto [first, second] = slice.sides;
        if (const auto* file =
                impl_->file_for(FileKind::outcomes, first, second, FileCheck::blocking)) {
            found.push_back(file->summary());
        }
    }
    return found;
}

std::vector<std::string> Database::take_warnings() const {
    const std::lock_guard lock(impl_->mutex_);
    return std::exchange(impl_->warnings_, {});
}

}  // namespace crownhead::endgame
