"""House rules and Turkish through the commands, and the files that must not cross games."""

import json
import tempfile
import unittest
from pathlib import Path

from support import json_lines, run

OPTIONAL = ["--rules", "optional-captures"]
# Black can take two men, or with optional captures play 9-13.
CHOICE = "B:W14,23,29:B9"


class HouseRules(unittest.TestCase):
    def setUp(self):
        folder = tempfile.TemporaryDirectory()
        self.addCleanup(folder.cleanup)
        self.folder = Path(folder.name)

    def test_the_option_outlasts_a_change_of_variant_and_can_be_cleared(self):
        script = ["setoption name Rules value optional-captures,most-pieces"]
        script += ["setoption name Variant value international", "state"]
        script += ["setoption name Variant value english", "state"]
        script += ["setoption name Rules value <empty>", "state"]
        lines = run(stdin="\n".join(script) + "\n").stdout.splitlines()
        rules = [json.loads(line[len("state ") :])["rules"] for line in lines]
        self.assertEqual(rules, ["optional-captures", "optional-captures,most-pieces", ""])

    def test_an_unknown_rule_is_named(self):
        done = run("perft", 1, "--rules", "huffing")
        self.assertEqual(done.returncode, 2)
        self.assertIn("unknown house rule 'huffing'", done.stderr)

    def test_a_match_passes_them_on_in_each_protocol_and_saves_them(self):
        for protocol in ("uci", "hub", "dxp"):
            pdn = self.folder / f"{protocol}.pdn"
            limit = ["tc=60", "args=--depth 2"] if protocol == "dxp" else ["depth=2"]
            engines = ["--engine", "name=A", f"proto={protocol}", *limit]
            engines += ["--engine", "name=B", "depth=2"]
            done = run("match", *engines, *OPTIONAL, "--size", 6, "--games", 2, "--pdn", pdn)
            self.assertEqual(done.returncode, 0, done.stderr)
            games = json_lines(run("pdn", "check", "--json", pdn).stdout)
            self.assertEqual([game["rules"] for game in games], ["optional-captures"] * 2)
            self.assertNotIn("illegal", pdn.read_text())

    def test_a_game_keeps_them_in_a_database_and_a_review(self):
        game = f'[GameType "21"] [HouseRules "optional-captures"] [FEN "{CHOICE}"] 1. 9-13 *'
        database = self.folder / "games.db"
        run("db", "import", database, "-", stdin=game)
        self.assertIn('[HouseRules "optional-captures"]', run("db", "export", database).stdout)
        (review,) = json_lines(run("review", "-", "--json", "--nodes", 1000, stdin=game).stdout)
        self.assertEqual(review["rules"], "optional-captures")
        self.assertEqual(review["moves"][0]["best"], "9x18x27")

    def test_a_book_for_other_rules_is_not_used(self):
        script = "setoption name OwnBook value true\n{}book\n"
        self.assertIn("11-15", run(stdin=script.format("")).stdout)
        changed = "setoption name Rules value flying-kings\n"
        self.assertNotIn("11-15", run(stdin=script.format(changed)).stdout)
        book = self.folder / "home.book"
        run("book", "grow", book, *OPTIONAL, "--positions", 2, "--nodes", 1000, "--endgame", "none")
        done = run("book", "list", "--book", book, "--variant", "english")
        self.assertIn("a book for english with optional-captures, not for english", done.stderr)

    def test_a_turkish_book_grows_through_steps_that_repeat_a_position(self):
        book = self.folder / "turkish.book"
        game = '[GameType "30"] 1. a3-a4 h6-h5 2. a4-b4 h5-g5 3. b4-a4 g5-h5 *'
        grown = run("book", "grow", book, "--from", "-", "--nodes", 1000, stdin=game)
        self.assertIn("has 6 positions", grown.stdout)

    def test_a_proof_is_checked_under_the_rules_that_it_was_made_for(self):
        proof = self.folder / "shot.proof"
        (solved,) = json_lines(run("solve", CHOICE, *OPTIONAL, "--proof", proof, "--json").stdout)
        (checked,) = json_lines(run("solve", "--check", proof, "--json").stdout)
        self.assertEqual(checked["rules"], "optional-captures")
        self.assertEqual(checked["outcome"], solved["outcome"])


if __name__ == "__main__":
    unittest.main()
