#include "crownhead/notation/pdn_files.hpp"

#include <fmt/format.h>

#include <utility>

#include "crownhead/base/text.hpp"

namespace crownhead {
namespace {

/// One run of `read_pdn_files`.
class PdnFilesReader {
public:
    PdnFilesReader(const InputSettings& settings, const PdnVisitor& visitor)
        : settings_(settings), visitor_(visitor) {
        settings_.on_warning = [this, tell = settings.on_warning](std::string_view warning) {
            ++totals_.warnings;
            tell(warning);
        };
    }

    const PdnTotals& totals() const { return totals_; }

    void read(const std::string& path, std::optional<std::uint64_t> number) {
        const std::string name = file_name(path);
        std::optional<PdnFile> file;
        const auto next = [&]() -> std::optional<PdnRecord> {
            try {
                if (file) {
                    return number ? std::nullopt : file->next();
                }
                file.emplace(name, open(path), settings_);
                file->keep_prose(static_cast<bool>(visitor_.on_prose));
                return number ? file->game(*number) : file->next();
            } catch (const Error& error) {
                settings_.on_error(error.what());
                ++totals_.bad_files;
                return std::nullopt;
            }
        };
        while (const auto record = next()) {
            visit(name, file.value().reader(), *record);
        }
        if (file && !number) {
            take_prose(name, file->reader());
        }
        bytes_done_ += file ? file->reader().bytes_read() : 0;
    }

private:
    TextSource open(const std::string& path) {
        TextOptions options = settings_.text_options(path);
        options.on_damage = [this, path, warn = options.on_damage](const std::string& encoding) {
            warn(encoding);
            note_loss(fmt::format("{} holds bytes that are not {}", file_name(path), encoding));
        };
        return TextSource::from_file(path, options);
    }

    void visit(const std::string& name, const PdnReader& reader, const PdnRecord& record) {
        ++totals_.games;
        take_prose(name, reader);
        if (const auto& loss = record.loss) {
            note_loss(fmt::format("{}:{}: {}", name, loss->line, loss->message));
        }
        if (record.error) {
            ++totals_.bad_games;
            settings_.on_error(place_of(name, record) + ": " + record.error->message);
        }
        visitor_.on_game(name, record);
        visitor_.on_progress(bytes_done_ + reader.bytes_read(), totals_.games);
    }

    /// Hands on the text that `reader` has just passed over, or notes that nothing will keep it.
    void take_prose(const std::string& name, const PdnReader& reader) {
        const auto& skipped = reader.skipped();
        if (skipped && visitor_.on_prose && !reader.skipped_text().empty()) {
            visitor_.on_prose(reader.skipped_text());
        } else if (skipped) {
            note_loss(fmt::format("{}:{}: {}", name, skipped->line, skipped->message));
        }
    }

    void note_loss(const std::string& what) {
        if (totals_.first_loss.empty()) {
            totals_.first_loss = what;
        }
    }

    InputSettings settings_;
    const PdnVisitor& visitor_;
    PdnTotals totals_;
    std::uint64_t bytes_done_ = 0;
};

}  // namespace

std::string place_of(const std::string& file, const PdnRecord& record) {
    return fmt::format("{}:{}: game {}", file, record.error ? record.error->line : record.line,
                       record.number);
}

Game game_at(const PdnGame& game, std::optional<int> ply) {
    if (ply && *ply > game.plies()) {
        throw Error(fmt::format("there is no ply {}: the game has {}", *ply, game.plies()));
    }
    return game.replay(ply);
}

PdnFile::PdnFile(std::string name, TextSource source, const InputSettings& settings)
    : name_(std::move(name)),
      reader_(std::move(source), settings.variant),
      warn_(settings.on_warning) {}

std::optional<PdnRecord> PdnFile::next() {
    std::optional<PdnRecord> record = reader_.next();
    const auto& skipped = reader_.skipped();
    if (skipped && (!keeps_prose_ || reader_.skipped_text().empty())) {
        warn_(fmt::format("{}:{}: {}", name_, skipped->line, skipped->message));
    }
    if (record) {
        ++games_;
        warn_about(*record);
    } else if (games_ == 0) {
        throw Error(name_ + " holds no game");
    } else {
        warn_of_ambiguity();
    }
    return record;
}

PdnRecord PdnFile::game(std::uint64_t number) {
    while (auto record = reader_.next()) {
        if (++games_ == number) {
            warn_about(*record);
            warn_of_ambiguity();
            return std::move(*record);
        }
    }
    throw Error(fmt::format("there is no game {} in {}: it holds {}", number, name_, games_));
}

void PdnFile::warn_about(const PdnRecord& record) {
    for (const PdnNote& note : record.warnings) {
        warn_(fmt::format("{}:{}: game {}: {}", name_, note.line, record.number, note.message));
    }
    if (!record.other_variants.empty() && ambiguous_games_++ == 0) {
        const std::vector<std::string> others(record.other_variants.begin(),
                                              record.other_variants.end());
        first_ambiguity_ =
            fmt::format("{}: the variant is ambiguous: read as {}, but it also fits {}",
                        place_of(name_, record), record.game.variant.name, join(others, ", "));
    }
}

void PdnFile::warn_of_ambiguity() {
    if (const std::uint64_t games = std::exchange(ambiguous_games_, 0); games != 0) {
        const std::string more =
            fmt::format(" (and likewise in {} more)", with_thousands(games - 1));
        warn_(fmt::format("{}{}; choose with --variant", first_ambiguity_, games > 1 ? more : ""));
    }
}

PdnTotals read_pdn_files(const std::vector<std::string>& paths, const InputSettings& settings,
                         const PdnVisitor& visitor, std::optional<std::uint64_t> number) {
    PdnFilesReader reader(settings, visitor);
    for (const std::string& path : paths) {
        reader.read(path, number);
    }
    return reader.totals();
}

}  // namespace crownhead
