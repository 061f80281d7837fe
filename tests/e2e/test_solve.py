"""`solve`: its output, its files, resuming, and the protocol's command."""

import csv
import json
import os
import signal
import subprocess
import tempfile
import time
import unittest
from pathlib import Path

from support import CROWNHEAD, PATIENCE, SHARED_DATA, UNDER_WINE, Session, json_lines, run

SHOT = "W:W19,27,31:B5,12,17"
FIRST_POSITION = "W:WK15,20:B12,K28"
PROBLEMS = """[Event "Sound <one>"] [FEN "B:WK2,21:BK14,26"] 1. 14-10 2-7 2. 10x3 1-0
[Event "Two keys"] [FEN "W:WK15,20:B12,K28"] 1... 15-19 0-1
[Event "Illegal"] [FEN "W:WK15,20:B12,K28"] 1... 15-22 0-1
[Event "No draw"] [FEN "B:WK2,21:BK14,26"] 1/2-1/2
"""


class Solve(unittest.TestCase):
    def setUp(self):
        self.folder = Path(self.enterContext(tempfile.TemporaryDirectory()))

    def solve(self, *arguments, status=0, **options):
        done = run("solve", *arguments, "--hash", 256, cwd=self.folder, **options)
        self.assertEqual(done.returncode, status, done.stderr)
        return done

    def test_a_position_gets_its_outcome_keys_and_line(self):
        [found] = json_lines(self.solve(SHOT, "--json").stdout)
        self.assertEqual((found["fen"], found["outcome"]), (SHOT, "win"))
        self.assertEqual((found["keys"], found["undecided"]), (["19-16"], []))
        self.assertEqual(found["line"][:2], ["19-16", "12x19"])
        self.assertGreater(min(found["nodes"], found["seconds"]), 0)

    def test_at_its_limit_it_does_not_guess(self):
        [found] = json_lines(self.solve("startpos", "--nodes", 1000, "--json").stdout)
        self.assertEqual((found["outcome"], found["keys"], found["line"]), (None, [], []))
        text = self.solve("B:WK14,K22:B5,K13,K21", "--nodes", 3000, "--threads", 1).stdout
        self.assertIn("Black to move has at least a draw.", text)

    def test_a_proof_is_written_checked_and_not_overwritten(self):
        self.solve(SHOT, "--outcome-only", "--proof", "shot.proof")
        [checked] = json_lines(self.solve("--check", "shot.proof", "--json").stdout)
        self.assertEqual((checked["fen"], checked["outcome"], checked["ok"]), (SHOT, "win", True))
        self.assertIn("already exists", self.solve(SHOT, "--proof", "shot.proof", status=1).stderr)

        path = self.folder / "shot.proof"
        path.write_bytes(path.read_bytes().replace(b"B5,12,17", b"B6,12,17"))
        self.assertIn("damaged", self.solve("--check", "shot.proof", status=1).stderr)

    def test_no_proof_is_written_of_nothing(self):
        done = self.solve("startpos", "--nodes", 100, "--proof", "none.proof", status=1)
        self.assertIn("nothing was proven", done.stderr)
        self.assertEqual(list(self.folder.iterdir()), [])

    def test_a_file_of_problems_is_audited_into_every_form(self):
        (self.folder / "in.pdn").write_text(PROBLEMS)
        done = self.solve("in.pdn", "--json", "--pdn", "out.pdn", "--html", "out.html", status=1)
        verdicts = [found["verdict"] for found in json_lines(done.stdout)]
        self.assertEqual(verdicts, ["sound", "second_key", "wrong_result"])
        self.assertIn("15-22", done.stderr)
        again = json_lines(self.solve("out.pdn", "--json", "--outcome-only").stdout)
        self.assertEqual([found["name"] for found in again], ["Sound <one>", "Two keys", "No draw"])
        diagrams, solutions = (self.folder / "out.html").read_text("utf-8").split("<h2>Solutions")
        self.assertEqual((diagrams.count("<svg"), solutions.count("<article")), (3, 3))
        self.assertNotIn("<one>", diagrams)

    def test_wrong_use_is_refused(self):
        (self.folder / "in.pdn").write_text(PROBLEMS)
        for arguments in (
            ("in.pdn", "--proof", "all.proof"),
            ("in.pdn", "--pdn", "in.pdn", "--force"),
            (SHOT, "--json", "--html", "-"),
            (SHOT, "--infinite", "--time", 1),
            (SHOT, "--check", "shot.proof"),
        ):
            with self.subTest(arguments):
                self.solve(*arguments, status=2)
        self.assertEqual((self.folder / "in.pdn").read_text(), PROBLEMS)

    @unittest.skipIf(UNDER_WINE, "it needs POSIX signals")
    def test_a_killed_run_goes_on_from_its_saved_work(self):
        # Only the outcome is quick here: it takes far longer to decide the other moves.
        fen = "W:W12,18,19,26,30:B3,10,11,17,21"
        environment = os.environ | {"CROWNHEAD_ENDGAMES": str(self.folder)}
        command = [CROWNHEAD, "solve", fen, "--infinite", "--threads", "1", "--hash", "64"]
        with subprocess.Popen(command, env=environment, stdout=subprocess.DEVNULL) as process:
            deadline = time.monotonic() + PATIENCE
            while not list(self.folder.glob("cache/*.solving")) and time.monotonic() < deadline:
                time.sleep(0.05)
            process.send_signal(signal.SIGKILL)
        brief = (fen, "--nodes", 1, "--json")
        self.assertIsNone(json.loads(self.solve(*brief).stdout)["outcome"])
        self.assertEqual(json.loads(self.solve(*brief, env=environment).stdout)["outcome"], "win")
        self.assertEqual(list(self.folder.glob("cache/*.solving")), [])

    def test_the_protocol_solves_and_a_stop_gets_what_is_known(self):
        with Session() as engine:
            engine.send(f"position fen {FIRST_POSITION}", 'solve {"plies": 1}')
            found = json.loads(engine.until("solve ")[-1].removeprefix("solve "))
            self.assertEqual(
                (found["keys"], found["line"]), (["15-10", "15-18", "15-19"], ["15-19"])
            )
            engine.send("position startpos", "solve")
            engine.until("info solve ")
            engine.send("stop")
            self.assertIsNone(json.loads(engine.until("solve ")[-1][6:])["outcome"])
            engine.send('solve {"plies": 0}')
            self.assertEqual(engine.until("solve ")[-1], "solve null")

    @unittest.skipUnless(SHARED_DATA.is_dir(), "the shared data are absent")
    def test_published_problems_of_five_pieces_have_their_known_results_and_keys(self):
        with (SHARED_DATA / "problems.tsv").open(encoding="utf-8") as file:
            rows = [row for row in csv.DictReader(file, delimiter="\t") if row["pieces"] == "5"]
        rows = [row for row in rows if row["db_result"]][:12]
        text = "".join(row["fen"] + "\n" for row in rows)
        solved = json_lines(self.solve("-", "--json", stdin=text).stdout)
        for row, found in zip(rows, solved, strict=True):
            mover = "white_wins" if row["fen"].startswith("W") else "black_wins"
            expected = {"draw": "draw", mover: "win"}.get(row["db_result"], "loss")
            self.assertEqual(found["outcome"], expected, row["id"])
            self.assertEqual(len(found["keys"]), len(row["db_keys"].split()), row["id"])
