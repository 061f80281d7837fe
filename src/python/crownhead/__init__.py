"""Checkers and other draughts, in the manner of python-chess.

The modules `pdn`, `engine` and `endgame` read games, search positions and probe databases.
"""

from typing import Final

from ._core import Board, Error, Move, Outcome, Piece, variant_names, version

__all__ = ["BLACK", "VARIANTS", "WHITE", "Board", "Color", "Error", "Move", "Outcome", "Piece"]
__version__ = version

Color = bool
VARIANTS = variant_names()
WHITE: Final = True
BLACK: Final = False
