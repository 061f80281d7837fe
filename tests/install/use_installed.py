"""Uses an installed Crownhead as an ordinary user: use_installed.py PREFIX"""

import json
import os
import shutil
import subprocess
import sys
import tempfile
import unittest
import urllib.request
from pathlib import Path
from urllib.parse import urlsplit

sys.dont_write_bytecode = True
sys.path.insert(0, str(Path(__file__).resolve().parents[1] / "e2e"))
from test_bridge import Tab  # noqa: E402

PREFIX = Path(sys.argv.pop())


class Installed(unittest.TestCase):
    def setUp(self):
        home = self.enterContext(tempfile.TemporaryDirectory())
        path = f"{PREFIX}/bin:/usr/bin:/bin"
        self.how = {"cwd": home, "env": {"HOME": home, "PATH": path}, "text": True}
        if os.geteuid() == 0:
            shutil.chown(home, "nobody")
            self.how["user"] = "nobody"

    def output(self, *command):
        return subprocess.check_output(command, timeout=60, **self.how)

    def test_analyse(self):
        positions = PREFIX / "share/crownhead/positions/endings.fen"
        lines = self.output("crownhead", "analyse", positions, "--depth", "6", "--json")
        self.assertTrue(json.loads(lines.splitlines()[0])["best"])

    def test_match(self):
        engines = ["--engine", "name=A", "--engine", "name=B", "--each", "depth=2"]
        report = self.output("crownhead", "match", *engines, "--games", "2", "--pdn", "m.pdn")
        self.assertIn("Elo", report)
        self.assertEqual(self.output("crownhead", "pdn", "check", "m.pdn", "--json").count("\n"), 2)

    def test_gui(self):
        command = ["crownhead", "gui", "--no-browser", "--port", "0"]
        gui = self.enterContext(subprocess.Popen(command, stdout=subprocess.PIPE, **self.how))
        self.addCleanup(gui.terminate)
        address = gui.stdout.readline().strip()
        direct = urllib.request.build_opener(urllib.request.ProxyHandler({}))
        with direct.open(f"{address}board/board.js", timeout=60) as response:
            self.assertIn(b"class Board", response.read())
        tab = Tab(urlsplit(address), address.rstrip("/"))
        self.addCleanup(tab.close)
        self.assertEqual(tab.ask("position fen B:W18:B14", "moves"), ["moves 14x23"])

    def test_the_page_in_one_file(self):
        page = (PREFIX / "share/crownhead/crownhead.html").read_text()
        self.assertIn('content="data:application/wasm;base64,', page)

    def test_manual_and_completion(self):
        self.assertIn(".SS crownhead match", (PREFIX / "share/man/man6/crownhead.6").read_text())
        script = f"source {PREFIX}/share/bash-completion/completions/crownhead; COMP_CWORD=2; "
        script += 'COMP_WORDS=(crownhead endgame pr); _crownhead; echo "${COMPREPLY[*]}"'
        self.assertEqual(self.output("bash", "-c", script), "probe\n")


if __name__ == "__main__":
    unittest.main()
