"""Makes a static site, and crownhead.html, from the page, the compiled engine and its data.

assemble.py BUILD_FOLDER OUTPUT_FOLDER
"""

from __future__ import annotations

import base64
import hashlib
import json
import re
import shutil
import subprocess
import sys
import tempfile
from pathlib import Path

HERE = Path(__file__).resolve().parent
PAGE = HERE.parent / "page"
WEIGHTS = HERE.parents[2] / "src/eval/weights"
BOOKS = HERE.parents[2] / "positions"
SERVICE_WORKER = "service-worker.js"
ENDGAMES = "endgames"
OFFERED_PIECES = (5, 6)
RELEASE_START = "const RELEASE = "
TYPES = {".js": "text/javascript", ".svg": "image/svg+xml", ".wasm": "application/wasm"}

SITE_TAGS = [
    '<link rel="manifest" href="manifest.json">',
    '<link rel="apple-touch-icon" href="icon-192.png">',
]

Files = dict[str, bytes]


def integrity(content: bytes) -> str:
    return "sha256-" + base64.b64encode(hashlib.sha256(content).digest()).decode()


def type_of(name: str) -> str:
    return TYPES.get(Path(name).suffix, "application/octet-stream")


def data_address(name: str, content: bytes) -> str:
    return f"data:{type_of(name)};base64,{base64.b64encode(content).decode()}"


def bundle(entry: Path, *flags: str) -> str:
    command = ["esbuild", str(entry), "--bundle", "--minify", "--log-level=error", *flags]
    return subprocess.run(command, stdout=subprocess.PIPE, check=True).stdout.decode()


def engine_files(build: Path) -> Files:
    with tempfile.TemporaryDirectory() as folder:
        shutil.copy(build / "engine.js", folder)
        entry = Path(shutil.copy(HERE / "worker.js", folder))
        # A page that was opened from a file can start no worker that is a module.
        worker = bundle(entry, "--format=iife", "--define:import.meta.url=location.href")
    files = {"worker.js": worker.encode(), "engine.wasm": (build / "engine.wasm").read_bytes()}
    fetched = sorted(file for file in WEIGHTS.glob("*.weights") if file.stem != "english")
    files |= {f"weights/{file.name}": file.read_bytes() for file in fetched}
    return files | {
        f"books/{file.name}": file.read_bytes() for file in sorted(BOOKS.glob("*.book"))
    }


def endgame_files(output: Path) -> Files:
    """The databases that the host has put in the site. The page offers those of 5 and 6 pieces."""
    found = {}
    for file in sorted((output / ENDGAMES).glob("*")):
        material = re.fullmatch(r"[\w-]+-(\d)m(\d)k-(\d)m(\d)k\.(?:wld|dtc)", file.name, re.ASCII)
        if material and sum(map(int, material.groups())) in OFFERED_PIECES:
            found[f"{ENDGAMES}/{file.name}"] = file.read_bytes()
    return found


def file_tags(files: Files, *, inline: bool) -> list[str]:
    """page/engine/files.js reads these."""
    return [
        f'<meta name="engine-file" data-file="{name}" data-type="{type_of(name)}"'
        f' data-size="{len(content)}" data-integrity="{integrity(content)}"'
        f' content="{data_address(name, content) if inline else name}">'
        for name, content in files.items()
    ]


def whole_page(tags: list[str], sources: str) -> str:
    """The page with its markup, styles and scripts inside it, so that they are of one version."""

    def read(name: str) -> str:
        return (PAGE / name).read_text("utf-8")

    html = re.sub(r'<div data-part="(.+?)"></div>', lambda part: read(part[1]), read("index.html"))
    style = "".join(map(read, re.findall(r'<link rel="stylesheet" href="(.+?)">', html)))
    script = bundle(PAGE / "main.js", "--format=esm")
    policy = (
        f"default-src {sources} blob:; img-src {sources} data:; base-uri 'none';"
        f" style-src '{integrity(style.encode())}'; worker-src {sources} blob:;"
        f" script-src 'self' '{integrity(script.encode())}' 'wasm-unsafe-eval'"
    )
    head = [f'<meta http-equiv="Content-Security-Policy" content="{policy}">', *tags]
    html = re.sub(r' *<(link rel="stylesheet"|script) .*\n', "", html)
    html = html.replace("logo.svg", data_address("logo.svg", read("logo.svg").encode()))
    html = html.replace("</head>", "\n".join([*head, f"<style>{style}</style>", "</head>"]))
    return html.replace("</body>", f'<script type="module">{script}</script>\n</body>')


def site_files(engine: Files) -> Files:
    """In the order in which to write them, so that nothing names a file that is yet to come."""
    own = [HERE / "manifest.json", *sorted(HERE.glob("*.png")), PAGE / "logo.svg"]
    files = engine | {file.name: file.read_bytes() for file in own} | {"config.json": b"{}\n"}
    page = whole_page([*SITE_TAGS, *file_tags(engine, inline=False)], "'self'")
    hashes = {name: integrity(content) for name, content in files.items()}
    code = (HERE / SERVICE_WORKER).read_text("utf-8")
    version = hashlib.sha256((json.dumps(hashes) + page + code).encode()).hexdigest()[:16]
    page = page.replace("</body>", f'<template data-version="{version}"></template></body>')
    release = json.dumps({"version": version, "files": {"index.html": "", **hashes}})
    worker = f"{RELEASE_START}{release};\n{code}"
    return files | {"index.html": page.encode(), SERVICE_WORKER: worker.encode()}


def is_ours_or_empty(folder: Path) -> bool:
    marker = folder / SERVICE_WORKER
    if marker.is_file():
        return marker.read_bytes().startswith(RELEASE_START.encode())
    return not folder.exists() or all(entry.name == ENDGAMES for entry in folder.iterdir())


def assemble(build: Path, output: Path) -> None:
    """Writes over an earlier version, and deletes nothing, since a host may keep files there."""
    if not is_ours_or_empty(output):
        sys.exit(f"error: {output} holds other files; name an empty or a new folder")
    engine = engine_files(build)
    one_file = whole_page(file_tags(engine, inline=True), "data:").encode()
    endgames = endgame_files(output)
    for name, content in (site_files(engine | endgames) | {"crownhead.html": one_file}).items():
        if name in endgames:
            continue
        (output / name).parent.mkdir(parents=True, exist_ok=True)
        (output / name).write_bytes(content)


if __name__ == "__main__":
    try:
        assemble(Path(sys.argv[1]), Path(sys.argv[2]))
    except (OSError, subprocess.CalledProcessError) as error:
        sys.exit(f"error: {error}")
