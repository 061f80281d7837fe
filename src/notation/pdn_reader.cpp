#include "crownhead/notation/pdn_reader.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <deque>
#include <utility>

#include "crownhead/base/error.hpp"
#include "crownhead/base/text.hpp"
#include "pdn_annotations.hpp"
#include "pdn_inference.hpp"
#include "pdn_tags.hpp"
#include "pdn_text.hpp"

namespace crownhead {
namespace {

// How far to read on for a game that settles the variant of an ambiguous one.
constexpr std::size_t most_games_ahead = 50;
constexpr std::size_t most_bytes_ahead = 1 << 18;

constexpr std::size_t most_warnings = 20;

/// The tag counts, and the result after the moves stands in for a missing one.
void read_result(const RawGame& raw, PdnRecord& record) {
    PdnGame& game = record.game;
    const std::string_view tag = trim(tag_value(raw.tags, "Result"));
    const PdnResult tagged = parse_result(game.variant, tag);
    const PdnResult written = parse_result(game.variant, raw.terminator);
    const bool blank = tag.empty() || tag == "*" || tag == "?" || tag == "-";
    if (tagged == PdnResult::unknown && !blank) {
        game.result = tag;
        return;
    }
    game.result = format_result(game.variant, blank ? written : tagged);
    if (!blank && written != PdnResult::unknown && written != tagged) {
        record.warnings.push_back(
            {raw.line_of_tag("Result"),
             fmt::format("the Result tag says {} but the moves end in {}; the tag counts", tag,
                         raw.terminator)});
        record.loss = record.warnings.back();
    }
}

/// For a bad game that names no variant. It is bad rather than ambiguous, so the list is emptied.
std::string inference_remark(PdnRecord& record) {
    const auto others = std::exchange(record.other_variants, {});
    const std::string_view name = record.game.variant.name;
    return others.empty() ? fmt::format(" (read as {}, which fits best)", name)
                          : fmt::format(" (read as {}; it would be legal in {})", name, others[0]);
}

void tidy_warnings(std::vector<PdnNote>& warnings) {
    std::stable_sort(warnings.begin(), warnings.end(),
                     [](const PdnNote& a, const PdnNote& b) { return a.line < b.line; });
    if (warnings.size() > most_warnings + 1) {
        warnings[most_warnings].message =
            fmt::format("{} more warnings from here on", warnings.size() - most_warnings);
        warnings.resize(most_warnings + 1);
    }
}

}  // namespace

bool looks_like_pdn(std::string_view beginning) {
    for (const std::string_view whole : split(beginning, '\n')) {
        const std::string_view line = trim(whole);
        const std::string start = to_lower(line.substr(0, 4));
        if (start.starts_with("w:") || start.starts_with("b:")) {
            return false;
        }
        // A FEN tag may be either.
        if (starts_with_tag(line) ? start != "[fen"
                                  : !line.starts_with('#') && reads_as_moves(line)) {
            return true;
        }
    }
    return false;
}

class PdnReader::Impl {
public:
    Impl(TextSource source, const std::optional<Variant>& variant)
        : splitter_(std::move(source)), forced_(variant) {}

    std::optional<PdnRecord> next() {
        if (ahead_.empty()) {
            splitter_.read(raw_);
        } else {
            raw_ = std::move(ahead_.front());
            ahead_.pop_front();
        }
        if (raw_.line == 0) {
            return std::nullopt;
        }
        std::optional<PdnRecord> record(std::in_place);
        record->number = ++games_;
        record->line = raw_.line;
        record->offset = raw_.offset;
        record->error = raw_.error ? raw_.error : find_mangled_move(raw_);
        record->warnings = raw_.warnings;
        record->loss = raw_.loss;
        if (!record->error) {
            read_moves(raw_, *record);
            if (record->error) {
                try_columns(*record);
            }
        }
        read_result(raw_, *record);
        std::erase_if(raw_.tags, is_derived_tag);
        record->game.tags = std::move(raw_.tags);
        tidy_warnings(record->warnings);
        return record;
    }

    const std::optional<PdnNote>& skipped() const { return raw_.skipped; }
    std::string_view skipped_text() const { return raw_.skipped_text; }
    std::uint64_t bytes_read() const { return splitter_.bytes_read(); }

private:
    /// Throws an Error for tags that name a game that is not played.
    std::optional<Variant> stated_variant(const RawGame& raw) const {
        if (!forced_) {
            return variant_of_tags(raw.tags);
        }
        // The rules are overridden, but a custom board stays unless another one was asked for.
        try {
            const auto tagged = variant_of_tags(raw.tags);
            if (tagged && tagged->name == forced_->name) {
                return forced_->is_custom() ? forced_ : tagged;
            }
            if (tagged && tagged->is_custom() && !forced_->is_custom()) {
                return make_variant(forced_->name, tagged->board.size(), tagged->start_rows);
            }
        } catch (const Error&) {
            return forced_;
        }
        return forced_;
    }

    void read_moves(const RawGame& raw, PdnRecord& record) {
        std::optional<Variant> stated;
        try {
            stated = stated_variant(raw);
        } catch (const Error& error) {
            record.error = {raw.line_of_tag("GameType"), error.what()};
            return;
        }
        Reading reading = stated ? read_as(raw, *stated) : infer(raw, record);
        record.variant_inferred = !stated;
        record.game.variant = *reading.variant;
        record.game.start = reading.start;
        if (!reading.is_legal()) {
            record.error = explain(raw, reading);
            if (!stated) {
                record.error->message += inference_remark(record);
            }
            return;
        }
        record.final_position = reading.replay.last_position;
        record.game.main_line.steps = std::move(reading.replay.steps);
        record.warnings.insert(record.warnings.end(), reading.replay.guesses.begin(),
                               reading.replay.guesses.end());
        annotate(raw, record.game, record.warnings);
    }

    void try_columns(PdnRecord& record) {
        const auto turned = raw_.read_down_columns();
        if (!turned) {
            return;
        }
        PdnRecord again = record;
        again.error.reset();
        again.warnings.push_back({record.line, "the moves were read down the columns"});
        read_moves(*turned, again);
        if (!again.error) {
            record = std::move(again);
        }
    }

    Reading infer(const RawGame& raw, PdnRecord& record) {
        Inference found = inferrer_.infer(raw);
        if (!found.others.empty() && !looked_ahead_) {
            looked_ahead_ = true;
            look_ahead();
            found = inferrer_.infer(raw);
        }
        record.other_variants = std::move(found.others);
        if (!found.reading.is_legal()) {
            return std::move(found.reading);
        }
        // A slip in one game can be a legal move in another variant.
        const Variant* before = std::exchange(last_inferred_, found.reading.variant);
        if (before != nullptr && before != last_inferred_) {
            if (const Reading as_before = read_as(raw, *before); !as_before.is_legal()) {
                const PdnNote why = explain(raw, as_before);
                record.warnings.push_back(
                    {why.line, fmt::format("read as {}, unlike the game before; in {}, {}",
                                           last_inferred_->name, before->name, why.message)});
            }
        }
        return std::move(found.reading);
    }

    void look_ahead() {
        std::size_t bytes = 0;
        while (ahead_.size() < most_games_ahead && bytes < most_bytes_ahead) {
            RawGame& later = ahead_.emplace_back();
            splitter_.read(later);
            if (later.line == 0 || later.error || !tag_value(later.tags, "GameType").empty()) {
                return;
            }
            inferrer_.infer(later);
            if (inferrer_.is_settled()) {
                return;
            }
            bytes += later.text.size();
            for (const PdnTag& tag : later.tags) {
                bytes += tag.value.size();
            }
        }
    }

    PdnSplitter splitter_;
    std::optional<Variant> forced_;
    VariantInferrer inferrer_;
    RawGame raw_;
    std::deque<RawGame> ahead_;
    bool looked_ahead_ = false;
    const Variant* last_inferred_ = nullptr;
    std::uint64_t games_ = 0;
};

PdnReader::PdnReader(TextSource source, const std::optional<Variant>& variant)
    : impl_(std::make_unique<Impl>(std::move(source), variant)) {}

PdnReader::~PdnReader() = default;

std::optional<PdnRecord> PdnReader::next() { return impl_->next(); }
const std::optional<PdnNote>& PdnReader::skipped() const { return impl_->skipped(); }
std::string_view PdnReader::skipped_text() const { return impl_->skipped_text(); }
std::uint64_t PdnReader::bytes_read() const { return impl_->bytes_read(); }

}  // namespace crownhead
