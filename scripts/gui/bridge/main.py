"""The bridge's command line."""

from __future__ import annotations

import argparse
import contextlib
import secrets
import shutil
import signal
import subprocess
import sys
import threading
import webbrowser
from collections.abc import Callable
from pathlib import Path

from . import addresses
from .server import MAX_PORT, Bridge, Settings

DEFAULT_PORT = 8632
DEFAULT_TABS = 8
MOST_TABS = 64

_CHECKOUT = Path(__file__).resolve().parents[3]


def _number_from(low: int, high: int) -> Callable[[str], int]:
    def parse(text: str) -> int:
        if not (text.isdecimal() and low <= int(text) <= high):
            raise argparse.ArgumentTypeError(f"'{text}' is not a number from {low} to {high}")
        return int(text)

    return parse


def _parse_arguments() -> argparse.Namespace:
    parser = argparse.ArgumentParser(description="Play checkers against Crownhead in the browser.")
    parser.add_argument(
        "--port",
        type=_number_from(0, MAX_PORT),
        default=DEFAULT_PORT,
        help="port to listen on; if it is taken, or 0, a free one is used (default %(default)s)",
    )
    parser.add_argument(
        "--host",
        nargs="?",
        const=addresses.EVERY_INTERFACE,
        metavar="ADDRESS",
        help="let other devices in, on ADDRESS or on every interface, with a secret in the address",
    )
    parser.add_argument("--no-browser", action="store_true", help="only print the address")
    parser.add_argument("--unlock", action="store_true", help="open the custom board at once")
    parser.add_argument("--database", type=Path, metavar="DB", help="a game database to explore")
    parser.add_argument(
        "--max-tabs",
        type=_number_from(1, MOST_TABS),
        default=DEFAULT_TABS,
        metavar="N",
        help="how many tabs may have an engine at once (default %(default)s)",
    )
    parser.add_argument(
        "--engine", metavar="FILE", help="the crownhead binary (default: build/, then the PATH)"
    )
    return parser.parse_args()


def _find_engine(given: str | None) -> Path | None:
    in_checkout = str(_CHECKOUT / "build" / "crownhead")
    for candidate in [str(Path(given).absolute()), given] if given else [in_checkout, "crownhead"]:
        if found := shutil.which(candidate):
            return Path(found).absolute()
    return None


def _announce(bridge: Bridge) -> None:
    """Addresses go to stdout, one a line, so that a script can read them."""
    if bridge.settings.port not in (0, bridge.port):
        print(f"Port {bridge.settings.port} is taken; using {bridge.port}.", file=sys.stderr)
    if bridge.settings.token:
        print("Anyone on your network who has this address can play.", file=sys.stderr)
    print("Crownhead is ready (Ctrl-C stops it) at", file=sys.stderr)
    print(*bridge.urls(), sep="\n", flush=True)


def main() -> int:
    arguments = _parse_arguments()
    engine = _find_engine(arguments.engine)
    if engine is None:
        wanted = f"'{arguments.engine}' is not a program" if arguments.engine else "no engine found"
        print(f"error: {wanted}; `scripts/run gui` builds one and starts it", file=sys.stderr)
        return 1
    settings = Settings(
        engine=engine,
        port=arguments.port,
        host=arguments.host,
        token=secrets.token_urlsafe(12) if arguments.host else None,
        max_tabs=arguments.max_tabs,
        unlock=arguments.unlock,
        database=arguments.database and arguments.database.absolute(),
    )
    # With no input the engine only opens the database, and says what is wrong with it.
    if settings.database and subprocess.call(settings.engine_command(), stdin=subprocess.DEVNULL):
        return 1
    try:
        bridge = Bridge(settings)
    except OSError as error:
        where = f"{settings.host or addresses.LOOPBACK}, port {settings.port}"
        print(f"error: cannot listen on {where}: {error.strerror}", file=sys.stderr)
        return 1

    for name in ("SIGINT", "SIGTERM", "SIGHUP"):
        if hasattr(signal, name):
            signal.signal(getattr(signal, name), signal.default_int_handler)
    with bridge, contextlib.suppress(KeyboardInterrupt):
        _announce(bridge)
        if not arguments.no_browser:
            # Some browsers do not return until they are closed.
            threading.Thread(target=webbrowser.open, args=bridge.urls()[:1], daemon=True).start()
        bridge.serve_forever()
    return 0
