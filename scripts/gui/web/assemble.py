"""Puts the page, the compiled engine and the weights together as a static folder.

assemble.py BUILD_FOLDER OUTPUT_FOLDER
"""

from __future__ import annotations

import base64
import hashlib
import json
import shutil
import sys
import tempfile
from pathlib import Path

HERE = Path(__file__).resolve().parent
WEIGHTS = HERE.parents[2] / "src/eval/weights"
SERVICE_WORKER = "service-worker.js"
RELEASE_START = "const RELEASE = "

# The first line stands in for the bridge's header, and the second chooses the transport.
HEAD = """\
    <meta http-equiv="Content-Security-Policy" content="default-src 'self'; base-uri 'none'">
    <meta name="engine" content="worker">
    <link rel="manifest" href="manifest.json">
    <link rel="apple-touch-icon" href="icon-192.png">
    <link rel="icon"\
"""


def gather(build: Path, site: Path) -> None:
    shutil.copytree(HERE.parent / "page", site, copy_function=shutil.copyfile)
    own = [HERE / "worker.js", HERE / "manifest.json", *HERE.glob("*.png")]
    for file in [*own, build / "engine.js", build / "engine.wasm"]:
        shutil.copyfile(file, site / file.name)
    index = site / "index.html"
    index.write_text(index.read_text("utf-8").replace('    <link rel="icon"', HEAD), "utf-8")

    (site / "config.json").write_text("{}\n")

    (site / "weights").mkdir()
    fetched = sorted(file for file in WEIGHTS.glob("*.weights") if file.stem != "english")
    for file in fetched:
        shutil.copyfile(file, site / "weights" / file.name)
    names = json.dumps([file.stem for file in fetched])
    (site / "variants.js").write_text(f"export const LEARNED_VARIANTS = {names};\n")


def write_service_worker(site: Path) -> None:
    files = {}
    for file in sorted(site.rglob("*")):
        if file.is_file() and file.name != SERVICE_WORKER:
            digest = base64.b64encode(hashlib.sha256(file.read_bytes()).digest()).decode()
            files[file.relative_to(site).as_posix()] = f"sha256-{digest}"
    code = (HERE / SERVICE_WORKER).read_text("utf-8")
    version = hashlib.sha256((json.dumps(files) + code).encode()).hexdigest()[:16]
    release = json.dumps({"version": version, "files": files})
    (site / SERVICE_WORKER).write_text(f"{RELEASE_START}{release};\n{code}", "utf-8")


def is_ours_or_empty(folder: Path) -> bool:
    marker = folder / SERVICE_WORKER
    if marker.is_file():
        return marker.read_bytes().startswith(RELEASE_START.encode())
    return not folder.exists() or not any(folder.iterdir())


def assemble(build: Path, output: Path) -> None:
    """Writes over an earlier version, and deletes nothing, since a host may keep files there."""
    if not is_ours_or_empty(output):
        sys.exit(f"error: {output} holds other files; name an empty or a new folder")
    with tempfile.TemporaryDirectory() as temporary:
        site = Path(temporary) / "site"
        gather(build, site)
        write_service_worker(site)
        shutil.copytree(site, output, dirs_exist_ok=True)


if __name__ == "__main__":
    try:
        assemble(Path(sys.argv[1]), Path(sys.argv[2]))
    except OSError as error:
        sys.exit(f"error: {error}")
