#include <fmt/format.h>

#include <algorithm>

#include "crownhead/base/bytes.hpp"
#include "crownhead/base/stored_file.hpp"
#include "crownhead/notation/fen.hpp"
#include "crownhead/rules/house_rules.hpp"
#include "crownhead/solve/proof.hpp"

namespace crownhead::solve {
namespace {

constexpr FileFormat proof_format{"proof", 1, std::numeric_limits<std::size_t>::max() / 2};

/// The men come first, since they change least.
constexpr std::array stored_pieces = {Piece::white_man, Piece::black_man, Piece::white_king,
                                      Piece::black_king};

/// The turn, each kind of piece as its squares and a zero, and the counters without final zeros.
std::string position_bytes(const Position& position) {
    std::string bytes(1, static_cast<char>(index(position.turn)));
    for (const Piece piece : stored_pieces) {
        for (Square square = 1; square <= max_squares; ++square) {
            if (position[square] == piece) {
                bytes += static_cast<char>(square);
            }
        }
        bytes += '\0';
    }
    const auto& [clock, runs, move_number] = position.counters;
    bytes += static_cast<char>(clock.king_plies);
    bytes.append(clock.endings.begin(), clock.endings.end());
    for (const auto [square, length] : runs) {
        bytes += {static_cast<char>(square), static_cast<char>(length)};
    }
    bytes.erase(bytes.find_last_not_of('\0') + 1);
    return bytes;
}

Position position_from(const Variant& variant, std::string_view bytes) {
    const auto next = [&](int most) {
        const auto byte = static_cast<std::uint8_t>(bytes.empty() ? 0 : bytes.front());
        if (byte > most) {
            throw Error("the proof lists something that is not a position");
        }
        bytes.remove_prefix(bytes.empty() ? 0 : 1);
        return byte;
    };
    const int squares = variant.board.square_count();
    Position position{static_cast<Side>(next(1))};
    for (const Piece piece : stored_pieces) {
        while (const Square square = next(squares)) {
            position[square] = piece;
        }
    }
    position.counters.clock.king_plies = next(255);
    for (std::uint8_t& count : position.counters.clock.endings) {
        count = next(255);
    }
    for (Counters::Run& run : position.counters.runs) {
        run = {next(squares), next(variant.rules.king_run_limit)};
    }
    check_position(variant, position);
    return position;
}

void append_text(std::string& bytes, std::string_view text) {
    append_number<std::uint64_t>(bytes, text.size());
    bytes += text;
}

std::string_view take_text(ByteReader& reader) {
    return reader.take(static_cast<std::size_t>(reader.number<std::uint64_t>()));
}

ProofList take_list(ByteReader& reader, std::string_view name) {
    const auto prover = reader.number<std::uint8_t>();
    const auto aim = reader.number<std::uint8_t>();
    if (prover > 1 || aim > static_cast<int>(Aim::win)) {
        throw Error(fmt::format("{} makes a claim of an unknown kind", name));
    }
    const auto count = reader.number<std::uint64_t>();
    const std::string_view bytes = take_text(reader);
    if (count > bytes.size() / 2) {
        throw Error(fmt::format("{} does not hold all that it should", name));
    }
    return {{static_cast<Side>(prover), static_cast<Aim>(aim)}, count, std::string(bytes)};
}

}  // namespace

void ProofList::add(const Position& position) {
    std::string bytes = position_bytes(position);
    const auto shared =
        std::mismatch(bytes.begin(), bytes.end(), last_.begin(), last_.end()).first - bytes.begin();
    bytes_ += static_cast<char>(shared);
    bytes_ += static_cast<char>(std::ssize(bytes) - shared);
    bytes_.append(bytes.begin() + shared, bytes.end());
    last_ = std::move(bytes);
    ++count_;
}

void ProofList::for_each(const Variant& variant,
                         const std::function<void(const Position&)>& visit) const {
    ByteReader reader(bytes_, "the proof");
    std::string last;
    for (std::uint64_t i = 0; i < count_; ++i) {
        last.resize(reader.number<std::uint8_t>());
        last += reader.take(reader.number<std::uint8_t>());
        visit(position_from(variant, last));
    }
}

Bounds Proof::bounds() const {
    Bounds claimed;
    for (const ProofList& list : lists) {
        claimed.add(list.claim(), root.turn);
    }
    return claimed;
}

std::uint64_t Proof::size() const {
    std::uint64_t sum = 0;
    for (const ProofList& list : lists) {
        sum += list.size();
    }
    return sum;
}

std::string format_proof(const Proof& proof) {
    std::string body;
    for (const int number :
         {proof.variant.board.size(), proof.variant.start_rows, proof.database_pieces}) {
        append_number<std::uint8_t>(body, number);
    }
    append_text(body, format_fen(proof.variant, proof.root));
    for (const ProofList& list : proof.lists) {
        append_number<std::uint8_t>(body, index(list.claim().prover));
        append_number<std::uint8_t>(body, static_cast<std::uint8_t>(list.claim().aim));
        append_number<std::uint64_t>(body, list.size());
        append_text(body, list.bytes());
    }
    return seal(proof_format, {stored_name(proof.variant), body});
}

Proof parse_proof(std::string_view bytes, std::string_view name) {
    const StoredFile file = unseal(proof_format, bytes, name);
    ByteReader reader(file.body, name);
    const int size = reader.number<std::uint8_t>();
    const int rows = reader.number<std::uint8_t>();
    const Variant named = variant_of_file(file.variant, name);
    Proof proof{make_variant(named.name, size, rows, house_rules_text(named)), {}};
    proof.database_pieces = reader.number<std::uint8_t>();
    proof.root = parse_fen(proof.variant, take_text(reader));
    while (!reader.ended()) {
        proof.lists.push_back(take_list(reader, name));
    }
    if (proof.lists.empty()) {
        throw Error(fmt::format("{} claims nothing", name));
    }
    return proof;
}

Proof read_proof(const std::string& path) {
    return parse_proof(read_stored_file(proof_format, path), path);
}

}  // namespace crownhead::solve
