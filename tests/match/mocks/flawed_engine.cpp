// A UCI-style engine that looks a few plies ahead for material, and has the one flaw that its
// argument names.
#include <cstdlib>
#include <iostream>
#include <thread>

#include "crownhead/base/text.hpp"
#include "crownhead/notation/ballots.hpp"
#include "crownhead/notation/move_text.hpp"
#include "crownhead/wire/uci.hpp"

namespace {

using namespace crownhead;

class FlawedEngine {
public:
    explicit FlawedEngine(std::string flaw) : flaw_(std::move(flaw)) {}

    void receive(std::string_view line) {
        const std::string_view word = take_word(line);
        if (word == "uci" && flaw_ != "silent") {
            std::cout << "option name Variant type string default english\nuciok"
                      << (flaw_ == "no-line-end" ? "" : "\n");
        } else if (word == "isready") {
            std::cout << "readyok\n";
        } else if (word == "setoption") {
            variant_ = with_wrong_rule(make_variant(trim(uci::parse_setoption(line).value)));
        } else if (word == "position") {
            const bool is_ignored = flaw_ == "no-fen" && line.find("fen") != std::string::npos;
            game_ = is_ignored ? Game(variant_) : uci::parse_position(variant_, line);
        } else if (word == "go") {
            go(uci::parse_go(game_, line));
        } else if (word == "stop" && flaw_ != "no-stop") {
            answer();
        }
        std::cout.flush();
    }

private:
    Variant with_wrong_rule(Variant variant) const {
        Rules& rules = variant.rules;
        rules.men_capture_backward ^= flaw_ == "backward";
        rules.men_capture_kings ^= flaw_ == "kings-immune";
        rules.flying_kings ^= flaw_ == "reach";
        rules.crowns_in_mid_capture ^= flaw_ == "mid-capture";
        rules.capture_choice = flaw_ == "free-choice" ? CaptureChoice::free : rules.capture_choice;
        rules.king_run_limit = flaw_ == "no-runs" ? 0 : rules.king_run_limit;
        return variant;
    }

    void go(const Limits& limits) {
        const auto& other = limits.clocks[index(opponent(game_.turn()))].time;
        if (flaw_ == "wrong-clock" && other) {
            std::this_thread::sleep_for(*other / 40);
        }
        if (flaw_ == "slow" && limits.move_time > Milliseconds(100)) {
            std::this_thread::sleep_for(*limits.move_time * 10);
        }
        if (!limits.infinite || flaw_ == "hasty") {
            answer();
        }
    }

    void answer() {
        if (game_.is_won() && flaw_ == "crash-when-stuck") {
            std::_Exit(1);
        }
        std::string text = "(none)";
        int best = -max_squares - 1;
        for (Move move : std::vector(game_.legal_moves())) {
            game_.play(move);
            const int gain = -material_lead(game_, 2, -max_squares, max_squares);
            game_.undo();
            if (move.is_capture() && (flaw_ == "one-jump" || flaw_ == "ends-only")) {
                move.path = {move.from(), flaw_ == "one-jump" ? move.path[1] : move.to()};
            }
            if (gain > best) {
                best = gain;
                text = format_move(variant_, move);
            }
        }
        std::cout << "bestmove " << (flaw_ == "may-decline" ? declined(text) : text) << '\n';
    }

    /// The step of a man in place of a capture, if there is room for one.
    std::string declined(const std::string& capture) const {
        Position alone = game_.position();
        for (Piece& piece : alone.pieces) {
            piece = piece == man_of(alone.turn) ? piece : Piece::none;
        }
        const Game unopposed(variant_, alone);
        for (const Move& step : unopposed.legal_moves()) {
            if (game_.must_capture() && game_.position()[step.to()] == Piece::none) {
                return format_move(variant_, step);
            }
        }
        return capture;
    }

    std::string flaw_;
    Variant variant_ = english_variant();
    Game game_;
};

}  // namespace

int main(int argc, char** argv) {
    try {
        FlawedEngine engine(argc > 1 ? argv[1] : "none");
        for (std::string line; std::getline(std::cin, line) && line != "quit";) {
            engine.receive(line);
        }
    } catch (const std::exception& error) {
        std::cerr << error.what() << '\n';
        return 1;
    }
}
