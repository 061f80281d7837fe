#include "crownhead/endgame/database.hpp"

#include <fmt/format.h>

#include <cassert>
#include <filesystem>

#include "../solver/small_endings.hpp"
#include "crownhead/base/cpu.hpp"
#include "crownhead/base/error.hpp"
#include "crownhead/endgame/lookup.hpp"
#include "crownhead/rules/house_rules.hpp"
#include "loader.hpp"

namespace crownhead::endgame {
namespace {

/// An unfinished build lacks dozens of files, which need not all be named.
constexpr std::size_t missing_files_named = 8;

/// The sources of one slice's outcomes or distances.
struct Slot {
    explicit Slot(FileId file) : id(std::move(file)) {}

    /// Checked and prepared.
    std::atomic<const SliceFile*> ready = nullptr;
    FileId id;
    std::unique_ptr<SliceFile> in_folder;
    /// Built in, or solved here.
    std::unique_ptr<SliceFile> in_memory;
    /// Whether it takes the loader to make it ready.
    bool is_slow = false;
    Loader::Job job;

    std::atomic<bool> knows_longest_wins = false;
    LongestWins longest_wins;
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

/// The databases ignore the draw rules.
bool has_usual_theory(const Variant& variant) {
    const auto variants = all_variants();
    return std::any_of(variants.begin(), variants.end(), [&](Variant usual) {
        usual.rules.draws = variant.rules.draws;
        return usual.name == variant.name && usual.rules == variant.rules &&
               usual.board == variant.board;
    });
}

/// A folder that the user has named may be shared, or meant to stay as it is.
std::string cache_folder_for(const std::string& folder) {
    return !folder.empty() && folder == default_folder()
               ? (std::filesystem::path(folder) / "cache").string()
               : "";
}

}  // namespace

class Database::Impl {
public:
    Impl(const Variant& game, std::string folder, int most_pieces)
        : variant_(game),
          folder_(std::move(folder)),
          indexes_(game),
          small_(game, cache_folder_for(folder_)) {
        if (most_pieces < 2 || !is_supported(variant_)) {
            return;
        }
        add_small_endings(std::min(built_in_pieces, most_pieces));
        if (!folder_.empty()) {
            add_folder(most_pieces);
        }
        for (const Slice& slice : slices_up_to(variant_, pieces_)) {
            note_longest_wins(slice);
        }
        outgrows_memory_ = folder_bytes_ > (64 << 20) && folder_bytes_ > usable_memory() / 2;
    }

    /// What the file holds for a position, or -1.
    [[gnu::flatten]] int look_up(const BitBoard* board, FileKind kind, const Patience* patience) {
        if (count_bits(board->occupied()) > pieces_ || board->mine == 0 || board->theirs == 0) {
            return -1;
        }
        const auto [mover, waiter] = indexes_.geometry().armies(*board);
        const SliceFile* file = file_for(kind, mover.material(), waiter.material(), *patience);
        if (file == nullptr) {
            return -1;
        }
        const int turn = file->summary().slice.turn_of(mover.material());
        const SliceFile::Address address = file->address_of(
            turn, indexes_.geometry(), turn == 0 ? mover : waiter, turn == 0 ? waiter : mover);
        if (outgrows_memory_ && patience->is_timed && !wait_for_disk(*file, address, *patience)) {
            return -1;
        }
        return static_cast<int>(file->value(address));
    }

    std::optional<LongestWins> longest_wins(Material one, Material other) const {
        if (one.pieces() == 0 || other.pieces() == 0 ||
            (variant_.rules.goal == Goal::first_king && one.kings + other.kings != 0)) {
            return LongestWins{};
        }
        const Slot* slot = find_slot(FileKind::outcomes, one, other);
        return slot != nullptr && slot->knows_longest_wins ? std::optional(slot->longest_wins)
                                                           : std::nullopt;
    }

private:
    friend Database;

    static std::size_t key(FileKind kind, Material mover, Material waiter) {
        return (static_cast<std::size_t>(kind) * material_ids + mover.id()) * material_ids +
               waiter.id();
    }

    Slot* find_slot(FileKind kind, Material one, Material other) const {
        return one.pieces() + other.pieces() <= pieces_ ? by_material_[key(kind, one, other)]
                                                        : nullptr;
    }

    Slot& slot_for(const FileId& id) {
        const auto [first, second] = id.slice.sides;
        Slot*& slot = by_material_[key(id.kind, first, second)];
        if (slot == nullptr) {
            slot = by_material_[key(id.kind, second, first)] = &slots_.emplace_back(id);
            slot->job.step = [this, own = slot](const std::function<bool()>& should_stop) {
                return load_some(*own, should_stop);
            };
        }
        pieces_ = std::max(pieces_, id.slice.pieces());
        return *slot;
    }

    std::optional<int> longest_in(const Slot& slot) const {
        if (slot.in_memory || slot.in_folder) {
            return (slot.in_memory ? slot.in_memory : slot.in_folder)->summary().longest;
        }
        return small_.has(slot.id.slice) ? std::optional(solved_file(slot.id).summary().longest)
                                         : std::nullopt;
    }

    /// The slices that `slice` leads to must have been noted already.
    void note_longest_wins(const Slice& slice) {
        Slot* slot = find_slot(FileKind::outcomes, slice.sides[0], slice.sides[1]);
        const auto here =
            slot != nullptr && !slot->knows_longest_wins ? longest_in(*slot) : std::nullopt;
        if (!here) {
            return;
        }
        LongestWins wins{*here, slice.sides[0].men + slice.sides[1].men != 0 ? *here : 0};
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
        slot->knows_longest_wins = true;
    }

    void add_small_endings(int most_pieces) {
        std::string_view bytes = has_usual_theory(variant_) ? built_in_files(variant_.name) : "";
        const bool embedded = !bytes.empty();
        for (const Slice& slice : slices_up_to(variant_, most_pieces)) {
            for (const FileKind kind : file_kinds) {
                Slot& slot = slot_for({variant_, slice, kind});
                slot.in_memory = embedded ? std::make_unique<SliceFile>(slot.id, &bytes) : nullptr;
                slot.is_slow = !embedded;
            }
        }
    }

    void add_folder(int most_pieces) {
        const FolderReach reach = folder_reach(variant_, folder_);
        if (reach.outcomes == 0 && folder_ != default_folder()) {
            warnings_.push_back(fmt::format("there are no {} endgame databases in {}",
                                            name_with_rules(variant_), folder_));
        }
        std::size_t missing = 0;
        for (const Slice& slice : slices_up_to(variant_, std::min(reach.outcomes, most_pieces))) {
            for (const FileKind kind : file_kinds) {
                const FileId id(variant_, slice, kind);
                if ((kind == FileKind::distances && slice.pieces() > reach.distances) ||
                    (slice.is_lopsided() && !reach.lopsided)) {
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
            const bool is_small = id.slice.pieces() <= built_in_pieces;
            if (is_small) {
                file->check();
            }
            folder_bytes_ += file->size();
            Slot& slot = slot_for(id);
            slot.in_folder = std::move(file);
            slot.is_slow = !is_small;
        } catch (const Error& error) {
            warn_unused(id, error);
        }
    }

    void warn_unused(const FileId& id, const std::exception& error) {
        const std::lock_guard lock(warnings_mutex_);
        warnings_.push_back(fmt::format("{} is not used: {}", id.path_in(folder_), error.what()));
    }

    const SliceFile* file_for(FileKind kind, Material mover, Material waiter,
                              const Patience& patience) {
        Slot* slot = by_material_[key(kind, mover, waiter)];
        if (slot == nullptr) {
            return nullptr;
        }
        const SliceFile* file = slot->ready.load(std::memory_order_acquire);
        return file != nullptr ? file : make_ready(*slot, patience);
    }

    [[gnu::noinline]] const SliceFile* make_ready(Slot& slot, const Patience& patience) {
        if (slot.is_slow || !publish_at_once(slot)) {
            loader_.wait_for(slot.job, patience);
        }
        return slot.ready;
    }

    /// Returns false if the slot's only file turns out to make no sense.
    bool publish_at_once(Slot& slot) {
        const std::lock_guard lock(small_mutex_);
        if (slot.ready == nullptr && slot.in_folder) {
            load_from_folder(slot);
        }
        if (slot.ready == nullptr && slot.in_memory) {
            publish(slot, *slot.in_memory);
        }
        return slot.ready != nullptr;
    }

    /// A step of the loader's job.
    bool load_some(Slot& slot, const std::function<bool()>& should_stop) {
        if (slot.in_folder) {
            load_from_folder(slot);
            return slot.ready != nullptr;
        }
        try {
            return slot.id.slice.pieces() > built_in_pieces || solve(slot, should_stop);
        } catch (const std::exception& error) {
            warn_unused(slot.id, error);
            return true;
        }
    }

    /// Goes on with the check of the file. It is then published, or dropped if it is unsound.
    void load_from_folder(Slot& slot) {
        try {
            const bool is_checked = slot.in_folder->check_some();
            if (slot.is_slow) {
                require_room_for_copy(*slot.in_folder, is_checked);
            }
            if (is_checked) {
                publish(slot, *slot.in_folder);
            }
        } catch (const std::exception& error) {
            warn_unused(slot.id, error);
            slot.in_folder.reset();
        }
    }

    void require_room_for_copy(const SliceFile& file, bool is_complete) {
        if (outgrows_memory_ && !file.is_mapped()) {
            if (copied_bytes_ + file.size() > usable_memory() / 2) {
                throw Error("it cannot be mapped here, and a copy would not fit in memory");
            }
            copied_bytes_ += is_complete ? file.size() : 0;
        }
    }

    SliceFile solved_file(const FileId& id) const {
        std::string_view bytes = small_.bytes(id.slice, id.kind);
        return {id, &bytes};
    }

    bool solve(Slot& slot, const std::function<bool()>& should_stop) {
        if (!small_.solve(slot.id.slice, should_stop)) {
            return false;
        }
        const std::lock_guard lock(small_mutex_);
        for (const Slice& slice : slices_reached_from(variant_, slot.id.slice)) {
            note_longest_wins(slice);
        }
        slot.in_memory = std::make_unique<SliceFile>(solved_file(slot.id));
        publish(slot, *slot.in_memory);
        return true;
    }

    void publish(Slot& slot, SliceFile& file) {
        Indexes& indexes = slot.id.slice.pieces() <= built_in_pieces ? indexes_ : large_indexes_;
        indexes.add(slot.id.slice);
        file.prepare(indexes);
        slot.ready = &file;
    }

    [[gnu::noinline]] static bool wait_for_disk(const SliceFile& file,
                                                const SliceFile::Address& address,
                                                const Patience& patience) {
        while (!file.has_in_memory(address)) {
            if (patience.gives_up()) {
                return false;
            }
            std::this_thread::sleep_for(std::chrono::microseconds(50));
        }
        return true;
    }

    Variant variant_;
    int pieces_ = 0;
    std::string folder_;
    std::uint64_t folder_bytes_ = 0;
    /// Whether the system may have dropped parts of a file since it was checked.
    bool outgrows_memory_ = false;
    std::vector<Slot*> by_material_{file_kinds.size() * material_ids * material_ids};
    std::deque<Slot> slots_;

    /// Guards the small endings until they are ready, and their indexes. The geometry never
    /// changes.
    std::mutex small_mutex_;
    Indexes indexes_;
    std::mutex warnings_mutex_;
    std::vector<std::string> warnings_;

    // Only the loader's jobs use these. It comes last, so that it stops first.
    SmallEndings small_;
    Indexes large_indexes_{variant_};
    std::uint64_t copied_bytes_ = 0;
    Loader loader_{[this] { small_.rest(); }};
};

Database::Database(const Variant& variant, const std::string& folder, int most_pieces)
    : impl_(std::make_unique<Impl>(variant, folder, most_pieces)) {}

Database::~Database() = default;

const Variant& Database::variant() const { return impl_->variant_; }

int Database::pieces() const { return impl_->pieces_; }

bool Database::has(const Slice& slice) const {
    return impl_->find_slot(FileKind::outcomes, slice.sides[0], slice.sides[1]) != nullptr;
}

std::optional<Outcome> Database::outcome(const Position& position) const {
    if (!is_within_reach(*this, position)) {
        return std::nullopt;
    }
    const Lookup lookup(*this);
    return lookup.outcome(lookup.generator().board_of(position));
}

std::optional<Outcome> Database::quiet_outcome(const BitBoard& board,
                                               const Patience& patience) const {
    const int value = with_best_cpu([&]<class Cpu>(Cpu) {
        return Cpu::template call<&Impl::look_up>(impl_.get(), &board, FileKind::outcomes,
                                                  &patience);
    });
    const bool known = value >= 0 && value <= static_cast<int>(Outcome::win);
    return known ? std::optional(static_cast<Outcome>(value)) : std::nullopt;
}

std::optional<int> Database::stored_distance(const BitBoard& board,
                                             const Patience& patience) const {
    const int value = impl_->look_up(&board, FileKind::distances, &patience);
    return value > 0 ? std::optional(value) : std::nullopt;
}

std::optional<LongestWins> Database::longest_wins(Material one, Material other) const {
    return impl_->longest_wins(one, other);
}

const SliceFile* Database::outcome_file(const Slice& slice) const {
    return has(slice) ? impl_->file_for(FileKind::outcomes, slice.sides[0], slice.sides[1], {})
                      : nullptr;
}

std::vector<SliceSummary> Database::slices() const {
    std::vector<SliceSummary> found;
    for (const Slice& slice : slices_up_to(variant(), pieces())) {
        const auto [first, second] = slice.sides;
        if (const auto* file = impl_->file_for(FileKind::outcomes, first, second, {})) {
            found.push_back(file->summary());
        }
    }
    return found;
}

std::vector<std::string> Database::take_warnings() const {
    const std::lock_guard lock(impl_->warnings_mutex_);
    return std::exchange(impl_->warnings_, {});
}

}  // namespace crownhead::endgame
