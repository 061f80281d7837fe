"""Joins C++ sources into a few files for clang-tidy, and prints their paths.

join_sources.py BUILD_FOLDER FILE...
"""

from __future__ import annotations

import json
import re
import shlex
import subprocess
import sys
from collections import defaultdict
from pathlib import Path

INCLUDE = re.compile(r'^#include (["<].*)', re.MULTILINE)
MAIN = re.compile(r'^int main\(|extern "C"', re.MULTILINE)
UNITY_GROUPS = Path(__file__).resolve().parents[1] / "cmake/unity_groups.cmake"


def groups_of(sources: list[Path]) -> dict[str, list[Path]]:
    """Keeps apart the sources that have entry points, and those whose local names would clash."""
    groups: dict[str, list[Path]] = defaultdict(list)
    joinable = []
    for source in sources:
        if MAIN.search(source.read_text("utf-8")):
            groups[f"{source.parent.name}_{source.stem}"].append(source)
        elif source.stem.endswith("_test"):
            groups["unit_tests"].append(source)
        else:
            joinable.append(source)
    command = ["cmake", "-DSOURCES=" + ";".join(map(str, joinable)), "-P", str(UNITY_GROUPS)]
    numbers = subprocess.check_output(command, stderr=subprocess.STDOUT, text=True)
    for source, number in zip(joinable, numbers.strip().split(";")):
        groups[f"sources_{number}"].append(source)
    return groups


def joined_tests(sources: list[Path]) -> str:
    """Each in a namespace of its own, after all their headers, as tests reuse helpers' names."""
    headers = [
        f'#include "{local}"\n'
        if (local := source.parent / name[1:-1]).exists()
        else f"#include {name}\n"
        for source in sources
        for name in INCLUDE.findall(source.read_text("utf-8"))
    ]
    bodies = [
        f'namespace file_{i} {{\n#include "{source}"\n}}\n' for i, source in enumerate(sources)
    ]
    return "".join(headers + bodies)


def flags_of(commands: list[str]) -> list[str]:
    flags = {flag for command in commands for flag in shlex.split(command)}
    # CMake defines a macro that ends in _EXPORTS for each shared library.
    kept = [
        flag for flag in flags if re.match("-[ID]|-std=", flag) and not flag.endswith("_EXPORTS")
    ]
    return list({flag.split("=")[0]: flag for flag in sorted(kept)}.values())


def main(folder: Path, files: set[Path]) -> None:
    database = json.loads((folder / "compile_commands.json").read_text())
    commands = {Path(entry["file"]): entry["command"] for entry in database}
    groups = groups_of([source for source in commands if source in files])

    joined = folder / "joined"
    joined.mkdir(exist_ok=True)
    entries = []
    for name, sources in sorted(groups.items(), key=lambda group: -len(group[1])):
        path = joined / f"{name}.cpp"
        plain = "".join(f'#include "{source}"\n' for source in sources)
        path.write_text(joined_tests(sources) if name == "unit_tests" else plain)
        flags = flags_of([commands[source] for source in sources])
        arguments = ["c++", *flags, "-fno-caret-diagnostics", str(path)]
        entries.append({"directory": str(joined), "file": str(path), "arguments": arguments})
    (joined / "compile_commands.json").write_text(json.dumps(entries))
    print(*(entry["file"] for entry in entries), sep="\n", end="\n" if entries else "")


if __name__ == "__main__":
    main(Path(sys.argv[1]), {Path(file).resolve() for file in sys.argv[2:]})
