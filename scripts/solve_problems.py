#!/usr/bin/env python3
"""Counts the English problems that each engine solves, so that pruning does not blind the search.

The problems are a tab-separated file with the columns `fen` and `stated_key`. Where the databases
reach, any move that keeps the result solves a problem. Elsewhere only the stated key does.
"""

import argparse
import csv
import json
import shlex
import subprocess
import time
from pathlib import Path

from engine_process import PROGRAM, EngineProcess

Ends = tuple[str, str]


def ends_of(move: str) -> Ends:
    squares = move.replace("x", "-").split("-")
    return squares[0], squares[-1]


def keys_of(problem: dict[str, str], databases: str) -> set[Ends]:
    """Empty if no key is known, or if every move is one."""
    command = [PROGRAM, "endgame", "probe", problem["fen"], "--dir", databases, "--json"]
    probe = subprocess.run(command, capture_output=True, text=True, check=False)
    if probe.returncode != 0:
        return {ends_of(move) for move in problem["stated_key"].split()}
    known = json.loads(probe.stdout)
    keys = [move["move"] for move in known["moves"] if move["outcome"] == known["outcome"]]
    return set(map(ends_of, keys)) if len(keys) < len(known["moves"]) else set()


def solve(engine: EngineProcess, fen: str, milliseconds: int) -> tuple[Ends, float]:
    """The engine's move, and the seconds that it took."""
    engine.ask(f"ucinewgame\nposition fen {fen}\nisready", "readyok")
    start = time.perf_counter()
    answer = engine.ask(f"go movetime {milliseconds}", "bestmove")[-1]
    return ends_of(answer.split()[1]), time.perf_counter() - start


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("problems", type=Path)
    parser.add_argument("engines", nargs="+", help="commands that speak the UCI-style protocol")
    parser.add_argument("--endgame", default="auto", help="the databases that give the keys")
    parser.add_argument("--movetime", type=int, default=100, help="milliseconds")
    options = parser.parse_args()
    with options.problems.open(encoding="utf-8-sig", newline="") as file:
        rows = csv.DictReader(file, delimiter="\t", quoting=csv.QUOTE_NONE)
        problems = {row["fen"]: keys for row in rows if (keys := keys_of(row, options.endgame))}
    for command in options.engines:
        engine = EngineProcess(shlex.split(command))
        engine.ask("uci", "uciok")
        answers = {fen: solve(engine, fen, options.movetime) for fen in problems}
        solved = sum(move in problems[fen] for fen, (move, _) in answers.items())
        seconds = sum(taken for _, taken in answers.values())
        print(f"{solved} of {len(problems)} in {seconds:.1f} s: {command}", flush=True)
        engine.close()


if __name__ == "__main__":
    main()
