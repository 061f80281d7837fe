#!/usr/bin/env python3
"""Counts one player's errors, and the opponents', in the output of `crownhead review --json`."""

import argparse
import json
import sys
from collections import Counter

KINDS = ("inaccuracies", "mistakes", "blunders", "only_moves")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("player", help="part of the name")
    player = parser.parse_args().player.lower()
    own: Counter[str] = Counter()
    others: Counter[str] = Counter()
    for line in sys.stdin:
        game = json.loads(line)
        if not any(player in game[side]["name"].lower() for side in ("white", "black")):
            continue
        for side in ("white", "black"):
            counts = own if player in game[side]["name"].lower() else others
            moves = [move for move in game["moves"] if move["side"] == side]
            counts["games"] += 1
            counts["moves"] += len(moves)
            counts["games lost"] += game["winner"] not in (side, None)
            counts["losing moves"] += sum(move["losing"] for move in moves)
            counts["of them proven"] += sum(move["losing"] and move["proven"] for move in moves)
            counts.update({kind: game[side][kind] for kind in KINDS})
    print(f"{'':16}{'player':>8}{'opponents':>11}")
    for name, count in own.items():
        print(f"{name:16}{count:8}{others[name]:11}")


if __name__ == "__main__":
    main()
