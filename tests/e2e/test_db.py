"""The game database, and the protocol commands that explore games."""

import json
import sqlite3
import subprocess
import tempfile
import unittest
from contextlib import closing
from pathlib import Path

from support import CROWNHEAD, SHARED_DATA, json_lines, run

GAMES = """[Black "Ada"] [White "Grace"] [Date "1946.07.12"] [Result "1-0"]
1. 11-15 {A comment.} 23-19 (1... 22-18 2. 15x22) 2. 9-14 22-17 1-0

[Black "Grace"] [White "Ada"] [Date "1950"] [Result "1/2-1/2"]
1. 9-14 23-19 2. 11-15 27-23 1/2-1/2

[GameType "20"] 1. 32-28 18-23 *
"""


class Database(unittest.TestCase):
    def setUp(self):
        self.folder = Path(self.enterContext(tempfile.TemporaryDirectory()))
        self.db, self.pdn = self.folder / "games.db", self.folder / "games.pdn"
        self.pdn.write_text(GAMES)

    def imported(self, *arguments, status=0):
        done = run("db", "import", self.db, *arguments, "--json")
        self.assertEqual(done.returncode, status, done.stderr)
        return json.loads(done.stdout)

    def found(self, *flags):
        return json_lines(run("db", "find", self.db, "--json", *flags).stdout)

    def assert_finds_as_pdn_find(self, files, *flags):
        expected = json_lines(run("pdn", "find", *files, "--json", *flags).stdout)
        found = self.found(*flags)
        for game in found[:-1]:
            del game["id"]
        self.assertEqual(found, expected)
        self.assertGreater(found[-1]["games"], 0)

    def test_games_go_in_once_and_come_out_whole(self):
        self.assertEqual(self.imported(self.pdn, self.pdn), {"added": 3, "duplicates": 3, "bad": 0})
        self.assertEqual(
            run("db", "export", self.db).stdout, run("pdn", "convert", self.pdn).stdout
        )
        self.assertEqual(self.imported(self.pdn, "--keep-duplicates")["added"], 3)
        self.assertEqual(sorted(self.folder.iterdir()), [self.db, self.pdn])
        with closing(sqlite3.connect(self.db)) as connection:
            self.assertEqual(connection.execute("PRAGMA user_version").fetchone(), (1,))
            self.assertEqual(connection.execute("SELECT count(*) FROM texts").fetchone(), (6,))

    def test_a_bad_game_or_file_is_reported_and_the_rest_are_added(self):
        self.pdn.write_text('[GameType "21"] 1. 11-18 *\n\n' + GAMES)
        counts = self.imported(self.folder / "missing.pdn", self.pdn, status=1)
        self.assertEqual(counts, {"added": 3, "duplicates": 0, "bad": 1})

    def test_it_finds_what_pdn_find_does(self):
        self.imported(self.pdn)
        for flags in (
            ["--moves", "11-15 23-19 9-14", "--any-order"],
            ["--moves", "11-15"],
            ["--player", "ada", "--result", "win"],
            ["--since", "1947"],
            ["--pattern", "B14:W19:E22", "--mirror", "--limit", 1],
            ["--material", "20-20"],
        ):
            with self.subTest(flags):
                self.assert_finds_as_pdn_find([self.pdn], *flags)
        saved = run("db", "find", self.db, "--black", "ada", "--limit", 0, "--pdn", "-").stdout
        self.assertIn("{A comment.}", saved)
        self.assertEqual(self.found("--variant", "international")[-1]["games"], 1)

    @unittest.skipUnless(SHARED_DATA.is_dir(), "there is no shared data")
    def test_it_finds_what_pdn_find_does_in_real_collections(self):
        files = sorted((SHARED_DATA / "pdn/collections").glob("*.pdn"))
        run("db", "import", self.db, *files, "--keep-duplicates")
        for flags in ["--ballot", 68], ["--material", "4-4"], ["--fen", "B:W21-32:B1-12"]:
            self.assert_finds_as_pdn_find(files, *flags)

    def test_a_killed_import_leaves_its_file_out_and_never_blocks_a_reader(self):
        command = [CROWNHEAD, "db", "import", self.db, self.pdn, "-", "--keep-duplicates"]
        with subprocess.Popen(command, stdin=subprocess.PIPE) as importing:
            # This is more than a pipe holds, so the second file is under way when it returns.
            importing.stdin.write((GAMES + "{" + "x" * 50_000 + "}\n").encode() * 60)
            importing.stdin.flush()
            self.assertEqual(self.found()[-1]["searched"], 3)
            importing.kill()
        self.assertEqual(self.found()[-1]["searched"], 3)
        self.assertEqual(self.imported(self.pdn)["duplicates"], 3)

    def test_no_game_file_or_database_is_overwritten(self):
        self.assertEqual(run("db", "import", self.pdn, self.pdn).returncode, 2)
        self.imported(self.pdn)
        self.assertEqual(run("db", "export", self.db, "-o", self.db, "--force").returncode, 2)
        self.assertEqual(run("db", "export", self.db, "-o", self.pdn).returncode, 1)
        self.assertEqual(self.pdn.read_text(), GAMES)

    def test_a_host_explores_the_database_and_its_own_shelves(self):
        self.imported(self.pdn)
        shelve = {"shelf": "mine", "games": ["", "1. 9-14 23-19 2. 11-15 22-17 0-1"]}
        commands = [
            f"shelve {json.dumps(shelve)}",
            "position startpos moves 11-15 23-19 9-14",
            'explore {"limit": 1}',
            'explore {"shelf": "mine"}',
            'dbgame {"id": 2}',
        ]
        lines = run("db", "serve", self.db, stdin="\n".join(commands)).stdout.splitlines()
        count, stored, mine, pdn = (json.loads(line.split(" ", 1)[1]) for line in lines)
        self.assertEqual(count, 2)
        moves = [(row["move"], row["black_wins"], row["draws"]) for row in stored["next"]]
        self.assertEqual(moves, [("22-17", 1, 0), ("27-23", 0, 1)])
        self.assertEqual([game["title"] for game in stored["listed"]], ["Ada - Grace, 1946.07.12"])
        self.assertEqual((mine["searched"], mine["white_wins"], mine["listed"][0]["id"]), (1, 1, 2))
        self.assertIn("2. 11-15 27-23", pdn)
        self.assertIn("no game database", run(stdin="explore").stdout)
        self.assertIn("no shelf", run(stdin='explore {"shelf": "x"}').stdout)


if __name__ == "__main__":
    unittest.main()
