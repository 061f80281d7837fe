"""The endgame databases. A result is 1 for a win, 0 for a draw and -1 for a loss."""

from __future__ import annotations

import os
import warnings
from dataclasses import dataclass

from . import _core
from ._core import Board, Move

__all__ = ["MoveResult", "Probe", "Tablebase"]


@dataclass(frozen=True)
class MoveResult:
    """For the side that makes the move."""

    move: Move
    wdl: int | None
    theory: int
    distance: int | None


@dataclass(frozen=True)
class Probe:
    """For the side to move."""

    wdl: int | None
    """Under the draw rules and this game's counts; None if that is not proven."""
    theory: int
    """Without the draw rules."""
    distance: int | None
    """The plies to the next capture, man's move or end of the game."""
    moves: list[MoveResult]
    """Best first."""


class Tablebase:
    """The endings of up to 4 pieces, and those of a folder: "auto" for your own, or "none"."""

    def __init__(self, folder: str | os.PathLike[str] = "auto") -> None:
        self._folder = os.fspath(folder)
        self._open: dict[tuple[str, int, int, str], _core.Database] = {}

    def get_theory(self, board: Board) -> int | None:
        """The quick look-up, which ignores the draw rules. None beyond the databases."""
        database = self._database(board)
        result = database.theory(board)
        self._pass_on_warnings(database)
        return result

    def probe(self, board: Board) -> Probe | None:
        """None beyond the databases."""
        database = self._database(board)
        found = database.probe(board)
        self._pass_on_warnings(database)
        if found is None:
            return None
        moves = [MoveResult(m.move(board), m.wdl, m.theory, m.distance) for m in found.moves]
        return Probe(found.wdl, found.theory, found.distance, moves)

    def get_wdl(self, board: Board) -> int | None:
        """The proven result, or None."""
        found = self.probe(board)
        return found.wdl if found else None

    def _database(self, board: Board) -> _core.Database:
        key = board.variant, board.size, board.rows, board.rules
        if key not in self._open:
            self._open[key] = _core.Database(board, self._folder)
        return self._open[key]

    @staticmethod
    def _pass_on_warnings(database: _core.Database) -> None:
        for text in database.take_warnings():
            warnings.warn(text, stacklevel=3)
