"""The module table in docs/architecture.md against the real includes and CMake dependencies."""

import re
import unittest
from pathlib import Path

ROOT = Path(__file__).resolve().parents[2]
MODULES = sorted(folder.name for folder in (ROOT / "src").iterdir() if folder.is_dir())


def table_rows():
    """The modules of each row, from the top."""
    page = (ROOT / "docs/architecture.md").read_text("utf-8")
    table = re.search(r"^\| Module \|.*\n\|-.*\n((?:\|.*\n)+)", page, re.MULTILINE)[1]
    return [re.findall(r"`(\w+)`", row.split("|")[1]) for row in table.splitlines()]


def includes_of(module):
    """Each other module whose header it includes, with a file that does so."""
    folders = ROOT / "src" / module, ROOT / "include/crownhead" / module
    return {
        used: file.relative_to(ROOT)
        for folder in folders
        for file in folder.rglob("*.[ch]pp")
        for used in re.findall(
            r'#include "(?:crownhead/|(?:\.\./)+)(\w+)/', file.read_text("utf-8")
        )
        if used != module and used in MODULES
    }


def links_of(module):
    """The other modules that its libraries link. A part of a module is called MODULE_PART."""
    text = "".join(file.read_text() for file in (ROOT / "src" / module).rglob("CMakeLists.txt"))
    if "CROWNHEAD_LIBRARIES" in text:
        return set(MODULES) - {module}
    names = " ".join(re.findall(r"crownhead_module\(([^)]*)\)", text)).split()
    names += re.findall(r"crownhead::(\w+)", text)
    return {name.split("_")[0] for name in names} - {module}


def reachable_from(module):
    found, waiting = set(), [module]
    while waiting:
        new = links_of(waiting.pop()) - found
        found |= new
        waiting += new
    return found


class Layers(unittest.TestCase):
    def test_the_table_names_each_module_once(self):
        self.assertEqual(sorted(module for row in table_rows() for module in row), MODULES)

    def test_a_module_uses_only_the_rows_below_its_own(self):
        row_of = {module: number for number, row in enumerate(table_rows()) for module in row}
        for module in MODULES:
            uses = dict.fromkeys(links_of(module), "its CMakeLists.txt") | includes_of(module)
            for used, place in uses.items():
                with self.subTest(f"{module} uses {used} in {place}"):
                    self.assertGreater(row_of[used], row_of[module])

    def test_a_module_links_what_it_includes(self):
        for module in MODULES:
            for used, place in includes_of(module).items():
                with self.subTest(f"{place} includes {used}"):
                    self.assertIn(used, reachable_from(module))

    def test_the_referee_does_not_use_the_search(self):
        self.assertNotIn("search", reachable_from("match"))
