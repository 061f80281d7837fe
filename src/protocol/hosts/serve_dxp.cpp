#include <fmt/format.h>

#include "crownhead/base/append_file.hpp"
#include "crownhead/base/program/console.hpp"
#include "crownhead/base/program/interrupt.hpp"
#include "crownhead/base/version.hpp"
#include "crownhead/notation/pdn.hpp"
#include "crownhead/notation/pdn_date.hpp"
#include "crownhead/protocol/serve.hpp"

namespace crownhead {
namespace {

constexpr Milliseconds connect_timeout{10'000};

PdnGame pdn_of(const DxpGame& played, int round) {
    PdnGame pdn(played.game);
    pdn.set_tag("Event", "DXP game");
    pdn.set_tag("Date", pdn_date_today());
    pdn.set_tag("Round", std::to_string(round));
    const std::string our_name = fmt::format("{} {}", program_name, program_version());
    for (const Side side : {Side::white, Side::black}) {
        pdn.set_tag(side_name(side), side == played.our_side ? our_name : played.opponent);
    }
    if (played.minutes > 0) {
        const std::string moves =
            played.move_limit == 0 ? "" : fmt::format("{}/", played.move_limit);
        pdn.set_tag("TimeControl", fmt::format("{}{:g}", moves, played.minutes * 60));
    }
    pdn.set_tag("Termination", played.ending);
    pdn.result = "*";
    if (played.outcome) {
        pdn.set_winner(winner_of(*played.outcome, played.our_side));
    }
    return pdn;
}

/// Reports a game, and adds it to `file` or else prints it.
void save_game(const DxpGame& played, int round, std::optional<AppendFile>& file) {
    const PdnGame pdn = pdn_of(played, round);
    print_note(fmt::format("game {}: {} after {} plies: {}", round, pdn.result, played.game.plies(),
                           played.ending));
    const std::string text = format_pdn(pdn);
    try {
        file ? file->append_on_new_line(text) : print(text);
    } catch (const Error&) {
        // So that a full disk or a closed pipe does not lose the game.
        std::FILE* other = file ? stdout : stderr;
        std::fputs(text.c_str(), other);
        std::fflush(other);
        throw;
    }
}

}  // namespace

bool serve_dxp(const DxpSettings& settings, const Endpoint& endpoint, bool connect,
               const std::optional<std::string>& pdn) {
    std::optional<AppendFile> file;
    if (pdn && pdn != "-") {
        file.emplace(*pdn, OutputPolicy{.if_present = IfPresent::extend});
    }
    int round = 0;
    const auto on_game = [&](const DxpGame& game) { save_game(game, ++round, file); };
    DxpPlayer player(settings, {print_note, on_game, interrupted});
    const InterruptCatcher interrupt;
    return connect ? player.play(Connection::open(endpoint, connect_timeout))
                   : player.serve(PortListener(endpoint));
}

}  // namespace crownhead
