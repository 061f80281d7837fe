#pragma once

#include <memory>

#include "crownhead/engine/settings.hpp"

namespace crownhead {

class Book;
class EvalChoice;
namespace endgame {
class Database;
}

/// Opens and checks each endgame database, network and opening book once, for all who share it.
/// Any number of threads may use it at once.
///
/// A resource stays open for as long as someone holds its pointer. After that it is read from its
/// files again, so a host picks up a changed file by setting the option to something else and back.
class Resources {
public:
    Resources();
    Resources(const Resources&) = delete;
    Resources& operator=(const Resources&) = delete;
    ~Resources();

    /// The databases that `endgame_path` and `endgame_pieces` name. Bad files are warnings there.
    std::shared_ptr<const endgame::Database> database(const Variant& variant,
                                                      const EngineSettings& settings);
    /// The evaluation that `eval_file` names. Throws an Error for a bad file.
    std::shared_ptr<const EvalChoice> evaluation(const EngineSettings& settings);
    /// The book that `book_file` names. Throws an Error for a bad file.
    std::shared_ptr<const Book> book(const EngineSettings& settings);

private:
    struct Caches;
    std::unique_ptr<Caches> caches_;
};

}  // namespace crownhead
