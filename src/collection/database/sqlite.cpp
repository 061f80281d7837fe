#include "sqlite.hpp"

#include <fmt/format.h>
#include <sqlite3.h>

#include <filesystem>
#include <system_error>

#include "crownhead/base/error.hpp"

namespace crownhead::collection {
namespace {

constexpr int patience_ms = 10'000;

}  // namespace

Connection::Connection(std::string path, bool may_create)
    : path_(std::move(path)), handle_(nullptr, sqlite3_close_v2) {
    // SQLite gives names such as `:memory:` a meaning of their own.
    const std::string file = (std::filesystem::current_path() / path_).string();
    // Even a reader asks to write, so that the last to close can tidy the log away.
    const int flags =
        SQLITE_OPEN_READWRITE | SQLITE_OPEN_NOMUTEX | (may_create ? SQLITE_OPEN_CREATE : 0);
    sqlite3* opened = nullptr;
    const int status = sqlite3_open_v2(file.c_str(), &opened, flags, nullptr);
    handle_.reset(opened);
    if (status != SQLITE_OK) {
        fail();
    }
    sqlite3_busy_timeout(opened, patience_ms);
    // The file may come from anyone.
    execute("PRAGMA trusted_schema = OFF");
}

void Connection::execute(const std::string& sql) {
    if (sqlite3_exec(handle(), sql.c_str(), nullptr, nullptr, nullptr) != SQLITE_OK) {
        fail();
    }
}

std::int64_t Connection::number_from(const char* sql) {
    Statement statement(*this, sql);
    return statement.step() ? statement.number(0) : 0;
}

std::int64_t Connection::last_id() const { return sqlite3_last_insert_rowid(handle()); }

void Connection::roll_back() {
    for (sqlite3_stmt* each = nullptr; (each = sqlite3_next_stmt(handle(), each)) != nullptr;) {
        sqlite3_reset(each);
    }
    if (sqlite3_get_autocommit(handle()) == 0) {
        sqlite3_exec(handle(), "ROLLBACK", nullptr, nullptr, nullptr);
    }
}

void Connection::fail() const {
    const int system_error = sqlite3_system_errno(handle());
    switch (sqlite3_errcode(handle())) {
    case SQLITE_NOTADB:
        throw Error(path_ + " is not a Crownhead game database");
    case SQLITE_CORRUPT:
        throw Error(path_ + " is damaged or cut short");
    case SQLITE_BUSY:
        throw Error(path_ + " is being written by another program");
    case SQLITE_CANTOPEN:
        throw Error(
            fmt::format("cannot open {}: {}", path_, std::system_category().message(system_error)));
    default:
        throw Error(fmt::format("{}: {}", path_, sqlite3_errmsg(handle())));
    }
}

Statement::Statement(Connection& connection, const char* sql)
    : connection_(connection), handle_(nullptr, sqlite3_finalize) {
    sqlite3_stmt* prepared = nullptr;
    check(sqlite3_prepare_v2(connection.handle(), sql, -1, &prepared, nullptr));
    handle_.reset(prepared);
}

bool Statement::step() {
    const int status = sqlite3_step(handle_.get());
    if (status != SQLITE_ROW && status != SQLITE_DONE) {
        connection_.fail();
    }
    return status == SQLITE_ROW;
}

void Statement::reset() { sqlite3_reset(handle_.get()); }

std::int64_t Statement::number(int column) const {
    return sqlite3_column_int64(handle_.get(), column);
}

std::string_view Statement::bytes(int column) const {
    const auto* start = static_cast<const char*>(sqlite3_column_blob(handle_.get(), column));
    return {start, static_cast<std::size_t>(sqlite3_column_bytes(handle_.get(), column))};
}

void Statement::bind(int place, std::int64_t number) {
    check(sqlite3_bind_int64(handle_.get(), place, number));
}

void Statement::bind(int place, std::string_view text) {
    // With no address, SQLite would take the text for NULL.
    check(sqlite3_bind_text64(handle_.get(), place, text.empty() ? "" : text.data(), text.size(),
                              SQLITE_TRANSIENT, SQLITE_UTF8));  // NOLINT(performance-no-int-to-ptr)
}

void Statement::bind(int place, Blob blob) {
    check(sqlite3_bind_blob64(handle_.get(), place, blob.bytes.data(), blob.bytes.size(),
                              SQLITE_TRANSIENT));  // NOLINT(performance-no-int-to-ptr)
}

void Statement::check(int status) const {
    if (status != SQLITE_OK) {
        connection_.fail();
    }
}

}  // namespace crownhead::collection
