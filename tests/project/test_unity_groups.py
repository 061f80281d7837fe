"""Sources whose file-local names would meet in a unity build are kept apart."""

import subprocess
import tempfile
import unittest
from pathlib import Path

SCRIPT = Path(__file__).resolve().parents[2] / "scripts/cmake/unity_groups.cmake"


def source(local="", public=""):
    return f"namespace crownhead {{\nnamespace {{\n\n{local}\n\n}}  // namespace\n\n{public}\n}}\n"


def groups_of(*texts):
    with tempfile.TemporaryDirectory() as folder:
        paths = [Path(folder, f"{number}.cpp") for number in range(len(texts))]
        for path, text in zip(paths, texts):
            path.write_text(text)
        command = ["cmake", "-DSOURCES=" + ";".join(map(str, paths)), "-P", SCRIPT]
        return subprocess.check_output(command, stderr=subprocess.STDOUT, text=True).strip()


class UnityGroups(unittest.TestCase):
    def test_each_kind_of_local_name_may_stand_in_two_files(self):
        for local in (
            "int twice(int x) { return 2 * x; }",
            "[[nodiscard]] const std::string& twice() {\n}",
            "std::string twice() {\n}",
            "std::function<void(int)> twice() {\n}",
            "template <class T>\nT twice(T x) {\n}",
            "constexpr int limit = 3;",
            "constexpr std::array<int, 2> limits{1, 2};",
            "constexpr char quotes[] = {'\"', '\\''};",
            "struct Row {\n};",
            "class Row final : public Base {\n};",
            "enum class Row : char { first };",
            "using Row = std::vector<int>;",
        ):
            with self.subTest(local):
                self.assertEqual(groups_of(source(local), source(local), source()), "0;1;0")

    def test_a_local_function_does_not_take_over_the_call_of_another_file(self):
        overload = source("void trim(std::string text) {}")
        caller = source(public="void read(std::string text) { trim(text); }")
        self.assertEqual(groups_of(overload, caller), "0;1")
        self.assertEqual(groups_of(caller, overload), "0;1")

    def test_a_local_constant_is_not_shadowed_in_another_file(self):
        shadow = source(public="void read(int limit) {}")
        self.assertEqual(groups_of(source("constexpr int limit = 3;"), shadow), "0;1")

    def test_files_that_cannot_clash_are_joined(self):
        first = source("using namespace crownhead;\nvoid trim() {}", "void shared() {}")
        second = source("void read(int trim) { shared(); text.trim(); }", '// trim()\n"trim()";')
        self.assertEqual(groups_of(first, second), "0;0")
