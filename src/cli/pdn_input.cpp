#include "pdn_input.hpp"

#include <fmt/format.h>
#include <sys/stat.h>

#include <cstdio>
#include <utility>

#include "crownhead/base/text.hpp"
#include "output.hpp"

namespace crownhead::cli {
namespace {

constexpr std::size_t output_buffer_bytes = 1 << 16;

/// 0 when some file's size cannot be known.
std::uint64_t total_bytes(const std::vector<std::string>& paths) {
    std::uint64_t total = 0;
    for (const std::string& path : paths) {
        struct stat status {};
        const int failed =
            path == "-" ? fstat(fileno(stdin), &status) : stat(path.c_str(), &status);
        if (failed == 0 && !S_ISREG(status.st_mode)) {
            return 0;
        }
        total += static_cast<std::uint64_t>(status.st_size);
    }
    return total;
}

std::optional<Variant> forced_variant(const VariantFlags& flags) {
    return flags.any_given() ? std::optional(flags.variant()) : std::nullopt;
}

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

PdnFile::PdnFile(std::string name, TextSource source, const VariantFlags& variant,
                 Progress* progress)
    : name_(std::move(name)),
      reader_(std::move(source), forced_variant(variant)),
      progress_(progress) {}

std::optional<PdnRecord> PdnFile::next() {
    std::optional<PdnRecord> record = reader_.next();
    const auto& skipped = reader_.skipped();
    if (skipped && (!keeps_prose_ || reader_.skipped_text().empty())) {
        warn(fmt::format("{}:{}: {}", name_, skipped->line, skipped->message));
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

void PdnFile::warn(const std::string& message) {
    if (progress_ != nullptr) {
        progress_->clear();
    }
    ++warnings_;
    std::fputs(fmt::format("warning: {}\n", message).c_str(), stderr);
}

void PdnFile::warn_about(const PdnRecord& record) {
    for (const PdnNote& note : record.warnings) {
        warn(fmt::format("{}:{}: game {}: {}", name_, note.line, record.number, note.message));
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
        warn(fmt::format("{}{}; choose with --variant", first_ambiguity_, games > 1 ? more : ""));
    }
}

void PdnInput::add_to(Command& command) {
    command.option("files", paths_, "PDN files, or - for standard input")
        .required()
        .value_name("FILE");
    variant_.add_to(command);
    add_encoding_flag(command);
}

PdnTotals PdnInput::for_each(const Visit& visit, std::optional<std::uint64_t> number) {
    forced_variant(variant_);  // A bad flag is refused before any file is read.
    to_terminal_ = is_terminal(stdout);
    progress_.emplace("Reading", total_bytes(paths_));
    try {
        for (const std::string& path : paths_) {
            visit_file(path, visit, number);
        }
    } catch (const std::exception&) {
        progress_.reset();
        throw;
    }
    flush();
    progress_.reset();
    return totals_;
}

TextSource PdnInput::open(const std::string& path) {
    const TextOptions usual = text_options(path);
    TextOptions options = usual;
    options.on_code_page = [=, this](const std::string& encoding) {
        progress_.value().clear();
        usual.on_code_page(encoding);
    };
    options.on_damage = [=, this](const std::string& encoding) {
        progress_.value().clear();
        usual.on_damage(encoding);
        ++totals_.warnings;
        count_loss(fmt::format("{} holds bytes that are not {}", file_name(path), encoding));
    };
    return TextSource::from_file(path, options);
}

void PdnInput::count_loss(const std::string& what) {
    if (totals_.losses++ == 0) {
        totals_.first_loss = what;
    }
}

/// Hands on the text that `reader` has just passed over, and counts what nothing will keep.
void PdnInput::take_prose(const std::string& name, const PdnReader& reader) {
    const auto& skipped = reader.skipped();
    if (skipped && on_prose_ && !reader.skipped_text().empty()) {
        on_prose_(reader.skipped_text());
    } else if (skipped) {
        count_loss(fmt::format("{}:{}: {}", name, skipped->line, skipped->message));
    }
}

void PdnInput::visit_file(const std::string& path, const Visit& visit,
                          std::optional<std::uint64_t> number) {
    const std::string name = file_name(path);
    Progress& progress = progress_.value();
    std::optional<PdnFile> file;
    // Only a failure to read spares the other files; one to write, in `visit`, ends the run.
    const auto next = [&]() -> std::optional<PdnRecord> {
        try {
            if (file) {
                return number ? std::nullopt : file->next();
            }
            file.emplace(name, open(path), variant_, &progress);
            file->keep_prose(static_cast<bool>(on_prose_));
            return number ? file->game(*number) : file->next();
        } catch (const Error& error) {
            progress.clear();
            print_error(error.what());
            ++totals_.bad_files;
            return std::nullopt;
        }
    };
    while (const auto record = next()) {
        ++totals_.games;
        take_prose(name, file.value().reader());
        if (const auto& loss = record->loss) {
            count_loss(fmt::format("{}:{}: {}", name, loss->line, loss->message));
        }
        if (record->error) {
            report(name, *record, record->error->message);
        }
        visit(name, *record);
        if (file && progress.due()) {
            progress.update(bytes_done_ + file->bytes_read(),
                            with_thousands(totals_.games) + " games");
        }
    }
    if (file && !number) {
        take_prose(name, file->reader());
    }
    if (file) {
        bytes_done_ += file->bytes_read();
        totals_.warnings += file->warnings();
    }
}

void PdnInput::print(std::string_view text) {
    unprinted_ += text;
    if (to_terminal_ || unprinted_.size() >= output_buffer_bytes) {
        flush();
    }
}

void PdnInput::report(const std::string& file, const PdnRecord& record, const std::string& cause) {
    if (progress_) {
        progress_->clear();
    }
    ++totals_.bad_games;
    print_error(place_of(file, record) + ": " + cause);
}

void PdnInput::flush() {
    if (to_terminal_ && progress_) {
        progress_->clear();
    }
    cli::print(unprinted_);
    unprinted_.clear();
}

}  // namespace crownhead::cli
