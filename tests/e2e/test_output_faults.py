"""The rules for output files, in every command: a clear error, and no finished work lost."""

import os
import resource
import shutil
import signal
import subprocess
import tempfile
import unittest
from pathlib import Path

from match_support import wait_until
from support import CROWNHEAD, PATIENCE, read_until, run

GAME = '[Event "One"]\n1. 11-15 23-19 2. 8-11 *\n\n'
# Its one move is forced, so its review is over at once, however many nodes it may take.
SHORT_GAME = '[Event "Short"]\n[FEN "B:W7:B2"]\n1. 2x11 1-0\n\n'
ENDLESS = ["--nodes", 10**11, "--threads", 1]
SIGNALS = (signal.SIGINT, signal.SIGTERM, signal.SIGHUP)
ENGINES = ["--engine", "name=A", "--engine", "name=B", "--each", "depth=1", "option.Hash=1"]
SELF_PLAY = ["--nodes", 100, "--eval", "hand", "--endgame", "none", "--threads", 1]
BOOK = ["--nodes", 1000, "--endgame", "none"]

# Each command that prints, with its input.
PRINTERS = [
    ([], "uci\ngo depth 2\n"),
    (["hub"], "hub\ninit\n"),
    (["analyse", "startpos", "--depth", 2], ""),
    (["perft", 2], ""),
    (["bench", "--depth", 2], ""),
    (["play"], "\n" * 5),
    (["pdn", "convert", "-"], GAME),
    (["pdn", "check", "--json", "-"], GAME),
    (["review", "--nodes", 100, "-"], GAME),
    (["match", *ENGINES, "--games", 2], ""),
    (["endgame", "probe", "B:WK32:BK1"], ""),
    (["book", "list"], ""),
    (["sheet", "--plies", 2, "--nodes", 100], ""),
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


class InAFolder(unittest.TestCase):
    def setUp(self):
        self.folder = Path(self.enterContext(tempfile.TemporaryDirectory()))

    def contents(self):
        return {path.name: path.read_bytes() for path in self.folder.rglob("*") if path.is_file()}

    def write(self, name, text):
        (self.folder / name).write_text(text, "utf-8")

    def run_here(self, *arguments, status=0, **options):
        done = run(*arguments, cwd=self.folder, **options)
        self.assertEqual(done.returncode, status, done.stderr)
        return done

    def start(self, *arguments, ignoring=None):
        def set_signals():
            for number in SIGNALS:
                signal.signal(number, signal.SIG_IGN if number == ignoring else signal.SIG_DFL)

        options = dict.fromkeys(["stdin", "stdout", "stderr"], subprocess.PIPE)
        options.update(cwd=self.folder, text=True, preexec_fn=set_signals)
        process = self.enterContext(subprocess.Popen([CROWNHEAD, *map(str, arguments)], **options))
        self.addCleanup(process.kill)
        return process

    def assert_games(self, name, count):
        self.assertIn(f": {count} good", self.run_here("pdn", "check", "--strict", name).stdout)


class Inputs(InAFolder):
    def setUp(self):
        super().setUp()
        self.write("g.pdn", GAME)

    def link_input_afresh(self):
        for path in self.folder.iterdir():
            path.unlink()
        self.write("g.pdn", GAME * 2)
        (self.folder / "soft.pdn").symlink_to("g.pdn")
        (self.folder / "hard.pdn").hardlink_to(self.folder / "g.pdn")

    def test_no_command_replaces_its_input_with_less(self):
        for command in (
            ["pdn", "find", "IN", "--player", "nobody", "--force", "--pdn"],
            ["pdn", "convert", "IN", "--game", 1, "--force", "-o"],
            ["pdn", "convert", "IN", "--to", "fen", "--force", "-o"],
            ["pdn", "convert", "IN", "--json", "--force", "-o"],
            ["review", "IN", "--game", 1, "--force", "-o"],
            ["review", "IN", "--to", "html", "--force", "-o"],
            ["analyse", "IN", "--game", 1, "--force", "--svg"],
            ["match", *ENGINES, "--games", 2, "--openings", "IN", "--overwrite", "--pdn"],
            ["match", *ENGINES, "--games", 2, "--openings", "IN", "--overwrite", "--results"],
            ["match", *ENGINES, "--games", 2, "--openings", "IN", "--overwrite", "--report"],
        ):
            for source, output in ("soft.pdn", "./g.pdn"), ("g.pdn", "hard.pdn"), ("-", "soft.pdn"):
                self.link_input_afresh()
                before = self.contents()
                words = [source if word == "IN" else str(word) for word in command]
                with self.subTest(words), open(self.folder / "g.pdn", "rb") as redirected:
                    done = subprocess.run(
                        [CROWNHEAD, *words, output],
                        cwd=self.folder,
                        stdin=redirected,
                        capture_output=True,
                        timeout=PATIENCE,
                        check=False,
                    )
                    self.assertNotEqual(done.returncode, 0)
                    self.assertIn(b"both an input and an output", done.stderr)
                    self.assertEqual(self.contents(), before)

    def test_standard_output_is_not_added_to_an_input(self):
        before = self.contents()
        for command in ["pdn", "convert"], ["pdn", "check"], ["review"], ["analyse"]:
            with self.subTest(command), open(self.folder / "g.pdn", "ab") as output:
                done = subprocess.run(
                    [CROWNHEAD, *command, self.folder / "g.pdn"],
                    stdout=output,
                    stderr=subprocess.PIPE,
                    timeout=PATIENCE,
                    check=False,
                )
                self.assertIn(b"also an input", done.stderr)
                self.assertEqual(self.contents(), before)

    def test_rewriting_in_place_keeps_the_prose_where_it_stood(self):
        prose = ["Games of the club, by Zoë", "The next is short.\nIt was a bet.", "{The end}"]
        text = f"{prose[0]}\n\n{GAME}{prose[1]}\n\n{SHORT_GAME}{prose[2]}\n"
        in_order = [prose[0], '"One"', prose[1], '"Short"', prose[2]]
        for command in ["pdn", "convert"], ["review", "--nodes", 100]:
            with self.subTest(command):
                self.write("g.pdn", text)
                for _ in range(2):
                    self.run_here(*command, "g.pdn", "-o", "g.pdn", "--force")
                saved = (self.folder / "g.pdn").read_text("utf-8")
                self.assertEqual([saved.count(part) for part in in_order], [1] * 5, saved)
                self.assertEqual(sorted(in_order, key=saved.index), in_order)
                self.assertEqual(saved.count("[GameType "), 2)

    def test_rewriting_in_place_is_refused_when_reading_drops_something(self):
        self.write("g.pdn", '[Result "1-0"]\n1. 11-15 23-19 0-1\n')
        before = self.contents()
        for command in ["pdn", "convert"], ["review", "--nodes", 100]:
            done = self.run_here(*command, "g.pdn", "-o", "g.pdn", "--force", status=1)
            self.assertIn("g.pdn was left as it was", done.stderr)
            self.assertEqual(self.contents(), before)

    def test_a_fit_replaces_no_file_unasked_and_never_its_games(self):
        self.write("1-00000.games", "games")
        before = self.contents()
        fit = ["train", "fit", ".", "-o"]
        self.assertIn("--force", self.run_here(*fit, "g.pdn", status=1).stderr)
        done = self.run_here(*fit, "1-00000.games", "--force", status=2)
        self.assertIn("both an input and an output", done.stderr)
        self.assertEqual(self.contents(), before)


class TwoWriters(InAFolder):
    def test_the_second_is_refused_at_once_and_a_signal_frees_the_file(self):
        self.write("g.pdn", GAME)
        before = self.contents()
        for command in (
            ["book", "grow", "my.book", *ENDLESS],
            ["review", "g.pdn", "-o", "out.pdn", "--force", *ENDLESS],
            ["pdn", "convert", "-", "-o", "out.pdn", "--force"],
            ["train", "play", ".", "--games", 1, "--nodes", 10**9],
        ):
            with self.subTest(command):
                first = self.start(*command)
                wait_until(lambda: list(self.folder.glob(".*.lock")))
                self.assertIn("in use by another", self.run_here(*command, status=1).stderr)
                first.terminate()
                self.assertNotEqual(first.wait(PATIENCE), 0)
                self.assertEqual(self.contents(), before)

    def test_one_build_of_a_variant_in_a_folder(self):
        build = ["endgame", "build", "--dir", ".", "--threads", 1, "--variant"]
        first = self.start(*build, "russian", "--pieces", 5)
        wait_until(lambda: list(self.folder.glob("*.wld")))
        first.send_signal(signal.SIGSTOP)
        done = self.run_here(*build, "russian", "--pieces", 5, status=1)
        self.assertIn("in use by another build of russian", done.stderr)
        self.run_here(*build, "italian", "--pieces", 2)
        first.terminate()
        first.send_signal(signal.SIGCONT)
        first.wait(PATIENCE)
        self.assertEqual({Path(name).suffix for name in self.contents()}, {".wld", ".dtc"})


class EarlyEnds(InAFolder):
    def start_converting(self, *flags, **options):
        """Returns once games have been written, with the input still open."""
        process = self.start("pdn", "convert", "-", "-o", "out.pdn", *flags, **options)
        process.stdin.write(('[GameType "21"]\n' + GAME) * 4000)
        process.stdin.flush()
        wait_until(lambda: any(path.stat().st_size for path in self.folder.glob("*.partial")))
        return process

    def test_a_conversion_keeps_whole_games_and_never_spoils_an_old_file(self):
        for number in SIGNALS:
            with self.subTest(number):
                for flags, outcome in ([], "only what was finished"), (["--force"], "as it was"):
                    before = self.contents()
                    process = self.start_converting(*flags)
                    process.send_signal(number)
                    self.assertEqual(process.wait(PATIENCE), -number)
                    self.assertIn(outcome, process.stderr.read())
                self.assertEqual(self.contents(), before)
                self.assertEqual(list(before), ["out.pdn"])
                self.assert_games("out.pdn", f"{before['out.pdn'].count(b'8-11 *'):,}")
                (self.folder / "out.pdn").unlink()

    def test_nohup_is_respected(self):
        process = self.start_converting(ignoring=signal.SIGHUP)
        process.send_signal(signal.SIGHUP)
        process.communicate(timeout=PATIENCE)
        self.assertEqual(process.returncode, 0)
        self.assert_games("out.pdn", "4,000")

    def test_a_review_keeps_its_finished_games_at_any_signal(self):
        self.write("g.pdn", SHORT_GAME + GAME)
        for number in SIGNALS:
            with self.subTest(number):
                process = self.start("review", "g.pdn", "-o", "out.html", *ENDLESS)
                read_until(process.stdout, "game 1")
                process.send_signal(number)
                self.assertEqual(process.wait(PATIENCE), 1)
                self.assertEqual(set(self.contents()), {"g.pdn", "out.html"})
                self.assertRegex(self.contents()["out.html"], rb"(?s)Short.*</html>\s*$")
                (self.folder / "out.html").unlink()

    def test_a_review_keeps_its_finished_games_at_a_closed_pipe(self):
        process = self.start("review", "-", "-o", "out.pdn", *ENDLESS)
        process.stdout.close()
        process.stdin.write(SHORT_GAME + GAME)
        process.stdin.close()
        self.assertEqual(process.wait(PATIENCE), 1)
        self.assertEqual(list(self.contents()), ["out.pdn"])
        self.assert_games("out.pdn", 1)

    def test_a_full_disk_keeps_the_games_that_fit(self):
        for command, flag in (
            (["pdn", "convert"], "-o"),
            (["pdn", "find"], "--pdn"),
            (["review", "--nodes", 100], "-o"),
        ):
            with self.subTest(command):
                one = len(self.run_here(*command, "-", flag, "-", stdin=SHORT_GAME).stdout)
                limits = {"stdin": SHORT_GAME * 3, "preexec_fn": quota(one * 5 // 2)}
                done = self.run_here(*command, "-", flag, "out.pdn", status=1, **limits)
                self.assertIn("File too large; out.pdn holds only what was finished", done.stderr)
                self.assertEqual(list(self.contents()), ["out.pdn"])
                self.assertEqual(len(self.contents()["out.pdn"]), 2 * one)
                (self.folder / "out.pdn").unlink()


class Files(InAFolder):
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
        self.assert_games(pdn, saved.count("[Event "))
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
