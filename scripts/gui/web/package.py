"""Makes the JavaScript package from the page's client, the compiled engine and its data.

package.py BUILD_FOLDER OUTPUT_FOLDER
"""

from __future__ import annotations

import json
import re
import shutil
import subprocess
import sys
import tempfile
from pathlib import Path

from assemble import HERE, bundle, engine_files

SOURCE = HERE.parent / "package"
ROOT = HERE.parents[2]
TSC = ROOT / "scripts/lint-tools/node_modules/.bin/tsc"


def version() -> str:
    found = re.search(r"project\(crownhead VERSION (\S+)", (ROOT / "CMakeLists.txt").read_text())
    assert found
    return found[1]


def write_dist(build: Path, dist: Path) -> None:
    files = engine_files(build)
    paths = list(map(Path, files))
    listing = {
        kind: [p.stem for p in paths if p.parent.name == kind] for kind in ("weights", "books")
    }
    files["files.json"] = json.dumps(listing).encode()
    for name in "browser.js", "node.js", "node-worker.js":
        files[name] = bundle(
            SOURCE / name, "--format=esm", "--external:node:*", "--keep-names"
        ).encode()
    for name, content in files.items():
        (dist / name).parent.mkdir(parents=True, exist_ok=True)
        (dist / name).write_bytes(content)


def make_package(build: Path, output: Path) -> None:
    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        write_dist(build, folder / "dist")
        declare = ["--noEmit", "false", "--declaration", "--emitDeclarationOnly"]
        subprocess.run([TSC, "-p", SOURCE, *declare, "--outDir", folder / "types"], check=True)
        manifest = json.loads((SOURCE / "package.json").read_text()) | {"version": version()}
        (folder / "package.json").write_text(json.dumps(manifest, indent=2))
        shutil.copy(ROOT / "docs/javascript.md", folder / "README.md")
        shutil.copy(build / "compact_enc_det.txt", folder / "dist")
        pack = ["npm", "pack", "--loglevel=error", "--pack-destination", str(output.absolute())]
        subprocess.run(pack, cwd=folder, check=True)


if __name__ == "__main__":
    make_package(Path(sys.argv[1]), Path(sys.argv[2]))
