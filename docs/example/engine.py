#!/usr/bin/env python3
"""The least that can play English checkers in `crownhead match`. It makes any legal move."""

import itertools
import sys
from collections.abc import Iterator

Board = dict[int, str]  # By square: "b" or "w" for a man, and "B" or "W" for a king.
PLACE = {n: ((n - 1) // 4, 2 * ((n - 1) % 4) + 1 - (n - 1) // 4 % 2) for n in range(1, 33)}
SQUARE = {place: n for n, place in PLACE.items()}
START = "B:W{}:B{}".format(*(",".join(map(str, range(n, n + 12))) for n in (21, 1)))


def moves_from(board: Board, at: int, piece: str, jumped: list[int]) -> Iterator[str]:
    """Its jumps, such as "9x18x27", and its plain moves unless it has already jumped."""
    row, column = PLACE[at]
    for down in {"b": [1], "w": [-1]}.get(piece, [1, -1]):
        for right in 1, -1:
            near, far = (SQUARE.get((row + i * down, column + i * right), 0) for i in (1, 2))
            is_foe = board.get(near, piece).lower() != piece.lower()
            if is_foe and near not in jumped and far and far not in board:
                more = list(moves_from(board, far, piece, [*jumped, near])) or [str(far)]
                yield from (f"{at}x{rest}" for rest in more)
            elif near and near not in board and not jumped:
                yield f"{at}-{near}"


def best_move(words: list[str]) -> str:
    """`words` follow "position". Put your search here."""
    turn, *lists = (START if words[0] == "startpos" else words[1]).split(":")[:3]
    pieces = [(side[0], n) for side in lists for n in side[1:].split(",") if n]
    board = {int(n.lstrip("K")): side if n[0] == "K" else side.lower() for side, n in pieces}
    for move in words[words.index("moves") + 1 :] if "moves" in words else []:
        path = [int(square) for square in move.replace("x", "-").split("-")]
        piece = board.pop(path[0])
        for (r1, c1), (r2, c2) in itertools.pairwise(PLACE[n] for n in path if "x" in move):
            del board[SQUARE[(r1 + r2) // 2, (c1 + c2) // 2]]
        board[path[-1]] = piece.upper() if PLACE[path[-1]][0] in (0, 7) else piece
        turn = "W" if turn == "B" else "B"
    moves: list[str] = []
    for at in [n for n in board if board[n].upper() == turn]:
        moves += moves_from({n: board[n] for n in board if n != at}, at, board[at], [])
    return next(iter([move for move in moves if "x" in move] or moves), "(none)")


position = ["startpos"]
for line in sys.stdin:
    command, *words = line.split() or [""]
    if command == "position":
        position = words
    elif command in ("uci", "isready"):
        print("uciok" if command == "uci" else "readyok", flush=True)
    elif command == "stop" or (command == "go" and "infinite" not in words):
        print("bestmove", best_move(position), flush=True)
    elif command == "quit":
        break
