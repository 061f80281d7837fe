"""The UCI-style loop, through a real process."""

import queue
import tempfile
import unittest

from support import PATIENCE, ROOT, Session, run

SHOT = "W:W19,27,31:B5,12,17"
RUSSIAN_WEIGHTS = ROOT / "src/eval/weights/russian.weights"


def answers(*lines):
    done = run(stdin="".join(line + "\n" for line in lines))
    assert done.returncode == 0, done.stderr
    return done.stdout.splitlines()


def starting(lines, word):
    return [line for line in lines if line.startswith(word)]


class Handshake(unittest.TestCase):
    def test_declares_the_options(self):
        lines = answers("uci", "isready")
        self.assertEqual(lines[-2:], ["uciok", "readyok"])
        names = {line.split()[2] for line in starting(lines, "option name")}
        wanted = "Variant BoardSize Level Seed Hash Threads MultiPV Ponder MoveOverhead OwnBook"
        self.assertLessEqual(set(wanted.split()), names)

    def test_takes_a_byte_order_mark_and_crlf(self):
        done = run(stdin=b"\xef\xbb\xbfisready\r\n\r\nfen\r\n")
        self.assertEqual(done.stdout.splitlines(), answers("isready", "fen"))


class Positions(unittest.TestCase):
    def test_moves_and_fen_follow_the_position(self):
        lines = answers("position fen B:W18,23,29:B9 moves 9-13 18-14", "fen", "moves")
        self.assertEqual(lines, ["fen B:W14,23,29:B13", "moves 13-17"])

    def test_variant_and_size_change_the_game(self):
        lines = answers(
            "setoption name variant value russian", "setoption name BoardSize value 4", "fen"
        )
        self.assertEqual(lines, ["fen W:Wa1,c1:Bb4,d4"])

    def test_a_refused_position_gives_no_move_until_a_good_one(self):
        lines = answers(
            "position fen B:W6,7,14,15:B2 moves 2x18",
            "go depth 1",
            "position fen B:W14,23:B9",
            "go depth 1",
        )
        self.assertRegex(lines[0], "^info string error: .*2x9x18")
        self.assertIn("2x11x18", lines[0])
        self.assertEqual(starting(lines, "bestmove"), ["bestmove (none)", "bestmove 9x18x27"])

    def test_a_finished_game_has_no_move(self):
        self.assertEqual(answers("position fen B:W18:B", "go depth 3")[-1], "bestmove (none)")


class Searching(unittest.TestCase):
    def test_reports_a_win_and_its_line(self):
        lines = answers(f"position fen {SHOT}", "go depth 20")
        self.assertRegex(lines[-2], r"^info depth \d+ seldepth \d+ .*score mate \d+ .*pv 19-16 ")
        self.assertEqual(lines[-1], "bestmove 19-16 ponder 12x19")

    def test_multipv_and_searchmoves(self):
        lines = answers("setoption name MultiPV value 3", "go depth 4 searchmoves 9-13 12-16")
        last = starting(lines, "info depth 4 ")
        self.assertEqual({line.split(" pv ")[1].split()[0] for line in last}, {"9-13", "12-16"})

    def test_every_go_gets_one_answer(self):
        goes = ["go depth 3", "go nodes 1", "go movetime 5", "go btime -5 wtime 10", "go depth x"]
        self.assertEqual(len(starting(answers(*goes, "go infinite"), "bestmove")), 6)

    def test_isready_and_stop_are_answered_during_a_search(self):
        with Session() as engine:
            engine.send("setoption name Threads value 2", "go infinite")
            engine.until("info depth 5")
            engine.send("isready")
            self.assertEqual(starting(engine.until("readyok"), "bestmove"), [])
            engine.send("stop")
            self.assertRegex(engine.until("bestmove")[-1], r"^bestmove \d+-\d+")

    def test_infinite_and_ponder_never_answer_early(self):
        for go, release in ("go infinite", "stop"), ("go ponder btime 100", "ponderhit"):
            with self.subTest(go), Session() as engine:
                engine.send("position fen B:W14,23:B9", go)
                engine.until("info depth")
                with self.assertRaises(queue.Empty):
                    while True:
                        self.assertNotIn("bestmove", engine.lines.get(timeout=0.2))
                engine.send(release)
                self.assertEqual(engine.until("bestmove")[-1], "bestmove 9x18x27")

    def test_quit_ends_a_search(self):
        with Session() as engine:
            engine.send("go infinite", "quit")
            engine.until("bestmove")
            self.assertEqual(engine.process.wait(PATIENCE), 0)


class UnknownWords(unittest.TestCase):
    def test_are_skipped_with_a_warning(self):
        for script in (
            ["go depth 1 foo"],
            ["go foo depth 1"],
            ["go searchmoves 9-13 11-15 foo depth 1"],
            ["foo go depth 1"],
            ["position startpos foo", "go depth 1"],
        ):
            with self.subTest(script):
                warning, info, answer = answers(*script)
                self.assertRegex(warning, "^info string warning: .*'foo'")
                self.assertRegex(info, "^info depth 1 ")
                self.assertRegex(answer, r"^bestmove \d")

    def test_a_move_is_never_skipped(self):
        self.assertEqual(answers("position startpos 11-15", "go depth 1")[-1], "bestmove (none)")

    def test_no_command_is_looked_for_in_the_arguments_of_our_own_words(self):
        for word in "state", "pdn", "games", "tree", "treepdn", "chances", "review", "fen":
            self.assertNotIn("uciok", answers(f"{word} uci"))

    def test_go_mate(self):
        self.assertRegex(answers(f"position fen {SHOT}", "go mate 4")[-1], "^bestmove 19-16")

    def test_only_the_other_sides_clock_still_ends_the_search(self):
        with Session() as engine:
            engine.send("go wtime 100")
            lines = engine.until("bestmove")
            self.assertRegex(lines[0], "warning: Black is to move but has no clock")
            self.assertRegex(lines[-1], r"^bestmove \d")
        # An engine with no clock of its own may be told the opponent's.
        self.assertRegex(answers("go wtime 0 depth 6")[-2], "^info depth 6 ")


class AnotherGame(unittest.TestCase):
    WEIGHTS = f"setoption name EvalFile value {RUSSIAN_WEIGHTS}"
    RUSSIAN = "setoption name Variant value russian"

    def test_a_refused_variant_or_board_gives_no_move_until_a_good_one(self):
        cases = ("Variant", "rusian", "russian"), ("BoardSize", 13, 8), ("StartRows", 4, 2)
        for name, bad, good in cases:
            go = "position startpos", "go depth 1"
            setting = f"setoption name {name} value"
            lines = answers(f"{setting} {bad}", "ucinewgame", *go, f"{setting} {good}", *go)
            self.assertRegex(lines[1], f"error: the last {name} was refused .*{bad}")
            self.assertEqual(lines[2], "bestmove (none)")
            self.assertRegex(lines[-1], r"^bestmove \w+-")

    def test_weights_and_their_variant_come_in_either_order(self):
        for options in (self.WEIGHTS, self.RUSSIAN), (self.RUSSIAN, self.WEIGHTS):
            lines = answers(options[0], "isready", options[1], "ucinewgame", "go depth 1")
            self.assertEqual(starting(lines, "info string"), [])
            self.assertRegex(lines[-1], r"^bestmove \w3-")

    def test_weights_for_another_variant_or_board_are_refused(self):
        lines = answers(self.WEIGHTS, "ucinewgame", "go depth 1")
        self.assertRegex(lines[0], "error: .*russian.weights .* for russian, not for english")
        self.assertEqual(lines[1:], [lines[0], "bestmove (none)"])
        lines = answers(self.WEIGHTS, self.RUSSIAN, "setoption name BoardSize value 10", "go")
        self.assertIn("8x8, not of 10x10", lines[0])

    def test_so_they_are_by_every_command(self):
        with tempfile.TemporaryDirectory() as folder:
            for command in ["analyse", SHOT], ["train", "play", folder]:
                done = run(*command, "--eval", RUSSIAN_WEIGHTS)
                self.assertEqual(done.returncode, 1)
                self.assertIn("for russian, not for english", done.stderr)

    def test_a_book_for_another_variant_is_refused_while_it_is_in_use(self):
        book = ROOT / "positions/english.book"
        options = self.RUSSIAN, f"setoption name BookFile value {book}"
        self.assertRegex(answers(*options, "go depth 1")[-1], r"^bestmove \w3-")
        error, answer = answers(*options, "setoption name OwnBook value true", "go depth 1")
        self.assertIn("a book for english, not for russian", error)
        self.assertEqual(answer, "bestmove (none)")


class BadInput(unittest.TestCase):
    def test_each_error_is_one_line_and_the_loop_goes_on(self):
        bad = ["dance", "setoption name Hash value 0", "setoption name Colour value red"]
        lines = answers(*bad, "position", "x" * (2 << 20), "isready")
        self.assertEqual(len(starting(lines, "info string error: ")), 5)
        self.assertEqual(lines[5:], ["readyok"])

    def test_a_hash_that_cannot_be_had_keeps_the_old_table(self):
        lines = answers("go depth 10", "setoption name Hash value 1048576", "go depth 10")
        self.assertRegex(starting(lines, "info string error")[0], "memory")
        first, second = (
            int(line.split(" nodes ")[1].split()[0]) for line in starting(lines, "info depth 10 ")
        )
        self.assertLess(second, first)


if __name__ == "__main__":
    unittest.main()
