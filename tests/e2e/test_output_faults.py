"""A closed pipe, a full disk and an unwritable folder: a clear error, and nothing saved is lost."""

import os
import resource
import shutil
import subprocess
import tempfile
import unittest
from pathlib import Path

from support import CROWNHEAD, PATIENCE, run

GAME = '[Event "One"]\n1. 11-15 23-19 2. 8-11 *\n\n'
ENGINES = ["--engine", "name=A", "--engine", "name=B", "--each", "depth=1", "option.Hash=1"]
SELF_PLAY = ["--nodes", 100, "--eval", "hand", "--endgame", "none", "--threads", 1]
BOOK = ["--nodes", 1000, "--endgame", "none"]

# Each command that prints, with its input.
PRINTERS = [
    ([], "uci\ngo depth 2\n"),
    (["hub"], "hub\ninit\n"),
    (["analyse", "--depth", 2], ""),
    (["perft", 2], ""),
    (["bench", "--depth", 2], ""),
    (["play"], "\n" * 5),
    (["pdn", "convert", "-"], GAME),
    (["pdn", "check", "--json", "-"], GAME),
    (["review", "--nodes", 100, "-"], GAME),
    (["match", *ENGINES, "--games", 2], ""),
    (["endgame", "probe", "B:WK32:BK1"], ""),
    (["book", "list"], ""),
    (["manual"], ""),
    (["--help"], ""),
    (["--version"], ""),
]


def quota(size):
    """Stands in for a full disk: no file can grow past `size` bytes."""
    return lambda: resource.setrlimit(resource.RLIMIT_FSIZE, (size, size))


class StandardOutput(unittest.TestCase):
    def check(self, output, cause):
        for arguments, text in PRINTERS:
            with self.subTest(arguments=arguments):
                done = subprocess.run(
                    [CROWNHEAD, *map(str, arguments)],
                    input=text,
                    text=True,
                    stdout=output,
                    stderr=subprocess.PIPE,
                    timeout=PATIENCE,
                    check=False,
                )
                self.assertEqual(done.returncode, 1, done.stderr)
                self.assertIn(f"error: cannot write the output: {cause}", done.stderr)

    def test_a_closed_pipe(self):
        reader, writer = os.pipe()
        os.close(reader)
        self.addCleanup(os.close, writer)
        self.check(writer, "Broken pipe")

    def test_a_full_disk(self):
        with open("/dev/full", "wb") as full:
            self.check(full, "No space left")


class Files(unittest.TestCase):
    def setUp(self):
        self.folder = Path(self.enterContext(tempfile.TemporaryDirectory()))

    def contents(self):
        return {path.name: path.read_bytes() for path in self.folder.rglob("*") if path.is_file()}

    def assert_refused(self, done, cause):
        self.assertEqual(done.returncode, 1, done.stderr)
        self.assertRegex(done.stderr, f"error: cannot (write|make) .*{self.folder}.*: {cause}")

    def writers(self):
        """Each command that writes a file."""
        return [
            ["pdn", "convert", "-", "--force", "-o", self.folder / "games.pdn"],
            ["review", "--nodes", 100, "-", "--force", "-o", self.folder / "games.pdn"],
            ["book", "grow", self.folder / "my.book", "--positions", 9, *BOOK],
            ["train", "play", self.folder / "games", "--games", 1, *SELF_PLAY],
            ["endgame", "build", "--pieces", 2, "--dir", self.folder / "endings"],
        ]

    def test_a_full_disk_leaves_each_file_as_it_was(self):
        (self.folder / "games.pdn").write_text("mine")
        run("book", "grow", self.folder / "my.book", "--positions", 2, *BOOK)
        before = self.contents()
        self.assertEqual(len(before), 2)
        for command in self.writers():
            with self.subTest(command=command[:2]):
                done = run(*command, stdin=GAME, preexec_fn=quota(20))
                self.assert_refused(done, "File too large")
                self.assertEqual(self.contents(), before)

    def test_a_match_that_fills_the_disk_resumes_with_every_game(self):
        pdn = self.folder / "match.pdn"
        match = ["match", *ENGINES, "--games", 12, "--pdn", pdn]
        self.assert_refused(run(*match, preexec_fn=quota(12_000)), "File too large")
        saved = pdn.read_text()
        self.assertIn("[Event ", saved)
        self.assertEqual(run(*match, "--resume").returncode, 0)
        self.assertTrue(pdn.read_text().startswith(saved))
        self.assertEqual(pdn.read_text().count("[Event "), 12)

    def test_an_unwritable_folder(self):
        # Root may write anywhere, and another user may not reach the build folder.
        program = shutil.copy(CROWNHEAD, self.folder)
        user = {"user": "nobody"} if os.geteuid() == 0 else {}
        self.folder.chmod(0o555)
        self.addCleanup(self.folder.chmod, 0o755)
        match = ["match", *ENGINES, "--games", 2, "--pdn", self.folder / "match.pdn"]
        for command in [*self.writers(), match]:
            with self.subTest(command=command[:2]):
                done = run(*command, stdin=GAME, executable=program, cwd=self.folder, **user)
                self.assert_refused(done, "Permission denied")


if __name__ == "__main__":
    unittest.main()
