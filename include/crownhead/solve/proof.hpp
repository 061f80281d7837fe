#pragma once

#include <functional>
#include <string>
#include <string_view>
#include <vector>

#include "crownhead/endgame/database.hpp"
#include "crownhead/solve/claim.hpp"

// A proof of a claim is a list of positions with the opponent to move. Whatever it plays from one
// of them, the prover has an answer that is on the list again, or that the rules and the databases
// settle. docs/formats.md has the file.
namespace crownhead::solve {

/// The positions of one claim, as they are stored. Each has the latest clock at which its win
/// holds, or the earliest at which its draw does.
class ProofList {
public:
    explicit ProofList(Claim claim) : claim_(claim) {}
    ProofList(Claim claim, std::uint64_t count, std::string bytes)
        : claim_(claim), count_(count), bytes_(std::move(bytes)) {}

    Claim claim() const { return claim_; }
    std::uint64_t size() const { return count_; }
    const std::string& bytes() const { return bytes_; }

    /// Positions that are alike take less room when they come together.
    void add(const Position& position);
    /// Throws an Error for bytes that are not positions of `variant`.
    void for_each(const Variant& variant, const std::function<void(const Position&)>& visit) const;

private:
    Claim claim_;
    std::uint64_t count_ = 0;
    std::string bytes_;
    std::string last_;
};

struct Proof {
    Variant variant;
    Position root;
    /// The most pieces in the databases that it was made with.
    int database_pieces = 0;
    /// One for a win, and one for each side in a draw.
    std::vector<ProofList> lists{};

    /// What it claims, for the side to move.
    Bounds bounds() const;
    std::uint64_t size() const;
};

std::string format_proof(const Proof& proof);
/// Throws an Error that begins with `name` unless `bytes` have the form of a proof.
Proof parse_proof(std::string_view bytes, std::string_view name);
Proof read_proof(const std::string& path);

/// Throws an Error that names a position where the proof fails. `on_progress` is given the number
/// of positions checked, by one thread at a time.
void check_proof(const Proof& proof, const endgame::Database& database, int threads,
                 const std::function<void(std::uint64_t)>& on_progress = {});

}  // namespace crownhead::solve
