"""`cooks` and `sheet`."""

import json
import tempfile
import unittest
from pathlib import Path

from support import json_lines, run

QUICK = ["--nodes", 3000, "--endgame", "none"]
# 8-12 loses to 19-16, a two-for-one shot.
TRAP = "B:W19,27,31:B5,8,17"


def game(black, white, moves, fen=None):
    start = f'[FEN "{fen}"] ' if fen else ""
    return f'[Black "{black}"] [White "{white}"] [GameType "21"] {start}{moves} *\n\n'


class Preparation(unittest.TestCase):
    def setUp(self):
        self.folder = Path(self.enterContext(tempfile.TemporaryDirectory()))

    def cooks(self, text, *flags):
        done = run("cooks", "-", "--json", *QUICK, *flags, stdin=text)
        self.assertEqual(done.returncode, 0, done.stderr)
        return json_lines(done.stdout)

    def test_a_played_move_that_loses_is_refuted(self):
        (cook,) = self.cooks(game("Ada", "Grace", "1. 8-12", TRAP) * 2)
        self.assertEqual((cook["kind"], cook["player"], cook["times"]), ("loses", "Ada", 2))
        self.assertEqual(cook["played"]["line"][:2], ["8-12", "19-16"])
        self.assertEqual(cook["played"]["outcome"], "loss")
        self.assertNotEqual(cook["better"]["outcome"], "loss")

    def test_published_variations_count_unless_they_are_marked_as_bad(self):
        (cook,) = self.cooks(game("Ada", "Grace", "1. 8-11 (1. 8-12)", TRAP))
        self.assertEqual((cook["played"]["move"], cook["player"]), ("8-12", None))
        self.assertEqual(self.cooks(game("Ada", "Grace", "1. 8-11 (1. 8-12?)", TRAP)), [])

    def test_with_a_player_only_that_players_errors_count(self):
        games = game("Ada", "Grace", "1. 8-12", TRAP)
        self.assertEqual(len(self.cooks(games, "--player", "ada")), 1)
        self.assertEqual(self.cooks(games, "--player", "grace"), [])

    def test_a_lesser_error_is_reported_only_when_it_is_a_habit(self):
        # White misses the shot, and only draws.
        missed = game("Ada", "Grace", "1. 31-26", "W:W19,27,31:B5,12,17")
        self.assertEqual(self.cooks(missed), [])
        (cook,) = self.cooks(missed * 2)
        self.assertEqual((cook["kind"], cook["player"]), ("habit", "Grace"))
        self.assertEqual(cook["better"]["move"], "19-16")

    def test_a_sound_move_is_new_where_enough_games_passed_it_over(self):
        games = game("Ada", "Grace", "1. 32-28", "W:WK32:BK1")
        self.assertEqual(self.cooks(games * 2), [])
        (cook,) = self.cooks(games * 3)
        self.assertEqual((cook["kind"], cook["better"]["move"]), ("novelty", "32-27"))

    def test_the_moves_of_a_ballot_are_nobodys_error(self):
        self.assertEqual(self.cooks(game("Ada", "Grace", "1. 12-16 23-19 2. 16x23") * 3), [])

    def test_cooks_from_a_database_are_written_as_pdn_and_as_a_page(self):
        database = self.folder / "games.db"
        run("db", "import", database, "-", stdin=game("<b>Ada", "Grace", "1. 8-12", TRAP))
        for name in "cooks.pdn", "cooks.html":
            run("cooks", "--database", database, *QUICK, "-o", self.folder / name)
        self.assertEqual(run("pdn", "check", "--strict", self.folder / "cooks.pdn").returncode, 0)
        self.assertIn("1. 8-12?", (self.folder / "cooks.pdn").read_text())
        page = (self.folder / "cooks.html").read_text()
        self.assertIn("&#60;b&#62;Ada", page)
        self.assertIn("<svg", page)

    def test_a_sheet_has_a_ballots_lines_whatever_the_threads(self):
        flags = ["--ballot", "11-15 23-19 8-11", "--plies", 9, "--lines", 3, "--traps", 0, *QUICK]
        sheets = [run("sheet", *flags, "--threads", threads).stdout for threads in (1, 2)]
        self.assertEqual(sheets[0], sheets[1])
        self.assertIn('[Event "Ballot 126"]', sheets[0])
        named = run("sheet", "--ballot", "white doctor", "--plies", 4, *QUICK).stdout
        self.assertIn('[Event "Ballot 68, White Doctor"]', named)
        tree = json.loads(run("pdn", "convert", "-", "--json", stdin=sheets[0]).stdout)
        self.assertEqual([step["move"] for step in tree["moves"][:3]], ["11-15", "23-19", "8-11"])
        self.assertEqual((len(tree["moves"]), sheets[0].count("(")), (9, 2))

    def test_a_sheet_shows_a_trap_that_people_fell_into(self):
        flags = ["--fen", TRAP, "--plies", 2, *QUICK, "-"]
        games = game("Ada", "Grace", "1. 8-12", TRAP)
        sheet = " ".join(run("sheet", *flags, stdin=games).stdout.split())
        self.assertIn("(1. 8-12? {A trap, in 1 game: Black loses by force.} 1... 19-16", sheet)
        page = run("sheet", *flags, "--to", "html", stdin=games).stdout
        self.assertRegex(page, r'(?s)<sup>A.*</svg>\s*<p><span class="letter">[A-Z]\..*8-12\?')


if __name__ == "__main__":
    unittest.main()
