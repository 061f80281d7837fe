#!/usr/bin/env python3
"""Measures the step in strength from each Skill to the next, by a match between them.

Needs the program that scripts/run builds.
"""

import argparse
import json

from engine_process import PROGRAM, output_of

MAX_SKILL = 20
LONGEST_GAME = 80


def play_match(arguments: argparse.Namespace, stronger: int, weaker: int) -> dict[str, float]:
    command = [arguments.program, "match", "--json", "--games", str(arguments.games)]
    for skill in (stronger, weaker):
        command += ["--engine", f"name=skill-{skill}", f"option.Skill={skill}"]
    command += ["--each", f"nodes={arguments.nodes}", "option.Hash=4", "option.EndgamePath=none"]
    command += ["--concurrency", str(arguments.concurrency), "--max-moves", str(LONGEST_GAME)]
    result: dict[str, float] = json.loads(output_of(command)[-1])
    return result


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("skills", nargs="*", type=int, default=range(1, MAX_SKILL + 1))
    parser.add_argument("--games", type=int, default=312, help="for each step")
    parser.add_argument("--nodes", type=int, default=50_000, help="the most for a move")
    parser.add_argument("--concurrency", type=int, default=1)
    parser.add_argument("--program", default=PROGRAM)
    arguments = parser.parse_args()
    print("skills     wins draws losses   Elo")
    for weaker, stronger in zip(arguments.skills, arguments.skills[1:]):
        result = play_match(arguments, stronger, weaker)
        counts = "{wins:5} {draws:5} {losses:6}".format_map(result)
        elo = "{elo:+.0f} +/- {elo_error:.0f}".format_map(result) if result["elo_error"] else "-"
        print(f"{stronger:2} v {weaker:2}   {counts}   {elo}", flush=True)


if __name__ == "__main__":
    main()
