"""`analyse` and `perft`, through a real process."""

import signal
import unittest

from support import PATIENCE, ROOT, Session, json_lines, run

SHOT = "W:W19,27,31:B5,12,17"


class Analyse(unittest.TestCase):
    def test_shows_the_board_and_the_winning_line(self):
        done = run("analyse", SHOT, "--depth", 20)
        self.assertEqual(done.returncode, 0)
        self.assertIn("Best move: 19-16. White wins", done.stdout)
        self.assertIn("Line: 19-16 12x19 ", done.stdout)

    def test_json_has_the_promised_keys(self):
        (result,) = json_lines(run("analyze", SHOT, "--depth", 20, "--lines", 2, "--json").stdout)
        self.assertLessEqual({"score", "depth", "nodes", "seconds"}, result.keys())
        self.assertEqual((result["fen"], result["best"], result["outcome"]), (SHOT, "19-16", "win"))
        self.assertEqual(len(result["lines"]), 2)

    def test_a_finished_game_is_a_result(self):
        (result,) = json_lines(run("analyse", "B:W18:B", "--json").stdout)
        self.assertEqual((result["best"], result["outcome"]), (None, "loss"))

    def test_a_batch_goes_on_after_a_bad_line(self):
        text = f"\ufeff# two good\r\n{SHOT}\r\n\r\nB:W33:B1\r\nB:W14,23:B9\r\n"
        done = run("analyse", "-", "--depth", 4, "--json", stdin=text)
        self.assertEqual(done.returncode, 1)
        self.assertEqual([line["fen"] for line in json_lines(done.stdout)], [SHOT, "B:W14,23:B9"])
        self.assertRegex(done.stderr, r":4: square 33 is off the board")

    def test_the_shipped_positions_all_load(self):
        for name in "bench.fen", "endings.fen":
            done = run("analyse", ROOT / "positions" / name, "--depth", 2, "--hash", 1, "--json")
            self.assertEqual((done.returncode, done.stderr), (0, ""))
            self.assertGreater(len(json_lines(done.stdout)), 5)

    def test_ctrl_c_prints_the_best_so_far(self):
        with Session("analyse", "B:W21-32:B1-12", "--infinite") as program:
            program.until("    1 ")
            program.process.send_signal(signal.SIGINT)
            self.assertRegex(program.until("Best move")[-1], r"^Best move: \d+-\d+")
            self.assertEqual(program.process.wait(PATIENCE), 0)


class Counting(unittest.TestCase):
    def test_perft_divides_its_total_among_the_moves(self):
        *moves, total = json_lines(run("perft", 6, "--divide", "--json").stdout)
        self.assertEqual((total["depth"], total["leaves"]), (6, 36768))
        self.assertEqual(sum(move["leaves"] for move in moves), 36768)

    def test_perft_merges_captures_when_asked(self):
        circle = ["perft", 1, "--fen", "B:W6,7,14,15:BK2", "--json"]
        self.assertEqual(json_lines(run(*circle).stdout)[0]["leaves"], 2)
        self.assertEqual(json_lines(run(*circle, "--merge-captures").stdout)[0]["leaves"], 1)


class Usage(unittest.TestCase):
    def test_version_and_help(self):
        self.assertRegex(run("--version").stdout, r"\d+\.\d+\.\d+")
        self.assertIn("crownhead analyse", run("--help").stdout)

    def test_bad_data_exits_1_and_bad_usage_2(self):
        cases = [
            (1, "18 is used twice", "analyse", "B:W18:B18"),
            (1, "no-such.fen", "analyse", "no-such.fen"),
            (1, "11-18", "analyse", "--moves", "11-18"),
            (2, "--depth", "analyse", "--depth", 0),
            (2, "unknown variant", "perft", 1, "--variant", "chess"),
            (2, "--colour", "bench", "--colour"),
        ]
        for status, cause, *arguments in cases:
            with self.subTest(arguments):
                done = run(*arguments)
                self.assertEqual((done.returncode, done.stdout), (status, ""))
                self.assertIn(cause, done.stderr)


class Manual(unittest.TestCase):
    def next_words(self, line):
        return run("completion", "next", f"crownhead {line}").stdout.split()

    def test_completion_follows_the_commands(self):
        self.assertEqual(self.next_words("pe"), ["perft"])
        self.assertEqual(self.next_words("pdn c"), ["check", "convert"])
        self.assertEqual(self.next_words("analyze --de"), ["--depth"])
        self.assertEqual(self.next_words("perft 3 --variant ru"), ["russian"])
        self.assertEqual(self.next_words("analyse "), [])

    def test_the_page_has_each_command_and_flag(self):
        page = run("manual").stdout
        self.assertIn(".SS crownhead endgame build\n", page)
        self.assertIn("\\-\\-merge\\-captures", page)


if __name__ == "__main__":
    unittest.main()
