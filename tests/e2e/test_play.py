"""`crownhead play`, typed at through a pipe and through a real terminal."""

import os
import pty
import re
import select
import subprocess
import tempfile
import unittest
from pathlib import Path

from support import CROWNHEAD, PATIENCE, json_lines, run

LEVELS = ("easy", "medium", "hard", "club", "expert", "master")
START = "B:W21,22,23,24,25,26,27,28,29,30,31,32:B1,2,3,4,5,6,7,8,9,10,11,12"
# Black wins at once with 2x11x18.
LAST_TWO = "B:W7,15:B2"
AGAINST_HARD = ("--level", "hard", "--seed", 1)
ONE_TAKEN = "11-15;15-19;10x19;resign"
# Black chooses between 2x9x18 and 2x11x18.
FORK = "B:W6,7,14,15:B2"


def fens(text):
    return re.findall(r"^[BW]:W.*", text, re.MULTILINE)


def replies(text):
    return re.findall(r"Red plays ([-x\d]+)", text)


def boards(text):
    """The pieces of each plain board, a string a row."""
    found = re.findall(r"\+\n((?:  \|.*\n)+)", text)
    return [[row.split("|")[1] for row in board.splitlines()] for board in found]


class Playing(unittest.TestCase):
    def setUp(self):
        folder = tempfile.TemporaryDirectory()
        self.addCleanup(folder.cleanup)
        self.folder = Path(folder.name)
        self.scores = self.folder / "crownhead" / "scores.txt"
        self.environment = {**os.environ, "XDG_STATE_HOME": folder.name, "TERM": "xterm"}
        self.environment.pop("NO_COLOR", None)

    def play(self, typed, *flags, status=0):
        """`typed` holds the lines, parted by semicolons."""
        lines = typed.replace(";", "\n")
        done = run("play", *flags, stdin=lines, cwd=self.folder, env=self.environment)
        self.assertEqual(done.returncode, status, done.stderr)
        return done

    def saved(self, name):
        (game,) = json_lines(run("pdn", "convert", self.folder / name, "--json").stdout)
        return game


class Choices(Playing):
    def test_every_level_answers_and_repeats_under_a_seed(self):
        for level in LEVELS:
            flags = ["--level", level, "--seed", 7] + ["--depth", 4] * (level == "master")
            first, second = (self.play("9-13", *flags).stdout for _ in range(2))
            self.assertIn(f"against Crownhead {level.title()}", first)
            self.assertEqual(len(replies(first)), 1)
            self.assertEqual(first, second)

    def test_the_colour_turns_the_board_and_decides_who_starts(self):
        black = self.play("").stdout
        self.assertNotIn("plays", black)
        self.assertEqual(boards(black)[0][-1].split(), 4 * ["b"])
        red = self.play("", "--colour", "red").stdout
        self.assertIn("Black plays", red)
        self.assertEqual(boards(red)[0][-1].split(), 4 * ["r"])
        rematches = self.play(20 * "new;", "--colour", "random", "--seed", 1).stdout
        self.assertEqual(set(re.findall(r"You are (\w+)", rematches)), {"Red", "Black"})

    def test_the_computer_can_be_switched_in_mid_game(self):
        typed = "11-15;level easy;computer on;computer off"
        text = self.play(typed + ";pdn", "--two-players").stdout
        self.assertRegex(text, r"(?s)Red> computer on.*Crownhead Easy.*Red plays.*Two players")

    def test_a_low_skill_varies_its_reply(self):
        rematches = 12 * "9-13;new;"
        for typed, flags in ((rematches, ["--skill", 1]), ("skill 1;" + rematches, [])):
            text = self.play(typed, *flags, "--seed", 1).stdout
            self.assertIn("Crownhead Skill 1", text)
            self.assertGreater(len(set(replies(text))), 2)
        self.play("", "--skill", 1, "--level", "easy", status=2)

    def test_other_rules_and_boards(self):
        text = self.play("b2-a3;fen", "--variant", "russian", "--size", 6, "--two-players").stdout
        self.assertIn("6x6. Two players. Red moves first.", text)
        self.assertEqual(fens(text), ["B:Wa3,d2,f2,a1,c1,e1:Bb6,d6,f6,a5,c5,e5"])

    def test_an_impossible_start_is_explained(self):
        for fen, cause in (
            ("B:W1:B5", "crowning row"),
            ("B:W:B5", "Red needs at least one piece"),
            ("W:W29:B22,25", "Red has no move"),
        ):
            self.assertIn(cause, self.play("", "--fen", fen, status=1).stderr)
        for flags in ("--level wizard", "--colour green", "--size 4 --rows 2", "--depth 3"):
            self.play("", *flags.split(), status=2)


class Moves(Playing):
    def test_a_mistake_is_explained_and_changes_nothing(self):
        done = self.play("22-18;11-18;hello;1;undo;redo;level easy 3;computer;fen")
        causes = ("no piece on 22", "can play 11-15", "no command", "no move from 1", "take back")
        causes += ("play again", "takes no depth", "computer on|off")
        for line, cause in zip(done.stderr.splitlines(), causes, strict=True):
            self.assertIn(cause, line)
        self.assertEqual(fens(done.stdout), [START])

    def test_a_capture_is_compulsory_and_a_fork_needs_its_path(self):
        done = self.play("moves;2;2-5;2x18;2 11 18;fen", "--fen", FORK, "--two-players")
        self.assertIn("Black to move, and must capture", done.stdout)
        self.assertIn("Moves: 2x9x18 2x11x18\n", done.stdout)
        self.assertRegex(done.stderr, r"must capture.*\n.*ambiguous.*2x9x18")
        selected = "".join(boards(done.stdout)[1])
        self.assertEqual([selected.count(mark) for mark in ("!b!", "xrx", "*")], [1, 4, 3])
        self.assertEqual(fens(done.stdout), ["W:W6,14:B18"])

    def test_crowning(self):
        text = self.play("25-29", "--fen", "B:W12:B25", "--two-players").stdout
        self.assertIn("25-29 and is crowned", text)
        self.assertEqual(boards(text)[1][0].split()[-1], "B")

    def test_undo_goes_back_to_the_persons_turn_and_redo_returns(self):
        text = self.play("9-13;fen;undo;fen;redo;fen").stdout
        after, undone, redone = fens(text)
        self.assertEqual((undone, redone), (START, after))
        self.assertEqual(len(replies(text)), 1)
        self.assertIn("no move of yours", self.play("undo", "--colour", "red").stderr)

    def test_a_hint_is_the_best_move_and_is_not_played(self):
        # It shuts in Red's last man.
        text = self.play("hint;fen", "--fen", "B:W29:B1,21,22", "--level", "easy").stdout
        self.assertIn("Hint: 21-25\n", text)
        self.assertEqual(fens(text), ["B:W29:B1,21,22"])

    def test_a_draw_ends_the_game(self):
        done = self.play(2 * "1-5;32-28;5-1;28-32;" + "1-5", "--fen", "B:WK32:BK1", "--two-players")
        self.assertIn("Draw: the same position arose for the third time", done.stdout)
        self.assertIn("the game is over", done.stderr)


class Score(Playing):
    def test_captures_and_a_win_score_and_undo_takes_them_back(self):
        text = self.play("2x18;undo", "--fen", LAST_TWO).stdout
        self.assertIn("Black wins: Red has no pieces left.", text)
        self.assertEqual(re.findall(r"Score (\d+)", text), ["0", "520", "0"])

    def test_captures_count_in_a_lost_game(self):
        text = self.play("2x9x18;resign", "--fen", FORK).stdout
        self.assertIn("Red wins: Black resigned. Score 120,", text)
        text = self.play("2x9x18;resign", "--fen", FORK, "--two-players").stdout
        self.assertIn("Score: Red 0, Black 520.", text)

    def test_the_best_is_remembered_for_each_level(self):
        self.assertIn("Score 60, best 60. A new best!", self.play(ONE_TAKEN, *AGAINST_HARD).stdout)
        self.assertIn("Score 0, best 60.\n", self.play("resign", *AGAINST_HARD).stdout)
        self.assertIn("best 0.", self.play("", "--level", "easy").stdout)

    def test_only_a_whole_game_against_one_level_sets_a_best(self):
        for typed, *flags in [
            ("11-15;22-18;computer on;15x22;resign", "--two-players"),
            ("2x18", "--fen", LAST_TWO),
            ("resign", "--level", "expert", "--depth", 1),
        ]:
            self.assertIn("best 0. This game sets no best score.", self.play(typed, *flags).stdout)
        self.assertFalse(self.scores.exists())

    def test_a_file_of_scores_that_is_not_understood_is_left_alone(self):
        self.scores.parent.mkdir()
        self.scores.write_text("crownhead scores 2\n")
        done = self.play(ONE_TAKEN, *AGAINST_HARD)
        self.assertIn("best scores are not kept", done.stderr)
        self.assertIn("Score 60", done.stdout)
        self.assertEqual(self.scores.read_text(), "crownhead scores 2\n")


class Saving(Playing):
    def test_a_game_on_any_board_goes_on_where_it_was_saved(self):
        for size in range(4, 13):
            flags = ("--variant", "giveaway", "--size", size, "--rows", 1, "--level", "hard")
            before = self.play(f"save {size}.pdn;fen", *flags, "--colour", "red").stdout
            for after in (self.play("fen", f"{size}.pdn"), self.play(f"load {size}.pdn;fen")):
                self.assertEqual(fens(after.stdout), fens(before))
                self.assertIn(f"{size}x{size}. You are Red, against Crownhead Hard", after.stdout)
            self.assertEqual(self.saved(f"{size}.pdn")["variant"], "giveaway")

    def test_a_resignation_is_in_the_result(self):
        self.play('11-15;resign;save "my game.pdn"', "--two-players")
        self.assertEqual(self.saved("my game.pdn")["winner"], "black")
        self.assertIn("Two players", self.play("", "my game.pdn").stdout)

    def test_only_the_games_own_file_is_replaced_unasked(self):
        (self.folder / "game.pdn").write_text("precious")
        typed = "save game.pdn;save;11-15;save;save no/folder.pdn;load game.pdn;fen"
        done = self.play(typed, "--two-players")
        self.assertRegex(done.stderr, r"game.pdn already exists.*\n.*no/folder.pdn.*\n.*holds 0")
        self.assertEqual((self.folder / "game.pdn").read_text(), "precious")
        self.assertEqual(self.saved("game-2.pdn")["final_fen"], fens(done.stdout)[0])
        self.play("save! game.pdn")
        self.assertEqual(self.saved("game.pdn")["final_fen"], START)

    def test_a_loaded_file_is_replaced_only_by_all_that_it_held(self):
        for text in ('[Event "A"] 11-15 *\n\n[Event "B"] 9-13 *\n', "11-15 {Old Faithful} *\n"):
            (self.folder / "book.pdn").write_text(text)
            for typed, files in (
                ("save! book.pdn", ["book.pdn"]),
                ("load book.pdn;save! ./book.pdn", []),
            ):
                self.assertIn("book.pdn", self.play(typed, *files, "--two-players").stderr)
                self.assertEqual((self.folder / "book.pdn").read_text(), text)
        self.play("11-15;save mine.pdn", "--two-players")
        self.assertIn("mine.pdn", self.play("undo;save! mine.pdn", "mine.pdn").stderr)
        done = self.play("23-19;save! mine.pdn;fen", "mine.pdn")
        self.assertEqual(self.saved("mine.pdn")["final_fen"], fens(done.stdout)[0])


class OnATerminal(Playing):
    def screen(self, typed, *flags):
        screen, device = pty.openpty()
        self.addCleanup(os.close, screen)
        streams = {"stdin": device, "stdout": device, "stderr": device}
        shown = b""
        with subprocess.Popen([CROWNHEAD, "play", *flags], env=self.environment, **streams) as game:
            os.close(device)
            os.write(screen, typed.replace(";", "\n").encode() + b"\nquit\n")
            try:
                while select.select([screen], [], [], PATIENCE)[0] and (
                    more := os.read(screen, 4096)
                ):
                    shown += more
                game.kill()
            except OSError:
                self.assertEqual(game.wait(), 0)  # Linux's way to say that the terminal has closed.
        return shown.decode().replace("\r", "")

    def test_the_choices_are_asked_for(self):
        text = self.screen("chess;russian;custom;6;1;;black;;club 2;pdn")
        self.assertIn("unknown variant 'chess'", text)
        self.assertIn("6x6. You are Black, against Crownhead Club Depth 2. Red moves first.", text)
        self.assertIn('[StartRows "1"]', text)
        self.assertIn("You are Black, against Crownhead Medium", self.screen(";;;;"))

    def test_house_rules_follow_the_variants_name(self):
        text = self.screen("turkish optional-captures;;red;person;d3-d4;d6-d5;d4-c4;pdn")
        self.assertIn('[HouseRules "optional-captures"]', text)
        self.assertIn("1. d3-d4 d6-d5 2. d4-c4", text)

    def test_the_board_is_coloured_unless_that_is_unwanted(self):
        flags = ("--fen", "B:WK30,21:B1,2,3")
        pieces = re.findall(r"48;5;(\d+)m(\( \)|\[K\])", self.screen("", *flags))
        self.assertEqual(pieces, [("160", "[K]"), ("160", "( )"), *3 * [("16", "( )")]])
        self.assertNotIn("\x1b", self.screen("", *flags, "--ansi", "never"))
        self.assertNotIn("\x1b", self.play("", *flags).stdout)
        self.assertIn("\x1b", self.play("", *flags, "--ansi", "always").stdout)
        self.environment["NO_COLOR"] = "1"
        self.assertNotIn("\x1b", self.screen("", *flags))
