"""Training in miniature: a generation of weights, and a book."""

import os
import subprocess
import tempfile
import unittest
from pathlib import Path

from support import CROWNHEAD, ROOT, json_lines, run


class Generation(unittest.TestCase):
    def setUp(self):
        self.folder = Path(self.enterContext(tempfile.TemporaryDirectory()))

    def run_play(self, *arguments, status=0, **changes):
        quick = {"games": 1000, "nodes": 100, "eval": "hand", "endgame": "none", **changes}
        flags = [word for name, value in quick.items() for word in (f"--{name}", value)]
        done = run("train", "play", self.folder, *flags, *arguments)
        self.assertEqual(done.returncode, status, done.stderr)
        return done

    def play(self, *arguments):
        return self.run_play(*arguments).stdout

    def test_shards_resume_and_fit(self):
        self.assertRegex(self.play("--shard", "2/2"), "^500 new games")
        self.assertRegex(self.play(), "^500 new games")
        self.assertRegex(self.play(), "^0 new games")

        weights = self.folder / "new.weights"
        fit = ["train", "fit", self.folder, "-o", weights, "--force", "--epochs", 2, "--json"]
        first, _, last = json_lines(run(*fit).stdout)
        self.assertLess(last["held_out_loss"], 0.9 * first["held_out_loss"])

        def search(evaluation):
            script = f"setoption name EvalFile value {evaluation}\ngo depth 6\n"
            lines = run(stdin=script).stdout.splitlines()
            self.assertTrue(lines[0].startswith("info depth 1 "), lines[0])
            return lines[-2].split(" nps ")[0]

        self.assertNotEqual(search(weights), search("hand"))

        patterns = search(weights)
        network = ["--network", "--accumulator", 128, "--epochs", 12]
        first, *_, last = json_lines(run(*fit[:6], *network, "--json").stdout)
        self.assertLess(last["held_out_loss"], 0.9 * first["held_out_loss"])
        self.assertNotIn(search(weights), [patterns, search("hand")])

        self.assertIn("not of russian", run(*fit, "--variant", "russian").stderr)
        games = min(self.folder.glob("*.games"))
        games.write_bytes(games.read_bytes()[:-1])
        kept = weights.read_bytes()
        self.assertIn(f"{games} is damaged", run(*fit).stderr)
        self.assertEqual(weights.read_bytes(), kept)

    def test_endings_share_a_folder_and_a_seed_with_other_games(self):
        self.run_play(games=500)
        self.assertRegex(self.run_play("--endings", games=500).stdout, "^500 new games")
        self.assertRegex(self.run_play("--endings", games=500).stdout, "^0 new games")
        self.assertEqual(len(list(self.folder.glob("*.games"))), 2)

    def test_endings_need_a_game_with_databases(self):
        done = self.run_play("--endings", variant="canadian", status=1)
        self.assertIn("this game has none", done.stderr)
        self.assertEqual(list(self.folder.iterdir()), [])

    def test_a_run_carries_on_only_with_its_own_settings(self):
        self.run_play(games=500)
        (games,) = self.folder.iterdir()
        whole = games.read_bytes()
        for cause, changes in (
            ("'english', not of russian", {"variant": "russian"}),
            ("'english', not of russian", {"variant": "russian", "seed": 2}),
            ("played with 100 nodes", {"nodes": 200}),
            ("played with 100 nodes", {"nodes": 200, "games": 1000}),
            ("played with other weights", {"eval": "auto"}),
        ):
            done = self.run_play(status=1, **{"games": 500, **changes})
            self.assertIn(cause, done.stderr)
            self.assertEqual(list(self.folder.iterdir()), [games])

        games.write_bytes(whole[:-1])
        done = self.run_play(games=500)
        self.assertRegex(done.stdout, "^500 new games")
        self.assertIn(f"{games} is damaged", done.stderr)
        self.assertEqual(games.read_bytes(), whole)

        weights = self.folder / "new.weights"
        run("train", "fit", self.folder, "-o", weights, "--epochs", 1)
        for new_games in (500, 0):
            done = self.run_play(eval=weights)
            self.assertRegex(done.stdout, f"^{new_games} new games")
            self.assertIn("500 games of seed 1", done.stderr)

        games.write_text("mine")
        self.assertIn("not a Crownhead games file", self.run_play(status=1).stderr)
        self.assertEqual(games.read_text(), "mine")

    def test_generations_run_in_shards_keep_the_winner_and_resume(self):
        def generations(count, games):
            flags = ["--variant", "giveaway", "--games", "1000", "--nodes", "100", "--eval", "hand"]
            flags += ["--endings", "500", "--cluster", f"{ROOT / 'scripts/cluster/parallel'} 2"]
            flags += ["--fit", "--accumulator 128 --epochs 8 --threads 1"]
            flags += ["--test", f"--each nodes=300 --sprt elo0=-200 elo1=-100 --games {games}"]
            command = [ROOT / "scripts/generations", self.folder / "run", *flags]
            done = subprocess.run(
                [*command, "--generations", str(count)],
                env={**os.environ, "CROWNHEAD": CROWNHEAD, "HOME": str(self.folder)},
                capture_output=True,
                text=True,
                timeout=200,
                check=False,
            )
            self.assertEqual(done.returncode, 0, done.stderr)
            return done.stdout.splitlines()

        # The bounds are so low that a small network passes, unless the SPRT is cut short.
        (first,) = generations(1, games=400)
        self.assertRegex(first, "^generation 1: .*, kept$")
        self.assertEqual(len(list(self.folder.glob("run/1-games/*.games"))), 3)
        weights = self.folder / "run/1.weights"
        self.assertEqual((self.folder / "run/best.weights").read_bytes(), weights.read_bytes())
        written = weights.stat().st_mtime_ns
        again, second = generations(2, games=2)
        self.assertEqual((again, weights.stat().st_mtime_ns), (first, written))
        self.assertRegex(second, "^generation 2: .*, discarded$")
        self.assertEqual((self.folder / "run/best.weights").read_bytes(), weights.read_bytes())

    def test_a_fit_starts_from_any_network_but_not_from_patterns(self):
        self.run_play(games=500)
        patterns = self.folder / "patterns.weights"
        run("train", "fit", self.folder, "-o", patterns, "--epochs", 1)
        fit = ["train", "fit", self.folder, "-o", self.folder / "new.weights", "--force"]
        self.assertIn("pattern tables", run(*fit, "--network", "--from", patterns).stderr)
        fit += ["--from", ROOT / "src/eval/weights/international.weights"]
        self.assertIn("need --network", run(*fit).stderr)
        self.assertIn("multiple of 128", run(*fit, "--network", "--accumulator", 200).stderr)
        done = run(*fit, "--network", "--accumulator", 128, "--epochs", 1)
        self.assertEqual(done.returncode, 0, done.stderr)

    def test_too_few_games_are_refused(self):
        done = run("train", "fit", self.folder, "-o", self.folder / "new.weights")
        self.assertEqual(done.returncode, 1)
        self.assertIn("too few games", done.stderr)
        self.assertEqual(list(self.folder.iterdir()), [])


class Book(unittest.TestCase):
    def setUp(self):
        self.folder = Path(self.enterContext(tempfile.TemporaryDirectory()))

    def grow(self, name, positions, *flags, threads=1):
        path = self.folder / name
        sizes = ["--positions", positions, "--nodes", 1000, "--threads", threads]
        done = run("book", "grow", path, *sizes, "--endgame", "none", *flags)
        self.assertEqual(done.returncode, 0, done.stderr)
        return path

    def test_growing_resumes_whatever_the_threads(self):
        self.grow("resumed.book", 8)
        resumed = self.grow("resumed.book", 20, threads=2)
        self.assertEqual(resumed.read_bytes(), self.grow("whole.book", 20).read_bytes())

    def test_the_engine_plays_a_listed_move_only_when_asked(self):
        path = self.grow("my.book", 8)
        listed = json_lines(run("book", "list", "--book", path, "--json").stdout)
        self.assertEqual(len(listed), 7)
        played = [entry["move"] for entry in listed if entry["played"]]

        script = f"setoption name BookFile value {path}\nbook\ngo depth 3\n"
        lines = run(stdin=script).stdout.splitlines()
        self.assertEqual(lines[0].split(), ["book", *played])
        self.assertIn("info depth 3 ", lines[-2])
        lines = run(stdin="setoption name OwnBook value true\n" + script).stdout.splitlines()
        self.assertIn("info depth 0 ", lines[-2])
        self.assertIn(lines[-1].split()[1], played)

    def scores(self, path, moves=""):
        listed = run("book", "list", "--book", path, "--moves", moves, "--json").stdout
        return {entry["move"]: entry["score"] for entry in json_lines(listed)}

    def test_a_book_starts_from_the_lines_of_a_file_in_its_variant(self):
        games, path = self.folder / "mine.pdn", self.folder / "mine.book"
        games.write_text('[GameType "25"] 1. c3-d4 d6-c5 (1... b6-a5 2. d4-c5) 2. b2-c3 f6-g5 *')
        flags = ["--from", games, "--plies", 3, "--nodes", 1000, "--endgame", "none"]
        self.assertIn("has 6 positions", run("book", "grow", path, *flags).stdout)
        self.assertTrue(self.scores(path, "c3-d4 b6-a5 d4-c5"))
        self.assertFalse(self.scores(path, "c3-d4 d6-c5 b2-c3 f6-g5"))
        self.assertFalse(self.scores(path, "g3-h4"))
        self.assertIn("6 positions, 0 of them new", run("book", "grow", path, *flags).stdout)
        self.assertIn("20 positions", run("book", "grow", path, *flags, "--positions", 20).stdout)
        done = run("book", "grow", path, "--variant", "english")
        self.assertIn("a book for russian, not for english", done.stderr)

    def test_shards_share_the_work_and_merge_into_one_consistent_book(self):
        flags = ["--variant", "russian", "--shard"]
        shards = [self.grow(f"{i}.book", 50, *flags, f"{i}/2") for i in (1, 2)]
        merged = self.folder / "all.book"
        done = run("book", "merge", *shards, "-o", merged)
        self.assertGreater(int(done.stdout.split()[-2]), 90)
        for move, score in self.scores(merged).items():
            self.assertEqual(score, -max(self.scores(merged, move).values()))
        other = self.grow("english.book", 1)
        done = run("book", "merge", merged, other, "-o", self.folder / "mixed.book")
        self.assertIn("a book for english, not for russian", done.stderr)

    def test_the_cluster_script_grows_and_merges_shards(self):
        folder = self.folder / "two words"
        grow = ["book", "grow", "--positions", "5", "--nodes", "1000", "--endgame", "none"]
        command = [ROOT / "scripts/cluster/parallel", "2", folder, "--", *grow]
        done = subprocess.run(command, capture_output=True, text=True, check=True)
        self.assertIn("all.book has 10 positions", done.stdout)

    def test_another_file_is_never_overwritten(self):
        path = self.folder / "notes.txt"
        path.write_text("mine")
        self.assertIn("not a Crownhead book", run("book", "grow", path).stderr)
        self.assertEqual(path.read_text(), "mine")


if __name__ == "__main__":
    unittest.main()
