#include "crownhead/wire/hub.hpp"
#include "engine_link.hpp"

namespace crownhead::match {
namespace {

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

class HubPlayer final : public Player {
public:
    HubPlayer(const EngineSpec& spec, const Variant& variant, const EngineHooks& hooks)
        : spec_(spec),
          hooks_(hooks),
          map_(variant, spec.numbering),
          link_(process_settings(spec, hooks, {"hub"})) {
        std::optional<std::vector<std::string>> variants;
        exchange("hub", "wait", [&](const hub::Line& line) {
            if (line.command == "param") {
                declared_.push_back(line.value("name"));
            }
            if (line.command == "param" && declared_.back() == "variant") {
                const std::string values = line.value("values");
                const auto words = split_words(values);
                variants.emplace(words.begin(), words.end());
            }
        });
        std::string lines;
        if (variants) {
            lines = setting("variant", offered_name(variant, *variants));
        } else {
            check_fixed_variant(spec_, variant, "international");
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
        Wait wait("move", time_limit, hooks_.should_stop);
        link_.send(request + "go think", wait);
        Reply reply;
        const hub::Line line = await("done", wait, [&](const hub::Line& earlier) {
            if (earlier.command == "info") {
                const hub::Info info = hub::read_info(earlier);
                reply.score = info.score ? info.score : reply.score;
                reply.depth = info.depth ? info.depth : reply.depth;
            }
        });
        reply.time = wait.elapsed();
        const std::string text = line.value("move");
        reply.move = checked_move(text, [&] { return hub::read_move(text, game, map_); });
        return reply;
    }

    void quit() override { link_.quit(); }

private:
    std::string setting(const std::string& name, const std::string& value) const {
        return hub::write_set_param(declared_name(name, declared_), value).text() + '\n';
    }

    template <class Visit>
    void exchange(const std::string& lines, std::string_view answer, Visit visit) {
        Wait wait(answer, spec_.start_timeout, hooks_.should_stop);
        link_.send(lines, wait);
        await(answer, wait, visit);
    }

    /// Shows `visit` each line that comes before `answer`, and passes on any warning among them.
    template <class Visit>
    hub::Line await(std::string_view answer, Wait& wait, Visit visit) {
        while (true) {
            const std::string_view text = link_.receive(wait);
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

    EngineSpec spec_;
    EngineHooks hooks_;
    SquareMap map_;
    LineLink link_;
    std::vector<std::string> declared_;
};

}  // namespace

std::unique_ptr<Player> start_hub_player(const EngineSpec& spec, const Variant& variant,
                                         const EngineHooks& hooks) {
    return std::make_unique<HubPlayer>(spec, variant, hooks);
}

}  // namespace crownhead::match
