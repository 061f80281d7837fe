"""The bench signatures. Only a deliberate change to search or evaluation may alter them."""

import unittest

from support import json_lines, run

SIGNATURE = 8641418
AT_DEPTH_12 = {
    "english": 139644,
    "international": 341393,
    "russian": 181571,
    "brazilian": 189878,
    "italian": 242127,
    "spanish": 401619,
    "pool": 221061,
    "czech": 374255,
    "canadian": 1609265,
    "frisian": 594503,
    "frysk": 233799,
    "killer": 853253,
    "breakthrough": 650292,
    "antidraughts": 2507363,
    "giveaway": 750407,
}


def nodes(*arguments):
    (result,) = json_lines(run("bench", "--json", *arguments).stdout)
    return result["nodes"]


class Signatures(unittest.TestCase):
    def test_the_default_bench(self):
        self.assertEqual(nodes(), SIGNATURE)

    def test_every_variant(self):
        options = run(stdin="uci\n").stdout.splitlines()
        (choices,) = (line for line in options if line.startswith("option name Variant "))
        found = {
            name: nodes("--variant", name, "--depth", 12) for name in choices.split(" var ")[1:]
        }
        self.assertEqual(found, AT_DEPTH_12)


if __name__ == "__main__":
    unittest.main()
