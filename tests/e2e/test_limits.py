"""Input past each stated limit is refused, with little memory and processor time to do it in."""

import itertools
import json
import resource
import tempfile
import unittest
from pathlib import Path

from support import run

MEGABYTE = 1 << 20
MEMORY = 400 * MEGABYTE
SECONDS = 10


def capped():
    resource.setrlimit(resource.RLIMIT_DATA, (MEMORY, MEMORY))
    resource.setrlimit(resource.RLIMIT_CPU, (SECONDS, SECONDS))


def shuffling(plies):
    """Two kings that go to and fro, from B:WK32:BK1."""
    return " ".join(itertools.islice(itertools.cycle(["1-5", "32-28", "5-1", "28-32"]), plies))


def thicket():
    """A flying king among so many men that its captures cannot be listed, on 12x12."""
    men = [6 * row + column for row in range(1, 11, 2) for column in range(2, 7)]
    return f"W:WK1:B{','.join(map(str, men))}"


class Limits(unittest.TestCase):
    def assert_refused(self, cause, *arguments, stdin="", status=1):
        done = run(*arguments, stdin=stdin, preexec_fn=capped)
        self.assertIn(cause, done.stdout + done.stderr)
        self.assertEqual(done.returncode, status, done.stderr[:500])

    def assert_loop_refuses(self, cause, *lines):
        done = run(stdin="\n".join([*lines, "isready\n"]), preexec_fn=capped)
        self.assertRegex(done.stdout, f"info string error: .*{cause}")
        self.assertIn("readyok", done.stdout)

    def test_numbers(self):
        for flag, value in [("--depth", 121), ("--threads", 257), ("--hash", MEGABYTE + 1)]:
            self.assert_refused(f"from 1 to {value - 1}", "analyse", flag, value, status=2)
        self.assert_refused("cannot get 4096 MB", "analyse", "--hash", 4096)
        self.assert_refused("from 1 to 64", "gui", "--max-tabs", 65, status=2)
        self.assert_refused("from 2 to", "endgame", "build", "--pieces", 99, status=2)
        self.assert_refused("12", "perft", 1, "--size", 13, status=2)
        self.assert_loop_refuses("256", "setoption name Threads value 257")
        self.assert_loop_refuses("cannot get 4096 MB", "setoption name Hash value 4096")

    def test_more_threads_than_there_is_memory_for(self):
        done = run(
            "analyse", "startpos", "--threads", 256, "--depth", 4, "--json", preexec_fn=capped
        )
        self.assertEqual(json.loads(done.stdout)["depth"], 4, done.stderr)

    def test_a_line(self):
        line = "x" * (MEGABYTE + 1)
        self.assert_loop_refuses("at most 1048576 bytes", line)
        self.assert_refused("at most 1048576 bytes", "analyse", "-", stdin=line)
        self.assert_refused("at most 1048576 bytes", "hub", stdin=f"hub\n{line}\nquit\n", status=0)

    def test_a_line_larger_than_memory_is_passed_over(self):
        done = run(stdin=b"x" * (MEMORY + MEGABYTE) + b"\nisready\n", preexec_fn=capped)
        self.assertRegex(done.stdout, "at most.*\nreadyok")

    def test_a_game(self):
        moves = shuffling(20_001)
        self.assert_loop_refuses("20,000", f"position fen B:WK32:BK1 moves {moves}")
        self.assert_refused("20,000", "pdn", "check", "-", stdin=f'[FEN "B:WK32:BK1"] {moves}')

    def test_captures(self):
        self.assert_refused("too many", "analyse", thicket(), "--variant", "canadian")

    def test_pdn(self):
        for cause, text in [
            ("4 MB", "11-15 {" + "x" * 5 * MEGABYTE + "}"),
            ("100,000", "11-15 " + "! " * 200_000),
            ("200 deep", "11-15 " + "(9-13 " * 100_000),
            ("500 tags", "".join(f'[T{i} "x"]\n' for i in range(100_000))),
            ("64 KB", '[Event "' + "x" * MEGABYTE + '"]'),
        ]:
            with self.subTest(cause=cause):
                self.assert_refused(cause, "pdn", "check", "-", stdin=text)

    def test_json(self):
        self.assert_loop_refuses("deep", "treepdn " + '{"a":' * 100_000)
        self.assert_loop_refuses("keys", "treepdn " + json.dumps(dict.fromkeys(range(50_000))))
        self.assert_loop_refuses("4,?096", "state " + json.dumps({"white": "x" * 5000}))

    def test_files(self):
        folder = Path(self.enterContext(tempfile.TemporaryDirectory()))
        huge = folder / "huge"
        with huge.open("wb") as file:
            file.truncate(8 << 30)
        self.assert_refused("too large", "analyse", "--eval", huge)
        self.assert_refused("too large", "book", "list", "--book", huge)
        self.assert_refused("too large", "train", "fit", huge, "-o", folder / "new.weights")
        self.assert_refused("64 MB", "match", "--engine", "name=A", "--engine", "name=B",
                            "--each", "depth=1", "--openings", huge)  # fmt: skip
        self.assert_refused("too long", "match", "merge", huge)


if __name__ == "__main__":
    unittest.main()
