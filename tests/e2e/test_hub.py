"""`crownhead hub`, spoken to as each real host speaks to it. CI also runs these under Wine."""

import os
import re
import select
import subprocess
import tempfile
import time
import unittest
from pathlib import Path

from support import CROWNHEAD, PATIENCE, ROOT, UNDER_WINE, Session, json_lines, run

START_10 = "W" + "b" * 20 + "e" * 10 + "w" * 20
START_8 = "W" + "b" * 12 + "e" * 8 + "w" * 12
# pydraughts splits at "=" and at spaces outside quotes, and fails on anything else.
STRICT_LINE = re.compile(r'[a-z]+( [a-z-]+=("[^"=]*"|[^ "=]+))*')
# Far beyond any test's patience, so a search under it ends only when it is told to.
ENDLESS = "level depth=120"


def board(mover, size=50, **pieces):
    """A position string: board("W", w=[28], B=[23])."""
    squares = ["e"] * size
    for letter, numbers in pieces.items():
        for number in numbers:
            squares[number - 1] = letter
    return mover + "".join(squares)


def fields(line):
    return {name: value.strip('"') for name, value in re.findall(r'(\S+)=("[^"]*"|\S+)', line)}


def starting(word, lines):
    return [line for line in lines if line.split()[0] == word]


class Hub(Session):
    """A session that has been through the handshake, and that checks the form of every line."""

    def __init__(self, **params):
        super().__init__("hub", "--set", "tt-size=16")
        self.send("hub")
        self.greeting = self.until("wait")
        self.configure(**params)

    def configure(self, **params):
        for name, value in params.items():
            self.send(f"set-param name={name.replace('_', '-')} value={value}")
        self.send("init")
        return self.until("ready")

    def until(self, start):
        lines = super().until(start)
        for line in lines:
            assert STRICT_LINE.fullmatch(line), line
        return lines

    def search(self, position, level="depth=4", moves="", go="think"):
        self.send(f'pos pos={position} moves="{moves}"', f"level {level}", f"go {go}")
        return self.until("done")

    def move(self, position, level="depth=4", moves=""):
        lines = self.search(position, level, moves)
        assert not starting("error", lines), lines
        return fields(lines[-1])["move"]

    def pending(self):
        """What the engine says before it answers a ping."""
        self.send("ping")
        return self.until("pong")[:-1]


class Handshake(unittest.TestCase):
    def test_a_first_line_of_hub_selects_the_protocol(self):
        done = run(stdin="hub\r\ninit\r\nquit\r\n")
        lines = done.stdout.splitlines()
        self.assertEqual(fields(lines[0])["name"], "Crownhead")
        self.assertEqual(lines[-2:], ["wait", "ready"])
        # pydraughts reads stderr as protocol, and other hosts never drain it.
        self.assertEqual((done.returncode, done.stderr), (0, ""))

    def test_scans_names_are_declared_and_every_default_is_accepted(self):
        with Hub() as hub:
            params = {p["name"]: p for p in map(fields, starting("param", hub.greeting))}
            scans = {"variant", "book", "book-ply", "book-margin", "ponder", "threads", "tt-size"}
            self.assertLessEqual(scans | {"bb-size"}, set(params))
            variants = params["variant"]["values"].split()
            self.assertEqual(variants[:5], ["normal", "killer", "bt", "frisian", "losing"])
            pydraughts = "standard english american italian russian brazilian frysk! antidraughts"
            self.assertLessEqual(set(pydraughts.split()), set(variants))
            defaults = {name: f'"{param["value"]}"' for name, param in params.items()}
            self.assertEqual(hub.configure(**defaults), ["ready"])

    def test_existing_configurations_work_unchanged(self):
        java_gui = {"variant": "normal", "book": "true", "book_ply": 4, "bb_size": 5}
        lidraughts_bot = {"book_ply": 20, "tt_size": 17, "bb_size": 0, "initial_time": 180.0}
        with Hub() as hub:
            for params in java_gui, lidraughts_bot, {"gui_notes": "two words"}:
                self.assertEqual(hub.configure(**params), ["ready"])
            hub.send("", "new-game", "no-such-command a=1")
            self.assertEqual(hub.pending(), [])

    def test_the_book_margin_holds_until_the_book_ply(self):
        def first_moves(**params):
            moves = set()
            with Hub(book="true", **params) as hub:
                for seed in range(1, 13):
                    hub.configure(seed=seed)
                    moves.add(fields(hub.search(START_10, "depth=1")[-1])["move"])
            return moves

        listed = json_lines(run("book", "list", "--variant", "international", "--json").stdout)
        best = {entry["move"] for entry in listed if entry["score"] == listed[0]["score"]}
        self.assertLessEqual(first_moves(book_ply=0, book_margin=100), best)
        self.assertLessEqual(first_moves(book_ply=4, book_margin=0), best)
        self.assertTrue(first_moves(book_ply=1, book_margin=100) - best)

    def test_a_low_skill_looks_only_a_little_way_ahead(self):
        with Hub(skill=1) as hub:
            (info,) = starting("info", hub.search(START_10, "depth=12"))
            self.assertEqual(fields(info)["depth"], "1")

    def test_a_bad_value_is_reported_and_play_goes_on(self):
        with Hub() as hub:
            error, _ = hub.configure(threads="many")
            self.assertIn("Threads", error)
            self.assertRegex(hub.move(START_10), r"3\d-\d\d")

    @unittest.skipIf(UNDER_WINE or not Path("/proc/self/status").exists(), "it reads /proc")
    def test_the_hash_table_is_made_ready_before_the_clock_runs(self):
        """The Java GUI sends `new-game` well before the first `go`, which starts its clock."""

        def megabytes_in_use():
            self.assertEqual(hub.pending(), [])
            status = Path(f"/proc/{hub.process.pid}/status").read_text()
            return int(re.search(r"VmRSS:\s*(\d+)", status)[1]) / 1024

        with Hub() as hub:
            before = megabytes_in_use()
            hub.send("set-param name=tt-size value=22", "new-game")
            self.assertGreater(megabytes_in_use() - before, 50)

    def test_a_bad_flag_is_bad_usage(self):
        for setting, cause in ("threads", "NAME=VALUE"), ("colour=red", "colour"):
            done = run("hub", "--set", setting)
            self.assertEqual(done.returncode, 2)
            self.assertIn(cause, done.stderr)


class Searching(unittest.TestCase):
    def test_every_declared_variant_plays(self):
        with Hub() as hub:
            declared = next(line for line in hub.greeting if "name=variant " in line)
            for variant in fields(declared)["values"].split():
                with self.subTest(variant):
                    hub.configure(variant=variant)
                    hub.send("pos", "level depth=3", "go think")
                    self.assertRegex(hub.until("done")[-1], r"^done move=\d+-\d+ ponder=\S+$")

    def test_a_whole_game_with_all_its_moves_sent_each_turn(self):
        with Hub() as hub:
            moves = []
            # A stronger White, so that the game ends.
            while "move" in (done := fields(self.turn(hub, moves)[-1])):
                moves.append(done["move"])
                self.assertLess(len(moves), 400)
            self.assertGreater(len(moves), 30)
            self.assertTrue(any("x" in move for move in moves))

    def turn(self, hub, moves):
        lines = hub.search(START_10, f"depth={1 if len(moves) % 2 else 6}", " ".join(moves))
        self.assertEqual(starting("error", lines), [])
        self.assertIn("score", fields(lines[-2]))
        return lines

    def test_each_numbering_of_8x8(self):
        english = "WeeBeeeeeeeeeeebeeeweeeeeeeeeeeeW"
        russian = "WBeeeeeeeeeeeeeeeebeeeweeeeeeWeee"
        cases = [
            ("english", "standard", board("B", 32, b=[14], B=[1], w=[18], W=[30]), "14x23x18"),
            ("english", "pydraughts-0.6", english, "14x23x18"),
            ("english", "pydraughts-0.5", english, "19x10x15"),
            ("russian", "standard", russian, "22x15x18"),
            ("russian", "pydraughts-0.6", russian, "10x19x14"),
            ("brazilian", "pydraughts-0.5", russian, "22x15x18"),
        ]
        with Hub() as hub:
            for variant, numbering, position, move in cases:
                hub.configure(variant=variant, numbering=numbering)
                self.assertEqual(hub.move(position), move)

    def test_a_forced_move_has_a_score_and_takes_no_time(self):
        with Hub() as hub:
            lines = hub.search(board("W", w=[28], b=[23]), "move-time=1000")
            self.assertEqual(lines[-1], "done move=28x19x23")
            self.assertEqual(fields(lines[-2])["score"], "99.99")

    def test_a_capture_may_come_without_its_victims(self):
        with Hub() as hub:
            position = board("W", w=[28, 50], b=[23, 14, 10])
            self.assertEqual(hub.move(position, moves="28x19"), "14x23x19")

    def test_times_as_hosts_really_write_them(self):
        levels = [
            "moves=75 time=0,600",  # The Java GUI in a Dutch locale.
            "time=-1,523",  # The same, which plays on when a flag has fallen.
            "time=-0.5 inc=0.6",  # pydraughts, short of time.
            "time=-5 inc=1",
            "time=1000 inc=-999.8",  # lidraughts-bot, pondering.
            "move-time=0,02",
            "move-time=0",
            "nodes=500",
        ]
        with Hub() as hub:
            for level in levels:
                with self.subTest(level):
                    self.assertRegex(hub.move(START_10, level), r"3\d-\d\d")

    def test_analysis_obeys_a_limit(self):
        with Hub() as hub:
            lines = hub.search(START_10, "depth=5", go="analyze")
            self.assertEqual(fields(lines[-2])["depth"], "5")

    def test_a_game_that_our_rules_call_drawn_is_still_played_well(self):
        with Hub() as hub:
            position = board("W", W=[46, 47, 48, 49], B=[1])
            lines = hub.search(position, moves="47-42 1-6 42-47 6-1 " * 2)
            self.assertGreater(float(fields(lines[-2])["score"]), 1)

    def test_a_frisian_kings_run_is_kept_when_such_a_game_goes_on(self):
        with Hub(variant="frisian") as hub:
            position = board("W", W=[42, 49], w=[45], B=[2, 10], b=[6])
            shuffle = "49-43 10-5 42-48 2-7 43-49 5-10 48-42 7-2 " * 11
            moves = shuffle + "49-43 10-5 43-49 2-7 49-43 5-10"
            # 43-34 would be the best move, if it were not that king's fourth in a row.
            self.assertRegex(hub.move(position, "depth=2", moves), "^4[25]-")

    def test_no_move_is_given_for_the_wrong_board_or_rules(self):
        with Hub() as hub:
            hub.move(START_10)
            for position, moves, cause in (START_8, "", "32 squares"), (START_10, "1-6", "1-6"):
                *_, error, done = hub.search(position, moves=moves)
                self.assertIn(cause, error)
                self.assertEqual(done, "done")
            hub.configure(variant="spantsiretti")
            *_, error, done = hub.search(START_10)
            self.assertIn("spantsiretti", error)
            self.assertEqual(done, "done")

    def test_nor_after_a_refused_board_size_or_numbering(self):
        with Hub() as hub:
            for name, bad, good in ("board_size", 13, 10), ("numbering", "pydraught", "standard"):
                hub.configure(**{name: bad})
                *_, error, done = hub.search(START_10)
                self.assertIn(str(bad), error)
                self.assertEqual(done, "done")
                hub.configure(**{name: good})
                hub.move(START_10)

    def test_nor_with_the_weights_of_another_variant(self):
        with Hub() as hub:
            error, _ = hub.configure(eval_file=f'"{ROOT}/src/eval/weights/russian.weights"')
            self.assertIn("for russian, not for international", error)
            self.assertEqual(hub.search(START_10), [error, "done"])
            self.assertEqual(hub.configure(variant="russian"), ["ready"])
            hub.move(START_8)

    def test_a_missing_file_does_not_undo_the_other_parameters(self):
        with Hub(skill=1, eval_file="absent.weights") as hub:
            (info,) = starting("info", hub.search(START_10, "depth=12"))
            self.assertEqual(fields(info)["depth"], "1")


class Databases(unittest.TestCase):
    # Three kings beat one, though not within the depth searched.
    WON = board("W", 32, W=[29, 30, 31], B=[1])

    def test_bb_size_limits_them(self):
        with Hub(variant="english") as hub:
            for pieces, known in (4, True), (3, False), (0, False), (7, True):
                hub.configure(bb_size=pieces)
                score = float(fields(hub.search(self.WON, "depth=2")[-2])["score"])
                self.assertEqual(score > 50, known, (pieces, score))

    def test_a_folder_without_any_is_reported_and_play_goes_on(self):
        with Hub(variant="english", endgame_path="no such folder") as hub:
            lines = hub.search(self.WON)
            self.assertIn("no such folder", starting("error", lines)[0])
            self.assertIn("move", fields(lines[-1]))

    def test_a_damaged_file_that_the_host_never_chose_is_no_error(self):
        """py-draughts would raise an exception."""
        with tempfile.TemporaryDirectory() as folder:
            run("endgame", "build", "--variant", "international", "--pieces", 2, "--dir", folder)
            for file in Path(folder).iterdir():
                file.write_bytes(b"damaged")
            script = f"pos pos={START_10}\nlevel depth=2\ngo think\n"
            done = run("hub", stdin=script, env={**os.environ, "CROWNHEAD_ENDGAMES": folder})
        lines = done.stdout.splitlines()
        self.assertEqual(starting("error", lines), [])
        self.assertIn("is not used", fields(lines[0])["message"])
        self.assertIn("move", fields(lines[-1]))


class Interrupting(unittest.TestCase):
    def test_ping_is_answered_during_a_search_which_goes_on(self):
        with Hub() as hub:
            hub.send(f"pos pos={START_10}", "level infinite", "go analyze")
            hub.until("info")
            self.assertEqual(starting("done", hub.pending() + hub.pending()), [])
            hub.send("stop")
            self.assertIn("move", fields(hub.until("done")[-1]))

    def test_stop_and_ponder_hit_are_ignored_when_idle(self):
        with Hub() as hub:
            hub.move(START_10)
            hub.send("ponder-hit", "stop", "stop")
            self.assertEqual(hub.pending(), [])
            self.assertEqual(fields(hub.search(START_10, "depth=6")[-2])["depth"], "6")

    def test_pondering_waits_for_the_hit(self):
        with Hub(ponder="true") as hub:
            hub.send(f"pos pos={START_10}", "level move-time=0.01", "go ponder")
            time.sleep(0.1)
            self.assertEqual(starting("done", hub.pending()), [])
            hub.send("ponder-hit")
            self.assertIn("move", fields(hub.until("done")[-1]))

    def test_lines_queue_behind_the_stop_of_a_ponder_miss(self):
        with Hub() as hub:
            hub.send(f"pos pos={START_10}", ENDLESS, "go ponder", "stop")
            hub.send(f"pos pos={board('W', w=[28], b=[23])}", "level depth=2", "go think")
            self.assertRegex(hub.until("done")[-1], r"move=3\d-")
            self.assertEqual(hub.until("done")[-1], "done move=28x19x23")
            self.assertEqual(hub.pending(), [])

    def test_every_way_of_leaving_ends_the_search_with_one_done(self):
        for level, ending in (ENDLESS, "stop\nquit\n"), (ENDLESS, "quit\n"), ("level infinite", ""):
            done = run("hub", stdin=f"pos pos={START_10}\n{level}\ngo think\n{ending}")
            self.assertEqual(done.returncode, 0)
            self.assertEqual(len(starting("done", done.stdout.splitlines())), 1)


class Pacing(unittest.TestCase):
    def test_line_delay_spaces_the_lines(self):
        with Hub(line_delay=20) as hub:
            start = time.monotonic()
            hub.send(*["ping"] * 6)
            for _ in range(6):
                hub.until("pong")
            self.assertGreaterEqual(time.monotonic() - start, 0.1)

    @unittest.skipIf(UNDER_WINE, "py-draughts does not poll on Windows")
    def test_a_host_that_polls_beneath_its_own_buffer_sees_every_answer(self):
        """py-draughts reads this way, and cannot set `line-delay`."""
        pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE, "text": True, "bufsize": 1}
        with subprocess.Popen([CROWNHEAD, "hub"], **pipes) as engine:
            search = (f"pos pos={START_10}\nlevel depth=5\ngo think", "done")
            for request, answer in [("hub", "wait"), ("init", "ready"), *[search] * 10]:
                print(request, file=engine.stdin)
                time.sleep(0.01)  # Lets a burst pile up.
                line = ""
                while not line.startswith(answer):
                    self.assertTrue(select.select([engine.stdout], [], [], PATIENCE)[0], request)
                    line = engine.stdout.readline()
                    self.assertNotEqual(line, "")
