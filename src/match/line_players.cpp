// The players of the UCI-style and Hub protocols.
#include <fmt/format.h>

#include <algorithm>
#include <thread>
#include <utility>

#include "crownhead/base/text_source.hpp"
#include "crownhead/notation/move_text.hpp"
#include "crownhead/rules/house_rules.hpp"
#include "crownhead/wire/hub.hpp"
#include "crownhead/wire/uci.hpp"
#include "engine_link.hpp"

namespace crownhead::match {
namespace {

/// The engine's own name for `variant`, among those that it `offers`. Throws an Error if none fits.
std::string offered_name(const Variant& variant, const std::vector<std::string>& offers) {
    std::vector<std::string_view> names = split_words(variant.aliases);
    names.insert(names.begin(), variant.name);
    for (const std::string_view name : names) {
        for (const std::string& offer : offers) {
            if (equals_ignoring_case(name, offer)) {
                return offer;
            }
        }
    }
    if (offers.empty()) {
        return std::string(variant.name);
    }
    throw Error(fmt::format("it does not play {}, only {}", variant.name, join(offers, ", ")));
}

/// An engine that speaks in lines on its standard input and output.
class LinePlayer : public Player {
public:
    /// A missing line end is a common reason why an engine seems to hang.
    ~LinePlayer() override {
        for (const std::string_view line :
             split(std::string_view(received_).substr(consumed_), '\n')) {
            if (!line.empty()) {
                const bool is_open =
                    line.data() + line.size() == received_.data() + received_.size();
                hooks_.transcript->add(Direction::from_engine,
                                       std::string(trim(line)) + (is_open ? " [no line end]" : ""));
            }
        }
    }

    void quit() override {
        hooks_.transcript->add(Direction::to_engine, "quit");
        process_.write("quit\n", Seconds::zero());
        process_.exit_status(exit_grace);
    }

protected:
    LinePlayer(const EngineSpec& spec, const EngineHooks& hooks,
               const std::vector<std::string>& usual_arguments = {})
        : spec_(spec), hooks_(hooks), process_(process_settings(spec, hooks, usual_arguments)) {}

    /// Starts the wait for an answer to `lines`, which have no final line end. Throws a Fault.
    Wait send(const std::string& lines, std::string_view awaited, Seconds limit) {
        for (const std::string_view line : split(lines, '\n')) {
            hooks_.transcript->add(Direction::to_engine, line);
        }
        const Wait wait(awaited, limit, hooks_.should_stop);
        const std::string text = lines + '\n';
        for (std::string_view rest = text; !rest.empty();) {
            const auto written = process_.write(rest, wait.next_slice());
            if (!written) {
                throw crash_of(process_);
            }
            rest.remove_prefix(*written);
        }
        return wait;
    }

    /// The next line, valid until the next call. Throws a Fault.
    std::string_view receive(Wait& wait) {
        std::size_t end = received_.find('\n', consumed_);
        while (end == std::string::npos) {
            received_.erase(0, std::exchange(consumed_, 0));
            const std::size_t known = received_.size();
            if (known > max_line_length) {
                throw Fault(Ending::flood, "flooded its output with a line that never ends");
            }
            if (!process_.read(received_, wait.next_slice())) {
                throw crash_of(process_);
            }
            wait.count_output(received_.size() - known);
            end = received_.find('\n', known);
        }
        const std::size_t start = std::exchange(consumed_, end + 1);
        const std::string_view line = trim(std::string_view(received_).substr(start, end - start));
        hooks_.transcript->add(Direction::from_engine, line);
        return line;
    }

    /// `option` as the engine spells it. Throws an Error when it was not declared in any letter
    /// case, since a mistyped option would spoil a test unseen.
    std::string declared_name(const std::string& option) const {
        for (const std::string& name : declared_) {
            if (equals_ignoring_case(name, option)) {
                return name;
            }
        }
        throw Error(fmt::format("it has no option {}; it has {}", excerpt(option),
                                declared_.empty() ? "none" : join(declared_, ", ")));
    }

    /// For an engine with no variant option. Throws an Error unless it plays `variant`.
    void check_fixed_variant(const Variant& variant, std::string_view usual) const {
        const std::string_view played = spec_.variant.empty() ? usual : spec_.variant;
        if (played != variant.name) {
            throw Error(
                fmt::format("it has no variant option, so it is taken to play only {0}; if it does "
                            "play {1}, give it variant={1}",
                            played, variant.name));
        }
    }

    EngineSpec spec_;
    EngineHooks hooks_;
    /// The names of the engine's options.
    std::vector<std::string> declared_;
    /// The values of its variant option, if it has one.
    std::optional<std::vector<std::string>> variants_;

private:
    Process process_;
    std::string received_;
    std::size_t consumed_ = 0;
};

/// Keeps a Reply's preferences, from the text of the first move of each best line.
class PreferenceWatch {
public:
    template <class Read>
    void see(const std::string& text, const Wait& wait, std::optional<int> depth, Reply& reply,
             Read read) {
        if (text.empty() || text == last_ || reply.preferences.size() == most_preferences) {
            return;
        }
        last_ = text;
        try {
            reply.preferences.push_back({read(), wait.elapsed(), depth});
        } catch (const Error&) {
            // Progress is never worth a game, and nothing is known of what came before.
            reply.preferences.clear();
        }
    }

private:
    static constexpr std::size_t most_preferences = 1000;
    std::string last_;
};

std::string_view first_word(std::string_view line) { return take_word(line); }

/// Also plays CheckerBoard libraries, through the `checkerboard` command.
class UciPlayer final : public LinePlayer {
public:
    UciPlayer(const EngineSpec& spec, const Variant& variant, const EngineHooks& hooks)
        : LinePlayer(spec, hooks) {
        Wait wait = send("uci", "uciok", spec_.start_timeout);
        for (auto line = receive(wait); line != "uciok"; line = receive(wait)) {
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
        return read_reply(game, send(request, "move", time_limit));
    }

    Reply think_until_stopped(const Game& game, Seconds after, Seconds time_limit) override {
        send(uci::format_position(game) + "\ngo infinite", "move", time_limit);
        std::this_thread::sleep_for(after);
        Wait wait = send("isready", "readyok during its search", time_limit);
        for (auto line = receive(wait); line != "readyok"; line = receive(wait)) {
            if (first_word(line) == "bestmove") {
                throw Fault(Ending::illegal, "answered 'go infinite' before it was stopped");
            }
        }
        return read_reply(game, send("stop", "move after 'stop'", time_limit));
    }

private:
    Reply read_reply(const Game& game, Wait wait) {
        Reply reply;
        PreferenceWatch watch;
        std::string last_error;
        std::string_view line;
        while (first_word(line = receive(wait)) != "bestmove") {
            const uci::Info info = read_info(line);
            if (!info.is_bound) {
                reply.score = info.score && info.multipv <= 1 ? info.score : reply.score;
                reply.depth = info.depth && (info.score || !reply.score) ? info.depth : reply.depth;
            }
            if (info.multipv <= 1) {
                watch.see(info.move, wait, info.depth, reply,
                          [&] { return parse_move(game, info.move); });
            }
            if (trim(info.text).starts_with("error: ")) {
                last_error = " after " + excerpt(trim(info.text));
            }
        }
        take_word(line);
        reply.time = wait.elapsed();
        const auto text = uci::parse_bestmove(line);
        if (!text && game.legal_moves().empty()) {
            return reply;
        }
        if (!text) {
            throw Fault(Ending::illegal, "answered with no move" + last_error);
        }
        reply.move = checked_move(*text, [&] { return parse_move(game, *text); });
        return reply;
    }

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
        return uci::format_setoption({library ? name : declared_name(name), value}) + '\n';
    }

    std::string variant_settings(const Variant& variant) const {
        std::string lines;
        if (spec_.protocol == Protocol::checkerboard) {
            lines = setting("Variant", std::string(variant.name));
        } else if (variants_) {
            lines = setting("Variant", offered_name(variant, *variants_));
        } else {
            check_fixed_variant(variant, english_variant().name);
        }
        if (const std::string rules = house_rules_text(variant); !rules.empty()) {
            lines += setting("Rules", rules);
        }
        if (variant.has_custom_board()) {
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
        Wait wait = send(lines + "isready", "readyok", spec_.start_timeout);
        for (auto line = receive(wait); line != "readyok"; line = receive(wait)) {
            visit(line);
            read_info(line);
        }
    }

    /// It has been told of a new game, and has not played since.
    bool is_fresh_ = true;
};

hub::Level level_of(const Limits& limits, Side side) {
    hub::Level level{.depth = limits.depth, .nodes = limits.nodes};
    if (limits.move_time) {
        level.move_time = Seconds(*limits.move_time).count();
    }
    if (const PlayerClock& clock = limits.clocks[index(side)]; clock.time) {
        // Hub credits the increment before the move, and the referee after it.
        level.time = Seconds(*clock.time - clock.increment).count();
        level.increment = Seconds(clock.increment).count();
        level.moves = limits.moves_to_go;
    }
    return level;
}

class HubPlayer final : public LinePlayer {
public:
    HubPlayer(const EngineSpec& spec, const Variant& variant, const EngineHooks& hooks)
        : LinePlayer(spec, hooks, {"hub"}), map_(variant, spec.numbering) {
        exchange("hub", "wait", [&](const hub::Line& line) {
            if (line.command == "param") {
                declared_.push_back(line.value("name"));
            }
            if (line.command == "param" && declared_.back() == "variant") {
                const std::string values = line.value("values");
                const auto words = split_words(values);
                variants_.emplace(words.begin(), words.end());
            }
        });
        std::string lines;
        if (variants_) {
            lines = setting("variant", offered_name(variant, *variants_));
        } else {
            check_fixed_variant(variant, "international");
        }
        if (const std::string rules = house_rules_text(variant); !rules.empty()) {
            lines += setting("rules", rules);
        }
        if (variant.board.size() != make_variant(variant.name).board.size()) {
            lines += setting("board-size", std::to_string(variant.board.size()));
        }
        for (const auto& [name, value] : spec_.options) {
            lines += setting(name, value);
        }
        exchange(lines + "init", "ready", [](const hub::Line& line) {
            if (line.command == "error") {
                throw Error(line.value_with_spaces("message"));
            }
        });
    }

    void new_game() override {
        exchange("new-game\nping", "pong", [](const hub::Line&) {});
    }

    Reply think(const Game& game, const Limits& limits, Seconds time_limit) override {
        std::string request = hub::write_pos(game, map_).text() + '\n';
        for (const hub::Line& line : hub::write_level(level_of(limits, game.turn()))) {
            request += line.text() + '\n';
        }
        return read_reply(game, send(request + "go think", "move", time_limit));
    }

    Reply think_until_stopped(const Game& game, Seconds after, Seconds time_limit) override {
        send(hub::write_pos(game, map_).text() + "\nlevel infinite\ngo analyze", "move",
             time_limit);
        std::this_thread::sleep_for(after);
        return read_reply(game, send("stop", "move after 'stop'", time_limit));
    }

private:
    Reply read_reply(const Game& game, Wait wait) {
        Reply reply;
        PreferenceWatch watch;
        const hub::Line line = await("done", wait, [&](const hub::Line& earlier) {
            if (earlier.command == "info") {
                const hub::Info info = hub::read_info(earlier);
                reply.score = info.score ? info.score : reply.score;
                reply.depth = info.depth ? info.depth : reply.depth;
                const std::string first = info.pv.empty() ? "" : info.pv.front();
                watch.see(first, wait, info.depth, reply,
                          [&] { return hub::read_move(first, game, map_); });
            }
        });
        reply.time = wait.elapsed();
        const std::string text = line.value("move");
        reply.move = checked_move(text, [&] { return hub::read_move(text, game, map_); });
        return reply;
    }

    std::string setting(const std::string& name, const std::string& value) const {
        return hub::write_set_param(declared_name(name), value).text() + '\n';
    }

    template <class Visit>
    void exchange(const std::string& lines, std::string_view answer, Visit visit) {
        Wait wait = send(lines, answer, spec_.start_timeout);
        await(answer, wait, visit);
    }

    /// Shows `visit` each line that comes before `answer`, and passes on any warning among them.
    template <class Visit>
    hub::Line await(std::string_view answer, Wait& wait, Visit visit) {
        while (true) {
            const std::string_view text = receive(wait);
            hub::Line line = hub::Line::parse(text);
            if (line.command == answer) {
                return line;
            }
            visit(line);
            if ((line.command == "error" || line.command == "info") && line.has("message")) {
                report_warning(line.value_with_spaces("message"), hooks_);
            } else if (line.command != "param" && line.command != "id") {
                report_if_warning(text, hooks_);
            }
        }
    }

    SquareMap map_;
};

}  // namespace

std::unique_ptr<Player> start_player(const EngineSpec& spec, const Variant& variant,
                                     const EngineHooks& hooks) {
    switch (spec.protocol) {
    case Protocol::hub:
        return std::make_unique<HubPlayer>(spec, variant, hooks);
    case Protocol::dxp:
        return start_dxp_player(spec, variant, hooks);
    default:
        return std::make_unique<UciPlayer>(spec, variant, hooks);
    }
}

}  // namespace crownhead::match
