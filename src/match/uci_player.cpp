// Also plays CheckerBoard libraries, through the `checkerboard` command.
#include <utility>

#include "crownhead/notation/move_text.hpp"
#include "crownhead/wire/uci.hpp"
#include "engine_link.hpp"

namespace crownhead::match {
namespace {

constexpr std::string_view error_prefix = "error: ";

std::string_view first_word(std::string_view line) { return take_word(line); }

class UciPlayer final : public Player {
public:
    UciPlayer(const EngineSpec& spec, const Variant& variant, const EngineHooks& hooks)
        : spec_(spec), hooks_(hooks), link_(process_settings(spec, hooks)) {
        Wait wait("uciok", spec_.start_timeout, hooks_.should_stop);
        link_.send("uci", wait);
        for (auto line = link_.receive(wait); line != "uciok"; line = link_.receive(wait)) {
            read_info(line);
            if (take_word(line) == "option" && take_word(line) == "name") {
                declare(split_words(line));
            }
        }
        std::string lines = variant_settings(variant);
        for (const auto& [name, value] : spec_.options) {
            lines += setting(name, value);
        }
        // An engine may check its options against each other only when a game begins.
        synchronize(lines + "ucinewgame\n", [](std::string_view line) {
            if (const std::string prefix = uci::format_error(""); line.starts_with(prefix)) {
                throw Error(std::string(line.substr(prefix.size())));
            }
        });
    }

    void new_game() override {
        if (!std::exchange(is_fresh_, false)) {
            synchronize("ucinewgame\n", [](std::string_view) {});
        }
    }

    Reply think(const Game& game, const Limits& limits, Seconds time_limit) override {
        const std::string request =
            uci::format_position(game) + '\n' + uci::format_go(game.variant(), limits);
        Wait wait("move", time_limit, hooks_.should_stop);
        link_.send(request, wait);
        Reply reply;
        std::string last_error;
        std::string_view line;
        while (first_word(line = link_.receive(wait)) != "bestmove") {
            const uci::Info info = read_info(line);
            if (!info.is_bound) {
                reply.score = info.score && info.multipv <= 1 ? info.score : reply.score;
                reply.depth = info.depth && (info.score || !reply.score) ? info.depth : reply.depth;
            }
            if (trim(info.text).starts_with(error_prefix)) {
                last_error = " after " + excerpt(trim(info.text));
            }
        }
        take_word(line);
        reply.time = wait.elapsed();
        const auto text = uci::parse_bestmove(line);
        if (!text) {
            throw Fault(Ending::illegal, "answered with no move" + last_error);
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

    /// Passes on any warning in a line. Returns what it says if it is an `info`.
    uci::Info read_info(std::string_view line) const {
        std::string_view rest = line;
        const std::string_view word = take_word(rest);
        uci::Info info = word == "info" ? uci::parse_info(rest) : uci::Info();
        if (word != "option" && word != "id") {
            report_if_warning(word == "info" ? info.text : line, hooks_);
        }
        return info;
    }

    /// Sends `lines`, and shows `visit` each line that comes until the engine has dealt with them.
    template <class Visit>
    void synchronize(const std::string& lines, Visit visit) {
        Wait wait("readyok", spec_.start_timeout, hooks_.should_stop);
        link_.send(lines + "isready", wait);
        for (auto line = link_.receive(wait); line != "readyok"; line = link_.receive(wait)) {
            visit(line);
            read_info(line);
        }
    }

    EngineSpec spec_;
    EngineHooks hooks_;
    LineLink link_;
    /// It has been told of a new game, and has not played since.
    bool is_fresh_ = true;
    std::vector<std::string> declared_;
    /// Nothing for an engine with no such option.
    std::optional<std::vector<std::string>> variants_;
};

}  // namespace

std::unique_ptr<Player> start_uci_player(const EngineSpec& spec, const Variant& variant,
                                         const EngineHooks& hooks) {
    return std::make_unique<UciPlayer>(spec, variant, hooks);
}

}  // namespace crownhead::match
