// Also plays CheckerBoard libraries, through the `checkerboard` command.
#include "crownhead/notation/move_text.hpp"
#include "crownhead/wire/uci.hpp"
#include "engine_link.hpp"

namespace crownhead::match {
namespace {

constexpr std::string_view error_prefix = "error: ";

class UciPlayer final : public Player {
public:
    UciPlayer(const EngineSpec& spec, const Variant& variant, const ShouldStop& should_stop)
        : spec_(spec), should_stop_(should_stop), link_(launch_of(spec)) {
        Wait wait("uciok", spec_.start_timeout, should_stop_);
        link_.send("uci", wait);
        for (auto line = link_.receive(wait); line != "uciok"; line = link_.receive(wait)) {
            if (take_word(line) == "option" && take_word(line) == "name") {
                declare(split_words(line));
            }
        }
        std::string lines = variant_settings(variant);
        for (const auto& [name, value] : spec_.options) {
            lines += setting(name, value);
        }
        if (const std::string complaint = synchronize(lines); !complaint.empty()) {
            throw Error(complaint);
        }
    }

    void new_game() override { synchronize("ucinewgame\n"); }

    Reply think(const Game& game, const Limits& limits, Seconds patience) override {
        const std::string request =
            uci::format_position(game) + '\n' + uci::format_go(game.variant(), limits);
        Wait wait("move", patience, should_stop_);
        link_.send(request, wait);
        Reply reply;
        std::string complaint;
        std::string_view line = link_.receive(wait);
        for (auto word = take_word(line); word != "bestmove"; word = take_word(line)) {
            const uci::Info info = word == "info" ? uci::parse_info(line) : uci::Info();
            if (info.score && info.multipv <= 1) {
                reply.score = info.score;
            }
            if (info.depth && (info.score || !reply.score)) {
                reply.depth = info.depth;
            }
            if (trim(info.text).starts_with(error_prefix)) {
                complaint = " after " + excerpt(trim(info.text));
            }
            line = link_.receive(wait);
        }
        reply.time = wait.elapsed();
        const auto text = uci::parse_bestmove(line);
        if (!text) {
            throw Fault(Ending::illegal, "answered with no move" + complaint);
        }
        reply.move = checked_move(*text, [&] { return parse_move(game, *text); });
        return reply;
    }

    void quit() override { link_.quit(); }

private:
    /// `words` follow "option name".
    void declare(const std::vector<std::string_view>& words) {
        const auto type = std::find(words.begin(), words.end(), "type");
        declared_.push_back(join({words.begin(), type}, " "));
        if (equals_ignoring_case(declared_.back(), "Variant")) {
            variants_.emplace();
            for (std::size_t i = 1; i < words.size(); ++i) {
                if (words[i - 1] == "var") {
                    variants_->emplace_back(words[i]);
                }
            }
        }
    }

    std::string setting(const std::string& name, const std::string& value) const {
        // Some libraries take settings that they do not list.
        const bool library = spec_.protocol == Protocol::checkerboard;
        return uci::format_setoption({library ? name : declared_name(name, declared_), value}) +
               '\n';
    }

    std::string variant_settings(const Variant& variant) const {
        std::string lines;
        if (spec_.protocol == Protocol::checkerboard) {
            lines = setting("Variant", std::string(variant.name));
        } else if (variants_) {
            lines = setting("Variant", offered_name(variant, *variants_));
        } else {
            check_fixed_variant(spec_, variant, english_variant().name);
        }
        if (variant.is_custom()) {
            lines += setting("BoardSize", std::to_string(variant.board.size()));
            lines += setting("StartRows", std::to_string(variant.start_rows));
        }
        return lines;
    }

    /// Sends `lines`, and waits until the engine has dealt with them. Returns its first error.
    std::string synchronize(const std::string& lines) {
        Wait wait("readyok", spec_.start_timeout, should_stop_);
        link_.send(lines + "isready", wait);
        const std::string prefix = uci::format_error("");
        std::string complaint;
        for (auto line = link_.receive(wait); line != "readyok"; line = link_.receive(wait)) {
            if (complaint.empty() && line.starts_with(prefix)) {
                complaint = line.substr(prefix.size());
            }
        }
        return complaint;
    }

    EngineSpec spec_;
    ShouldStop should_stop_;
    LineLink link_;
    std::vector<std::string> declared_;
    /// Nothing for an engine with no such option.
    std::optional<std::vector<std::string>> variants_;
};

}  // namespace

std::unique_ptr<Player> start_uci_player(const EngineSpec& spec, const Variant& variant,
                                         const ShouldStop& should_stop) {
    return std::make_unique<UciPlayer>(spec, variant, should_stop);
}

}  // namespace crownhead::match
