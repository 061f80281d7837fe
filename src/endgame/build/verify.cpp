// Checks the solver's results a position at a time, with the move generator that plays the games.

#include "verify.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <bit>
#include <mutex>

#include "../solver/unit.hpp"
#include "crownhead/base/cpu.hpp"
#include "crownhead/endgame/move_generator.hpp"
#include "crownhead/rules/generate.hpp"

namespace crownhead::endgame {
namespace {

std::string describe_board(const Variant& variant, const BitBoard& board) {
    const Position position = MoveGenerator(variant).position_of(board);
    std::string text = fmt::format("{} to move with", side_name(position.turn));
    for (const Side side : {position.turn, opponent(position.turn)}) {
        text += side != position.turn ? " against" : "";
        for (Square square = 1; square <= variant.board.square_count(); ++square) {
            if (belongs_to(position[square], side)) {
                text += (is_king(position[square]) ? " K" : " ") + variant.square_name(square);
            }
        }
    }
    return text;
}

/// One side's turn in a unit. Its cells are by the waiter's lane, and then by the mover's row.
struct CheckedHalf {
    std::size_t cell(std::size_t row, std::size_t lane) const { return lane * armies.size() + row; }

    Armies armies;
    /// The waiting armies, as the mover sees them.
    std::vector<Army> opponents;
    std::vector<std::uint8_t> plies;
    /// By row and lane: the positions whose distances depend on the other half.
    BitMatrix losses;
    BitMatrix slow_wins;
};

/// Checks the positions in which one army is to move. Its plain moves lead to the same rows of a
/// table whatever waits, so each is looked for once.
template <class Family>
class RowCheck {
public:
    RowCheck(const Workspace& workspace, CheckedHalf& half, const CheckedHalf& other)
        : workspace_(workspace),
          geometry_(workspace.geometry()),
          family_(workspace.variant()),
          half_(half),
          other_(other),
          own_(workspace.table({half.armies.material, other.armies.material})
                   .band(half.armies.band)),
          all_lost_(other.armies.words * sizeof(Word), 0xff) {}

    /// The lanes are sorted first, since a branch on each would be too random to predict.
    [[gnu::flatten]] void check_outcomes(std::uint32_t row, Tally* tally) {
        start(row);
        const std::size_t lanes = half_.opponents.size();
        for (std::size_t first = 0; first < lanes; first += 64) {
            Word possible = 0;
            Word captures = 0;
            for (std::size_t i = std::min<std::size_t>(64, lanes - first); i-- > 0;) {
                const BitBoard board = board_at(first + i);
                possible = possible * 2 + Word{(board.mine & board.theirs) == 0};
                captures = captures * 2 + Word{capturers(family_, board) != 0};
            }
            possible &= other_.armies.sound[first / 64];
            for (Word rest = possible & captures; rest != 0;) {
                ++(*tally)[static_cast<int>(check_captures(first + take_bit(rest)))];
            }
            for (Word rest = possible & ~captures; rest != 0;) {
                ++(*tally)[static_cast<int>(check_plain_moves(first + take_bit(rest), {}))];
            }
        }
    }

    [[gnu::flatten]] void find_loss_distances(std::uint32_t row) {
        for_each_marked(half_.losses, row, [&](const BitBoard& board, std::uint32_t lane) {
            int longest = 1;
            for_each_reversible_move(board, [&](const Reply& reply) {
                longest = std::max(longest, plies_by(reply, lane));
            });
            half_.plies[half_.cell(row, lane)] = static_cast<std::uint8_t>(longest);
        });
    }

    [[gnu::flatten]] void check_win_distances(std::uint32_t row) {
        for_each_marked(half_.slow_wins, row, [&](const BitBoard& board, std::uint32_t lane) {
            int nearest = longest_stored_distance;
            for_each_reversible_move(board, [&](const Reply& reply) {
                const bool wins = reply.row.outcome(lane) == Outcome::loss;
                nearest = std::min(nearest, wins ? plies_by(reply, lane) : longest_stored_distance);
            });
            if (const int stored = half_.plies[half_.cell(row, lane)]; stored != nearest) {
                throw WrongValue::distance(workspace_.variant(), board, stored, nearest);
            }
        });
    }

private:
    /// Where a plain move leads.
    struct Reply {
        TableRow row;
        /// The lane of the army that has moved.
        std::uint32_t lane;
        /// One more than the row that this was looked up for.
        std::uint32_t known_for;
    };

    void start(std::uint32_t row) {
        row_ = row;
        mover_ = half_.armies.list[row];
    }

    BitBoard board_at(std::uint32_t lane) const {
        const Army& waiter = half_.opponents[lane];
        return {mover_.all(), waiter.all(), mover_.kings | waiter.kings,
                Side::white,  mover_.run,   waiter.run};
    }

    template <class Visit>
    void for_each_marked(const BitMatrix& marks, std::uint32_t row, Visit visit) {
        start(row);
        for (std::size_t i = 0; i * 64 < marks.lanes(); ++i) {
            for (Word rest = marks.word(row, i); rest != 0;) {
                const auto lane = static_cast<std::uint32_t>(i * 64 + take_bit(rest));
                visit(board_at(lane), lane);
            }
        }
    }

    /// The side that has just moved is White, whose armies need no turning.
    static Army moved_army(const BitBoard& next) {
        return {next.theirs & ~next.kings, next.theirs & next.kings, next.their_run};
    }

    const Reply& reply_to(const BitBoard& board, const BitMove<Bits64>& move) {
        Reply& reply = replies_[move.from * 64 + move.to];
        if (reply.known_for != row_ + 1) [[unlikely]] {
            reply = find_reply(board, move);
        }
        return reply;
    }

    [[gnu::noinline]] Reply find_reply(BitBoard board, BitMove<Bits64> move) {
        const BitBoard next = make_move(family_, board, move);
        if (first_king_made(family_, next)) {
            return {{all_lost_.data(), 0, 0}, 0, row_ + 1};
        }
        const Army moved = moved_army(next);
        const Place place = workspace_.indexes()[moved.material()].place(geometry_, moved);
        const Table& table = workspace_.table({other_.armies.material, moved.material()});
        return {table.row(other_.armies.band, place), place.lane, row_ + 1};
    }

    template <class Visit>
    void for_each_reversible_move(const BitBoard& board, Visit visit) {
        for_each_plain_move(family_, board, [&](const BitMove<Bits64>& move) {
            if (!is_conversion(family_, board, move)) {
                visit(reply_to(board, move));
            }
        });
    }

    /// The distance by way of a reversible move, as the file would hold it.
    int plies_by(const Reply& reply, std::uint32_t lane) const {
        return std::min(other_.plies[other_.cell(lane, reply.lane)] + 1, longest_stored_distance);
    }

    void require_stored(const BitBoard& board, std::uint32_t lane, Outcome outcome) const {
        const Outcome stored = own_.row({other_.armies.band, lane}).outcome(row_);
        if (stored != outcome) {
            throw WrongValue::outcome(workspace_.variant(), board, stored, outcome);
        }
    }

    /// What some moves give, in the bit of one lane.
    struct Results {
        Word moves = 0;
        Word wins = 0;
        Word holds = 0;
        Word conversion_wins = 0;
    };

    Outcome check_captures(std::uint32_t lane) {
        const BitBoard board = board_at(lane);
        moves_.fill_captures(family_, board, capturers(family_, board));
        Outcome best = Outcome::loss;
        for (const auto& move : moves_) {
            best = std::max(best, opposite(outcome_after_capture(make_move(family_, board, move))));
        }
        if (family_.rules.optional_captures) {
            const auto wins = mask_if<Word>(best == Outcome::win);
            return check_plain_moves(lane,
                                     {~Word{0}, wins, mask_if<Word>(best != Outcome::loss), wins});
        }
        require_stored(board, lane, best);
        if (!half_.plies.empty()) {
            half_.plies[half_.cell(row_, lane)] = 1;
        }
        return best;
    }

    /// `all` starts with what the captures give that may be declined.
    Outcome check_plain_moves(std::uint32_t lane, Results all) {
        const BitBoard board = board_at(lane);
        if (family_.rules.draws.one_piece_each && final_outcome(family_, board) == Outcome::draw) {
            require_stored(board, lane, Outcome::draw);
            return Outcome::draw;
        }
        for_each_plain_move(family_, board, [&](const BitMove<Bits64>& move) {
            const TableRow row = reply_to(board, move).row;
            const Word wins = row.lost(lane / 64);
            all = {
                ~Word{0}, all.wins | wins, all.holds | row.unwon(lane / 64),
                all.conversion_wins | (wins & mask_if<Word>(is_conversion(family_, board, move)))};
        });
        const auto is_set = [&](Word word) { return has_bit(word, static_cast<int>(lane % 64)); };
        const Outcome best =
            all.moves == 0 ? outcome_without_move(family_.rules)
                           : static_cast<Outcome>(int{is_set(all.wins)} + int{is_set(all.holds)});
        require_stored(board, lane, best);
        if (!half_.plies.empty()) {
            note_distance(lane, best, all.moves == 0, is_set(all.conversion_wins));
        }
        return best;
    }

    /// Sets a distance that the file leaves out, or marks it as one to work out or to check.
    void note_distance(std::uint32_t lane, Outcome best, bool stuck, bool conversion_wins) {
        const bool known = stuck || conversion_wins;
        const auto mark = [&](BitMatrix& marks, Outcome outcome) {
            marks.set_word(row_, lane / 64,
                           marks.word(row_, lane / 64) | (Word{best == outcome} & Word{!known})
                                                             << lane % 64);
        };
        mark(half_.slow_wins, Outcome::win);
        mark(half_.losses, Outcome::loss);
        std::uint8_t& plies = half_.plies[half_.cell(row_, lane)];
        plies = (plies & mask_if<std::uint8_t>(!known)) | std::uint8_t{conversion_wins};
    }

    Outcome outcome_after_capture(const BitBoard& next) const {
        if (next.mine == 0) {
            return outcome_without_move(family_.rules);
        }
        if (first_king_made(family_, next)) {
            return Outcome::loss;
        }
        const auto [mover, waiter] = geometry_.armies(next);
        const TableId id{mover.material(), waiter.material()};
        const Place at = workspace_.indexes()[id.mover].place(geometry_, mover);
        return workspace_.table(id)
            .row(at.band, workspace_.indexes()[id.waiter].place(geometry_, waiter))
            .outcome(at.lane);
    }

    const Workspace& workspace_;
    const Geometry& geometry_;
    Family family_;
    CheckedHalf& half_;
    const CheckedHalf& other_;
    TableBand own_;
    /// Both planes of a row in which the game is over.
    std::vector<std::uint8_t> all_lost_;
    std::uint32_t row_ = 0;
    Army mover_;
    /// By the move's two squares.
    std::vector<Reply> replies_{std::size_t{64} * 64};
    MoveList<Family> moves_;
};

/// Checks one unit, with either side to move.
class UnitCheck {
public:
    UnitCheck(const Workspace& workspace, const Slice& slice, UnitBands bands,
              const SliceFile* distances)
        : workspace_(workspace),
          slice_(slice),
          bands_(bands),
          has_distances_(distances != nullptr) {
        for (int turn = 0; turn < 2; ++turn) {
            halves_[turn].armies.reset(workspace, slice.sides[turn], bands[turn], Listed::all);
            for (const Army& army : halves_[turn].armies.list) {
                halves_[1 - turn].opponents.push_back(workspace.geometry().turned(army));
            }
        }
        for (int turn = 0; turn < 2 && distances != nullptr; ++turn) {
            load_distances(turn, *distances);
        }
    }

    /// Returns the tallies by turn. Throws a WrongValue.
    template <class Family, class Cpu>
    std::array<Tally, 2> run() {
        using Check = RowCheck<Family>;
        std::array checks = {Check(workspace_, halves_[0], halves_[1]),
                             Check(workspace_, halves_[1], halves_[0])};
        std::array<Tally, 2> tallies{};
        for_each_row([&](int turn, std::uint32_t row) {
            Cpu::template call<&Check::check_outcomes>(&checks[turn], row, &tallies[turn]);
        });
        if (has_distances_) {
            for_each_row([&](int turn, std::uint32_t row) {
                Cpu::template call<&Check::find_loss_distances>(&checks[turn], row);
            });
            for_each_row([&](int turn, std::uint32_t row) {
                Cpu::template call<&Check::check_win_distances>(&checks[turn], row);
            });
        }
        return tallies;
    }

private:
    template <class Visit>
    void for_each_row(Visit visit) const {
        for (int turn = 0; turn < 2; ++turn) {
            for (std::uint32_t row = 0; row < halves_[turn].armies.size(); ++row) {
                if (halves_[turn].armies.list[row].is_sound()) {
                    visit(turn, row);
                }
            }
        }
    }

    /// An even slice keeps the second side's turn as the first side's, in the mirrored unit.
    void load_distances(int turn, const SliceFile& file) {
        const int across = turn < slice_.turns() ? 0 : 1;
        const std::vector<std::uint8_t> stored =
            file.values(turn - across, {bands_[across], bands_[1 - across]});
        const std::size_t length = file.row_length(bands_[across]);
        CheckedHalf& half = halves_[turn];
        half.losses.reset(half.armies.size(), half.opponents.size());
        half.slow_wins.reset(half.armies.size(), half.opponents.size());
        half.plies.resize(half.armies.size() * half.opponents.size());
        for (std::size_t lane = 0; lane < half.opponents.size(); ++lane) {
            for (std::size_t row = 0; row < half.armies.size(); ++row) {
                half.plies[half.cell(row, lane)] =
                    stored[turn == across ? lane * length + row : row * length + lane];
            }
        }
    }

    const Workspace& workspace_;
    const Slice& slice_;
    UnitBands bands_;
    bool has_distances_;
    std::array<CheckedHalf, 2> halves_;
};

std::array<Tally, 2> run_check(UnitCheck& check, const Variant& variant) {
    return with_family(variant, [&]<class Family>(const Family& /*family*/) {
        if constexpr (std::is_same_v<typename Family::Bits, Bits64>) {
            return with_best_cpu([&]<class Cpu>(Cpu) { return check.run<Family, Cpu>(); });
        } else {
            return std::array<Tally, 2>{};
        }
    });
}

}  // namespace

WrongValue WrongValue::outcome(const Variant& variant, const BitBoard& board, Outcome stored,
                               Outcome by_moves) {
    return {FileKind::outcomes, fmt::format("{} is stored as a {}, but its moves make it a {}",
                                            describe_board(variant, board), outcome_name(stored),
                                            outcome_name(by_moves))};
}

WrongValue WrongValue::distance(const Variant& variant, const BitBoard& board, int stored,
                                int by_moves) {
    return {FileKind::distances, fmt::format("{} is stored as {} plies, but its moves make it {}",
                                             describe_board(variant, board), stored, by_moves)};
}

void verify_slice(Solver& solver, const SliceSummary& summary, const SliceFile* distances) {
    const Slice& slice = summary.slice;
    std::mutex mutex;
    SliceSummary found{slice};
    solver.replay(slice, [&](UnitBands bands, int /*thread*/) {
        UnitCheck check(solver.workspace(), slice, bands, distances);
        const std::array<Tally, 2> tallies = run_check(check, solver.workspace().variant());
        const std::lock_guard lock(mutex);
        for (int turn = 0; turn < distinct_halves(slice, bands); ++turn) {
            add_tally(found, turn, tallies[turn]);
        }
    });
    if (found.tallies != summary.tallies) {
        throw WrongValue{FileKind::outcomes, "its counts of wins, draws and losses are wrong"};
    }
}

}  // namespace crownhead::endgame
