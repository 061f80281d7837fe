"""The bench signatures. Only a deliberate change to search or evaluation may alter them."""

import unittest

from support import json_lines, run

SIGNATURE = 8396454
AT_DEPTH_12 = {
    "english": 156178,
    "international": 469359,
    "russian": 111313,
    "brazilian": 119541,
    "italian": 103774,
    "spanish": 139589,
    "pool": 95919,
    "czech": 109306,
    "canadian": 1082125,
    "frisian": 316400,
    "frysk": 192069,
    "killer": 768746,
    "breakthrough": 541483,
    "antidraughts": 686174,
    "giveaway": 252847,
    "turkish": 569094,
    "thai": 70149,
    "jamaican": 108804,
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
