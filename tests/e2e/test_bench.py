"""The bench signatures. Only a deliberate change to search or evaluation may alter them."""

import unittest

from support import json_lines, run

SIGNATURE = 8021827
AT_DEPTH_12 = {
    "english": 153214,
    "international": 388168,
    "russian": 88972,
    "brazilian": 119541,
    "italian": 103774,
    "spanish": 139553,
    "pool": 95914,
    "czech": 109303,
    "canadian": 1079609,
    "frisian": 316263,
    "frysk": 192377,
    "killer": 768761,
    "breakthrough": 553747,
    "antidraughts": 685871,
    "giveaway": 252886,
    "turkish": 569180,
    "thai": 70149,
    "jamaican": 108803,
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
