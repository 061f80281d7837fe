#include "crownhead/engine/resources.hpp"

#include <mutex>
#include <tuple>

#include "crownhead/book/book.hpp"
#include "crownhead/endgame/database.hpp"
#include "crownhead/endgame/folder.hpp"
#include "crownhead/eval/weights.hpp"

namespace crownhead {
namespace {

/// The values that are in use, by key.
template <class Key, class Value>
class SharedCache {
public:
    /// The lock is held while `open` runs, so a second thread waits for the first one's value.
    template <class Open>
    std::shared_ptr<const Value> get(const Key& key, Open open) {
        const std::lock_guard lock(mutex_);
        std::erase_if(entries_, [](const auto& entry) { return entry.second.expired(); });
        for (const auto& [known, weak] : entries_) {
            if (auto value = known == key ? weak.lock() : nullptr) {
                return value;
            }
        }
        std::shared_ptr<const Value> value(new Value(open()));
        entries_.emplace_back(key, value);
        return value;
    }

private:
    std::mutex mutex_;
    std::vector<std::pair<Key, std::weak_ptr<const Value>>> entries_;
};

}  // namespace

struct Resources::Caches {
    SharedCache<std::tuple<Variant, std::string, int>, endgame::Database> databases;
    SharedCache<std::string, EvalChoice> evaluations;
    SharedCache<std::string, Book> books;
};

Resources::Resources() : caches_(std::make_unique<Caches>()) {}

Resources::~Resources() = default;

std::shared_ptr<const endgame::Database> Resources::database(const Variant& variant,
                                                             const EngineSettings& settings) {
    const std::string folder = endgame::resolve_folder(settings.endgame_path);
    const int pieces = settings.endgame_pieces;
    return caches_->databases.get({variant, folder, pieces},
                                  [&] { return endgame::Database(variant, folder, pieces); });
}

std::shared_ptr<const EvalChoice> Resources::evaluation(const EngineSettings& settings) {
    return caches_->evaluations.get(settings.eval_file,
                                    [&] { return EvalChoice(settings.eval_file); });
}

std::shared_ptr<const Book> Resources::book(const EngineSettings& settings) {
    return caches_->books.get(settings.book_file, [&] { return Book::open(settings.book_file); });
}

}  // namespace crownhead
