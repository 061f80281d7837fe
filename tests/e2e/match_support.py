"""What the tests of `crownhead match` share."""

import re
import subprocess
import tempfile
import time
import unittest
from pathlib import Path

from support import CROWNHEAD, PATIENCE, json_lines, run

MOCK = Path(CROWNHEAD).parent / "mocks" / "mock_engine"
LIBRARY = MOCK.with_name("mock_library.so")


def mock(name, *settings, **options):
    words = [f"option.{key}={value}" for key, value in options.items()]
    limit = [] if any(word.startswith(("tc=", "movetime=")) for word in settings) else ["depth=1"]
    return ["--engine", f"cmd={MOCK}", f"name={name}", *limit, *settings, *words]


def crownhead(name, *settings):
    return ["--engine", f"name={name}", *settings]


PAIR = [*mock("A", Seed=1), *mock("B", Seed=2)]


def pdn_games(path):
    """The text of each game, by its round."""
    games = ["[Event " + text for text in path.read_text().split("[Event ")[1:]]
    return sorted(games, key=lambda game: int(tag(game, "Round")))


def tag(game, name):
    return re.search(rf'^\[{name} "(.*)"\]$', game, re.MULTILINE)[1]


def totals(summary):
    return [summary[key] for key in ("games", "wins", "draws", "losses", "pentanomial", "elo")]


def wait_until(condition):
    deadline = time.monotonic() + PATIENCE
    while not condition():
        if time.monotonic() > deadline:
            raise AssertionError("waited in vain")
        time.sleep(0.01)


class MatchTest(unittest.TestCase):
    """Runs each test in a folder of its own."""

    def setUp(self):
        folder = tempfile.TemporaryDirectory()
        self.addCleanup(folder.cleanup)
        self.folder = Path(folder.name)

    def match(self, *arguments):
        return run("match", *arguments, cwd=self.folder)

    def play(self, *arguments):
        """The games in order, and the summary."""
        done = self.match(*arguments, "--json")
        self.assertEqual(done.returncode, 0, done.stderr)
        *games, summary = json_lines(done.stdout)
        return sorted(games, key=lambda game: game["game"]), summary

    def refused(self, status, cause, *arguments):
        done = self.match(*arguments)
        self.assertEqual((done.returncode, done.stdout), (status, ""), done.stderr)
        self.assertIn(cause, done.stderr)

    def start(self, *arguments, stderr=subprocess.PIPE):
        runner = subprocess.Popen(
            [CROWNHEAD, "match", *map(str, arguments)],
            cwd=self.folder,
            stdout=subprocess.PIPE,
            stderr=stderr,
            text=True,
        )
        self.addCleanup(runner.communicate)
        self.addCleanup(runner.kill)
        return runner

    def script(self, body):
        """An engine that is a shell script."""
        path = self.folder / "engine.sh"
        path.write_text(f"#!/bin/sh\n{body}\n")
        path.chmod(0o755)
        return ["--engine", f"cmd={path}", "name=Script", "depth=1"]

    def count(self, name, text):
        path = self.folder / name
        return path.read_text().count(text) if path.exists() else 0
