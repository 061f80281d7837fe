#!/usr/bin/env python3
"""Prints the unbalanced English openings: `scripts/unbalanced_openings.py > openings.fen`.

Random openings are kept when material is level, no capture is pending, and two searches of
different length agree that one side stands clearly better but is not yet winning a man.
"""

import argparse
import json
from pathlib import Path

from engine_process import output_of

ROOT = Path(__file__).resolve().parents[1]
OPENING_PLIES = (8, 9, 10, 11)
# The first search only has to throw out the hopeless, so its band is this much wider.
SCREEN_SLACK = 4


def has_level_material(fen: str) -> bool:
    _, white, black = fen.split(":")
    return white.count(",") == black.count(",") and "K" not in fen


def random_positions(program: str, count: int) -> list[str]:
    """Each position once, with the lengths of opening taking turns."""
    listing = [program, "match", "openings", "--openings", "random"]
    share = str(count // len(OPENING_PLIES))
    lists = [
        output_of([*listing, "--count", share, "--opening-plies", str(n), "--seed", str(n)])
        for n in OPENING_PLIES
    ]
    fens = (line.split()[0] for lines in zip(*lists) for line in lines)
    return [fen for fen in dict.fromkeys(fens) if has_level_material(fen)]


def scores_within(program: str, fens: list[str], nodes: int, low: int, high: int) -> dict[str, int]:
    """The scores of the quiet positions in which one side leads by `low` to `high`."""
    command = [program, "analyse", "-", "--json", "--hash", "1", "--nodes", str(nodes)]
    reports = map(json.loads, output_of(command, "\n".join(fens)))
    return {
        report["fen"]: report["score"]
        for report in reports
        if low <= abs(report["score"]) <= high and "x" not in report["best"]
    }


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--program", default=str(ROOT / "scripts" / "run"))
    parser.add_argument("--candidates", type=int, default=40_000)
    parser.add_argument("--nodes", type=int, default=60_000, help="of the second search")
    parser.add_argument("--low", type=int, default=18, help="in hundredths of a man")
    parser.add_argument("--high", type=int, default=75)
    args = parser.parse_args()

    fens = random_positions(args.program, args.candidates)
    screened = scores_within(
        args.program, fens, args.nodes // 20, args.low - SCREEN_SLACK, args.high + SCREEN_SLACK
    )
    kept = scores_within(args.program, list(screened), args.nodes, args.low, args.high)
    print("# Unbalanced English openings, with the score for the side to move.")
    for fen, score in kept.items():
        print(f"{fen} # {score:+}")


if __name__ == "__main__":
    main()
