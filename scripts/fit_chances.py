#!/usr/bin/env python3
"""Fits the two constants of src/eval/chances.cpp to the scores and results of a match.

Reads the output of `crownhead pdn convert --json` for the match's PDN.
"""

import json
import math
import re
import sys
from collections import Counter
from collections.abc import Iterator

SCORE = re.compile(r"([+-]\d+\.\d+)/(\d+)")
# A forced move is hardly searched.
LEAST_DEPTH = 8
# A larger score nearly always wins, and says mostly how near the end is.
LARGEST_SCORE = 119
BAND = 20
LINEAR_RANGE = 10

# How often a score was followed by a win (1), a draw (0) or a loss (-1) for the same side.
Counts = Counter[tuple[int, int]]
Curve = tuple[int, float]


def scored_results(line: str) -> Iterator[tuple[int, int]]:
    game = json.loads(line)
    first = "white" if game["fen"].startswith("W") else "black"
    result = 0 if game["winner"] is None else 1 if game["winner"] == first else -1
    for ply, move in enumerate(game["moves"]):
        found = SCORE.match(move.get("comment", ""))
        if found and int(found[2]) >= LEAST_DEPTH:
            score = round(100 * float(found[1]))
            if abs(score) <= LARGEST_SCORE:
                yield score, -result if ply % 2 else result


def chance(score: int, result: int, even: float, power: float) -> float:
    if result == 0:
        return 1 - chance(score, 1, even, power) - chance(score, -1, even, power)
    lead = math.asinh(result * score / LINEAR_RANGE) - math.asinh(even / LINEAR_RANGE)
    return 1 / (1 + math.exp(-power * lead))


def likeliest_curve(counts: Counts) -> Curve:
    def likelihood(curve: Curve) -> float:
        return sum(count * math.log(chance(*key, *curve)) for key, count in counts.items())

    curves = [(even, tenths / 10) for even in range(15, 80) for tenths in range(12, 40)]
    return max(curves, key=likelihood)


def print_bands(counts: Counts, curve: Curve) -> None:
    print("score    positions  won  predicted")
    for low in range(0, LARGEST_SCORE, BAND):
        band = {key: count for key, count in counts.items() if low <= key[0] < low + BAND}
        if total := sum(band.values()):
            won = sum(count for (_, result), count in band.items() if result == 1)
            predicted = sum(count * chance(score, 1, *curve) for (score, _), count in band.items())
            print(
                f"{low:3}-{low + BAND - 1:<4}{total:10}{won / total:5.0%}{predicted / total:8.0%}"
            )


def main() -> None:
    counts = Counter(pair for line in sys.stdin for pair in scored_results(line))
    if not counts:
        raise SystemExit("the input has no scored moves")
    curve = likeliest_curve(counts)
    print(f"even_chance_of_winning {curve[0]}, power {curve[1]}, from {counts.total()} positions")
    print_bands(counts, curve)


if __name__ == "__main__":
    main()
