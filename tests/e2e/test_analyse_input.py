"""Where `analyse` takes its positions from, and which game it takes them for."""

import subprocess
import time
import unittest

from support import CROWNHEAD, PATIENCE, Session, json_lines, run

SHOT = "W:W19,27,31:B5,12,17"
START = "B:W21,22,23,24,25,26,27,28,29,30,31,32:B1,2,3,4,5,6,7,8,9,10,11,12"
QUICK = ("--depth", "2", "--hash", "1", "--json")


def fens(done):
    return [line["fen"] for line in json_lines(done.stdout)]


class StandardInput(unittest.TestCase):
    def test_a_slow_pipe_is_waited_for_and_each_line_answered_as_it_comes(self):
        with Session("analyse", *QUICK) as program:
            time.sleep(0.5)
            for fen in SHOT, "B:W14,23:B9":
                program.send(fen)
                self.assertIn(fen, program.until("{")[-1])

    def test_an_empty_pipe_is_an_error(self):
        done = run("analyse", *QUICK)
        self.assertEqual((done.returncode, done.stdout), (1, ""))
        self.assertIn("startpos", done.stderr)

    def test_startpos_does_not_touch_the_pipe(self):
        with Session("analyse", "startpos", *QUICK) as program:
            self.assertIn(START, program.until("{")[-1])

    def test_the_null_device_is_no_pipe(self):
        command = [CROWNHEAD, "analyse", *QUICK]
        text = subprocess.check_output(command, stdin=subprocess.DEVNULL, timeout=PATIENCE)
        self.assertEqual(json_lines(text)[0]["fen"], START)

    def test_moves_are_played_on_what_is_piped_in(self):
        done = run("analyse", "--moves", "11-15", *QUICK, stdin="B:W21:B11\n")
        self.assertEqual(fens(done), ["W:W21:B15"])


class Game(unittest.TestCase):
    def test_a_fen_that_is_not_english_needs_its_game_named(self):
        for fen in "W:WKa1,h2:Bf6,a7", "W:W27,38:B12,13":
            for command in ("analyse", fen), ("perft", 1, "--fen", fen), ("endgame", "probe", fen):
                with self.subTest(command):
                    done = run(*command)
                    self.assertEqual((done.returncode, done.stdout), (1, ""))
                    self.assertIn("--variant", done.stderr)

    def test_a_russian_game_piped_as_fens_is_not_taken_for_english(self):
        game = '[GameType "25"]\n1. c3-d4 f6-e5 *\n'
        text = run("pdn", "convert", "-", "--to", "fen", stdin=game).stdout
        self.assertEqual(run("analyse", "-", *QUICK, stdin=text).returncode, 1)
        done = run("analyse", "-", "--variant", "russian", *QUICK, stdin=text)
        self.assertEqual(json_lines(done.stdout)[0]["best"], "d4:f6")

    def test_runs_of_kings_show_a_frisian_game(self):
        fen = "W:WK41,45:B6,12:H0:F4:+0+341"
        (result,) = json_lines(run("analyse", fen, "--lines", 20, *QUICK).stdout)
        self.assertEqual((result["fen"], len(result["lines"])), (fen, 1))

    def test_the_count_in_a_fen_decides_the_result(self):
        for count, outcome in (0, "win"), (78, "draw"):
            fen = f"W:WK29,K30:BK1:H{count}"
            for command in ("analyse", fen, *QUICK), ("endgame", "probe", fen, "--json"):
                self.assertEqual(json_lines(run(*command).stdout)[0]["outcome"], outcome)


if __name__ == "__main__":
    unittest.main()
