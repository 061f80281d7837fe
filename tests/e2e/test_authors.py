"""The tools for engine authors: `match --log`, `compliance`, `suite` and the example engine."""

import re
import sys
import unittest

from match_support import LIBRARY, MOCK, MatchTest, crownhead, mock
from support import ROOT, json_lines, run

FLAWED = MOCK.with_name("flawed_engine")
EXAMPLE = ["--engine", f"cmd={sys.executable}", f"args='{ROOT / 'docs/example/engine.py'}'"]
LOG_LINE = re.compile(r"\d\d:\d\d:\d\d\.\d{6} game (\d+) (\w+) ([<>!=]) (.*)")
SHOT = "W:W19,27,31:B5,12,17"


class Log(MatchTest):
    def logged(self, *arguments):
        done = self.match(*arguments, "--log", "m.log", "--max-moves", 3)
        self.assertEqual(done.returncode, 0, done.stderr)
        lines = (self.folder / "m.log").read_text().splitlines()
        return done, [LOG_LINE.fullmatch(line).groups() for line in lines]

    def test_each_protocol_is_logged_both_ways_under_its_game(self):
        for engine, sent, received in [
            (crownhead("B", "depth=1"), "go depth 1", "bestmove "),
            (crownhead("B", "proto=hub", "depth=1"), "go think", "done move="),
            (crownhead("B", "proto=dxp", "tc=900/60"), "R01Crownhead", "M"),
            (
                crownhead("B", "proto=checkerboard", f"cmd={LIBRARY}", "movetime=5"),
                "go",
                "bestmove ",
            ),
        ]:
            with self.subTest(engine):
                _, lines = self.logged(*mock("A"), *engine, "--games", 2, "--overwrite")
                for game in "12":
                    said = [(sign, text) for *who, sign, text in lines if who == [game, "B"]]
                    self.assertTrue(any(s == ">" and t.startswith(sent) for s, t in said), said)
                    self.assertTrue(any(s == "<" and t.startswith(received) for s, t in said), said)
                self.assertEqual([line[0] for line in lines if line[2] == "="], ["1", "2"])

    def test_a_forfeit_shows_how_to_see_it_again(self):
        done, lines = self.logged(*mock("A"), *mock("B", Fault="crash", AtMove=2), "--games", 1)
        self.assertIn(("1", "B", "!", "out of cheese"), lines)
        fen, replay = re.search(r"FEN: +(.*)\n  Replay: (.*)", done.stderr).groups()
        self.assertEqual(run(stdin=f"{replay}\nfen\n").stdout, f"fen {fen}\n")
        self.assertIn(f"  > {replay}\n  > go depth 1\n  ! out of cheese", done.stderr)

    def test_a_log_replaces_nothing_unasked_and_shows_a_failed_start(self):
        (self.folder / "m.log").write_text("mine")
        engines = [*mock("A"), "--engine", f"cmd={FLAWED}", "args=no-line-end", "startup=0.5"]
        self.assertIn("already exists", self.match(*engines, "--log", "m.log").stderr)
        self.assertIn("two different", self.match(*engines, "--log", "x", "--pdn", "x").stderr)
        self.assertEqual(self.match(*engines, "--log", "new.log").returncode, 1)
        self.assertIn("< uciok [no line end]", (self.folder / "new.log").read_text())


class Compliance(unittest.TestCase):
    def failures(self, *arguments):
        done = run("compliance", "--json", *arguments)
        *checks, totals = json_lines(done.stdout)
        failed = [check["check"] for check in checks if check["status"] == "failed"]
        self.assertEqual((totals["failed"], done.returncode), (len(failed), int(bool(failed))))
        self.assertEqual(sum(totals.values()), len(checks))
        return failed

    def test_crownhead_passes_in_each_protocol(self):
        for variant, *engine in [
            ("frisian", "depth=2"),
            ("russian", "proto=hub", "depth=2"),
            ("turkish", "proto=hub", "depth=2"),
            ("international", "proto=dxp", "args=--depth 2"),
        ]:
            with self.subTest(engine):
                self.assertEqual(self.failures("--variant", variant, "--engine", *engine), [])

    def test_the_example_engine_passes_and_plays_a_match(self):
        self.assertEqual(self.failures(*EXAMPLE), [])
        done = run("match", *EXAMPLE, *mock("B"), "--games", 10, "--json")
        *games, _ = json_lines(done.stdout)
        self.assertEqual([game["ending"] for game in games], ["rules"] * 10)

    def test_a_flaw_of_protocol_fails_its_own_check_alone(self):
        for flaw, expected in [
            ("none", []),
            ("silent", ["handshake"]),
            ("crash-when-stuck", ["no legal move"]),
            ("no-stop", ["stop"]),
            ("hasty", ["stop"]),
            ("slow", ["move time"]),
            ("wrong-clock", ["clock"]),
            ("ends-only", ["captures with the same ends"]),
        ]:
            with self.subTest(flaw):
                patience = ["startup=0.5"] if flaw == "silent" else []
                engine = ["--engine", f"cmd={FLAWED}", f"args={flaw}", *patience]
                self.assertEqual(self.failures(*engine), expected)

    def test_a_wrong_rule_fails_its_trap(self):
        for variant, flaw, check in [
            ("english", "no-fen", "set-up positions"),
            ("english", "may-decline", "compulsory capture"),
            ("english", "one-jump", "multi-jumps"),
            ("english", "backward", "backward captures"),
            ("international", "backward", "backward captures"),
            ("italian", "kings-immune", "men and kings"),
            ("russian", "reach", "a king's reach"),
            ("russian", "mid-capture", "crowning in mid-capture"),
            ("brazilian", "mid-capture", "crowning in mid-capture"),
            ("international", "free-choice", "choice of capture"),
            ("frisian", "no-runs", "runs of a king"),
        ]:
            with self.subTest(f"{flaw} in {variant}"):
                engine = ["--engine", f"cmd={FLAWED}", f"args={flaw}"]
                self.assertIn(check, self.failures("--variant", variant, *engine))


class Suite(unittest.TestCase):
    def test_it_reports_what_is_solved_and_when(self):
        problems = (
            f'# A comment.\n{SHOT} bm 19-16! 31-26; id "A shot";\n\n'
            f"{SHOT} am 19-16 # Backwards\n{SHOT}\tam 19-15\n"
        )
        for proto in "uci", "hub":
            done = run(
                "suite", "-", "--json", "--engine", f"proto={proto}", "depth=12", stdin=problems
            )
            *answers, totals = json_lines(done.stdout)
            summary = [(each["line"], each["name"], each["move"], each["ok"]) for each in answers]
            expected = [(2, "A shot", True), (4, "Backwards", False), (5, "", True)]
            self.assertEqual(summary, [(line, name, "19-16", ok) for line, name, ok in expected])
            self.assertLess(answers[0]["found_depth"], 12)
            self.assertLessEqual(answers[0]["found_seconds"], answers[0]["seconds"])
            self.assertEqual((totals["solved"], totals["total"]), (2, 3))

    def test_an_engine_that_fails_misses_the_problem_and_is_started_again(self):
        done = run("suite", "-", *mock("A", Fault="crash"), stdin=f"{SHOT} am 19-15\n" * 2)
        self.assertEqual(done.stdout.count("exited with status 3"), 2)
        self.assertIn("A solved 0 of 2", done.stdout)

    def test_a_bad_line_is_named_before_any_search(self):
        for line, cause in [(SHOT, "bm"), (f"{SHOT} bm", "no move"), (f"{SHOT} bm 1-6", "1-6")]:
            done = run("suite", "-", stdin=f"{SHOT} bm 19-16\n{line}\n")
            self.assertEqual((done.returncode, done.stdout), (1, ""))
            self.assertRegex(done.stderr, f"line 2: .*{cause}")


class DeveloperCommands(unittest.TestCase):
    def test_perft_divides_and_gives_no_move(self):
        lines = run(stdin="position startpos\ngo perft 5\nquit\n").stdout.strip().splitlines()
        self.assertEqual(sum(int(line.split(": ")[1]) for line in lines[:7]), 7361)
        self.assertEqual(lines[7:], ["", "Nodes searched: 7361"])

    def test_bench_counts_as_the_command_does(self):
        nodes = run("bench", "--depth", 6, "--hash", 2).stdout.split()[0]
        self.assertIn(f"Nodes searched  : {nodes}\n", run(stdin="bench 2 1 6\nquit\n").stdout)

    def test_eval_is_for_white_whoever_is_to_move(self):
        for turn in "WB":
            answer = run(stdin=f"position fen {turn}:W21-32:B1-8\neval\n").stdout
            self.assertGreater(float(answer.split()[2]), 1)
        self.assertIn("none (a capture is due)", run(stdin="position fen B:W18:B14\neval\n").stdout)

    def test_help_names_only_commands_that_exist(self):
        listed = re.findall(r"^(\w+(?:, \w+)*) .*  ", run(stdin="help\n").stdout, re.MULTILINE)
        commands = set(", ".join(listed).split(", ")) - {"bench", "quit"}
        self.assertGreater(len(commands), 10)
        self.assertNotIn(
            "unknown command", run(stdin="\n".join(sorted(commands)) + "\nstop").stdout
        )

    def test_chances_are_shown_when_asked_for(self):
        def last_info(fen, shown):
            script = f"setoption name UCI_ShowWDL value {shown}\nposition fen {fen}\ngo depth 12\n"
            return run(stdin=script).stdout.splitlines()[-2]

        self.assertNotIn("wdl", last_info(SHOT, "false"))
        self.assertIn(" wdl 1000 0 0 ", last_info(SHOT, "true"))
        self.assertIn(" wdl 0 1000 0 ", last_info("W:WK32:BK1", "true"))


if __name__ == "__main__":
    unittest.main()
