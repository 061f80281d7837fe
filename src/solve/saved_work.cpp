#include "saved_work.hpp"

#include <fmt/format.h>

#include <filesystem>
#include <fstream>

#include "crownhead/base/atomic_file.hpp"
#include "crownhead/base/bytes.hpp"
#include "crownhead/base/checksum.hpp"
#include "crownhead/base/stored_file.hpp"
#include "crownhead/notation/fen.hpp"

namespace crownhead::solve {
namespace {

constexpr FileFormat work_format{"solving", 1, 0};
constexpr double least_interval_seconds = 2;
constexpr double bytes_per_second = 200e6;

class PieceReader {
public:
    explicit PieceReader(const std::string& path) : path_(path), file_(path, std::ios::binary) {
        std::array<char, 200> line{};
        file_.getline(line.data(), std::ssize(line));
        unseal(work_format, std::string(line.data()) + '\n', path);
    }

    std::string next() {
        const std::string head = take(2 * sizeof(std::uint64_t));
        ByteReader reader(head, path_);
        std::string piece = take(reader.number<std::uint64_t>());
        if (checksum(piece) != reader.number<std::uint64_t>()) {
            throw DamagedFile(fmt::format("{} is damaged", path_));
        }
        return piece;
    }

private:
    std::string take(std::uint64_t size) {
        std::string bytes(size <= std::filesystem::file_size(path_) ? size : 0, '\0');
        if (bytes.size() != size || !file_.read(bytes.data(), std::ssize(bytes))) {
            throw DamagedFile(fmt::format("{} is cut short", path_));
        }
        return bytes;
    }

    std::string path_;
    std::ifstream file_;
};

}  // namespace

SavedWork::SavedWork(std::string path, Desk& desk, Inquiry& inquiry, const Position& root)
    : path_(std::move(path)), desk_(desk), inquiry_(inquiry) {
    const Variant& variant = desk.database->variant();
    // A table that is kept for a proof must not rest on databases that are gone.
    subject_ = fmt::format(
        "{} {} {} {}", stored_name(variant), variant.board.size(), format_fen(variant, root),
        desk.keeps_proofs ? fmt::format("proof {}", desk.database->pieces()) : "result");
}

void SavedWork::restore() {
    if (!std::filesystem::exists(path_)) {
        return;
    }
    PieceReader reader(path_);
    if (reader.next() != subject_) {
        return;
    }
    const std::string numbers = reader.next();
    ByteReader head(numbers, path_);
    Inquiry::Rungs rungs{};
    for (double& work : rungs) {
        work = static_cast<double>(head.number<std::uint64_t>());
    }
    inquiry_.skip_rungs(rungs);
    for (const Claim claim : all_claims) {
        const ProofList list(claim, head.number<std::uint64_t>(), reader.next());
        if (!desk_.keeps_proofs) {
            list.for_each(desk_.database->variant(),
                          [&](const Position& position) { desk_.facts.add(position, claim); });
        }
    }
    if (head.number<std::uint8_t>() != 0) {
        desk_.searcher->restore([&] { return reader.next(); });
    }
}

void SavedWork::save(bool with_table) {
    make_folder(std::filesystem::absolute(path_).parent_path().string());
    AtomicFile file(path_, {.if_present = IfPresent::replace});
    const auto write = [&](std::string_view piece) {
        std::string head;
        append_number<std::uint64_t>(head, piece.size());
        append_number<std::uint64_t>(head, checksum(piece));
        file.write(head.append(piece));
    };
    file.write(seal(work_format, {stored_name(desk_.database->variant()), ""}));
    write(subject_);
    std::string numbers;
    for (const double work : inquiry_.rungs()) {
        append_number<std::uint64_t>(numbers, static_cast<std::uint64_t>(work));
    }
    std::vector<ProofList> lists;
    for (const Claim claim : all_claims) {
        append_number<std::uint64_t>(numbers, lists.emplace_back(desk_.facts.list(claim)).size());
    }
    append_number<std::uint8_t>(numbers, with_table ? 1 : 0);
    write(numbers);
    for (const ProofList& list : lists) {
        write(list.bytes());
    }
    if (with_table) {
        desk_.searcher->save(write);
    }
    file.commit();
    last_saved_ = now();
}

bool SavedWork::is_due() const {
    const double cost = static_cast<double>(desk_.searcher->bytes()) / 2 / bytes_per_second;
    return seconds_since(last_saved_) >= std::max(20 * cost, least_interval_seconds);
}

}  // namespace crownhead::solve
