"""Uses `crownhead gui` under Wine, from the unpacked zip that is the working directory."""

import subprocess
import sys
import unittest
import urllib.request
from pathlib import Path
from urllib.parse import urlsplit

sys.path.insert(0, str(Path(__file__).resolve().parents[1] / "e2e"))
from test_bridge import Tab


class Gui(unittest.TestCase):
    def test_the_zips_own_page_is_served_with_an_engine(self):
        Path("gui/gui/page/marker.js").write_text("from the zip")
        command = ["wine", "crownhead.exe", "gui", "--no-browser", "--port", "0"]
        # Python for Windows needs real handles. The caller ends it, with the rest of Wine.
        pipes = dict.fromkeys(["stdin", "stdout", "stderr"], subprocess.PIPE)
        gui = subprocess.Popen(command, text=True, **pipes)
        address = gui.stdout.readline().strip()
        self.assertTrue(address, address or gui.stderr.read())
        direct = urllib.request.build_opener(urllib.request.ProxyHandler({}))
        with direct.open(f"{address}marker.js", timeout=60) as response:
            self.assertEqual(response.read(), b"from the zip")
        tab = Tab(urlsplit(address), address.rstrip("/"))
        self.addCleanup(tab.close)
        self.assertEqual(tab.ask("position fen B:W18:B14", "moves"), ["moves 14x23"])


if __name__ == "__main__":
    unittest.main(warnings="ignore")
