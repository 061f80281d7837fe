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
    HubPlayer(const EngineSpec& spec, const Variant& variant, const ShouldStop& should_stop)
        : spec_(spec),
          should_stop_(should_stop),
          map_(variant, spec.numbering),
          link_(launch_of(spec, {"hub"})) {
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

    Reply think(const Game& game, const Limits& limits, Seconds patience) override {
        std::string request = hub::write_pos(game, map_).text() + '\n';
        for (const hub::Line& line : hub::write_level(level_of(limits, game.turn()))) {
            request += line.text() + '\n';
        }
        Wait wait("move", patience, should_stop_);
        link_.send(request + "go think", wait);
        Reply reply;
        hub::Line line;
        while ((line = hub::Line::parse(link_.receive(wait))).command != "done") {
            if (line.command == "info") {
                const hub::Info info = hub::read_info(line);
                reply.score = info.score ? info.score : reply.score;
                reply.depth = info.depth ? info.depth : reply.depth;
            }
        }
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

    /// Sends `lines`, and shows `visit` each line that comes before `answer`.
    template <class Visit>
    void exchange(const std::string& lines, std::string_view answer, Visit visit) {
        Wait wait(answer, spec_.start_timeout, should_stop_);
        link_.send(lines, wait);
        hub::Line line;
        while ((line = hub::Line::parse(link_.receive(wait))).command != answer) {
            visit(line);
        }
    }

    EngineSpec spec_;
    ShouldStop should_stop_;
    SquareMap map_;
    LineLink link_;
    std::vector<std::string> declared_;
};

}  // namespace

std::unique_ptr<Player> start_hub_player(const EngineSpec& spec, const Variant& variant,
                                         const ShouldStop& should_stop) {
    return std::make_unique<HubPlayer>(spec, variant, should_stop);
}

}  // namespace crownhead::match
