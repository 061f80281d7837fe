#pragma once

#include <map>
#include <memory>
#include <optional>
#include <string>
#include <string_view>

#include "crownhead/collection/shelf.hpp"

namespace crownhead {

class JsonRequest;

/// The protocol commands of an opening explorer. docs/study-protocol.md describes them.
class ExplorerCommands {
public:
    /// `database` may be null.
    explicit ExplorerCommands(std::shared_ptr<collection::GameArchive> database)
        : database_(std::move(database)) {}

    /// The answer's line, or nothing for another command. Throws an Error for bad arguments.
    std::optional<std::string> answer(std::string_view command, std::string_view arguments,
                                      const Game& game);

private:
    std::size_t shelve(const JsonRequest& request);
    collection::GameSource& source_for(const JsonRequest& request);
    collection::GameArchive& database();

    std::shared_ptr<collection::GameArchive> database_;
    std::map<std::string, collection::Shelf> shelves_;
};

}  // namespace crownhead
