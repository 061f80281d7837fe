"""Runs each example of a page of the manual, and compares it with the output shown after it.

run_examples.py PAGE LANGUAGE SUFFIX PROGRAM

The examples are left in the current folder, for a type checker.
"""

import re
import subprocess
import sys
from pathlib import Path

page, language, suffix, program = sys.argv[1:]
text = Path(page).read_text("utf-8")
examples = re.findall(rf"(?s)```{language}\n(.*?)```\n\n```text\n(.*?)```", text)
assert len(examples) == text.count(f"```{language}\n") > 0, "an example shows no output"
for number, (code, expected) in enumerate(examples):
    script = Path(f"example_{number}.{suffix}")
    script.write_text(code, "utf-8")
    printed = subprocess.check_output([program, script], text=True, timeout=60)
    assert printed.strip() == expected.strip(), f"{script} of {page} printed:\n{printed}"
print(f"{len(examples)} examples of {Path(page).name} print what they should")
