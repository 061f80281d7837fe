#include "crownhead/notation/pdn_reader.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <deque>
#include <functional>
#include <iterator>
#include <utility>

#include "crownhead/base/error.hpp"
#include "crownhead/base/text.hpp"
#include "crownhead/rules/house_rules.hpp"
#include "pdn_annotations.hpp"
#include "pdn_inference.hpp"
#include "pdn_layouts.hpp"
#include "pdn_result.hpp"
#include "pdn_tags.hpp"
#include "pdn_text.hpp"

namespace crownhead {
namespace {

// How far to read on for a game that settles the variant of an ambiguous one.
constexpr std::size_t most_games_ahead = 50;
constexpr std::size_t most_bytes_ahead = 1 << 18;

constexpr std::size_t most_warnings = 20;

/// How many lines are tried to tell a list of openings from one game with a mistake.
constexpr std::size_t most_lines_tried = 20;

/// Worked out from the first number that is written, which need not be that of the first move.
int first_move_number(const RawGame& raw, const PdnGame& game) {
    if (game.start == game.variant.start_position()) {
        return 1;
    }
    int plies = game.start.turn == game.variant.first_mover ? 0 : 1;
    std::optional<int> number;
    for (std::size_t i = 0; i < raw.items.size(); i = next_item(raw, i)) {
        const RawGame::Item& item = raw.items[i];
        if (item.kind == TokenKind::move && number) {
            return std::max(1, *number - plies / 2);
        }
        plies += item.kind == TokenKind::move ? 1 : 0;
        number = item.kind == TokenKind::punctuation ? number : raw.number_of(item);
    }
    return game.start.counters.move_number;
}

/// Pool in letters that opens from the first ranks has White first, unless a GameType says more.
Variant as_lettered(const RawGame& raw, const Variant& variant) {
    const RawGame::Item* first = first_move(raw);
    const WrittenSquare to = first != nullptr ? raw.move_of(*first).back() : WrittenSquare{};
    const bool white_opens = !variant.algebraic && to.lettered() &&
                             to.number == variant.start_rows + 1 &&
                             tag_value(raw.tags, "FEN").empty() &&
                             tag_value(raw.tags, "GameType").find(',') == std::string_view::npos;
    return white_opens ? with_lettered_pool(variant) : variant;
}

/// When a game goes wrong at once, the fault may lie in its tags rather than in the move.
std::string tag_remark(const RawGame& raw, const Reading& reading, bool by_tag) {
    if (reading.replay.steps.size() > 1) {
        return "";
    }
    const Variant& variant = *reading.variant;
    const std::string_view name = tag_value(raw.tags, "GameType").empty() ? "Variant" : "GameType";
    const std::string rules =
        fmt::format("; the {0} tag {1} gives {2} on {3}x{3}", name,
                    excerpt(tag_value(raw.tags, name)), variant.name, variant.board.size());
    const bool from_start = tag_value(raw.tags, "FEN").empty() && reading.replay.steps.empty() &&
                            !variant.has_custom_board();
    return (by_tag ? rules : "") +
           (from_start ? "; a game from a ballot or a set-up position needs a FEN tag" : "");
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
    bool after_fen = false;
    for (const std::string_view whole : split(beginning, '\n')) {
        const std::string_view line = trim(whole);
        const std::string start = to_lower(line.substr(0, 4));
        if (start.starts_with("w:") || start.starts_with("b:")) {
            // One FEN may have a game below it.
            if (std::exchange(after_fen, true)) {
                return false;
            }
        } else if (starts_with_tag(line) ? start != "[fen"  // A FEN tag may be either.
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
        record->line = raw_.line;
        record->offset = raw_.offset;
        const std::optional<Verdict> verdict = raw_.error ? std::nullopt : take_verdict(raw_);
        record->error = raw_.error ? raw_.error : find_mangled_move(raw_);
        record->warnings = raw_.warnings;
        record->loss = raw_.loss;
        result_on_board_.reset();
        if (!record->error) {
            read_moves(raw_, *record);
            if (record->error && !try_other_layouts(*record) && queue_as_list()) {
                return next();
            }
        }
        record->number = ++games_;
        std::copy_if(raw_.tags.begin(), raw_.tags.end(), std::back_inserter(record->game.tags),
                     std::not_fn(is_derived_tag));
        name_players(record->game);
        read_result(raw_, verdict, result_on_board_, *record);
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
        const std::string asked = house_rules_text(*forced_);
        Variant variant = board_for_forced(raw);
        variant.rules = forced_->rules;
        return with_house_rules(variant, asked.empty() ? tag_value(raw.tags, "HouseRules") : asked);
    }

    /// The rules are overridden, but a custom board stays unless another one was asked for.
    Variant board_for_forced(const RawGame& raw) const try {
        const auto tagged = variant_of_tags(raw.tags);
        if (!tagged || !tagged->has_custom_board() || forced_->has_custom_board()) {
            return *forced_;
        }
        return tagged->name == forced_->name
                   ? *tagged
                   : make_variant(forced_->name, tagged->board.size(), tagged->start_rows);
    } catch (const Error&) {
        return *forced_;
    }

    void read_moves(const RawGame& raw, PdnRecord& record) {
        std::optional<Variant> stated;
        try {
            stated = stated_variant(raw);
        } catch (const Error& error) {
            record.error = {raw.line_of_tag("GameType"), error.what()};
            return;
        }
        stated = stated ? std::optional(as_lettered(raw, *stated)) : std::nullopt;
        Reading reading = stated ? read_as(raw, *stated) : infer(raw, record);
        if (const auto name = unknown_variant_name(raw.tags); !stated && !name.empty()) {
            record.warnings.push_back(
                {raw.line_of_tag("Variant"),
                 fmt::format("Variant {} is not a game that is played here; read as {}",
                             excerpt(name), reading.variant->name)});
        }
        record.variant_inferred = !stated;
        record.game.variant = *reading.variant;
        record.game.start = reading.start;
        if (!reading.is_legal()) {
            record.error = explain(raw, reading);
            if (!stated) {
                record.error->message += inference_remark(record);
            }
            record.error->message += tag_remark(raw, reading, stated && !forced_);
            return;
        }
        result_on_board_ = reading.replay.result;
        record.game.first_move_number = first_move_number(raw, record.game);
        record.final_position = reading.replay.last_position;
        record.game.main_line.steps = std::move(reading.replay.steps);
        record.warnings.insert(record.warnings.end(), reading.replay.guesses.begin(),
                               reading.replay.guesses.end());
        annotate(raw, record.game, record.warnings);
    }

    bool try_other_layouts(PdnRecord& record) {
        for (const MoveLayout& layout : other_layouts()) {
            const auto other = layout.rearrange(raw_, record.game.variant);
            if (!other || other->has_moves_of(raw_)) {
                continue;
            }
            PdnRecord again;
            again.line = record.line;
            again.offset = record.offset;
            again.warnings = raw_.warnings;
            again.loss = raw_.loss;
            again.warnings.push_back({record.line, std::string(layout.how)});
            read_moves(*other, again);
            if (!again.error) {
                record = std::move(again);
                return true;
            }
        }
        return false;
    }

    /// If nearly every line is legal by itself, makes those lines the next games.
    bool queue_as_list() {
        std::vector<RawGame> lines = split_into_lines(raw_);
        if (lines.size() < 2) {
            return false;
        }
        const Variant variant =
            forced_ ? *forced_ : *VariantInferrer().infer(lines[0]).reading.variant;
        const auto tried = std::span(lines).first(std::min(lines.size(), most_lines_tried));
        const auto legal = std::count_if(tried.begin(), tried.end(), [&](const RawGame& line) {
            const Reading reading = read_as(line, variant);
            return reading.is_legal() && reading.replay.steps.size() > 1;
        });
        if (4 * legal < 3 * std::ssize(tried)) {
            return false;
        }
        lines[0].skipped = std::move(raw_.skipped);
        lines[0].skipped_text = std::move(raw_.skipped_text);
        lines[0].warnings.push_back({raw_.line, "each line was read as a game of its own"});
        ahead_.insert(ahead_.begin(), std::move_iterator(lines.begin()),
                      std::move_iterator(lines.end()));
        return true;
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
        // A mistake in one game can be a legal move in another variant.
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
    std::optional<GameResult> result_on_board_;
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
