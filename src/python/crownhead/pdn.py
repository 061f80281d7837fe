"""Games in Portable Draughts Notation, with their comments and variations."""

from __future__ import annotations

import json
import os
from collections.abc import Iterable, Iterator
from typing import Any

from . import _core
from ._core import Board, Move

__all__ = ["Game", "GameNode", "read_game", "read_games", "read_text"]

_Json = dict[str, Any]


class GameNode:
    """A position of a game. The first of its variations carries its line on."""

    def __init__(self, parent: GameNode | None, move: Move | None, fen: str | None = None) -> None:
        self.parent = parent
        self.move = move
        self.fen = fen
        """In place of a move, a position that is set up in mid-game."""
        self.mark = ""
        self.nags: list[int] = []
        self.starting_comment = ""
        self.closing_comment = ""
        """These two stand before and after the variation that this node begins."""
        self._comment = ""
        self._variations: list[GameNode] = []

    def _load(self) -> None:
        """Only a whole game has anything left to do."""

    @property
    def comment(self) -> str:
        self._load()
        return self._comment

    @comment.setter
    def comment(self, text: str) -> None:
        self._load()
        self._comment = text

    @property
    def variations(self) -> list[GameNode]:
        self._load()
        return self._variations

    def next(self) -> GameNode | None:
        return self.variations[0] if self.variations else None

    def mainline(self) -> Iterator[GameNode]:
        node = self.next()
        while node:
            yield node
            node = node.next()

    def mainline_moves(self) -> list[Move]:
        """As far as any position that is set up in mid-game."""
        moves = []
        for node in self.mainline():
            if node.move is None:
                break
            moves.append(node.move)
        return moves

    def end(self) -> GameNode:
        return [self, *self.mainline()][-1]

    def board(self) -> Board:
        path = []
        node = self
        while node.parent:
            path.append(node)
            node = node.parent
        board = node.board()
        for step in reversed(path):
            board = step._applied_to(board)
        return board

    def add_variation(self, move: Move, *, comment: str = "") -> GameNode:
        """The first that is added becomes the main line."""
        return self.add_line([move], comment=comment)

    def add_line(self, moves: Iterable[Move], *, comment: str = "") -> GameNode:
        """Returns the last node, which gets the comment. With an illegal move, nothing is added."""
        line, board, node = list(moves), self.board(), self
        for move in line:
            board.push(move)
        for move in line:
            node = node._add(move)
        node.comment = comment or node.comment
        return node

    def _add(self, move: Move | None, fen: str | None = None) -> GameNode:
        self.variations.append(GameNode(self, move, fen))
        return self.variations[-1]

    def _applied_to(self, board: Board) -> Board:
        if self.move is None:
            return board.with_fen(str(self.fen))
        board.push(self.move)
        return board

    def _read(self, steps: list[_Json], board: Board) -> None:
        parent = self
        for step in steps:
            node = parent._add(
                board.parse_pdn(step["move"]) if "move" in step else None, step.get("fen")
            )
            node.mark, node.nags = step.get("mark", ""), step.get("nags", [])
            node.comment = step.get("comment", "")
            for line in step.get("variations", []):
                before, after = line.get("comment", ""), line.get("comment_after", "")
                parent._read(line["moves"], board.copy())
                if line["moves"]:
                    first = parent.variations[-1]
                    first.starting_comment, first.closing_comment = before, after
                else:
                    node.comment = " ".join(filter(None, [node.comment, before, after]))
            board, parent = node._applied_to(board), node

    def _step(self) -> _Json:
        siblings = self.parent.variations if self.parent else []
        lines = [
            {
                "comment": first.starting_comment,
                "moves": [node._step() for node in (first, *first.mainline())],
                "comment_after": first.closing_comment,
            }
            for first in (siblings[1:] if siblings[0] is self else [])
        ]
        place = {"fen": self.fen} if self.move is None else {"move": self.move.pdn()}
        return {
            **place,
            "mark": self.mark,
            "nags": self.nags,
            "comment": self.comment,
            "variations": lines,
        }


class Game(GameNode):
    """The start of a game. `str(game)` is strict PDN."""

    def __init__(self, board: Board | None = None, *, _record: _core.Record | None = None) -> None:
        """It takes the board's moves, and its result if the rules have ended it."""
        super().__init__(None, None)
        self._record = _record or _core.Record(board or Board())
        self._is_loaded = False
        self.headers: dict[str, str] = self._record.tags()
        """The tags, except those that follow from the board, such as FEN and GameType."""
        error = self._record.error()
        self.errors: list[str] = [error] if error else []
        """Of a game with an error, only the headers can be relied on."""
        self.warnings: list[str] = self._record.warnings()

    @classmethod
    def from_board(cls, board: Board) -> Game:
        return cls(board)

    def board(self) -> Board:
        return self._record.start()

    def mainline_moves(self) -> list[Move]:
        return super().mainline_moves() if self._is_loaded else self._record.main_line()

    def _load(self) -> None:
        """Nodes cost far more than reading does, so they wait until they are wanted."""
        if not self._is_loaded:
            self._is_loaded = True
            tree = json.loads(self._record.tree())
            self._comment = tree.get("comment", "")
            self._read(tree["moves"], self.board())

    def __str__(self) -> str:
        if self.errors:
            raise _core.Error(f"a game that could not be read cannot be written: {self.errors[0]}")
        tags = dict(self.headers)
        tree = json.loads(self._record.tree()) | {"result": tags.pop("Result", "*"), "tags": tags}
        if self._is_loaded:
            tree |= {"comment": self.comment, "moves": [node._step() for node in self.mainline()]}
        return _core.write_pdn(json.dumps(tree))


def _games_of(reader: _core.Reader) -> Iterator[Game]:
    while record := reader.next():
        yield Game(_record=record)


def read_games(
    path: str | os.PathLike[str], *, variant: str | None = None, encoding: str = ""
) -> Iterator[Game]:
    """The games of a file of any size, one at a time. Its encoding is detected unless given."""
    return _games_of(_core.Reader.of_file(os.fspath(path), variant, encoding))


def read_text(text: str, *, variant: str | None = None) -> Iterator[Game]:
    return _games_of(_core.Reader.of_text(text, variant))


def read_game(text: str, *, variant: str | None = None) -> Game | None:
    """The first game of a text."""
    return next(read_text(text, variant=variant), None)
