"""One engine process for each open tab, alive exactly as long as the tab's socket."""

from __future__ import annotations

import contextlib
import subprocess
import threading
from typing import IO, cast

from . import commands, websocket
from .websocket import WebSocket

# Browsers answer pings by themselves, even in a sleeping tab. A phone that has left the network
# does not, and its socket then times out.
PING_SECONDS = 15.0
SILENCE_SECONDS = 4 * PING_SECONDS


class Tab:
    """Carries lines both ways between one socket and one engine."""

    def __init__(self, engine: list[str], page: WebSocket) -> None:
        self._page = page
        self._ended = threading.Event()
        # A session of its own keeps Ctrl-C from the engine, so that the bridge ends it in order.
        self._process = subprocess.Popen(
            engine, stdin=subprocess.PIPE, stdout=subprocess.PIPE, start_new_session=True
        )
        self._input = cast("IO[bytes]", self._process.stdin)
        self._output = cast("IO[bytes]", self._process.stdout)

    def run(self) -> None:
        """Returns when either end has gone."""
        for task in (self._relay_answers, self._keep_pinging):
            threading.Thread(target=task, daemon=True).start()
        try:
            self._relay_commands()
        except websocket.ProtocolError as error:
            self._page.close(error.code, str(error))
        except OSError:
            pass  # The tab or the engine went away; the other end hears of it as it is closed.
        finally:
            self.end()
            with contextlib.suppress(OSError):
                self._input.close()

    def end(self) -> None:
        """The engine keeps nothing worth saving, so it is simply killed."""
        self._ended.set()
        self._process.kill()
        self._process.wait()

    def _relay_commands(self) -> None:
        while (line := self._page.receive()) is not None:
            if reason := commands.refusal(line):
                self._page.send(f"info string error: {reason}")
            else:
                self._input.write(line.encode() + b"\n")
                self._input.flush()

    def _relay_answers(self) -> None:
        with self._output, contextlib.suppress(OSError):
            for line in self._output:
                self._page.send(line.decode(errors="replace").rstrip("\r\n"))
        self._page.close(websocket.SERVER_ERROR, "The engine stopped.")
        self.end()

    def _keep_pinging(self) -> None:
        try:
            while not self._ended.wait(PING_SECONDS):
                self._page.ping()
        except OSError:
            self.end()


class Tabs:
    """The open tabs, up to a limit."""

    def __init__(self, engine: list[str], limit: int) -> None:
        self._engine = engine
        self._limit = limit
        self._open: set[Tab] = set()
        self._closing = False
        self._lock = threading.Lock()

    def serve(self, page: WebSocket) -> None:
        """Gives `page` an engine until it goes, or tells it why it cannot have one."""
        tab = self._admit(page)
        if tab is None:
            return
        try:
            tab.run()
        finally:
            with self._lock:
                self._open.remove(tab)

    def close(self) -> None:
        """Ends every engine, and starts no more."""
        with self._lock:
            self._closing = True
            for tab in self._open:
                tab.end()

    def _admit(self, page: WebSocket) -> Tab | None:
        with self._lock:
            if self._closing:
                page.close(websocket.GOING_AWAY, "Crownhead is shutting down.")
                return None
            if len(self._open) >= self._limit:
                reason = f"Too many tabs are open (the limit is {self._limit}). Close one to play."
                page.close(websocket.TRY_LATER, reason)
                return None
            try:
                tab = Tab(self._engine, page)
            except OSError as error:
                page.close(websocket.SERVER_ERROR, f"The engine cannot start: {error.strerror}.")
                return None
            self._open.add(tab)
            return tab
