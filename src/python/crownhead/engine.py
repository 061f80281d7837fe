"""The engine, in this process. It searches on its own threads, without the interpreter's lock."""

from __future__ import annotations

import threading
import warnings
from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass, field
from typing import overload

from . import _core
from ._core import Board, Move

__all__ = ["Analysis", "Engine", "Info", "Limit", "PlayResult", "Score"]

# Between waits of this length, Python can take Ctrl-C.
_POLL_SECONDS = 0.05


@dataclass(frozen=True)
class Limit:
    """A search ends at the first of these that it meets. Times are in seconds."""

    time: float | None = None
    depth: int | None = None
    nodes: int | None = None
    white_clock: float | None = None
    black_clock: float | None = None
    white_inc: float = 0
    black_inc: float = 0
    remaining_moves: int = 0


@dataclass(frozen=True, order=True)
class Score:
    """What a position is worth to one side."""

    cp: int
    """In hundredths of a man. A proven win is above 15,000."""
    wdl: int | None = field(compare=False)
    """1, 0 or -1 if a win, a draw or a loss is proven."""
    plies: int | None = field(compare=False)
    """To the end of a proven win or loss, if that is known."""

    def __neg__(self) -> Score:
        return Score(-self.cp, None if self.wdl is None else -self.wdl, self.plies)


@dataclass(frozen=True)
class Info:
    score: Score
    """For the side to move."""
    pv: list[Move]
    multipv: int
    depth: int
    nodes: int
    time: float


@dataclass(frozen=True)
class PlayResult:
    move: Move | None
    """None if there is no legal move."""
    ponder: Move | None
    info: Info


def _info_of(line: _core.Line) -> Info:
    score = Score(line.score, line.wdl, line.plies)
    return Info(score, line.moves, line.rank, line.depth, line.nodes, line.seconds)


class Analysis:
    """A running search. Iterating gives each line of each depth, and `with` stops it at the end."""

    def __init__(self, job: _core.Job) -> None:
        self._job = job

    def __iter__(self) -> Iterator[Info]:
        while (lines := self._job.poll(_POLL_SECONDS)) is not None:
            yield from map(_info_of, lines)
        for text in self._job.take_warnings():
            warnings.warn(text, stacklevel=2)

    def stop(self) -> None:
        """Safe from any thread."""
        self._job.stop()

    def wait(self) -> list[Info]:
        """The last lines, best first, once the search is over."""
        with self:
            for _ in self:
                pass
        return [_info_of(line) for line in self._job.latest()]

    def __enter__(self) -> Analysis:
        return self

    def __exit__(self, *_: object) -> None:
        self.stop()


class Engine:
    """It runs one search at a time. The next request stops an analysis, and waits for a move."""

    def __init__(self, options: Mapping[str, object] | None = None) -> None:
        self._core = _core.Engine()
        self._lock = threading.RLock()
        self._analysis: Analysis | None = None
        self.configure(options or {})

    def configure(self, options: Mapping[str, object]) -> None:
        """The options of the UCI-style protocol, such as Hash, Threads, Level and EndgamePath."""
        with self._lock:
            self._stop()
            for name, value in options.items():
                self._core.set_option(name, str(value))

    def new_game(self) -> None:
        """Forgets what earlier searches learned."""
        with self._lock:
            self._stop()
            self._core.new_game()

    def play(self, board: Board, limit: Limit, *, root_moves: Iterable[Move] = ()) -> PlayResult:
        with self._lock:
            info = self._start(board, limit, 1, root_moves, analysis=False).wait()[0]
        move, ponder, *_ = [*info.pv, None, None]
        return PlayResult(move, ponder, info)

    @overload
    def analyse(self, board: Board, limit: Limit, *, root_moves: Iterable[Move] = ()) -> Info: ...
    @overload
    def analyse(
        self, board: Board, limit: Limit, *, multipv: int, root_moves: Iterable[Move] = ()
    ) -> list[Info]: ...
    def analyse(
        self,
        board: Board,
        limit: Limit,
        *,
        multipv: int | None = None,
        root_moves: Iterable[Move] = (),
    ) -> Info | list[Info]:
        with self._lock:
            lines = self.analysis(
                board, limit, multipv=1 if multipv is None else multipv, root_moves=root_moves
            ).wait()
        return lines[0] if multipv is None else lines

    def analysis(
        self,
        board: Board,
        limit: Limit | None = None,
        *,
        multipv: int = 1,
        root_moves: Iterable[Move] = (),
    ) -> Analysis:
        """Starts a search and returns at once. With no limit it goes on until it is stopped."""
        return self._start(board, limit or Limit(), multipv, root_moves, analysis=True)

    def evaluate(self, board: Board) -> int | None:
        """The static value for the side to move; None if a capture is due or a side has won."""
        with self._lock:
            return self._core.evaluate(board)

    def _start(
        self, board: Board, limit: Limit, lines: int, only: Iterable[Move], *, analysis: bool
    ) -> Analysis:
        clocks, increments = (
            [limit.white_clock, limit.black_clock],
            [limit.white_inc, limit.black_inc],
        )
        limits = _core.Limits(
            limit.time,
            limit.depth,
            limit.nodes,
            clocks,
            increments,
            limit.remaining_moves,
            analysis,
        )
        with self._lock:
            self.configure({"MultiPV": lines})
            self._analysis = Analysis(self._core.start(board, limits, list(only)))
            return self._analysis

    def _stop(self) -> None:
        if self._analysis:
            self._analysis.stop()

    def __enter__(self) -> Engine:
        return self

    def __exit__(self, *_: object) -> None:
        self._stop()
