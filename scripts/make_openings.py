#!/usr/bin/env python3
"""Prints a set of openings for matches: `scripts/make_openings.py unbalanced > openings.fen`.

Random openings are kept when material is level, no capture is pending, and two searches of
different length agree on how far one side leads.
"""

import argparse
import json
from dataclasses import dataclass
from pathlib import Path

from engine_process import output_of

ROOT = Path(__file__).resolve().parents[1]
# The first search only has to throw out the hopeless, so its band is this much wider.
SCREEN_SLACK = 4


@dataclass(frozen=True)
class Recipe:
    title: str
    variant: str
    plies: tuple[int, ...]
    candidates: int
    nodes: int
    # The lead of one side, in hundredths of a man.
    low: int
    high: int


RECIPES = {
    "unbalanced": Recipe("Unbalanced English", "english", (8, 9, 10, 11), 40_000, 60_000, 18, 75),
    "international": Recipe(
        "Balanced International", "international", (4, 5, 6), 3000, 200_000, 0, 8
    ),
    "russian": Recipe("Balanced Russian", "russian", (4, 5, 6), 6000, 200_000, 0, 8),
}


def has_level_material(fen: str) -> bool:
    _, white, black = fen.split(":")
    return white.count(",") == black.count(",") and "K" not in fen


def random_positions(program: str, recipe: Recipe) -> list[str]:
    """Each position once, with the lengths of opening taking turns."""
    listing = [program, "match", "openings", "--variant", recipe.variant, "--openings", "random"]
    share = str(recipe.candidates // len(recipe.plies))
    lists = [
        output_of([*listing, "--count", share, "--opening-plies", str(n), "--seed", str(n)])
        for n in recipe.plies
    ]
    fens = (line.split()[0] for lines in zip(*lists) for line in lines)
    return [fen for fen in dict.fromkeys(fens) if has_level_material(fen)]


def scores_within(analyse: list[str], fens: list[str], low: int, high: int) -> dict[str, int]:
    """The scores of the quiet positions in which one side leads by `low` to `high`."""
    reports = map(json.loads, output_of(analyse, "\n".join(fens)))
    return {
        report["fen"]: report["score"]
        for report in reports
        if low <= abs(report["score"]) <= high and "-" in report["best"]
    }


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("set", choices=RECIPES)
    parser.add_argument("--program", default=str(ROOT / "scripts" / "run"))
    args = parser.parse_args()
    recipe = RECIPES[args.set]

    analyse = [args.program, "analyse", "-", "--variant", recipe.variant, "--json", "--hash", "1"]
    screened = scores_within(
        [*analyse, "--nodes", str(recipe.nodes // 20)],
        random_positions(args.program, recipe),
        recipe.low - SCREEN_SLACK,
        recipe.high + SCREEN_SLACK,
    )
    search = [*analyse, "--nodes", str(recipe.nodes)]
    print(f"# {recipe.title} openings, with the score for the side to move.")
    for fen, score in scores_within(search, list(screened), recipe.low, recipe.high).items():
        print(f"{fen} # {score:+}")


if __name__ == "__main__":
    main()
