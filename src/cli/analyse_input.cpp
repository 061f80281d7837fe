#include "analyse_input.hpp"

#include <fmt/format.h>
#include <sys/stat.h>

#ifndef _WIN32
#include <poll.h>
#endif

#include <cstdio>
#include <memory>

#include "crownhead/base/text.hpp"
#include "crownhead/notation/fen.hpp"
#include "crownhead/notation/fen_file.hpp"
#include "crownhead/notation/move_text.hpp"
#include "output.hpp"
#include "pdn_input.hpp"

namespace crownhead::cli {
namespace {

/// Whether something that is not a file was more likely meant as a FEN than as a path.
bool looks_like_fen(const std::string& text) {
    return text.find(':') != std::string::npos && text.find_first_of("/\\") == std::string::npos;
}

bool names_a_file(const std::string& text) {
    struct stat status {};
    return text == "-" || stat(text.c_str(), &status) == 0 || !looks_like_fen(text);
}

/// Whether something was sent to standard input. A program that starts this one often leaves a
/// silent pipe open, and waiting on that would hang; `-` waits for as long as it takes.
bool input_is_waiting() {
#ifdef _WIN32
    return false;
#else
    pollfd input{fileno(stdin), POLLIN, 0};
    return !is_terminal(stdin) && poll(&input, 1, 200) > 0 && (input.revents & POLLIN) != 0;
#endif
}

Game game_after(Game game, const std::string& moves) {
    play_moves(game, moves);
    game.legal_paths();  // Refuses a board with too many captures before anything is printed.
    return game;
}

Subject subject_of(const Variant& variant, const FenRecord& record, const std::string& file,
                   const std::string& moves) {
    Subject subject{.place = fmt::format("{}:{}", file, record.line),
                    .title = record.comment,
                    .error = record.error};
    try {
        if (record.position) {
            subject.game = game_after(Game(variant, *record.position), moves);
        }
    } catch (const Error& error) {
        subject.error = error.what();
    }
    return subject;
}

using Visit = std::function<bool(const Subject&)>;

/// A source whose beginning can be looked at before it is read, even on a pipe.
class PeekedSource {
public:
    explicit PeekedSource(TextSource source)
        : rest_(std::make_shared<TextSource>(std::move(source))), chunk_(rest_->next_chunk()) {}

    std::string_view beginning() const { return chunk_; }

    std::size_t operator()(char* buffer, std::size_t capacity) {
        chunk_ = chunk_.empty() ? rest_->next_chunk() : chunk_;
        const std::size_t count = chunk_.copy(buffer, capacity);
        chunk_.remove_prefix(count);
        return count;
    }

private:
    std::shared_ptr<TextSource> rest_;
    std::string_view chunk_;
};

/// False when the file holds no position.
bool visit_fens(const AnalyseInput& input, TextSource source, const std::string& name,
                const Visit& visit) {
    const Variant rules = input.variant.variant();
    FenReader reader(rules, std::move(source));
    bool any = false;
    while (const auto record = reader.next()) {
        any = true;
        if (!visit(subject_of(rules, *record, name, input.moves))) {
            break;
        }
    }
    return any;
}

Subject subject_of(const AnalyseInput& input, const PdnRecord& record, const std::string& name) {
    Subject subject{.place = place_of(name, record), .title = record.game.title()};
    try {
        if (record.error) {
            throw Error(record.error->message);
        }
        subject.game = game_after(game_at(record.game, input.ply), input.moves);
    } catch (const Error& error) {
        subject.error = error.what();
    }
    return subject;
}

void visit_games(const AnalyseInput& input, TextSource source, const std::string& name,
                 const Visit& visit) {
    PdnFile file(name, std::move(source), input.variant);
    if (input.game_number) {
        visit(subject_of(input, file.game(*input.game_number), name));
        return;
    }
    while (const auto record = file.next()) {
        if (!visit(subject_of(input, *record, name))) {
            break;
        }
    }
}

}  // namespace

void AnalyseInput::add_to(Command& command) {
    command
        .option(
            "position", source,
            "A FEN, a file with one FEN a line, a PDN file, or - for standard input; by default "
            "what is piped in, or else the start")
        .value_name("FEN|FILE");
    command.option("--moves", moves, "Play these first, as in \"11-15 23-19\"").value_name("MOVES");
    command.option("--game", game_number, "Of a PDN file, only this game, from 1").range(1, 1e18);
    command.option("--ply", ply, "Of a PDN game, the position after this many plies, not the last")
        .range(0, 1e9);
    variant.add_to(command);
}

void AnalyseInput::for_each(const Visit& visit) const {
    const Variant rules = variant.variant();
    const bool wants_pdn = game_number || ply;
    const bool is_fen = source && !names_a_file(*source);
    const bool is_file =
        source ? !is_fen : (wants_pdn ? !is_terminal(stdin) : moves.empty() && input_is_waiting());
    if (wants_pdn && !is_file) {
        throw UsageError("--game and --ply need a PDN file");
    }
    if (is_file) {
        const std::string path = source.value_or("-");
        const std::string name = file_name(path);
        const PeekedSource text(TextSource::from_file(path));
        if (wants_pdn || to_lower(path).ends_with(".pdn") || looks_like_pdn(text.beginning())) {
            return visit_games(*this, TextSource(text), name, visit);
        }
        if (visit_fens(*this, TextSource(text), name, visit)) {
            return;
        }
        if (source) {
            throw Error(name + " holds no position");
        }
    }
    const Position start = is_fen ? parse_fen(rules, *source) : rules.start_position();
    visit({.game = game_after(Game(rules, start), moves)});
}

}  // namespace crownhead::cli
