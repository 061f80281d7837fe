"""Matches that go wrong: misbehaving engines, a runner that dies, and shards that do not fit."""

import os
import resource
import shutil
import signal
import subprocess
import sys
import unittest
from pathlib import Path

from match_support import (
    LIBRARY,
    MOCK,
    PAIR,
    MatchTest,
    crownhead,
    mock,
    pdn_games,
    tag,
    totals,
    wait_until,
)
from support import CROWNHEAD, PATIENCE, ROOT, json_lines, read_until, run

WEIGHTS = ROOT / "src/eval/weights"


def is_running(pid):
    """An orphan that has died may stay listed until something reaps it."""
    try:
        return Path(f"/proc/{pid}/stat").read_text().rpartition(") ")[2][0] != "Z"
    except OSError:
        return False


class Engines(MatchTest):
    def assert_forfeits(self, culprit, ending, reason):
        games, summary = self.play(*culprit, *mock("Good"), "--games", 2)
        self.assertEqual(summary["losses"], 2)
        self.assertEqual(summary["engines"][0]["forfeits"][ending], 2)
        for game in games:
            self.assertIn(reason, game["reason"])
        return games

    def test_a_fault_forfeits_and_the_engine_is_restarted(self):
        for fault, limit, ending, reason in (
            ("crash", "depth=1", "crash", "Bad exited with status 3 (out of cheese)"),
            ("illegal", "depth=1", "illegal", "illegal move '1-32'"),
            ("no-move", "depth=1", "illegal", "no move"),
            ("flood", "depth=1", "flood", "16 MB"),
            ("endless-line", "depth=1", "flood", "never ends"),
            ("hang", "timeout=0.5", "hang", "no move within 0.5 s"),
            ("hang", "tc=0.4", "time", "lost on time"),
        ):
            with self.subTest(fault=fault, limit=limit):
                culprit = mock("Bad", limit, Fault=fault, AtMove=2)
                games = self.assert_forfeits(culprit, ending, reason)
                self.assertGreater(games[1]["plies"], 3)

    def test_faults_over_hub(self):
        handshake = "hub) echo wait;; init) echo ready;; ping) echo pong;;"
        for action, limit, ending, reason in (
            ("exit 3", "depth=1", "crash", "status 3"),
            ("echo done move=1-32", "depth=1", "illegal", "illegal move '1-32'"),
            ("yes info " + "x" * 500, "depth=1", "flood", "16 MB"),
            (":", "timeout=0.3", "hang", "no move within 0.3 s"),
        ):
            with self.subTest(ending):
                body = (
                    f"while read -r word _; do case $word in {handshake} go) {action};; esac; done"
                )
                culprit = [*self.script(body), "proto=hub", "variant=english", limit]
                self.assert_forfeits(culprit, ending, reason)

    def test_faults_over_dxp(self):
        program = ROOT / "tests/match/mocks/mock_dxp.py"
        for message, ending, reason in (
            ("crash", "crash", "status 3"),
            ("M0000013200", "illegal", "illegal move '1-32'"),
            ("Mwhat", "illegal", "bad message"),
            ("E30", "illegal", "ended a game that was not over"),
        ):
            with self.subTest(reason):
                command = [f"cmd={sys.executable}", f"args='{program}' {{port}} {message}"]
                culprit = crownhead("Bad", "proto=dxp", *command)
                self.assert_forfeits(culprit, ending, reason)

    def test_overrunning_on_the_last_move_of_a_period(self):
        self.assert_forfeits(mock("Bad", "tc=2/0.4", AtMove=2, Delay=600), "time", "lost on time")

    def test_a_faulty_library_harms_only_itself(self):
        library = crownhead("Bad", f"cmd={LIBRARY}", "proto=checkerboard", "movetime=1000")
        self.assert_forfeits([*library, "option.fault=crash"], "crash", "Bad ")
        self.assert_forfeits([*library, "option.fault=illegal"], "illegal", "no legal move")
        stuck = [*library, "movetime=1", "margin=500", "option.fault=hang"]
        self.assert_forfeits(stuck, "time", "lost on time")

    def test_an_engine_that_cannot_start_is_an_error(self):
        def refused(culprit, cause):
            self.refused(1, cause, *mock("Good"), *culprit, "--pdn", "a.pdn")
            self.assertEqual(list(self.folder.glob("a.pdn*")), [])

        refused(crownhead("Bad", "cmd=./missing"), "cannot start Bad: cannot run ./missing")
        refused(crownhead("Bad", "cmd=missing.so", "proto=checkerboard"), "cannot load")
        refused(crownhead("Bad", "option.Hsah=1"), "no option 'Hsah'")
        refused(crownhead("Bad", "option.Level=best"), "best")
        for protocol in "uci", "hub":
            weights = f"option.{'EvalFile' if protocol == 'uci' else 'eval-file'}"
            engine = crownhead("Bad", f"proto={protocol}", f"{weights}={WEIGHTS}/russian.weights")
            refused(engine, "for russian, not for english")
        refused(self.script("echo no weights >&2; exit 4"), "status 4 (no weights)")
        refused(self.script("yes " + "x" * 500), "flooded")
        for protocol, awaited in (("uci", "uciok"), ("hub", "wait")):
            refused([*self.script("sleep 600"), f"proto={protocol}", "startup=0.2"], awaited)
        silent = [*self.script("sleep 600")[:-1], "proto=dxp", "startup=0.2"]
        refused(silent, "no call")

    def test_a_hang_at_a_later_handshake_forfeits(self):
        second_start_hangs = f'echo >>starts; [ "$(wc -l <starts)" = 2 ] && sleep 600; exec {MOCK}'
        culprit = [*self.script(second_start_hangs), "restart=on", "startup=2"]
        games, _ = self.play(*culprit, *mock("Good"), "--games", 4)
        self.assertEqual([game["ending"] for game in games], ["rules", "hang", "rules", "rules"])

    def test_an_engine_that_never_comes_back_ends_the_match(self):
        culprit = [*self.script(f"mkdir started && exec {MOCK}"), "restart=on"]
        self.refused(1, "cannot start Script", *culprit, *mock("Good"))

    @unittest.skipUnless(Path("/proc/self").exists(), "needs /proc")
    def test_no_child_outlives_the_runner(self):
        stubborn = f"trap '' INT TERM HUP; sleep 600 & echo $$ $! >pids; {MOCK}; sleep 600"
        for ending in (None, signal.SIGINT, signal.SIGTERM, signal.SIGKILL):
            with self.subTest(ending):
                (self.folder / "pids").unlink(missing_ok=True)
                fault = ["option.Fault=hang"] if ending else []
                runner = self.start(*self.script(stubborn), *fault, *mock("Good"), "--games", 2)
                wait_until(lambda: self.count("pids", "\n"))
                pids = (self.folder / "pids").read_text().split()
                if ending:
                    self.assertTrue(all(map(is_running, pids)))
                    runner.send_signal(ending)
                runner.wait(PATIENCE)
                wait_until(lambda pids=pids: not any(map(is_running, pids)))


class Warnings(MatchTest):
    def warnings(self, *arguments):
        done = self.match(*arguments, "--games", 2, "--max-moves", 4)
        self.assertEqual(done.returncode, 0, done.stderr)
        return [line for line in done.stderr.splitlines() if line.startswith("warning: ")]

    def test_each_protocol_passes_them_on_once(self):
        library = Path(CROWNHEAD).with_name("crownhead64.so")
        engines = {
            "UCI": ["depth=1", "option.EndgamePath=absent"],
            "Hub": ["proto=hub", "depth=1", "option.endgame-path=absent"],
            "DXP": ["proto=dxp", "args=--depth 1 --hash 1 --endgame absent"],
            "DLL": ["proto=checkerboard", f"cmd={library}", "movetime=1", "option.dbpath=absent"],
        }
        for name, settings in engines.items():
            with self.subTest(name):
                engine = crownhead(name, *settings, "margin=60000", "restart=on")
                (warning,) = self.warnings(*engine, *mock("Quiet"))
                self.assertRegex(warning, f"^warning: {name}: (?!warning).*absent")

    def test_a_damaged_database(self):
        run("endgame", "build", "--variant", "pool", "--pieces", 2, "--dir", self.folder / "db")
        for file in (self.folder / "db").iterdir():
            file.write_bytes(b"damaged")
        engines = *crownhead("A", "option.EndgamePath=db"), *crownhead("B")
        warnings = self.warnings(*engines, "--each", "depth=1", "--variant", "pool")
        self.assertRegex(warnings[0], "^warning: A: .*is not used")

    def test_standard_error_is_sifted_and_a_flood_is_cut_short(self):
        noise = "echo loading >&2; seq 50 | sed 's/.*/ERROR: file &/' >&2"
        warnings = self.warnings(*self.script(f"{noise}; exec {MOCK}"), *mock("B"))
        self.assertEqual(warnings[0], "warning: Script: ERROR: file 1")
        self.assertEqual(warnings[20:], ["warning: Script: further warnings are not shown"])


class ChangedEngines(MatchTest):
    FILES = ("--games", 2, "--max-moves", 3, "--results", "r", "--resume")

    def test_resuming_is_refused_until_the_file_is_restored(self):
        (self.folder / "w").write_text("weights")
        (self.folder / "db").mkdir()
        (self.folder / "db" / "slice").touch()
        (self.folder / "run.sh").write_text(f"exec {MOCK}\n")
        engines = [
            *self.script(f"exec {MOCK}"),
            *crownhead("B", "depth=1", "option.EndgamePath=db"),
            *crownhead("C", "depth=1", "cmd=sh", "args=run.sh", "option.Say=w"),
        ]
        self.play(*engines, *self.FILES)
        results = (self.folder / "r").read_bytes()
        for file, named, other in (
            ("engine.sh", "engine.sh, which Script", f"#!/bin/sh\n\nexec {MOCK}".encode()),
            ("run.sh", "run.sh, which C", f"\nexec {MOCK}".encode()),
            ("db/slice", "db, which B", b"more"),
            ("w", "w, which C", b"Weights"),
        ):
            with self.subTest(file):
                path = self.folder / file
                original = path.read_bytes()
                path.write_bytes(other)
                self.refused(1, f"{named} plays with, has changed", *engines, *self.FILES)
                path.write_bytes(original)
        self.assertEqual(self.play(*engines, *self.FILES)[1]["games"], 6)
        self.assertEqual((self.folder / "r").read_bytes(), results)

    def test_an_engines_log_may_grow(self):
        (self.folder / "notes").write_text("earlier\n")
        for _ in range(2):
            self.play(*mock("A", Log="notes"), *mock("B"), *self.FILES)

    def test_a_change_during_the_match_ends_it(self):
        rebuilt = [*self.script(f'echo >>"$0"; exec {MOCK}'), "restart=on"]
        self.refused(1, "has changed since the match began", *rebuilt, *mock("B"), *self.FILES)
        self.assertEqual(self.count("r", '"outcome"'), 1)

    def test_shards_by_different_programs_do_not_merge(self):
        for shard in 1, 2:
            engines = *self.script(f"exec {MOCK} # build {shard}"), *mock("B")
            self.play(*engines, "--games", 4, "--shard", f"{shard}/2", "--results", f"s{shard}")
        self.refused(1, "which Script plays with, has changed", "merge", "s1", "s2")

    def test_a_match_of_version_1_resumes_and_is_watched_from_then_on(self):
        """The released program wrote these files, and was then stopped."""
        for file in (ROOT / "tests/match/released").glob("a.*"):
            shutil.copy(file, self.folder)
        before = (self.folder / "a.pdn").read_text()
        self.script(f"exec {MOCK}")
        engines = [*crownhead("A", "cmd=./engine.sh"), *crownhead("B"), "--each", "depth=1"]
        files = "--pdn", "a.pdn", "--report", "a.html", "--resume"
        arguments = [*engines, "--games", 4, "--max-moves", 3, *files]
        done = self.match(*arguments, "--json")
        self.assertIn("does not record the engines' files", done.stderr)
        *games, summary = json_lines(done.stdout)
        self.assertEqual(([game["game"] for game in games], summary["games"]), ([3, 4], 4))
        self.assertTrue((self.folder / "a.pdn").read_text().startswith(before))
        self.assertNotIn("unfinished", (self.folder / "a.html").read_text())
        self.assertEqual(self.play("merge", "a.pdn.jsonl")[1]["games"], 4)
        self.script(f"exec {MOCK} # rebuilt")
        self.refused(1, "has changed", *arguments)


class Files(MatchTest):
    def test_no_input_is_replaced(self):
        text = "1. 11-15 23-19 *\n"
        (self.folder / "g.pdn").write_text(text)
        (self.folder / "link").symlink_to("g.pdn")
        engines = *self.script(f"exec {MOCK}"), *mock("B")
        for flag in "--pdn", "--results", "--report":
            for path in "g.pdn", "link", "engine.sh":
                arguments = *engines, "--openings", "g.pdn", flag, path, "--overwrite"
                self.refused(1, "both an input and an output", *arguments)
        self.assertEqual((self.folder / "g.pdn").read_text(), text)

    def test_resuming_replaces_only_its_own_report(self):
        arguments = [*PAIR, "--games", 2, "--results", "r", "--resume", "--report"]
        self.play(*PAIR, "--games", 2, "--seed", 2, "--report", "other.html")
        (self.folder / "notes").write_text("precious")
        for _ in range(2):
            self.play(*arguments, "own.html")
        for name in "notes", "other.html":
            before = (self.folder / name).read_text()
            self.refused(1, "not this match's report", *arguments, name)
            self.assertEqual((self.folder / name).read_text(), before)

    def test_a_report_that_fails_does_not_lose_the_result(self):
        (self.folder / "out").mkdir()
        engine = self.script(f"[ -e started ] && rm -rf out; touch started; exec {MOCK}")
        arguments = *engine, "restart=on", *mock("B"), "--games", 2, "--json"
        done = self.match(*arguments, "--report", "out/a.html")
        self.assertEqual(done.returncode, 1)
        self.assertIn("cannot write out/a.html", done.stderr)
        self.assertEqual(json_lines(done.stdout)[-1]["games"], 2)

    def test_a_full_disk_keeps_whole_games_and_gives_the_standings(self):
        def fill_disk():
            resource.setrlimit(resource.RLIMIT_FSIZE, (20_000, 20_000))

        arguments = [*PAIR, "--games", 30, "--pdn", "a.pdn", "--report", "a.html", "--resume"]
        done = run("match", *arguments, "--json", cwd=self.folder, preexec_fn=fill_disk)
        self.assertEqual(done.returncode, 1)
        self.assertIn("cannot write a.pdn.jsonl", done.stderr)
        games = json_lines(done.stdout)[-1]["games"]
        self.assertEqual(len(pdn_games(self.folder / "a.pdn")), games)
        self.assertEqual(self.count("a.html", f"{games} of 30, unfinished"), 1)
        self.assertEqual(self.play(*arguments)[1]["games"], 30)

    def test_a_closed_pipe_still_gives_the_standings_and_the_report(self):
        runner = self.start(*PAIR, "--games", 100_000, "--json", "--report", "a.html")
        read_until(runner.stdout, "\n")
        runner.stdout.close()
        read_until(runner.stderr, "A vs B")
        self.assertEqual(runner.wait(PATIENCE), 1)
        self.assertEqual(self.count("a.html", "unfinished"), 1)

    def test_sigterm_and_sighup_act_as_an_interrupt(self):
        files = "--pdn", "a.pdn", "--report", "a.html", "--resume"
        for ending in signal.SIGTERM, signal.SIGHUP:
            before = self.count("a.pdn", "[Event ")
            runner = self.start(*PAIR, "--games", 100_000, *files)
            wait_until(lambda before=before: self.count("a.pdn", "[Event ") > before)
            runner.send_signal(ending)
            self.assertEqual(runner.wait(PATIENCE), 130)
            games = f"{self.count('a.pdn', '[Event '):,} of 100,000, unfinished"
            self.assertIn(games, runner.stdout.read())
            self.assertEqual(self.count("a.html", games), 1)
            self.assertEqual(sorted(os.listdir(self.folder)), ["a.html", "a.pdn", "a.pdn.jsonl"])

    def test_resuming_after_interrupts_and_kills(self):
        slow = [*mock("A", Seed=1, Delay=10), *mock("B", Seed=2), "--games", 120]
        arguments = [*slow, "--concurrency", 3, "--pdn", "a.pdn", "--resume"]
        for ending, status in ((signal.SIGINT, 130), (signal.SIGKILL, -9), (signal.SIGKILL, -9)):
            before = self.count("a.pdn", "[Event ")
            runner = self.start(*arguments)
            wait_until(lambda before=before: self.count("a.pdn", "[Event ") > before + 4)
            runner.send_signal(ending)
            self.assertEqual(runner.wait(PATIENCE), status)
        _, summary = self.play(*arguments)
        self.assertEqual(totals(summary), totals(self.play(*PAIR, "--games", 120)[1]))
        games = pdn_games(self.folder / "a.pdn")
        self.assertEqual([int(tag(game, "Round")) for game in games], list(range(1, 121)))
        self.assertEqual(len({(tag(game, "Opening"), tag(game, "Black")) for game in games}), 120)

    def test_resuming_after_a_write_was_cut_short(self):
        arguments = [*PAIR, "--games", 6, "--pdn", "a.pdn", "--resume"]
        _, whole = self.play(*arguments)
        pdn, results = self.folder / "a.pdn", self.folder / "a.pdn.jsonl"
        os.truncate(results, results.stat().st_size - 50)
        os.truncate(pdn, pdn.stat().st_size // 2)
        games, summary = self.play(*arguments)
        self.assertEqual([game["game"] for game in games], [6])
        self.assertEqual(totals(summary), totals(whole))
        self.assertEqual(len(pdn_games(pdn)), 6)

    def test_a_suspended_match_costs_no_engine_its_clock(self):
        thinker = mock("A", "tc=600", Delay=1000, Log="log")
        runner = self.start(*thinker, *mock("B"), "--games", 1)
        wait_until(lambda: self.count("log", "\ngo "))
        runner.send_signal(signal.SIGSTOP)
        runner.send_signal(signal.SIGCONT)
        self.assertIn("Game 1 starts again", runner.communicate(timeout=PATIENCE)[1])
        self.assertEqual(self.count("log", "ucinewgame"), 2)

    def test_results_are_never_silently_overwritten(self):
        for flag in ("--pdn", "--results", "--report"):
            path = self.folder / flag[2:]
            path.write_text("precious")
            self.refused(1, "already exists", *PAIR, flag, path)
            self.assertEqual(self.match(*PAIR, flag, path, "--resume").stdout, "")
            self.assertEqual(path.read_text(), "precious")
            self.play(*PAIR, "--games", 2, flag, path, "--overwrite")
            self.assertNotIn("precious", path.read_text())

    def test_only_the_same_match_resumes(self):
        files = ["--games", 4, "--results", "r", "--resume"]
        self.play(*PAIR, *files)
        self.refused(1, "different match: openings", *PAIR, *files, "--seed", 2)
        self.refused(1, "different match: engines", *PAIR, "nodes=9", *files)
        results = self.folder / "r"
        results.write_text(results.read_text().replace('"plies":', '"plies":1', 1))
        self.refused(1, "r, line 2: the line has been damaged", *PAIR, *files)

    def test_two_matches_cannot_share_a_file(self):
        arguments = [*mock("A", Fault="hang"), *mock("B"), "--results", "r", "--resume"]
        self.start(*arguments)
        wait_until(lambda: self.count("r", "\n"))
        self.refused(1, "in use by another writer", *arguments)


class Shards(MatchTest):
    def test_a_merge_takes_only_one_whole_match(self):
        for name, shard, more in (
            ("1", "1/2", []),
            ("2", "2/2", []),
            ("thirds", "2/3", []),
            ("reseeded", "2/2", ["--seed", 2]),
        ):
            self.play(*PAIR, "--games", 10, "--shard", shard, "--results", name, *more)
        whole = self.play(*PAIR, "--games", 10)[1]
        self.assertEqual(totals(self.play("merge", "2", "1")[1]), totals(whole))

        lines = (self.folder / "2").read_text().splitlines(keepends=True)
        (self.folder / "short").write_text("".join(lines[:-1]))
        (self.folder / "repeated").write_text("".join(lines + lines[-1:]))
        for others, cause in (
            ([], "shard 2/2 is missing"),
            (["2", "2"], "given twice"),
            (["thirds"], "one of 3 shards"),
            (["reseeded"], "different matches"),
            (["short"], "unfinished"),
            (["repeated"], "there twice"),
        ):
            self.refused(1, cause, "merge", "1", *others, "--pdn", "all.pdn")
        self.assertFalse((self.folder / "all.pdn").exists())

    def test_gnu_parallel_plays_and_merges(self):
        arguments = [*mock("it's {} $A", Seed=1), *mock("B", Seed=2), "--games", "20"]
        done = subprocess.run(
            [ROOT / "scripts/cluster/parallel", "3", "my shards", "--jobs", "2", "--", *arguments],
            cwd=self.folder,
            env={**os.environ, "CROWNHEAD": CROWNHEAD, "HOME": str(self.folder)},
            capture_output=True,
            text=True,
            timeout=PATIENCE,
            check=False,
        )
        self.assertEqual(done.returncode, 0, done.stderr)
        report = self.match(*arguments).stdout.partition("Time really used")[0]
        self.assertIn("it's {} $A vs B", report)
        self.assertIn(report, done.stdout)
        self.assertEqual(len(pdn_games(self.folder / "my shards" / "games.pdn")), 20)


if __name__ == "__main__":
    unittest.main()
