"""What the end-to-end tests share: the program's path, and ways to run it."""

import contextlib
import json
import os
import queue
import re
import select
import subprocess
import threading
import time
from pathlib import Path

ROOT = Path(__file__).resolve().parents[2]
CROWNHEAD = os.environ.get("CROWNHEAD", str(ROOT / "build" / "crownhead"))
SHARED_DATA = ROOT.parent / "shared" / "data"
UNDER_WINE = "CROWNHEAD_UNDER_WINE" in os.environ
# Only ends a test that has already failed, so it can be generous.
PATIENCE = 60
# The user's own endgame databases must not change a result.
os.environ["CROWNHEAD_ENDGAMES"] = "none"


def run(*arguments, stdin=b"", **options):
    """Runs the program to its end. The result's stdout and stderr are text."""
    data = stdin.encode() if isinstance(stdin, str) else stdin
    command = [CROWNHEAD, *map(str, arguments)]
    done = subprocess.run(
        command, input=data, capture_output=True, timeout=PATIENCE, check=False, **options
    )
    done.stdout, done.stderr = done.stdout.decode(), done.stderr.decode()
    return done


def read_until(stream, pattern):
    """Reads a pipe or a terminal until the text so far matches `pattern`, and returns that text.
    Fails, showing the text, if the stream ends or the time runs out first."""
    descriptor = stream if isinstance(stream, int) else stream.fileno()
    deadline = time.monotonic() + PATIENCE
    seen = b""
    while not re.search(pattern, text := seen.decode(errors="replace")):
        left = deadline - time.monotonic()
        more = b""
        if left > 0 and select.select([descriptor], [], [], left)[0]:
            with contextlib.suppress(OSError):  # Linux's way to say that a terminal has closed.
                more = os.read(descriptor, 4096)
        if not more:
            raise AssertionError(f"{pattern!r} is not in {text[-500:]!r}")
        seen += more
    return text


def json_lines(text):
    return [json.loads(line) for line in text.splitlines()]


class Session:
    """A running program that is spoken to line by line. Use it in a `with` block."""

    def __init__(self, *arguments, **options):
        self.process = subprocess.Popen(
            [CROWNHEAD, *map(str, arguments)],
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            text=True,
            **options,
        )
        self.lines = queue.Queue()
        self.reader = threading.Thread(target=self._read, daemon=True)
        self.reader.start()

    def _read(self):
        for line in self.process.stdout:
            self.lines.put(line.rstrip("\n"))
        self.lines.put(None)

    def send(self, *lines):
        self.process.stdin.write("".join(line + "\n" for line in lines))
        self.process.stdin.flush()

    def until(self, start):
        """The lines up to and including the next that begins with `start`."""
        seen = []
        # One deadline for all lines, since a program may go on printing others for ever.
        deadline = time.monotonic() + PATIENCE
        while (line := self.lines.get(timeout=PATIENCE)) is not None:
            assert time.monotonic() < deadline, f"no {start!r} in time: {seen[-5:]}"
            seen.append(line)
            if line.startswith(start):
                return seen
        raise AssertionError(f"output ended before {start!r}: {seen}")

    def __enter__(self):
        return self

    def __exit__(self, *_):
        self.process.kill()
        self.process.wait()
        self.reader.join()
        self.process.stdout.close()
        self.process.stdin.close()
