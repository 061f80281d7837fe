"""Which protocol lines a page may send to its engine.

Lines are matched whole against a list of what is allowed, so a command or option added to the
engine cannot be used by a page until it is named here. None of these names a file.
"""

from __future__ import annotations

import re

MAX_HASH_MB = 128
MAX_THREADS = 2
MAX_LINES = 64

# Each option that a page may set, with its greatest value where that costs memory or threads.
_OPTIONS: dict[str, int | None] = {
    "variant": None,
    "boardsize": None,
    "startrows": None,
    "rules": None,
    "level": None,
    "leveldepth": None,
    "skill": None,
    "seed": None,
    "ownbook": None,
    "hash": MAX_HASH_MB,
    "threads": MAX_THREADS,
    "multipv": MAX_LINES,
}

# The engine must know each of these. UCI has it skip an unknown command and look for a known one
# in the rest of the line, which would let the arguments carry any command.
COMMANDS_WITH_ARGUMENTS = (
    "position|state|pdn|games|encoding|tree|treepdn|chances|review|casual|readfen|writefen|find|"
    "solve|puzzles|shelve|explore|dbgame"
)

_SET_OPTION = re.compile(r"setoption name (\w+) value (\w[\w,-]{0,79})", re.ASCII)
_COMMAND = re.compile(
    r"uci|isready|ucinewgame|stop|fen|moves|variants|book|bookscores|probe|ballots|practice"
    r"|endgames|addendgames"
    rf"|({COMMANDS_WITH_ARGUMENTS})( .*)?"
    r"|go( infinite|( (depth|nodes|movetime) \d{1,12}){0,3})",
    re.ASCII,
)


def refusal(line: str) -> str | None:
    """Why `line` may not go to the engine, or None if it may."""
    if not line.isprintable():
        return "a command must be one line of printable text"
    if _COMMAND.fullmatch(line):
        return None
    option = _SET_OPTION.fullmatch(line)
    if not option:
        return f"the page may not send '{line[:40]}'"
    name, value = option.groups()
    if name.lower() not in _OPTIONS:
        return f"the page may not set {name[:40]}"
    limit = _OPTIONS[name.lower()]
    if limit is not None and not (value.isdigit() and 1 <= int(value) <= limit):
        return f"the page may set {name} from 1 to {limit}"
    return None
