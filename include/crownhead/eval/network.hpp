#pragma once

#include <array>
#include <cstdint>
#include <limits>
#include <span>
#include <string_view>
#include <vector>

#include "crownhead/eval/freedom.hpp"
#include "crownhead/rules/generate.hpp"

// The small quantised network that judges English positions, always from the side to move:
//
//     pieces -> sums -> products of two sums -> first layer -> second layer -> log-odds
//                                            -> the promise of each plain move
//
// The sums follow the pieces as they move. The layers are one of several heads, chosen by the stage
// of the game.
namespace crownhead {

struct NetworkShape {
    /// Own and enemy men, then own and enemy kings, on each square.
    static constexpr int inputs = 4 * 32;
    static constexpr int sums = 512;
    static constexpr int products = sums / 2;
    static constexpr int first = 16;
    static constexpr int second = 16;
    static constexpr int heads = 8;

    /// Hints go straight to the first layer. They are facts that are hard to learn from pieces.
    static constexpr int most_pieces = 12;
    static constexpr int army_hints = 2 * (most_pieces + 1) * (most_pieces + 1);
    static constexpr int hints = army_hints + freedom_pairs;

    /// A man's two steps and a king's four from each square, with a capture in reply or without.
    static constexpr int steps = 2 * (2 + 4) * 32;
};

/// The pieces as the network sees them.
struct NetworkPieces {
    /// The men and the kings, each with the mover's in the low half. The board is not turned.
    std::array<Bits64, 2> pieces;
    Side turn;

    explicit NetworkPieces(const PositionOf<EnglishFamily>& position) : turn(position.turn) {
        const Bits64 all = without_gaps(position.mine) | without_gaps(position.theirs) << 32;
        const Bits64 kings = without_gaps(position.kings) * 0x1'0000'0001;
        pieces = {all & ~kings, all & kings};
    }

    /// The input for a bit of `pieces[kind]`. Black sees the board from the other end.
    int input_of(int kind, int bit) const { return 64 * kind + (bit ^ 31 * index(turn)); }

private:
    static Bits64 without_gaps(Bits64 bits) {
        return (bits & 0xf) | (bits >> 1 & 0xff0) | (bits >> 2 & 0xf'f000) |
               (bits >> 3 & 0xff0'0000) | (bits >> 4 & 0xf000'0000);
    }
};

/// All that it takes to judge a position.
struct NetworkInput : NetworkPieces {
    int head;
    std::array<int, 2> hints;

    explicit NetworkInput(const PositionOf<EnglishFamily>& position) : NetworkPieces(position) {
        constexpr EnglishFamily family;
        constexpr int most = NetworkShape::most_pieces;
        const int mine = std::min(count_bits(position.mine), most);
        const int theirs = std::min(count_bits(position.theirs), most);
        head = 2 * std::clamp((mine + theirs - 5) / 4, 0, 3) + (position.kings != 0 ? 1 : 0);
        constexpr Bits64 even_ranks = 0x0f0f'0f0f'0f0f'0f0f;
        const int opposition =
            count_bits((pieces[0] | pieces[1]) & (turn == Side::white ? even_ranks : ~even_ranks));
        hints = {2 * (mine * (most + 1) + theirs) + opposition % 2,
                 NetworkShape::army_hints + freedom_pair(family, position)};
    }
};

/// Which of the network's `steps` each plain move is, in the generator's order.
class NetworkSteps {
public:
    NetworkSteps(const PositionOf<EnglishFamily>& position, const MoveList<EnglishFamily>& moves) {
        for (const auto& move : moves) {
            steps_[count_++] = static_cast<std::uint16_t>(step_of(position, move));
        }
    }

    std::span<const std::uint16_t> all() const { return {steps_.data(), count_}; }

private:
    static int step_of(const PositionOf<EnglishFamily>& position,
                       const MoveOf<EnglishFamily>& move) {
        constexpr EnglishFamily family;
        // The bitboard has a gap in every nine bits, and Black sees it from the other end.
        const int square = (move.from - (move.from + 4) / 9) ^ 31 * index(position.turn);
        const int distance = (move.to - move.from) * (1 - 2 * index(position.turn));
        const int way =
            (has_bit(position.kings, move.from) ? 2 : 0) + (distance < 0 ? 2 : 0) + (distance & 1);
        const bool offers = capturers(family, make_move(family, position, move)) != 0;
        return 2 * (32 * way + square) + (offers ? 1 : 0);
    }

    std::array<std::uint16_t, EnglishFamily::max_moves> steps_;
    std::size_t count_ = 0;
};

/// The weights, as whole numbers. No total can overflow while each is within `largest_weight`.
struct alignas(64) Network : NetworkShape {
    /// The sums count in 256ths, and all else in 1024ths.
    static constexpr int sum_bits = 8;
    static constexpr int unit_bits = 10;
    static constexpr int largest_weight = 4 << unit_bits;
    static constexpr int largest_output = 4 << unit_bits;

    template <int size>
    using Row = std::array<std::int16_t, size>;

    /// The weights from two inputs lie side by side, as vector instructions multiply them.
    template <int from, int to>
    using Layer = std::array<Row<2 * to>, from / 2>;

    struct Head {
        Layer<products, first> first_weights;
        Layer<first, second> second_weights;
        Row<second> second_bias;
        Row<second> output_weights;
    };

    std::array<Row<sums>, inputs> piece_weights;
    Row<sums> sum_bias;
    std::array<Row<first>, hints> hint_weights;
    std::array<Head, heads> head;
    std::array<Row<products>, steps> step_weights;
    Row<steps> step_bias;

    /// Calls `visit` with each row of weights, in the order of the file.
    template <class Self, class Visit>
    static void for_each_row(Self& network, Visit visit) {
        const auto rows = [&](auto& list) {
            for (auto& row : list) {
                visit(row);
            }
        };
        rows(network.piece_weights);
        visit(network.sum_bias);
        rows(network.hint_weights);
        for (auto& one : network.head) {
            rows(one.first_weights);
            rows(one.second_weights);
            visit(one.second_bias);
            visit(one.output_weights);
        }
        rows(network.step_weights);
        visit(network.step_bias);
    }
};

/// The sums for the last position that one side was asked about.
struct alignas(64) NetworkSums {
    Network::Row<Network::sums> values;
    std::array<Bits64, 2> pieces;
};

static_assert(std::int64_t{Network::products} * Network::largest_weight << Network::unit_bits <=
              std::numeric_limits<std::int32_t>::max());

/// One way to work the network out. All give exactly the same answer.
struct NetworkKernel {
    std::string_view name;
    /// Brings `sums` up to date, and returns the log-odds in 1024ths.
    int (*run)(const Network& network, NetworkSums& sums, const NetworkInput& input);
    /// Brings `sums` up to date, and gives each step its promise.
    void (*rate)(const Network& network, NetworkSums& sums, const NetworkPieces& pieces,
                 std::span<const std::uint16_t> steps, int* promises);
};

/// Those that this processor can run: the scalar one first, and the fastest last.
std::vector<NetworkKernel> network_kernels();

/// One thread's use of a network. A search asks about position after similar position, so the sums
/// are updated from the last one, which needs nothing of the search when it moves or goes back.
class NetworkRunner {
public:
    /// `network` must outlive this.
    explicit NetworkRunner(const Network& network,
                           const NetworkKernel& kernel = network_kernels().back())
        : network_(network), kernel_(kernel) {
        sums_.fill({network.sum_bias, {}});
    }

    /// The log-odds, in 1024ths.
    int operator()(const PositionOf<EnglishFamily>& position) {
        const std::uint64_t key = hash_key(EnglishFamily(), position);
        const auto check = static_cast<std::uint32_t>(key);
        Answer& answer = answers_[key >> (64 - answer_bits)];
        if (answer.check != check) {
            answer = {check,
                      kernel_.run(network_, sums_[index(position.turn)], NetworkInput(position))};
        }
        return answer.log_odds;
    }

    /// Gives each of a position's plain moves its promise: the logarithm, in 1024ths, of its chance
    /// to be the best, plus a number that is the same for all.
    void rate(const PositionOf<EnglishFamily>& position, const MoveList<EnglishFamily>& moves,
              int* promises) {
        kernel_.rate(network_, sums_[index(position.turn)], NetworkPieces(position),
                     NetworkSteps(position, moves).all(), promises);
    }

private:
    /// Transpositions and second searches ask again, so the latest answers are kept. More of them
    /// would push the weights out of the processor's cache.
    struct Answer {
        std::uint32_t check;
        std::int32_t log_odds;
    };
    static constexpr int answer_bits = 14;

    const Network& network_;
    NetworkKernel kernel_;
    std::array<NetworkSums, 2> sums_;
    std::vector<Answer> answers_ = std::vector<Answer>(1 << answer_bits);
};

}  // namespace crownhead
