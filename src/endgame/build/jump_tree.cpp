#include "jump_tree.hpp"

#include <cassert>

namespace crownhead::endgame {

bool JumpTree::can_play(const Rules& rules) {
    return !rules.flying_kings && !rules.men_capture_backward && !rules.straight_captures &&
           !rules.crowns_in_mid_capture && rules.men_capture_kings &&
           rules.capture_choice == CaptureChoice::free && rules.goal != Goal::first_king;
}

JumpTree::Range JumpTree::add_root(int from, bool king) {
    no_pieces_row_.fill(outcome_without_move(geometry_.rules) == Outcome::loss ? 1 : 0);
    std::vector<Word> lanes = victims_.sound;
    for (std::size_t i = 0; i < lanes.size(); ++i) {
        lanes[i] &= ~victims_.holding(from)[i];
    }
    const auto begin = static_cast<std::uint32_t>(chains_.size());
    add_chains(from, king, 0, 0, lanes);
    return {begin, static_cast<std::uint32_t>(chains_.size())};
}

/// Adds the chain that has reached `at` in `lanes`, and all that go on from it.
void JumpTree::add_chains(int at, bool king, Bits64 captured, Bits64 touched,
                          const std::vector<Word>& lanes) {
    std::array<std::vector<Word>, 4> onward;
    std::array<Bits64, 4> landings{};
    int count = 0;
    const bool some_left = count_bits(captured) < victims_.material.pieces();
    for (int direction = 0; some_left && direction < (king ? 4 : 2); ++direction) {
        const int step = geometry_.steps[direction];
        const Bits64 victim = shifted(Bits64{1} << at, step) & geometry_.squares & ~captured;
        const Bits64 landing = shifted(victim, step) & geometry_.squares;
        if (landing == 0) {
            continue;
        }
        std::vector<Word> next(lanes.size());
        Word some = 0;
        for (std::size_t i = 0; i < lanes.size(); ++i) {
            next[i] =
                lanes[i] & victims_.holding(at + step)[i] & ~victims_.holding(at + 2 * step)[i];
            some |= next[i];
        }
        if (some != 0) {
            add_chains(at + 2 * step, king, captured | victim, touched | victim | landing, next);
            landings[count] = landing;
            onward[count++] = std::move(next);
        }
    }
    if (captured != 0) {
        // The piece cannot jump back over its last victim.
        assert(count <= 3);
        const auto first_source = static_cast<std::uint32_t>(sources_.size());
        const auto first_spread = static_cast<std::uint32_t>(spreads_.size());
        add_spreads(geometry_.turned(captured), lanes, onward);
        chains_.push_back({touched,
                           Bits64{1} << at,
                           {landings[0], landings[1], landings[2]},
                           {first_source, static_cast<std::uint32_t>(sources_.size())},
                           first_spread});
    }
}

void JumpTree::add_spreads(Bits64 captured, const std::vector<Word>& lanes,
                           const std::array<std::vector<Word>, 4>& onward) {
    const std::size_t first_source = sources_.size();
    // The men change less often than the kings.
    Bits64 men = ~Bits64{0};
    Material material;
    Place start{};
    for (std::uint32_t word = 0; word < lanes.size(); ++word) {
        for (Word rest = lanes[word]; rest != 0;) {
            const int bit = take_bit(rest);
            const Army army = victims_.list[word * 64 + bit];
            if (army.men != men) {
                men = army.men;
                material = Army{men & ~captured, army.kings & ~captured}.material();
                start = material.pieces() == 0
                            ? Place{}
                            : workspace_.indexes()[material].place(geometry_, {men & ~captured, 0});
            }
            const std::uint32_t lane = start.lane + geometry_.rank(army.kings & ~captured);
            const Word from = Word{1} << lane % 64;
            const bool new_source = sources_.size() == first_source ||
                                    sources_.back().material != material ||
                                    sources_.back().band != start.band;
            if (new_source) {
                sources_.push_back({material, start.band, 0});
            }
            if (new_source || spreads_.back().to_word != word ||
                spreads_.back().from_word != lane / 64 || spreads_.back().from >= from) {
                const auto part = [&](int i) { return onward[i].empty() ? 0 : onward[i][word]; };
                spreads_.push_back({0, 0, {part(0), part(1), part(2)}, lane / 64, word});
                sources_.back().end = static_cast<std::uint32_t>(spreads_.size());
            }
            spreads_.back().from |= from;
            spreads_.back().to |= Word{1} << bit;
        }
    }
}

}  // namespace crownhead::endgame
