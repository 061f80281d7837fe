// A checksum would turn away nearly every input, so these make it fit. What is read is then used.

#include <fmt/format.h>

#include <cstring>
#include <filesystem>
#include <fstream>

#include "crownhead/base/checksum.hpp"
#include "crownhead/base/stored_file.hpp"
#include "crownhead/base/text.hpp"
#include "crownhead/book/book.hpp"
#include "crownhead/endgame/advice.hpp"
#include "crownhead/eval/evaluation.hpp"
#include "crownhead/eval/pattern_features.hpp"
#include "crownhead/match/report.hpp"
#include "crownhead/solve/proof.hpp"
#include "endgame/format/slice_file.hpp"
#include "fuzz.hpp"
#include "match/results_format.hpp"
#include "train/game_record.hpp"

namespace crownhead::fuzz {
namespace {

std::string sealed(std::string_view kind, const Variant& variant, std::string_view body,
                   int version = 1) {
    return seal({kind, version, 0}, {variant.name, body});
}

void write_file(const std::string& path, std::string_view bytes) {
    std::ofstream(path, std::ios::binary) << bytes;
}

/// `input` over and over, until it holds `count` numbers of a weights file.
std::string repeated_numbers(std::string_view input, std::size_t count) {
    std::string unit(input);
    std::size_t numbers = 0;
    std::size_t at = 0;
    for (; at < unit.size(); ++numbers) {
        at += unit[at] == '\x80' ? 3 : 1;
    }
    unit.resize(at);
    std::string body;
    for (; numbers != 0 && count >= numbers; count -= numbers) {
        body += unit;
    }
    return body + std::string(count, '\0');
}

void evaluate_a_game(const Variant& variant, const Weights& weights) {
    with_family(variant, [&]<class Family>(const Family& family) {
        const auto evaluation = AnyEvaluation<Family>::make(family, &weights);
        Random random(1);
        for (Game game(variant); game.plies() < 12;) {
            const Score score = evaluation->score(to_bits(family, game.position()));
            require(std::abs(score) <= max_estimate, "a score is in range");
            game.play(Move(random.pick(game.legal_moves())));
        }
    });
}

struct BuiltInFile {
    endgame::FileId id;
    std::string_view bytes;
};

std::vector<BuiltInFile> small_built_in_files() {
    std::vector<BuiltInFile> files;
    std::string_view rest = endgame::built_in_files("english");
    for (const endgame::Slice& slice : endgame::slices_up_to(english_variant(), 3)) {
        for (const auto kind : {endgame::FileKind::outcomes, endgame::FileKind::distances}) {
            const std::string_view before = rest;
            const endgame::FileId id(english_variant(), slice, kind);
            files.push_back({id, before.substr(0, endgame::SliceFile(id, &rest).size())});
        }
    }
    return files;
}

}  // namespace

void weights(std::string_view input) {
    accepted([&] { parse_weights(input, "input"); });
    const bool network = take_byte(input) % 4 != 0;
    const Variant& variant = english_variant();
    const std::size_t count =
        network ? NetworkShape(8, 512).weight_count : 2 * PatternLayout{8}.weight_count();
    const std::string_view kind = network ? "network" : "weights";
    accepted([&] { parse_weights(sealed(kind, variant, input.substr(0, 2)), "input"); });
    accepted([&] { parse_weights(sealed("network", variant, input, 2), "input"); });
    const std::string body = repeated_numbers(input, 1 + count);
    evaluate_a_game(variant, parse_weights(sealed(kind, variant, body), "input"));
}

void book(std::string_view input) {
    accepted([&] { Book::parse(input, "input"); });
    const Variant& variant = take_variant(input);
    const Book read = Book::parse(sealed("book", variant, input), "input");
    require(Book::parse(read.format(), "copy").size() == read.size(), "a book reads back");
    for (Game game(variant); game.plies() < 20 && !read.best_moves(game).empty();) {
        game.play(read.best_moves(game).front().move);
    }
}

void games(std::string_view input) {
    const Variant& variant = take_variant(input);
    const std::string path = scratch_folder() + "/input.games";
    const auto check = [](const auto& game) {
        for (const double label : train::labels_of(game, 0.5)) {
            require(label >= 0 && label <= 1, "a label is a share");
        }
    };
    for (const int version : {1, 2}) {
        write_file(path, sealed("games", variant, input, version));
        accepted([&] {
            with_configurable_family(variant, [&](const auto& family) {
                train::replay_games(family, variant, path, check);
            });
        });
    }
}

/// The input chooses a sound file, and then changes its bytes, three for each change.
void database(std::string_view input) {
    // As docs/formats.md lays the header out.
    constexpr std::size_t checksum_at = 24;
    static const std::vector<BuiltInFile> files = small_built_in_files();
    const auto& [id, sound] = files[take_byte(input) % files.size()];
    std::string bytes(sound);
    while (input.size() >= 3) {
        const unsigned low = take_byte(input);
        const std::size_t at = (low + 256 * take_byte(input)) % bytes.size();
        bytes[at] = static_cast<char>(take_byte(input));
    }
    const std::uint64_t sum = checksum(std::string_view(bytes).substr(checksum_at + 8), 0);
    std::memcpy(&bytes[checksum_at], &sum, sizeof sum);
    bytes.resize(input.empty() ? bytes.size() : bytes.size() * take_byte(input) / 128);

    const std::string path = id.path_in(scratch_folder());
    write_file(path, bytes);
    const endgame::Database database(english_variant(), scratch_folder(), 3);
    std::filesystem::remove(path);
    Random random(1);
    for (int i = 0; i < 4; ++i) {
        const Position position = endgame::random_position(english_variant(), id.slice, random);
        endgame::probe(database, Game(english_variant(), position));
    }
}

void proof(std::string_view input) {
    const solve::Proof read =
        solve::parse_proof(sealed("proof", english_variant(), input), "proof");
    solve::check_proof(read, endgame::Database(read.variant, "", 0), 1);
}

/// The lines of a match's results file, without their checksums.
void results(std::string_view input) {
    std::optional<match::Standings> standings;
    for (const std::string_view open : split(input, '\n')) {
        const std::string line =
            fmt::format(R"({},"checksum":"{}"}})", open, match::checksum_of(open));
        if (!standings) {
            standings.emplace(match::read_header(line));
        } else {
            accepted([&] { standings->add(match::read_record(line)); });
        }
    }
    if (standings) {
        match::text_report(*standings);
        match::html_report(*standings);
        match::json_report(*standings);
    }
}

}  // namespace crownhead::fuzz
