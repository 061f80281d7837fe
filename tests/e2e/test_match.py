"""Matches that go well: every protocol, the openings, and the reports."""

import os
import pty
import re
import subprocess
import unittest
from pathlib import Path

from match_support import LIBRARY, PAIR, MatchTest, crownhead, mock, pdn_games, tag
from support import CROWNHEAD, Session, read_until, run

# A loaded machine must not cost a game.
PATIENT = ["margin=60000", "startup=60"]
SMALL_GAME = ["--each", "depth=1", "option.Level=easy", "--size", 6, "--games", 1]
START = ["--openings", "start"]


class Players(MatchTest):
    def test_the_demonstration_needs_no_arguments(self):
        done = self.match("--games", 2, "--each", "depth=2")
        self.assertEqual(done.returncode, 0, done.stderr)
        self.assertIn("Expert vs Club", done.stdout)
        self.assertRegex(done.stdout, r"Endings +rules 2\n")

    def test_all_four_protocols_meet(self):
        easy = ["depth=1", "option.Level=easy"]
        _, summary = self.play(
            *crownhead("UCI", *easy),
            *crownhead("Hub", "proto=hub", *easy),
            *crownhead("DXP", "proto=dxp", "tc=5/60", "args=--depth 2 --hash 1"),
            *crownhead("Library", "proto=checkerboard", f"cmd={LIBRARY}", "movetime=10"),
            *["--each", *PATIENT, "--games", 2, "--concurrency", 3],
        )
        self.assertEqual(summary["endings"]["rules"], 12)

    def test_other_variants_and_boards(self):
        hub = crownhead("Hub", "proto=hub", "depth=1")
        dxp = crownhead("DXP", "proto=dxp", "tc=60", "args=--depth 1 --hash 1")
        brazilian = Path(CROWNHEAD).with_name("crownhead-brazilian64.so")
        library = crownhead("DLL", "proto=checkerboard", f"cmd={brazilian}", "movetime=1")
        for opponent, board in (
            (dxp, ["--variant", "international"]),
            (hub, ["--variant", "russian"]),
            (library, ["--variant", "brazilian"]),
            (hub, ["--variant", "frisian"]),
            (hub, ["--size", 6]),
        ):
            with self.subTest(board):
                players = [*crownhead("UCI", "depth=1"), *opponent, "--each", *PATIENT]
                _, summary = self.play(*players, *board, "--games", 2)
                self.assertEqual(summary["endings"]["rules"], 2)

    def test_each_engine_gets_its_own_limits(self):
        self.play(
            *mock("A", "tc=2/100+3", *PATIENT, Log="a.log"),
            *mock("B", "movetime=70", "nodes=500", *PATIENT, Log="b.log"),
            *["--games", 1, *START],
        )
        a, b = (re.findall("^go .*", (self.folder / f"{n}.log").read_text(), re.M) for n in "ab")
        self.assertIn("btime 100000", a[0])
        self.assertIn("binc 3000", a[0])
        self.assertEqual([re.search(r"movestogo (\d)", go)[1] for go in a[:3]], ["2", "1", "2"])
        self.assertEqual(set(b[0].split()), {"go", "movetime", "70", "nodes", "500"})

    def test_a_library_speaks_our_protocol(self):
        with Session("checkerboard", LIBRARY, stderr=subprocess.DEVNULL) as library:
            library.send("uci")
            self.assertIn("id name Mock library", library.until("uciok"))
            library.send("position fen W:W18,30,31:B1,14", "go movetime 10")
            info, answer = library.until("bestmove")[-2:]
            self.assertRegex(info, "^info depth 5 score cp 100 ")
            self.assertEqual(answer, "bestmove 18x9")
            library.send("position startpos moves 1-32", "go movetime 10")
            self.assertEqual(library.until("bestmove")[-1], "bestmove (none)")
            library.send("setoption name Variant value rusian", "position startpos", "go")
            self.assertEqual(library.until("bestmove")[-1], "bestmove (none)")
            library.send("setoption name Variant value english")
            library.send("position startpos", "foo go infinite foo", "isready")
            self.assertNotIn("bestmove", "".join(library.until("readyok")))
            library.send("stop")
            self.assertRegex(library.until("bestmove")[-1], r"^bestmove (9|1[012])-1[3-6]$")

    def test_a_library_is_served_by_the_same_rules_as_our_engine(self):
        with Session("checkerboard", LIBRARY, stderr=subprocess.DEVNULL) as library:
            library.send("position fen W:W18,30,31:B1,14", "go ponder", "position startpos", "d")
            self.assertNotIn("bestmove", "".join(library.until("Black to move")))
            library.send("ponderhit")
            self.assertEqual(library.until("bestmove")[-1], "bestmove 18x9")
            library.send("position fen B:W18:B", "go infinite", "fen")
            self.assertEqual(library.until("fen"), ["fen B:W18:B"])
            library.send("stop", "ucinewgame", "moves")
            self.assertRegex(" ".join(library.until("moves")), r"^bestmove \(none\) moves 9-1")
            library.send("x" * (2 << 20), "go movetime 10")
            self.assertIn("position was refused", library.until("bestmove")[-2])


class Openings(MatchTest):
    def listing(self, *arguments):
        done = self.match("openings", *arguments)
        self.assertEqual(done.returncode, 0, done.stderr)
        return [line.split()[0] for line in done.stdout.splitlines()]

    def test_each_opening_is_played_once_with_each_colour(self):
        games, _ = self.play(*PAIR, "--games", 312, "--concurrency", 3, "--max-moves", 3)
        self.assertEqual(len({game["opening"] for game in games}), 156)
        self.assertEqual(len({(game["opening"], game["first"]) for game in games}), 312)

    def test_an_eleven_man_game_records_its_start(self):
        self.play(*PAIR, "--openings", "eleven-man", "--games", 2, "--pdn", "a.pdn")
        first, second = (tag(game, "FEN") for game in pdn_games(self.folder / "a.pdn"))
        self.assertEqual(first, second)
        self.assertEqual([side.count(",") + 1 for side in first.split(":")[1:]], [11, 11])

    def test_the_seed_decides_the_order(self):
        self.assertEqual(self.listing("--seed", 5), self.listing("--seed", 5))
        self.assertNotEqual(self.listing("--seed", 5), self.listing("--seed", 6))
        self.assertEqual(len(self.listing("--barred")), 174)

    def test_a_fen_file_as_people_save_it(self):
        text = "\ufeff# Endings\r\n\r\nB:WK32,K31:BK1\r\nW:W21-32:B1-12 # White starts"
        (self.folder / "a.fen").write_text(text, encoding="utf-16-le", newline="")
        self.assertEqual(self.listing("--openings", "a.fen")[0], "B:WK31,K32:BK1")
        games, _ = self.play(*PAIR, "--openings", "a.fen", "--games", 4)
        self.assertEqual([game["opening"] for game in games], ["line 3"] * 2 + ["line 4"] * 2)

    def test_a_pdn_file_is_cut_to_length(self):
        self.play(*PAIR, "--games", 1, *START, "--pdn", "a.pdn")
        self.refused(1, "--opening-plies cuts", *PAIR, "--openings", "a.pdn")
        self.assertEqual(
            self.listing("--openings", "a.pdn", "--opening-plies", 0), self.listing(*START)
        )
        (self.folder / "typed").write_text("1. 11-15 23-19 2. 8-11 *\n\n1. 9-14 *\n")
        games, _ = self.play(*PAIR, "--openings", "typed", "--opening-plies", 2, "--games", 4)
        self.assertEqual(
            [g["opening"] for g in games[::2]], ["game 1: 11-15 23-19", "game 2: 9-14"]
        )

    def test_bad_openings_are_refused(self):
        for text, cause in (
            ("B:W21-32:B1-12\nB:W99:B1", "a.fen, line 2"),
            ("B:W21:B", "already over"),
            ('[Event "x"]\n1. 11-15 15-19 *', "a.fen, line 2"),
            ("# nothing", "no openings"),
        ):
            (self.folder / "a.fen").write_text(text)
            self.refused(1, cause, *PAIR, "--openings", "a.fen")
        self.play(*crownhead("A"), *crownhead("B"), *SMALL_GAME, "--pdn", "small.pdn")
        self.refused(1, "another board", *PAIR, "--openings", "small.pdn", "--opening-plies", 1)
        (self.folder / "a.fen").write_text("W:W31-50:B1-20")
        self.refused(1, "--variant international", *PAIR, "--openings", "a.fen")
        (self.folder / "a.fen").write_text("B:WK32,K31:BK1:H8")
        hub = crownhead("Hub", "proto=hub")
        self.refused(1, "Hub's protocol cannot carry", *mock("A"), *hub, "--openings", "a.fen")
        self.refused(1, "missing.fen", *PAIR, "--openings", "missing.fen")
        self.refused(1, "for English", *PAIR, "--openings", "three-move", "--variant", "pool")


class Reports(MatchTest):
    def test_pdn_and_totals_agree(self):
        players = [*mock("A", Seed=1, Score=35), *mock("B", Seed=2)]
        _, summary = self.play(*players, "--games", 20, "--pdn", "a.pdn")
        games = pdn_games(self.folder / "a.pdn")
        wins = [
            g for g in games if tag(g, "Result") == ("1-0" if tag(g, "Black") == "A" else "0-1")
        ]
        self.assertEqual((len(games), len(wins)), (20, summary["wins"]))
        moves = re.findall(r"\{\+0\.35/7\s\d+\.\d{3}s\}", "".join(games))
        self.assertEqual(len(moves), summary["engines"][0]["time"]["moves"])
        self.assertEqual({tag(game, "Termination") for game in games}, {"normal"})
        self.assertEqual(run("pdn", "check", self.folder / "a.pdn").returncode, 0)

    def test_a_terminal_shows_progress_and_the_time_left(self):
        screen, terminal = pty.openpty()
        self.addCleanup(os.close, screen)
        self.start(*mock("A", Delay=50), *mock("B"), "--games", 400, stderr=terminal)
        os.close(terminal)
        read_until(screen, r"\d%, [\d:]+ left, \d+ games, \+\d+ =\d+ -\d+, Elo")

    def test_a_round_robin_and_its_cross_table(self):
        arguments = [*mock("A"), *mock("B", Fault="no-move"), *mock("C"), "--games", 2]
        table = self.match(*arguments, *START).stdout.partition("Cross table")[2].splitlines()
        # A and C choose the same moves, so each wins or draws as the other does.
        self.assertEqual(table[4].split(), ["3.", "B", "0/0/2", "0/0/2", "-"])
        self.assertRegex(table[2], r"1\. A +- +(1/0/1|0/2/0) +2/0/0$")

    def test_real_time_is_reported(self):
        _, summary = self.play(*mock("A", Delay=120), *mock("B"), "--games", 2)
        used = summary["engines"][0]["time"]
        self.assertGreaterEqual(used["longest"], 0.12)
        self.assertGreaterEqual(used["seconds"], 0.24)

    def test_a_gauntlet_and_its_page(self):
        arguments = [*PAIR, *mock("<b>&C", Seed=3), "--format", "gauntlet", "--games", 20]
        done = self.match(*arguments, "--report", "a.html")
        self.assertIn("A vs <b>&C", done.stdout)
        self.assertNotIn("B vs", done.stdout)
        page = (self.folder / "a.html").read_text()
        self.assertIn("Cross table", page)
        self.assertEqual(page.count("<polyline"), 3)
        self.assertNotRegex(page, r"<b>|<script|<link|src=|url\(")

    def test_sprt_stops_by_itself_after_whole_pairs(self):
        strong, weak = mock("A"), mock("B", Fault="no-move")
        for players, accepted in (([*strong, *weak], "H1"), ([*weak, *strong], "H0")):
            _, summary = self.play(*players, "--sprt", "elo0=0", "elo1=100", "--concurrency", 3)
            self.assertEqual(summary["sprt"]["accepted"], accepted)
            self.assertEqual(summary["games"], 2 * sum(summary["pentanomial"]))
            self.assertLess(summary["games"], 60)

    def test_adjudication_by_score(self):
        players = [*mock("A", Score=500), *mock("B", Score=-500), "--games", 2]
        _, summary = self.play(*players, "--resign", "movecount=2", "score=400")
        self.assertEqual((summary["wins"], summary["endings"]["score"]), (2, 2))

    def test_a_bound_is_not_a_score(self):
        ahead = mock("A", Say="info depth 8 score cp 900 lowerbound")
        behind = mock("B", Say="info depth 8 score cp -900 upperbound")
        arguments = [*ahead, *behind, "--games", 2, "--resign", "movecount=1", "--pdn", "a.pdn"]
        self.assertEqual(self.play(*arguments)[1]["endings"]["score"], 0)
        self.assertEqual(self.count("a.pdn", "9.00"), 0)
        script = "setoption name fault value bound\nposition fen W:W18,30,31:B1,14\ngo movetime 1\n"
        # This library scores for Black, so its lower bound is White's upper one.
        self.assertIn("score cp 100 upperbound", run("checkerboard", LIBRARY, stdin=script).stdout)

    def test_a_decided_score_is_saved_as_a_word(self):
        self.play(*mock("A", Score=24979), *mock("B"), "--games", 1, "--pdn", "a.pdn")
        self.assertRegex((self.folder / "a.pdn").read_text(), r"\{win/7\s")

    def test_adjudication_by_database(self):
        # Two kings beat one, and kings in opposite double corners draw.
        (self.folder / "a.fen").write_text("B:WK32:BK1,K2\nB:WK32:BK1")
        arguments = [*PAIR, "--openings", "a.fen", "--games", 4, "--database", "built-in"]
        games, summary = self.play(*arguments)
        self.assertEqual([game["outcome"] for game in games], ["win", "win", "draw", "draw"])
        self.assertEqual({game["plies"] for game in games}, {1})
        self.assertEqual(summary["endings"]["database"], 4)
        games, _ = self.play(*arguments, "--database-pieces", 2)
        self.assertGreater(games[0]["plies"], 1)
        self.assertEqual(games[2]["plies"], 1)

    def test_a_database_that_is_not_there_is_an_error(self):
        self.refused(1, "no english endgame databases in .", *PAIR, "--database", ".")
        self.refused(2, "needs --database", *PAIR, "--database-pieces", 4)

    def test_bad_usage(self):
        self.refused(2, "2 to 64 engines", *mock("A"))
        self.refused(2, "tc must be", *PAIR, "--each", "tc=fast")
        self.refused(2, "less than elo1", *PAIR, "--sprt", "elo0=5", "elo1=0")
        self.refused(2, "--shard", *PAIR, "--shard", "3/2")
        self.refused(2, "--resume needs", *PAIR, "--resume")


class Finishing(MatchTest):
    def test_russians_network_needs_no_databases_to_catch_a_lone_king(self):
        starts = ["Ka1,Kc1,Ke1:BKh6", "Ka1,Ka3,Kg1:BKd8", "Kh8,Kb8,Kf8:BKg1", "Kb2,Kc1,Kg1:BKh4"]
        starts += ["Ka1,Kb8,Kd8:BKe3", "Kh8,Ka7,Ka3:BKe1", "Kg7,Kh2,Kh4:BKa5", "Kc3,Kh6,Kh2:BKa7"]
        (self.folder / "a.fen").write_text("".join(f"W:W{start}\n" for start in starts))
        _, summary = self.play(
            *["--engine", "name=Network", "option.EndgamePieces=0", "nodes=30000"],
            *["--engine", "name=Databases", "nodes=2000", "--each", "option.Hash=4"],
            *["--variant", "russian", "--openings", "a.fen", "--games", 2 * len(starts)],
        )
        self.assertEqual((summary["wins"], summary["draws"]), (len(starts), 0))


if __name__ == "__main__":
    unittest.main()
