#!/usr/bin/env python3
"""Measures the match runner's own processor time and memory, on Linux, with engines that answer at
once. Build the tests first. Any other arguments go to `crownhead match`.
"""

import argparse
import json
import os
import subprocess
import tempfile
from pathlib import Path

ROOT = Path(__file__).resolve().parents[1]


def own_seconds(pid: int) -> float:
    """User and system time of all its threads, without that of its children."""
    fields = Path(f"/proc/{pid}/stat").read_text().rpartition(") ")[2].split()
    return (int(fields[11]) + int(fields[12])) / os.sysconf("SC_CLK_TCK")


def resident_megabytes(pid: int) -> float:
    pages = int(Path(f"/proc/{pid}/statm").read_text().split()[1])
    return pages * os.sysconf("SC_PAGE_SIZE") / 2**20


def measure(command: list[str], games: int) -> None:
    # Not the last game, after which the runner may already be gone.
    samples = {games // 100, games // 10, games // 2, games * 99 // 100}
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True) as runner:
        assert runner.stdout is not None
        summary = ""
        for played, line in enumerate(runner.stdout, 1):
            summary = line
            if played in samples:
                print(f"{resident_megabytes(runner.pid):.1f} MB after {played:,} games")
        ending = os.waitid(os.P_PID, runner.pid, os.WEXITED | os.WNOWAIT)
        if ending is None or ending.si_status != 0:
            raise SystemExit("the match failed")
        seconds = own_seconds(runner.pid)
    moves = sum(engine["time"]["moves"] for engine in json.loads(summary)["engines"])
    print(f"{1000 * seconds / moves:.3f} ms a move, over {moves:,} moves")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--build", type=Path, default=ROOT / "build")
    parser.add_argument("--games", type=int, default=2000)
    args, others = parser.parse_known_args()
    with tempfile.TemporaryDirectory() as folder:
        command = [str(args.build / "crownhead"), "match", "--json", "--games", str(args.games)]
        command += ["--engine", "option.Seed=1", "--engine", "option.Seed=2"]
        command += ["--each", f"cmd={args.build / 'mocks' / 'mock_engine'}", "tc=100"]
        command += ["--openings", "unbalanced", "--pdn", f"{folder}/games.pdn", *others]
        measure(command, args.games)


if __name__ == "__main__":
    main()
