"""`crownhead tune`, on an option whose best value is known: a deeper search is stronger."""

import signal
import subprocess
import unittest

from match_support import MatchTest, wait_until
from support import CROWNHEAD, PATIENCE, json_lines, run

ENGINE = ["--engine", "option.Level=club", "option.Seed=1", "option.Hash=1", "depth=9"]


class Tune(MatchTest):
    def arguments(self, *more, parameters="LevelDepth 2 1 4 0.8\n"):
        (self.folder / "p.txt").write_text(parameters)
        return ["tune", "p.txt", *ENGINE, "--max-moves", "60", "--database", "built-in", *more]

    def tune(self, *more, status=0, **parameters):
        done = run(*self.arguments(*more, **parameters), cwd=self.folder)
        self.assertEqual(done.returncode, status, done.stderr)
        return done

    def test_it_climbs_and_a_killed_run_ends_as_a_whole_one_does(self):
        flags = ["--games", "40", "--rate", "0.03", "--json"]
        (whole,) = json_lines(self.tune(*flags).stdout)
        self.assertEqual(whole["games"], 40)
        self.assertGreater(whole["values"]["LevelDepth"], 2.3)

        flags += ["--state", "state"]
        with subprocess.Popen([CROWNHEAD, *self.arguments(*flags)], cwd=self.folder) as process:
            wait_until((self.folder / "state").exists)
            process.kill()
            self.assertEqual(process.wait(PATIENCE), -signal.SIGKILL)
        self.assertEqual(json_lines(self.tune(*flags).stdout), [whole])

        saved = (self.folder / "state").read_bytes()
        done = self.tune(*flags, "--seed", "2", status=1)
        self.assertIn("other parameters or settings", done.stderr)
        self.assertEqual((self.folder / "state").read_bytes(), saved)

    def test_its_output_is_a_parameters_file(self):
        text = self.tune("--games", "4", "--concurrency", "2").stdout
        self.assertRegex(text, r"^LevelDepth 2\.\d\d 1 4 0\.8\n$")
        self.tune("--games", "2", parameters=text)
        self.assertRegex(run("tune", "--list").stdout, r"(?m)^ProbCutBase \d+\.00 0 40 4$")

    def test_mistakes_are_named(self):
        self.assertIn("no option 'Depth'", self.tune(status=1, parameters="Depth 2 1 4").stderr)
        self.assertIn("p.txt, line 1", self.tune(status=1, parameters="LevelDepth 2").stderr)
        self.assertIn("cannot set it", self.tune(status=2, parameters="hash 2 1 4").stderr)
        self.assertIn("must be even", self.tune("--games", "3", status=2).stderr)
        self.assertIn("not a Crownhead tuning", self.tune("--state", "p.txt", status=1).stderr)


if __name__ == "__main__":
    unittest.main()
