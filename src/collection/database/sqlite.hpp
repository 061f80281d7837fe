#pragma once

#include <cstdint>
#include <memory>
#include <string>
#include <string_view>

struct sqlite3;
struct sqlite3_stmt;

// SQLite's handles with destructors, and its failures as Errors that name the file.
namespace crownhead::collection {

/// Bytes to bind that are not text.
struct Blob {
    std::string_view bytes;
};

class Connection {
public:
    Connection(std::string path, bool may_create);

    const std::string& path() const { return path_; }
    sqlite3* handle() const { return handle_.get(); }

    /// For SQL of our own. What users give is always bound to a Statement.
    void execute(const std::string& sql);
    std::int64_t number_from(const char* sql);
    std::int64_t last_id() const;
    /// Ends any open transaction without keeping it.
    void roll_back();
    [[noreturn]] void fail() const;

private:
    std::string path_;
    std::unique_ptr<sqlite3, int (*)(sqlite3*)> handle_;
};

class Statement {
public:
    Statement(Connection& connection, const char* sql);

    /// Starts it afresh with these parameters.
    template <class... Values>
    Statement& with(const Values&... values) {
        reset();
        [[maybe_unused]] int place = 0;
        (bind(++place, values), ...);
        return *this;
    }

    /// False after the last row.
    bool step();
    void reset();

    std::int64_t number(int column) const;
    /// Text or a blob, valid until the next step.
    std::string_view bytes(int column) const;

private:
    void bind(int place, std::int64_t number);
    void bind(int place, std::string_view text);
    void bind(int place, Blob blob);
    void check(int status) const;

    Connection& connection_;
    std::unique_ptr<sqlite3_stmt, int (*)(sqlite3_stmt*)> handle_;
};

/// While it lives, every read sees the file as it was at the first.
class Snapshot {
public:
    explicit Snapshot(Connection& connection) : connection_(connection) {
        connection.execute("BEGIN");
    }
    Snapshot(const Snapshot&) = delete;
    Snapshot& operator=(const Snapshot&) = delete;
    ~Snapshot() { connection_.roll_back(); }

private:
    Connection& connection_;
};

}  // namespace crownhead::collection
