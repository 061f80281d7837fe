#pragma once

#include <numeric>
#include <span>
#include <string>
#include <vector>

#include "crownhead/base/parallel.hpp"
#include "crownhead/base/random.hpp"
#include "crownhead/train/fit.hpp"
#include "finishing.hpp"
#include "game_record.hpp"

namespace crownhead::train {

template <class Family>
struct Sample {
    PositionOf<Family> position;
    float label;
    /// The index of the search's move among the plain ones, or `no_best_move`.
    std::int16_t best_move;
    /// See `plies_to_win`.
    std::int16_t plies_to_win;
};

/// The positions in files of games, streamed from disk. Each epoch deals the files at random into
/// pools that fit in memory, and shuffles each pool.
template <class Family>
class SampleStream {
public:
    using Samples = std::vector<Sample<Family>>;
    /// Indices of files.
    using Pool = std::vector<std::size_t>;

    /// Reads every file once, and shows `visit` each sample that is to be fitted.
    template <class Visit>
    SampleStream(const Family& family, const Variant& variant, std::vector<std::string> files,
                 const FitSettings& settings, Visit visit)
        : family_(family), variant_(variant), files_(std::move(files)), settings_(settings) {
        const std::size_t stride = files_.size() / most_held_out_files + 1;
        for (std::size_t file = 0; file < files_.size(); ++file) {
            std::size_t& count = counts_.emplace_back();
            read(file, [&](const Sample<Family>& sample, bool is_held_out) {
                if (!is_held_out) {
                    ++count;
                    visit(sample);
                } else if (file % stride == 0) {
                    held_out_.push_back(sample);
                }
            });
            size_ += count;
        }
    }

    std::uint64_t size() const { return size_; }
    const Samples& held_out() const { return held_out_; }

    std::vector<Pool> pools(int epoch) const {
        Pool order(files_.size());
        std::iota(order.begin(), order.end(), 0);
        shuffle(order, Random(epoch));
        // Pools of like size, since a small last one would be poorly mixed.
        const std::uint64_t capacity = (std::uint64_t{1} << 20) * settings_.memory_mb;
        const std::uint64_t wanted = size_ * sizeof(Sample<Family>) / capacity + 1;
        std::vector<Pool> dealt(wanted);
        std::uint64_t so_far = 0;
        for (const std::size_t file : order) {
            dealt[so_far * wanted / (size_ + 1)].push_back(file);
            so_far += counts_[file];
        }
        return dealt;
    }

    /// Valid until the next call.
    std::span<const Sample<Family>> load(const Pool& pool, Random random) {
        std::vector<std::size_t> starts{0};
        for (const std::size_t file : pool) {
            starts.push_back(starts.back() + counts_[file]);
        }
        if (starts.back() > loaded_.capacity()) {
            loaded_ = Samples();  // So that the old and the new are never held at once.
        }
        loaded_.resize(starts.back());
        for_each_index(pool.size(), settings_.threads, [&](std::size_t i, int /*thread*/) {
            std::size_t next = starts[i];
            read(pool[i], [&](const Sample<Family>& sample, bool is_held_out) {
                if (!is_held_out && next++ < starts[i + 1]) {
                    loaded_[next - 1] = sample;
                }
            });
            if (next != starts[i + 1]) {
                throw Error(files_[pool[i]] + " has changed during the fit");
            }
        });
        shuffle(loaded_, random);
        return loaded_;
    }

private:
    static constexpr int games_per_held_out = 20;
    /// Plenty for a steady loss, and it bounds their memory.
    static constexpr std::size_t most_held_out_files = 200;

    template <class List>
    static void shuffle(List& list, Random random) {
        for (std::size_t i = list.size(); i > 1; --i) {
            std::swap(list[i - 1], list[random.below(i)]);
        }
    }

    template <class Visit>
    void read(std::size_t file, Visit visit) const {
        int games = 0;
        replay_games(family_, variant_, files_[file], [&](const ReplayedGame<Family>& game) {
            const bool is_held_out = ++games % games_per_held_out == 0;
            const std::vector<double> labels = labels_of(game, settings_.lambda);
            const std::vector<int> plies = plies_to_win(labels, game.outcome);
            for (std::size_t i = 0; i < labels.size(); ++i) {
                // The search never evaluates a position with a capture to make.
                if (const auto& ply = game.plies[i]; capturers(family_, ply.position) == 0) {
                    visit({ply.position, static_cast<float>(labels[i]),
                           static_cast<std::int16_t>(ply.ends_return ? no_best_move : ply.move),
                           static_cast<std::int16_t>(plies[i])},
                          is_held_out);
                }
            }
        });
    }

    const Family& family_;
    const Variant& variant_;
    std::vector<std::string> files_;
    const FitSettings& settings_;
    /// By file: the samples that are fitted.
    std::vector<std::size_t> counts_;
    std::uint64_t size_ = 0;
    Samples held_out_;
    Samples loaded_;
};

}  // namespace crownhead::train
