"""Joins C++ sources into a few files for clang-tidy, and prints their paths.

join_sources.py BUILD_FOLDER FILE...
"""

from __future__ import annotations

import json
import re
import shlex
import sys
from pathlib import Path

INCLUDE = re.compile(r'^#include (["<].*)', re.MULTILINE)
MAIN = re.compile(r'^int main\(|extern "C"', re.MULTILINE)


def group_of(source: Path) -> str:
    """Programs and libraries have entry points, which would clash."""
    if MAIN.search(source.read_text("utf-8")):
        return f"{source.parent.name}_{source.stem}"
    return "unit_tests" if source.stem.endswith("_test") else "sources"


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
    groups: dict[str, dict[Path, str]] = {}
    for entry in json.loads((folder / "compile_commands.json").read_text()):
        if (source := Path(entry["file"])) in files:
            groups.setdefault(group_of(source), {})[source] = entry["command"]

    joined = folder / "joined"
    joined.mkdir(exist_ok=True)
    entries = []
    for name, commands in sorted(groups.items(), key=lambda group: -len(group[1])):
        path = joined / f"{name}.cpp"
        plain = "".join(f'#include "{source}"\n' for source in commands)
        path.write_text(joined_tests(list(commands)) if name == "unit_tests" else plain)
        arguments = ["c++", *flags_of(list(commands.values())), "-fno-caret-diagnostics", str(path)]
        entries.append({"directory": str(joined), "file": str(path), "arguments": arguments})
    (joined / "compile_commands.json").write_text(json.dumps(entries))
    print(*(entry["file"] for entry in entries), sep="\n", end="\n" if entries else "")


if __name__ == "__main__":
    main(Path(sys.argv[1]), {Path(file).resolve() for file in sys.argv[2:]})
