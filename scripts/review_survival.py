#!/usr/bin/env python3
"""Tests the `?` and `??` marks in the output of `crownhead review --json` with a far longer search.

The move and its rivals are each searched afresh, with the game's history. A mark survives if the
move still gives up enough chances to be a mistake. A stopped run goes on from its --cache.
"""

import argparse
import json
import math
import sys
from collections import Counter
from collections.abc import Iterator
from pathlib import Path
from typing import Any

from engine_process import EngineProcess

# As in docs/review.md.
COSTS = {"??": 0.3, "?": 0.15, "?!": 0.08}
NODES = 30 * 300_000


class LongSearch(EngineProcess):
    def __init__(self, program: str, endgames: str) -> None:
        super().__init__([program])
        self.ask(f"setoption name EndgamePath value {endgames}\nisready", "readyok")

    def ask(self, commands: str, answer: str) -> list[str]:
        """Stops at a warning, such as a missing database, since it would change the figures."""
        lines = super().ask(commands, answer)
        for line in lines:
            if line.startswith(("info string error", "info string warning")):
                sys.exit(line)
        return lines

    def chances(self, moves: list[str], nodes: int) -> float:
        """What the best of `moves` is worth in the position that is set up."""
        lines = self.ask(f"go nodes {nodes} searchmoves {' '.join(moves)}", "bestmove")
        unit, amount = (
            [line for line in lines if " score " in line][-1].split("score")[1].split()[:2]
        )
        if unit == "mate":
            return float(int(amount) > 0)
        answer = self.ask(f'chances {{"scores":[{amount}]}}', "chances")[-1]
        return float(json.loads(answer.removeprefix("chances"))[0])

    def chances_lost(self, variant: str, position: str, move: str, nodes: int) -> float:
        afresh = f"setoption name Variant value {variant}\nucinewgame\n{position}\nmoves"
        rivals = [other for other in self.ask(afresh, "moves")[-1].split()[1:] if other != move]
        best = self.chances(rivals, nodes)
        self.ask(afresh, "moves")
        return best - self.chances([move], nodes)


def marked_moves(game: dict[str, Any]) -> Iterator[tuple[str, dict[str, Any]]]:
    """Each move with `?` or `??`, after the command that sets up its position."""
    position = f"position fen {game['fen']} moves"
    for move in game["moves"]:
        if move["mark"] in ("?", "??"):
            yield position, move
        position += " " + move["move"]


def wilson_interval(hits: int, count: int) -> tuple[float, float]:
    z = 1.96
    centre = (hits + z * z / 2) / (count + z * z)
    radius = z * math.sqrt(hits * (count - hits) / count + z * z / 4) / (count + z * z)
    return centre - radius, centre + radius


def report(games: int, marks: Counter[tuple[str, str]]) -> None:
    print(f"{'mark':6}" + "".join(f"{mark or 'none':>6}" for mark in (*COSTS, "")))
    for given in ("??", "?"):
        print(f"{given:6}" + "".join(f"{marks[given, found]:6}" for found in (*COSTS, "")))
    count = marks.total()
    survivors = sum(number for (_, found), number in marks.items() if found in ("?", "??"))
    low, high = wilson_interval(survivors, count)
    print(
        f"{survivors} of {count} marks in {games} games survive: {survivors / count:.0%}"
        f" (95% interval {low:.0%} to {high:.0%})"
    )


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--program", default="crownhead")
    parser.add_argument("--endgame", default="auto", help="the databases of the long search")
    parser.add_argument("--nodes", type=int, default=NODES)
    parser.add_argument("--cache", type=Path, help="keeps the results of one program and --endgame")
    options = parser.parse_args()
    engine = LongSearch(options.program, options.endgame)
    cache = options.cache
    known: dict[str, float] = json.loads(cache.read_text()) if cache and cache.exists() else {}
    marks: Counter[tuple[str, str]] = Counter()
    games = 0
    for game in map(json.loads, sys.stdin):
        games += 1
        for position, move in marked_moves(game):
            question = (game["variant"], position, move["move"], options.nodes)
            if (key := json.dumps(question)) not in known:
                known[key] = engine.chances_lost(*question)
                if cache:
                    cache.with_suffix(".new").write_text(json.dumps(known))
                    cache.with_suffix(".new").replace(cache)
            found = next((mark for mark, cost in COSTS.items() if known[key] >= cost), "")
            marks[move["mark"], found] += 1
            if found not in ("?", "??"):
                print(
                    f"game {game['game']}, ply {move['ply']}: {move['move']}{move['mark']}"
                    f" gives up {known[key]:.2f}"
                )
    if not marks:
        sys.exit("no move is marked ? or ??")
    report(games, marks)


if __name__ == "__main__":
    main()
