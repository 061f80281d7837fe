"""The server end of a WebSocket (RFC 6455), for text messages.

The standard library has none. Event streams would do without one, but a browser allows only six of
them to a host, after which every tab stalls.
"""

from __future__ import annotations

import base64
import contextlib
import hashlib
import socket
import struct
import threading
from typing import Protocol

MAX_MESSAGE_BYTES = 1 << 20  # The longest line that the engine reads.

CONTINUATION, TEXT, CLOSE, PING, PONG = 0, 1, 8, 9, 10
NORMAL, GOING_AWAY, PROTOCOL_ERROR, BAD_TEXT = 1000, 1001, 1002, 1007
TOO_BIG, SERVER_ERROR, TRY_LATER = 1009, 1011, 1013

_HANDSHAKE_SUFFIX = "258EAFA5-E914-47DA-95CA-C5AB0DC85B11"
_MAX_CONTROL_BYTES = 125


class Reader(Protocol):
    def read(self, count: int, /) -> bytes: ...


class ProtocolError(Exception):
    """The other end broke the protocol or a limit. `code` is the close code to answer with."""

    def __init__(self, code: int, reason: str) -> None:
        super().__init__(reason)
        self.code = code


def accept_key(key: str) -> str:
    """The Sec-WebSocket-Accept header that answers a Sec-WebSocket-Key."""
    digest = hashlib.sha1((key + _HANDSHAKE_SUFFIX).encode(), usedforsecurity=False).digest()
    return base64.b64encode(digest).decode()


def _unmasked(payload: bytes, mask: bytes) -> bytes:
    """As one huge integer, since a loop over the bytes of a PDN collection would take seconds."""
    key = (mask * (len(payload) // len(mask) + 1))[: len(payload)]
    plain = int.from_bytes(payload, "big") ^ int.from_bytes(key, "big")
    return plain.to_bytes(len(payload), "big")


def _text(payload: bytes | bytearray) -> str:
    try:
        return payload.decode()
    except UnicodeDecodeError:
        raise ProtocolError(BAD_TEXT, "Text must be UTF-8.") from None


def _close_code(payload: bytes) -> int:
    code = int.from_bytes(payload[:2], "big") if payload else NORMAL
    if not (1000 <= code <= 1003 or 1007 <= code <= 1014 or 3000 <= code <= 4999):
        raise ProtocolError(PROTOCOL_ERROR, f"There is no close code {code}.")
    return code


class WebSocket:
    """One thread may receive, and any may send. Both raise OSError once the connection is gone."""

    def __init__(self, connection: socket.socket, reader: Reader) -> None:
        self._connection = connection
        self._reader = reader
        self._sending = threading.RLock()

    def receive(self) -> str | None:
        """The next message, or None when the other end has said goodbye."""
        message = bytearray()
        expected = TEXT
        while True:
            final, opcode, payload = self._read_frame(MAX_MESSAGE_BYTES - len(message))
            if opcode == CLOSE:
                # Without an answer, a browser takes the goodbye for a failure.
                self.close(_close_code(payload), "")
                return None
            if opcode == PING:
                self._send_frame(PONG, payload)
            elif opcode == expected:
                expected = CONTINUATION
                message += payload
                if final:
                    return _text(message)
            elif opcode != PONG:
                raise ProtocolError(PROTOCOL_ERROR, "Only text messages are understood.")

    def send(self, text: str) -> None:
        self._send_frame(TEXT, text.encode())

    def ping(self) -> None:
        self._send_frame(PING, b"")

    def close(self, code: int, reason: str) -> None:
        """Says why the connection ends, if anyone still listens."""
        # Holding the lock keeps any other frame from following this one.
        with self._sending, contextlib.suppress(OSError):
            payload = struct.pack("!H", code) + reason.encode("ascii", errors="replace")
            self._send_frame(CLOSE, payload[:_MAX_CONTROL_BYTES])
            self._connection.shutdown(socket.SHUT_WR)

    def _read(self, count: int) -> bytes:
        data = self._reader.read(count)
        if len(data) < count:
            raise ConnectionError("the connection closed")
        return data

    def _read_frame(self, limit: int) -> tuple[bool, int, bytes]:
        first, second = self._read(2)
        if not second & 0x80:
            raise ProtocolError(PROTOCOL_ERROR, "A client must mask its frames.")
        length = second & 0x7F
        if length >= 126:
            length = int.from_bytes(self._read(2 if length == 126 else 8), "big")
        if length > limit:
            raise ProtocolError(TOO_BIG, f"A message may hold {MAX_MESSAGE_BYTES} bytes at most.")
        final, opcode = bool(first & 0x80), first & 0x0F
        if first & 0x70 or (opcode >= CLOSE and (not final or length > _MAX_CONTROL_BYTES)):
            raise ProtocolError(PROTOCOL_ERROR, "The frame is malformed.")
        mask = self._read(4)
        return final, opcode, _unmasked(self._read(length), mask)

    def _send_frame(self, opcode: int, payload: bytes) -> None:
        if len(payload) < 126:
            header = struct.pack("!BB", 0x80 | opcode, len(payload))
        elif len(payload) < 1 << 16:
            header = struct.pack("!BBH", 0x80 | opcode, 126, len(payload))
        else:
            header = struct.pack("!BBQ", 0x80 | opcode, 127, len(payload))
        with self._sending:
            self._connection.sendall(header + payload)
