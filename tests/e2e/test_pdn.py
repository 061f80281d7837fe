"""`pdn check`, `pdn convert`, `pdn find` and `analyse` of a PDN file."""

import os
import pty
import select
import subprocess
import tempfile
import time
import unittest
from pathlib import Path

from support import CROWNHEAD, PATIENCE, json_lines, read_until, run

GAMES = """\
[Event "Spring Open"]
[Date "1950.04.01"]
[Black "Müller, Anna"]
[White "Brown, Tom"]
[Result "1-0"]
[GameType "21"]

1. 11-15 23-19! {Old Fourteenth} (1... 22-18 $2 2. 15x22) 2. 8-11 22-17 1-0

[Event "Spring Open"]
[Black "Brown, Tom"]
[White "Müller, Anna"]
[Result "1/2-1/2"]
[GameType "21"]

1. 11-15 22-17 2. 8-11 23-19 3. 4-8 1/2-1/2

[Event "Club night"]
[Black "Green, Sue"]
[White "Brown, Tom"]
[Result "0-1"]
[GameType "21"]

1. 11-15 23-19 2. 9-13 0-1
"""
BAD_GAME = '\n[Event "Slip"]\n[GameType "21"]\n\n1. 11-15 22-18\n2. 9-13 *\n\n'
AFTER_ONE_MOVE = "W:W21,22,23,24,25,26,27,28,29,30,31,32:B1,2,3,4,5,6,7,8,9,10,12,15"
AFTER_GAME_ONE = "B:W17,19,21,24,25,26,27,28,29,30,31,32:B1,2,3,4,5,6,7,9,10,11,12,15"


class WithFiles(unittest.TestCase):
    def setUp(self):
        folder = tempfile.TemporaryDirectory()
        self.addCleanup(folder.cleanup)
        self.folder = Path(folder.name)
        (self.folder / "games.pdn").write_text(GAMES, encoding="utf-8")
        (self.folder / "mixed.pdn").write_text(BAD_GAME + GAMES, encoding="utf-8")

    def run_here(self, *arguments, status=0, **options):
        done = run(*arguments, cwd=self.folder, **options)
        self.assertEqual(done.returncode, status, done.stderr)
        return done

    def json_of(self, *arguments, **options):
        return json_lines(self.run_here(*arguments, "--json", **options).stdout)


class Check(WithFiles):
    def test_a_clean_file_gets_one_line(self):
        done = self.run_here("pdn", "check", "games.pdn", "--strict")
        self.assertEqual(done.stdout, "3 games: 3 good (3 english), 0 bad, 0 warnings\n")
        self.assertEqual(done.stderr, "")

    def test_a_bad_game_is_placed_and_the_rest_load(self):
        done = self.run_here("pdn", "check", "mixed.pdn", "--json", status=1)
        self.assertRegex(done.stderr, r"mixed.pdn:6: game 1: ply 3: .*must capture, with 15x22")
        bad, good, *rest = json_lines(done.stdout)
        self.assertEqual((bad["game"], bad["ok"], bad["final_fen"]), (1, False, None))
        self.assertIn("9-13", bad["error"])
        self.assertEqual(
            [good[key] for key in ("game", "ok", "plies", "final_fen", "error")],
            [2, True, 4, AFTER_GAME_ONE, None],
        )
        self.assertEqual([game["plies"] for game in rest], [5, 3])

    def test_a_result_that_the_board_contradicts_fails_strict(self):
        game = '[GameType "21"][FEN "W:W22:B18"][Result "1-0"] 1. 22x15 1-0'
        done = self.run_here("pdn", "check", "-", "--strict", stdin=game, status=1)
        self.assertIn("contradicts the final board", done.stderr)
        counts = self.json_of("pdn", "find", "-", stdin=game)[-1]
        self.assertEqual((counts["white_wins"], counts["black_wins"]), (1, 0))

    def test_a_missing_or_empty_file_fails_but_spares_the_others(self):
        done = self.run_here("pdn", "check", "none.pdn", "-", "games.pdn", status=1)
        self.assertIn("cannot open none.pdn", done.stderr)
        self.assertIn("standard input holds no game", done.stderr)
        self.assertIn("3 good", done.stdout)

    def test_ambiguity_is_said_until_a_variant_is_chosen(self):
        done = self.run_here("pdn", "check", "-", "--strict", stdin="c3-d4 f6-g5", status=1)
        self.assertRegex(done.stderr, "ambiguous: read as russian.*brazilian.*--variant")
        done = self.run_here("pdn", "check", "-", "--variant", "czech", stdin="c3-d4 f6-g5")
        self.assertEqual(done.stderr, "")
        self.assertIn("1 czech", done.stdout)

    def test_a_long_run_shows_progress_on_a_terminal(self):
        screen, device = pty.openpty()
        self.addCleanup(os.close, screen)
        command = [CROWNHEAD, "pdn", "check", "-"]
        pipe = subprocess.PIPE
        with subprocess.Popen(command, stdin=pipe, stdout=pipe, stderr=device) as process:
            os.close(device)
            deadline = time.monotonic() + PATIENCE
            while not select.select([screen], [], [], 0.1)[0] and time.monotonic() < deadline:
                process.stdin.write(100 * (GAMES + "\n").encode())
                process.stdin.flush()
            self.assertNotIn(b"Reading", process.communicate(timeout=PATIENCE)[0])
        read_until(screen, r"Reading: .* games")


class Encodings(WithFiles):
    def setUp(self):
        super().setUp()
        game = '[White "Соколов"]\n[GameType "25"]\n1. c3-d4 {Лучший ход} *\n'
        (self.folder / "old.pdn").write_text(game, encoding="cp1251")

    def test_a_code_page_is_found_and_named(self):
        done = self.run_here("pdn", "convert", "old.pdn")
        self.assertIn('[White "Соколов"]', done.stdout)
        self.assertIn("old.pdn: read as windows-1251", done.stderr)
        self.run_here("pdn", "check", "old.pdn", "--strict")

    def test_an_encoding_can_be_given(self):
        done = self.run_here("pdn", "convert", "old.pdn", "--encoding", "latin1")
        self.assertIn('[White "Ñîêîëîâ"]', done.stdout)
        self.assertEqual(done.stderr, "")
        done = self.run_here("pdn", "check", "old.pdn", "--encoding", "utf-8", "--strict", status=1)
        self.assertIn("bytes that are not utf-8", done.stderr)
        done = self.run_here("pdn", "check", "old.pdn", "--encoding", "klingon", status=2)
        self.assertIn("not a known encoding", done.stderr)


class Convert(WithFiles):
    def test_untidy_text_becomes_strict_pdn(self):
        text = "[white “André”]\r11 - 15, 22-18, 15-22 25:18 2-0".encode("utf-16")
        self.assertEqual(
            self.run_here("pdn", "convert", "-", stdin=text).stdout,
            '[White "André"]\n[Result "1-0"]\n[GameType "21"]\n\n'
            "1. 11-15 22-18 2. 15x22 25x18 *\n\n",
        )

    def test_converting_twice_changes_nothing(self):
        once = self.run_here("pdn", "convert", "games.pdn").stdout
        self.assertEqual(self.run_here("pdn", "convert", "-", stdin=once).stdout, once)

    def test_fens(self):
        def fens(*flags, status=0):
            command = ("pdn", "convert", "games.pdn", "--to", "fen", *flags)
            return self.run_here(*command, status=status).stdout.splitlines()

        self.assertEqual(fens("--game", 1), [AFTER_GAME_ONE])
        self.assertEqual(fens("--ply", 1), 3 * [AFTER_ONE_MOVE])
        self.assertEqual(fens("--game", 1, "--every-ply")[1::3], [AFTER_ONE_MOVE, AFTER_GAME_ONE])
        self.assertEqual(fens("--ply", 4, status=1), 2 * [AFTER_GAME_ONE])

    def test_json_holds_the_tree(self):
        game = self.json_of("pdn", "convert", "games.pdn")[0]
        self.assertEqual((game["tags"]["Black"], game["winner"]), ("Müller, Anna", "black"))
        variation = {"moves": [{"move": "22-18", "nags": [2]}, {"move": "15x22"}]}
        self.assertEqual(
            game["moves"][1],
            {"move": "23-19", "mark": "!", "comment": "Old Fourteenth", "variations": [variation]},
        )

    def test_no_file_is_replaced_by_surprise_or_by_less(self):
        done = self.run_here("pdn", "convert", "games.pdn", "-o", "mixed.pdn", status=1)
        self.assertIn("--force", done.stderr)
        self.run_here("pdn", "convert", "mixed.pdn", "-o", "mixed.pdn", "--force", status=1)
        self.assertEqual((self.folder / "mixed.pdn").read_text("utf-8"), BAD_GAME + GAMES)
        done = self.run_here("pdn", "convert", "mixed.pdn", "-o", "good.pdn", status=1)
        self.assertIn("1 of 4 games left out", done.stderr)
        self.run_here("pdn", "convert", "games.pdn", "-o", "games.pdn", "--force")
        saved = [(self.folder / name).read_bytes() for name in ("games.pdn", "good.pdn")]
        self.assertEqual(*saved)

    def test_fens_of_another_game_come_with_the_flag_that_reads_them(self):
        to_fen = ("pdn", "convert", "-", "--to", "fen")
        done = self.run_here(*to_fen, stdin='[GameType "22"] 1. 21-17 *\n' * 2)
        self.assertEqual(done.stderr.count("--variant italian"), 1)
        self.assertEqual(self.run_here(*to_fen, stdin='[GameType "21"] 1. 11-15 *').stderr, "")

    def test_a_custom_board_is_saved_with_the_game(self):
        flags = ("--variant", "giveaway", "--size", 7, "--rows", 1)
        saved = self.run_here("pdn", "convert", "-", *flags, stdin="1. 1-5 *").stdout
        (game,) = self.json_of("pdn", "convert", "-", stdin=saved)
        self.assertEqual([game[key] for key in ("variant", "size", "rows")], ["giveaway", 7, 1])
        self.assertEqual(game["moves"], [{"move": "1-5"}])

    def test_flags_that_clash_are_bad_usage(self):
        for flags in (["--to", "xml"], ["--ply", 1], ["--json", "--to", "fen"]):
            self.run_here("pdn", "convert", "games.pdn", *flags, status=2)


class Find(WithFiles):
    def found(self, *flags):
        return [game["game"] for game in self.json_of("pdn", "find", "games.pdn", *flags)[:-1]]

    def test_by_tags(self):
        self.assertEqual(self.found("--player", "anna MÜLLER"), [1, 2])
        self.assertEqual(self.found("--player", "brown", "--opponent", "green"), [3])
        self.assertEqual(self.found("--white", "brown", "--black", "anna"), [1])
        self.assertEqual(self.found("--event", "club"), [3])
        self.assertEqual(self.found("--tag", "Date=1950"), [1])
        self.assertEqual(self.found("--player", "nobody"), [])

    def test_by_result(self):
        for result, games in (("black", [1]), ("1-0", [1]), ("1-1", [2]), ("white", [3])):
            self.assertEqual(self.found("--result", result), games)
        self.run_here("pdn", "find", "games.pdn", "--result", "won", status=2)

    def test_by_opening_and_by_position(self):
        opening = "1. 11-15 23-19 2. 8-11 22-17"
        self.assertEqual(self.found("--moves", opening), [1])
        self.assertEqual(self.found("--moves", opening, "--any-order"), [1, 2])
        self.assertEqual(self.found("--fen", AFTER_GAME_ONE), [1, 2])
        self.assertEqual(self.found("--fen", AFTER_GAME_ONE, "--moves", "4-8"), [2])
        done = self.run_here("pdn", "find", "games.pdn", "--moves", "11-18", status=1)
        self.assertIn("is illegal", done.stderr)

    def test_next_moves_are_counted_with_their_results(self):
        flags = ("pdn", "find", "games.pdn", "--moves", "11-15", "--limit", 0)
        (summary,) = self.json_of(*flags)
        keys = ("move", "games", "white_wins", "draws", "black_wins")
        self.assertEqual(
            [[row[key] for key in keys] for row in summary["next"]],
            [["23-19", 2, 1, 0, 1], ["22-17", 1, 0, 1, 0]],
        )
        self.assertRegex(self.run_here(*flags).stdout, r"\n23-19 +2 +1 +0 +1 +0\n")

    def test_the_games_found_can_be_saved(self):
        self.run_here("pdn", "find", "games.pdn", "--event", "spring", "--pdn", "found.pdn")
        games = self.json_of("pdn", "check", "found.pdn")
        self.assertEqual([game["plies"] for game in games], [4, 5])


class Analyse(WithFiles):
    def fens(self, *arguments, **options):
        return [
            each["fen"] for each in self.json_of("analyse", *arguments, "--depth", 2, **options)
        ]

    def test_game_and_ply_choose_the_position(self):
        self.assertEqual(self.fens("games.pdn", "--game", 1), [AFTER_GAME_ONE])
        self.assertEqual(self.fens("mixed.pdn", "--game", 3, "--ply", 4), [AFTER_GAME_ONE])
        self.assertEqual(
            self.fens("games.pdn", "--ply", 0, "--moves", "11-15"), 3 * [AFTER_ONE_MOVE]
        )

    def test_pdn_is_known_by_its_content(self):
        self.assertEqual(self.fens("-", stdin="1. 11-15 23-19 2. 8-11 22-17"), [AFTER_GAME_ONE])
        self.assertRegex(self.fens("-", stdin="1. c3-d4")[0], "^B:Wd4,")

    def test_what_is_not_there_is_named(self):
        for flags, cause in (
            (["games.pdn", "--game", 4], "it holds 3"),
            (["games.pdn", "--game", 3, "--ply", 4], "the game has 3"),
            (["mixed.pdn", "--game", 1], "mixed.pdn:6: game 1: ply 3"),
        ):
            self.assertIn(cause, self.run_here("analyse", *flags, status=1).stderr)
        self.run_here("analyse", AFTER_GAME_ONE, "--ply", 1, status=2)
