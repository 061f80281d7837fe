#include "crownhead/engine/resources.hpp"

#include "crownhead/book/book.hpp"
#include "crownhead/endgame/database.hpp"
#include "crownhead/eval/weights.hpp"

namespace crownhead {

/// The lock is held while `open` runs, so a second thread waits for the first one's value.
template <class Key, class Value>
template <class Open>
std::shared_ptr<const Value> Resources::Cache<Key, Value>::get(const Key& key, Open open) {
    const std::lock_guard lock(mutex);
    std::erase_if(entries, [](const auto& entry) { return entry.second.expired(); });
    for (const auto& [known, weak] : entries) {
        if (auto value = known == key ? weak.lock() : nullptr) {
            return value;
        }
    }
    std::shared_ptr<const Value> value(new Value(open()));
    entries.emplace_back(key, value);
    return value;
}

std::shared_ptr<const endgame::Database> Resources::database(const Variant& variant,
                                                             const EngineSettings& settings) {
    const std::string folder = endgame::resolve_folder(settings.endgame_path);
    const int pieces = settings.endgame_pieces;
    return databases_.get({variant, folder, pieces},
                          [&] { return endgame::Database(variant, folder, pieces); });
}

std::shared_ptr<const EvalChoice> Resources::evaluation(const EngineSettings& settings) {
    return evaluations_.get(settings.eval_file, [&] { return EvalChoice(settings.eval_file); });
}

std::shared_ptr<const Book> Resources::book(const EngineSettings& settings,
                                            const Variant& variant) {
    const std::string& file = settings.book_file;
    // A file is the same book whatever the game.
    return books_.get({file, Book::is_built_in(file) ? variant : english_variant()},
                      [&] { return Book::open(file, variant); });
}

}  // namespace crownhead
