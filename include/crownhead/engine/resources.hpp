#pragma once

#include <memory>
#include <mutex>
#include <tuple>

#include "crownhead/engine/settings.hpp"

namespace crownhead {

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
    /// The databases that `endgame_path` and `endgame_pieces` name. Bad files are warnings there.
    std::shared_ptr<const endgame::Database> database(const Variant& variant,
                                                      const EngineSettings& settings);
    /// The evaluation that `eval_file` names. Throws an Error for a bad file.
    std::shared_ptr<const EvalChoice> evaluation(const EngineSettings& settings);
    /// The book that `book_file` names, or else that of `variant`. Throws an Error for a bad file.
    std::shared_ptr<const Book> book(const EngineSettings& settings, const Variant& variant);

private:
    /// The values that are in use, by key.
    template <class Key, class Value>
    struct Cache {
        template <class Open>
        std::shared_ptr<const Value> get(const Key& key, Open open);

        std::mutex mutex;
        std::vector<std::pair<Key, std::weak_ptr<const Value>>> entries;
    };

    Cache<std::tuple<Variant, std::string, int>, endgame::Database> databases_;
    Cache<std::string, EvalChoice> evaluations_;
    Cache<std::pair<std::string, Variant>, Book> books_;
};

}  // namespace crownhead
