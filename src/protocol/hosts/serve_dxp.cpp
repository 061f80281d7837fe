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

/// Saves each game as soon as it ends, and reports it.
class DxpLog {
public:
    explicit DxpLog(const std::optional<std::string>& path) {
        if (path && path != "-") {
            file_.emplace(*path, OutputPolicy{.if_present = IfPresent::extend});
        }
    }

    void add(const DxpGame& played) {
        const PdnGame pdn = pdn_of(played, ++games_);
        print_note(fmt::format("game {}: {} after {} plies: {}", games_, pdn.result,
                               played.game.plies(), played.ending));
        const std::string text = format_pdn(pdn);
        try {
            file_ ? file_->append_on_new_line(text) : print(text);
        } catch (const Error&) {
            // So that a full disk or a closed pipe does not lose the game.
            std::FILE* other = file_ ? stdout : stderr;
            std::fputs(text.c_str(), other);
            std::fflush(other);
            throw;
        }
    }

private:
    std::optional<AppendFile> file_;
    int games_ = 0;
};

}  // namespace

bool serve_dxp(const DxpSettings& settings, const Endpoint& endpoint, bool connect,
               const std::optional<std::string>& pdn) {
    DxpLog log(pdn);
    DxpPlayer player(settings,
                     {print_note, [&](const DxpGame& game) { log.add(game); }, interrupted});
    const InterruptCatcher interrupt;
    return connect ? player.play(Connection::open(endpoint, connect_timeout))
                   : player.serve(PortListener(endpoint));
}

}  // namespace crownhead
