"""The HTTP server: the page's files, its configuration, and the socket to an engine."""

from __future__ import annotations

import errno
import hmac
import json
import socket
import socketserver
import sys
import threading
from dataclasses import dataclass
from http import HTTPStatus
from http.server import BaseHTTPRequestHandler
from pathlib import Path
from typing import Any

from . import addresses, tabs, websocket

PAGE = Path(__file__).resolve().parent.parent / "page"

# Connections beyond those of the open tabs. Each has a thread; any more are dropped at once.
SPARE_CONNECTIONS = 64
REQUEST_SECONDS = 10
NEARBY_PORTS = 10
MAX_PORT = 65535

_CONTENT_TYPES = {
    ".css": "text/css; charset=utf-8",
    ".html": "text/html; charset=utf-8",
    ".js": "text/javascript; charset=utf-8",
    ".svg": "image/svg+xml",
}
_HEADERS = {
    "Cache-Control": "no-cache",
    "Content-Security-Policy": (
        "default-src 'self'; base-uri 'none'; form-action 'none'; frame-ancestors 'none'"
    ),
    "Referrer-Policy": "no-referrer",
    "X-Content-Type-Options": "nosniff",
}


@dataclass(frozen=True)
class Settings:
    engine: Path
    port: int
    host: str | None  # None keeps to loopback.
    token: str | None  # The first part of every path, when there is one.
    max_tabs: int
    unlock: bool
    database: Path | None

    def engine_command(self) -> list[str]:
        return [str(self.engine), *(["db", "serve", str(self.database)] if self.database else [])]

    def page_config(self) -> dict[str, object]:
        return {
            "unlock": self.unlock,
            **({"database": self.database.name} if self.database else {}),
        }


def _page_files() -> dict[str, Path]:
    """Every path that is served. A request only ever picks from these, and never names a file."""
    files = {
        "/" + path.relative_to(PAGE).as_posix(): path
        for path in PAGE.rglob("*")
        if path.suffix in _CONTENT_TYPES
    }
    return {"/": PAGE / "index.html", **files}


class Bridge(socketserver.ThreadingTCPServer):
    # On Windows this option would let two servers share a port.
    allow_reuse_address = sys.platform != "win32"
    daemon_threads = True
    request_queue_size = SPARE_CONNECTIONS

    def __init__(self, settings: Settings) -> None:
        self.settings = settings
        self.files = _page_files()
        self.tabs = tabs.Tabs(settings.engine_command(), settings.max_tabs)
        self._connections = threading.BoundedSemaphore(settings.max_tabs + SPARE_CONNECTIONS)
        self._host = settings.host or addresses.LOOPBACK
        if ":" in self._host:
            self.address_family = socket.AF_INET6
        super().__init__((self._host, settings.port), Request)

    @property
    def port(self) -> int:
        return int(self.socket.getsockname()[1])

    def urls(self) -> list[str]:
        path = f"/{self.settings.token}/" if self.settings.token else "/"
        return [f"http://{host}:{self.port}{path}" for host in addresses.reachable_at(self._host)]

    def server_bind(self) -> None:
        """A browser keeps saved games by port, so the same other ports are tried every time."""
        wanted = self.settings.port
        for port in [*range(wanted, min(wanted + NEARBY_PORTS, MAX_PORT) + 1), 0]:
            self.server_address = (self._host, port)
            try:
                return super().server_bind()
            except OSError as error:
                if error.errno != errno.EADDRINUSE or port == 0:
                    raise

    def server_close(self) -> None:
        self.tabs.close()
        super().server_close()

    def process_request(self, request: Any, client_address: Any) -> None:
        if self._connections.acquire(blocking=False):
            super().process_request(request, client_address)
        else:
            self.shutdown_request(request)

    def process_request_thread(self, request: Any, client_address: Any) -> None:
        try:
            super().process_request_thread(request, client_address)
        finally:
            self._connections.release()

    def handle_error(self, request: Any, client_address: Any) -> None:
        # A browser that hangs up in mid-request is no fault.
        if not isinstance(sys.exc_info()[1], (ConnectionError, TimeoutError)):
            super().handle_error(request, client_address)


class Request(BaseHTTPRequestHandler):
    server: Bridge
    protocol_version = "HTTP/1.1"
    timeout = REQUEST_SECONDS
    disable_nagle_algorithm = True

    def do_GET(self) -> None:
        path = self._path_after_token()
        if problem := self._refusal():
            self._reply_text(HTTPStatus.FORBIDDEN, problem)
        elif path is None:
            self._reply_text(HTTPStatus.FORBIDDEN, "Open the whole address that Crownhead printed.")
        elif path == "":
            # The page's relative links need the slash after the token.
            self._reply(HTTPStatus.FOUND, b"", {"Location": f"/{self.server.settings.token}/"})
        elif path == "/engine":
            self._open_engine()
        elif path == "/config.json":
            config = json.dumps(self.server.settings.page_config())
            self._reply(HTTPStatus.OK, config.encode(), {"Content-Type": "application/json"})
        elif file := self.server.files.get(path):
            content_type = _CONTENT_TYPES[file.suffix]
            self._reply(HTTPStatus.OK, file.read_bytes(), {"Content-Type": content_type})
        else:
            self._reply_text(HTTPStatus.NOT_FOUND, "There is no such page.")

    def log_message(self, format: str, *args: Any) -> None:
        """Requests are not logged: they would bury the address, and hold the token."""

    def _refusal(self) -> str | None:
        host = self.headers.get("Host", "")
        if not addresses.is_own_host(host, self.server.settings.host):
            return "The Host header does not name this server."
        if self.headers.get("Origin", f"http://{host}") != f"http://{host}":
            return "Requests from other sites are refused."
        return None

    def _path_after_token(self) -> str | None:
        path = self.path.partition("?")[0]
        token = self.server.settings.token
        if token is None:
            return path or None
        given, slash, rest = path[1:].partition("/")
        return slash + rest if hmac.compare_digest(given.encode(), token.encode()) else None

    def _open_engine(self) -> None:
        key = self.headers.get("Sec-WebSocket-Key")
        if not key or self.headers.get("Upgrade", "").lower() != "websocket":
            self._reply_text(HTTPStatus.BAD_REQUEST, "This address takes a WebSocket.")
            return
        if "Origin" not in self.headers:
            self._reply_text(HTTPStatus.FORBIDDEN, "A WebSocket must give its Origin.")
            return
        self.send_response(HTTPStatus.SWITCHING_PROTOCOLS)
        self.send_header("Upgrade", "websocket")
        self.send_header("Connection", "Upgrade")
        self.send_header("Sec-WebSocket-Accept", websocket.accept_key(key))
        self.end_headers()
        self.close_connection = True
        self.connection.settimeout(tabs.SILENCE_SECONDS)
        self.server.tabs.serve(websocket.WebSocket(self.connection, self.rfile))

    def _reply_text(self, status: HTTPStatus, text: str) -> None:
        headers = {"Content-Type": "text/plain; charset=utf-8", "Connection": "close"}
        self._reply(status, f"{text}\n".encode(), headers)

    def _reply(self, status: HTTPStatus, body: bytes, headers: dict[str, str]) -> None:
        self.send_response(status)
        for name, value in {**_HEADERS, **headers, "Content-Length": str(len(body))}.items():
            self.send_header(name, value)
        self.end_headers()
        self.wfile.write(body)
