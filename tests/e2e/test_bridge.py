"""The GUI's bridge, as a real process in front of the real engine."""

import contextlib
import http.client
import json
import os
import runpy
import signal
import socket
import struct
import subprocess
import sys
import tempfile
import time
import unittest
from pathlib import Path
from urllib.parse import urlsplit

from support import CROWNHEAD, PATIENCE, ROOT, read_until, run

SCRIPT = [sys.executable, "-B", str(ROOT / "scripts" / "gui.py")]
TEXT, CLOSE, PING, PONG = 1, 8, 9, 10
# The example handshake of RFC 6455.
KEY, ACCEPT = "dGhlIHNhbXBsZSBub25jZQ==", "s3pPLMBiTxaQ9kYGzzhZRbK+xOo="


def is_alive(pid):
    try:
        os.kill(pid, 0)
    except ProcessLookupError:
        return False
    return True


class Tab:
    """The browser's end of the engine socket."""

    def __init__(self, url, origin):
        self.socket = socket.create_connection((url.hostname, url.port), PATIENCE)
        self.reader = self.socket.makefile("rb")
        lines = [f"GET {url.path}engine HTTP/1.1", f"Host: {url.netloc}", "Upgrade: websocket"]
        lines += [f"Sec-WebSocket-Key: {KEY}", *([f"Origin: {origin}"] if origin else []), "", ""]
        self.socket.sendall("\r\n".join(lines).encode())
        self.status = int(self.reader.readline().split()[1])
        self.headers = http.client.parse_headers(self.reader)

    def send_frame(self, payload, opcode=TEXT, final=True, length=None):
        mask = b"\x01\x02\x03\x04"
        header = struct.pack("!BBQ", final << 7 | opcode, 0xFF, length or len(payload))
        self.socket.sendall(header + mask + bytes(b ^ mask[i % 4] for i, b in enumerate(payload)))

    def read_frame(self):
        first, length = self.reader.read(2)
        if length >= 126:
            length = int.from_bytes(self.reader.read(2 if length == 126 else 8), "big")
        return first & 15, self.reader.read(length)

    def next(self, wanted):
        while (frame := self.read_frame())[0] != wanted:
            if frame[0] == CLOSE:
                raise AssertionError(f"closed: {frame[1]}")
        return frame[1]

    def ask(self, *lines):
        for line in (*lines, "isready"):
            self.send_frame(line.encode())
        return list(iter(lambda: self.next(TEXT).decode(), "readyok"))

    def close(self):
        self.reader.close()
        self.socket.close()


class BridgeTest(unittest.TestCase):
    def setUp(self):
        folder = tempfile.TemporaryDirectory()
        self.addCleanup(folder.cleanup)
        # The real engine, behind a wrapper that leaves its process id behind.
        self.wrapper = Path(folder.name) / "an engine"
        self.wrapper.write_text('#!/bin/sh\necho $$ >> "$0.pids"\nexec "$CROWNHEAD"\n')
        self.wrapper.chmod(0o755)

    def start(self, *flags, command=None):
        command = command or [*SCRIPT, "--engine", str(self.wrapper)]
        self.bridge = subprocess.Popen(
            [*command, "--no-browser", "--port", "0", *flags],
            stdout=subprocess.PIPE,
            stderr=subprocess.PIPE,
            text=True,
            env={**os.environ, "CROWNHEAD": CROWNHEAD},
        )
        self.addCleanup(self.stop, self.bridge)
        self.url = urlsplit(read_until(self.bridge.stdout, "\n").split()[0])

    def stop(self, bridge):
        bridge.terminate()
        self.assertNotIn("Traceback", bridge.communicate(timeout=PATIENCE)[1])

    def engines(self):
        return [int(pid) for pid in Path(f"{self.wrapper}.pids").read_text().split()]

    def get(self, path, **headers):
        connection = http.client.HTTPConnection(self.url.hostname, self.url.port, timeout=PATIENCE)
        with contextlib.closing(connection):
            connection.request("GET", path, headers=headers)
            response = connection.getresponse()
            response.body = response.read()
        return response

    def tab(self, origin=None, url=None):
        tab = Tab(url or self.url, f"http://{self.url.netloc}" if origin is None else origin)
        self.addCleanup(tab.close)
        return tab

    def wait_until(self, condition):
        deadline = time.monotonic() + PATIENCE
        while not condition():
            self.assertLess(time.monotonic(), deadline)
            time.sleep(0.02)

    def test_the_gui_command_serves_the_page_with_itself_as_engine(self):
        self.start("--unlock", command=[CROWNHEAD, "gui"])
        self.assertEqual(self.url.hostname, "127.0.0.1")
        page = self.get("/")
        self.assertIn(b"<title>Crownhead", page.body)
        self.assertIn("default-src 'self'", page.headers["Content-Security-Policy"])
        self.assertEqual(json.loads(self.get("/config.json").body), {"unlock": True})
        tab = self.tab()
        self.assertEqual(tab.headers["Sec-WebSocket-Accept"], ACCEPT)
        self.assertEqual(tab.ask("position fen B:W18:B14", "moves"), ["moves 14x23"])

    def test_the_gui_command_hands_on_its_flags(self):
        folder = self.wrapper.parent
        missing = run("gui", env={**os.environ, "PATH": str(folder)})
        self.assertEqual(missing.returncode, 1)
        self.assertIn("needs Python 3", missing.stderr)

        (folder / "python3").write_text('#!/bin/sh\nshift 3\necho "$@"\n')
        (folder / "python3").chmod(0o755)
        flags = ["--host", "--max-tabs", "3", "--no-browser"]
        done = run("gui", *flags, env={**os.environ, "PATH": str(folder)})
        self.assertEqual(done.stdout, "--max-tabs=3 --host --no-browser\n")

    def test_bad_arguments_are_explained(self):
        self.assertEqual(run("gui", "--port", "70000").returncode, 2)
        command = [*SCRIPT, "--no-browser", "--engine", f"{self.wrapper}.missing"]
        done = subprocess.run(command, capture_output=True, text=True, check=False)
        self.assertEqual(done.returncode, 1)
        self.assertIn("is not a program", done.stderr)

    def test_a_taken_port_gives_way_to_a_free_one(self):
        self.start()
        taken = self.url.port
        self.start("--port", str(taken))
        self.assertNotEqual(self.url.port, taken)
        self.assertEqual(self.get("/").status, 200)

    def test_only_the_page_is_served(self):
        self.start()
        self.assertEqual(self.get("/main.js").status, 200)
        outside = ["/../bridge/main.py", "/%2e%2e/tsconfig.json", "/styles/", f"/{self.wrapper}"]
        for path in outside:
            self.assertEqual(self.get(path.replace(" ", "%20")).status, 404, path)

    def test_other_sites_are_refused(self):
        self.start()
        self.assertEqual(self.get("/", Host=f"localhost:{self.url.port}").status, 200)
        for host in ["other.invalid", "127.0.0.1.invalid:80", "192.0.2.1", ""]:
            self.assertEqual(self.get("/", Host=host).status, 403, host)
        for origin in ["http://other.invalid", "http://127.0.0.1:1", "null", ""]:
            self.assertEqual(self.tab(origin).status, 403, origin)
        self.assertFalse(Path(f"{self.wrapper}.pids").exists())

    def test_host_needs_its_token(self):
        self.start("--host", "127.0.0.1", command=[CROWNHEAD, "gui"])
        self.assertRegex(self.url.path, r"^/[\w-]{16}/$")
        for path in ["/", "/main.js", "/wrong/", self.url.path[:-2] + "/", "/%C3%A9/"]:
            self.assertEqual(self.get(path).status, 403, path)
        self.assertEqual(self.tab(url=self.url._replace(path="/")).status, 403)
        self.assertEqual(self.get(self.url.path, Host="192.0.2.1:80").status, 200)
        self.assertEqual(self.get(self.url.path, Host="other.invalid").status, 403)
        self.assertEqual(self.get(self.url.path[:-1]).headers["Location"], self.url.path)
        self.assertEqual(self.tab().ask(), [])

    def test_a_page_can_name_no_file_and_take_no_more_than_its_share(self):
        self.start()
        tab = self.tab()
        for line in [
            f"setoption name EndgamePath value {self.wrapper.parent}",
            "setoption name endgamepath value here",
            "setoption  name EndgamePath value here",
            "setoption name Hash value 129",
            "setoption name HASH value 1e9",
            "setoption name Threads value 3",
            "position startpos\nsetoption name Threads value 3",
            "position startpos\rquit",
            "go perft 30",
            "hub",
            "quit",
        ]:
            (answer,) = tab.ask(line)
            self.assertRegex(answer, "^info string error: (the page may|a command must)", line)
        self.assertEqual(
            tab.ask("setoption name Hash value 1", "setoption name Threads value 2"), []
        )

    def test_a_long_message_of_any_length_arrives_whole(self):
        self.start()
        tab = self.tab()
        for length in range(300_000, 300_004):
            tree = {"comment": "x" * length, "moves": []}
            (answer,) = tab.ask(f"treepdn {json.dumps(tree)}")
            self.assertIn("{" + tree["comment"] + "}", answer)

    def test_fragments_pings_and_an_oversized_message(self):
        self.start()
        tab = self.tab()
        tab.send_frame(b"isr", final=False)
        tab.send_frame(b"hello", PING)
        tab.send_frame(b"eady", opcode=0)
        self.assertEqual(tab.next(PONG), b"hello")
        self.assertEqual(tab.next(TEXT), b"readyok")
        tab.send_frame(b"", length=1 << 40)
        self.assertIn(b"bytes at most", tab.next(CLOSE))

    def test_idle_connections_are_limited(self):
        self.start("--max-tabs", "1")
        with contextlib.ExitStack() as stack:
            address = (self.url.hostname, self.url.port)
            for _ in range(65):
                stack.enter_context(socket.create_connection(address, PATIENCE))
            self.assertRaises(ConnectionError, self.get, "/")

    def test_each_tab_has_an_engine_that_ends_with_it(self):
        self.start("--max-tabs", "2")
        first = self.tab()
        first.ask("position fen B:W18:B14", "go infinite")
        second = self.tab()
        self.assertEqual(len(second.ask("moves")[0].split()), 8)
        self.assertIn(b"the limit is 2", self.tab().next(CLOSE))
        first.close()
        self.wait_until(lambda: not is_alive(self.engines()[0]))
        self.assertEqual(second.ask(), [])

    def test_a_close_is_echoed_and_a_bad_frame_gets_its_code(self):
        self.start()
        for opcode, payload, code in (
            (CLOSE, struct.pack("!H", 1001) + b"leaving", 1001),
            (CLOSE, b"", 1000),
            (CLOSE, struct.pack("!H", 1005), 1002),
            (PING, b"x" * 126, 1002),
            (0, b"isready", 1002),
            (TEXT, b"fen \xff", 1007),
        ):
            tab = self.tab()
            tab.send_frame(payload, opcode)
            self.assertEqual(tab.next(CLOSE)[:2], struct.pack("!H", code))

    def test_a_word_that_is_allowed_cannot_carry_another_command(self):
        self.start()
        words = runpy.run_path(ROOT / "scripts/gui/bridge/commands.py")["COMMANDS_WITH_ARGUMENTS"]
        tab = self.tab()
        for word in words.split("|"):
            self.assertNotIn("uciok", tab.ask(f"{word} uci"))

    def test_a_tab_is_told_when_its_engine_dies(self):
        self.start()
        tab = self.tab()
        tab.ask()
        os.kill(self.engines()[0], signal.SIGKILL)
        self.assertIn(b"The engine stopped", tab.next(CLOSE))
        self.assertEqual(self.tab().ask(), [])

    def test_a_signal_leaves_no_process_behind(self):
        for number in (signal.SIGINT, signal.SIGTERM, signal.SIGHUP):
            self.start()
            self.tab().ask("go infinite")
            self.tab().ask()
            self.bridge.send_signal(number)
            self.assertEqual(self.bridge.wait(PATIENCE), 0)
            self.assertEqual([pid for pid in self.engines() if is_alive(pid)], [])
