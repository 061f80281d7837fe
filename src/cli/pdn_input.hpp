#pragma once

#include "crownhead/notation/pdn_files.hpp"
#include "flags.hpp"

namespace crownhead::cli {

/// The arguments of a command that reads whole PDN files.
class PdnInput {
public:
    void add_to(Command& command, bool required = true);
    const VariantFlags& variant() const { return variant_; }
    const std::vector<std::string>& paths() const { return paths_; }

    /// When `output` will replace an input, `write` gets each stretch of text between the games,
    /// ready to stand between games again, before the game that follows it is visited.
    void keep_prose_in_place(const OutputFile& output, std::function<void(std::string_view)> write);
    /// Runs `read_pdn_files`, and shows its progress.
    PdnTotals for_each(const PdnVisitor::OnGame& visit, std::optional<std::uint64_t> number = {}) {
        return for_each_of(paths_, visit, number);
    }
    PdnTotals for_each_of(const std::vector<std::string>& paths, const PdnVisitor::OnGame& visit,
                          std::optional<std::uint64_t> number = {});

private:
    std::vector<std::string> paths_;
    VariantFlags variant_;
    std::function<void(std::string_view)> on_prose_;
};

inline int exit_status(const PdnTotals& totals) {
    return totals.all_good() ? exit_success : exit_bad_data;
}

/// Gives the output up if the file that it would replace may hold more: games that could not be
/// read or, in an input, anything that reading it dropped.
void require_nothing_lost(OutputFile& output, const PdnTotals& totals);

}  // namespace crownhead::cli
