"""The installed Python package."""

import copy
import signal
import tempfile
import threading
import unittest
from pathlib import Path

import crownhead
from crownhead import Board, pdn
from crownhead.endgame import Tablebase
from crownhead.engine import Engine, Limit

SHOT = "W:W19,27,31:B5,12,17"
ANNOTATED = """[Event "Müller's"] [GameType "21"] [Result "1-0"]
{Before.} 1. 11-15! $14 {Usual.} ({Or} 1. 9-14 22-18 (1... 23-19)) {After.} 1... 23-19
/FEN "W:W22:B9"/ 22-17 1-0"""


def leaves(board, depth):
    if depth == 0:
        return 1
    total = 0
    for move in board.legal_moves:
        board.push(move)
        total += leaves(board, depth - 1)
        board.pop()
    return total


class Boards(unittest.TestCase):
    def test_pushing_and_popping_count_the_published_perft(self):
        for variant, expected in ("english", 7361), ("international", 27117), ("russian", 7482):
            board = Board(variant=variant)
            self.assertEqual((leaves(board, 5), board.perft(5)), (expected, expected))

    def test_two_ways_round_a_capture_are_one_move_and_two_captures_are_two(self):
        self.assertEqual(len(Board("W:WK30:B17,18,25,26").legal_moves), 1)
        board = Board("B:W6,7,14,15:B2")
        self.assertEqual(sorted(map(str, board.legal_moves)), ["2x11x18", "2x9x18"])
        self.assertEqual(len(set(board.legal_moves)), 2)
        with self.assertRaisesRegex(crownhead.Error, "2x9x18"):
            board.push_pdn("2x18")

    def test_bad_input_raises_and_changes_nothing(self):
        board = Board()
        move = board.push_pdn("11-15")
        for bad in (
            lambda: board.push(move),
            lambda: board.piece_at(33),
            lambda: board.perft(-1),
            lambda: Board("W:W99:B1"),
            lambda: Board(variant="chess"),
        ):
            self.assertRaises(ValueError, bad)
        self.assertEqual((board.move_stack, board.pop(), board), ([move], move, Board()))
        self.assertRaises(IndexError, board.pop)
        self.assertNotEqual(board, None)

    def test_a_copy_is_its_own_and_a_game_ends(self):
        board = Board("B:W18:B14")
        for other in board.copy(), copy.copy(board), copy.deepcopy(board):
            other.push_pdn("14x23")
            self.assertEqual((other.result(), other.outcome().winner), ("1-0", crownhead.BLACK))
        self.assertEqual((board.result(), board.outcome()), ("*", None))
        self.assertEqual(board.piece_map()[18].symbol(), "w")

    def test_house_rules_go_with_a_board_into_its_game(self):
        board = Board("B:W14,23:B9", rules="optional-captures")
        self.assertEqual(sorted(map(str, board.legal_moves)), ["9-13", "9x18x27"])
        board.push_pdn("9-13")
        read = pdn.read_game(str(pdn.Game.from_board(board)))
        self.assertEqual(read.end().board().rules, "optional-captures")


class Games(unittest.TestCase):
    def test_a_game_is_the_same_after_its_nodes_are_made(self):
        game = pdn.read_game(ANNOTATED)
        untouched, moves = str(game), game.mainline_moves()
        self.assertEqual([node.starting_comment for node in game.variations], ["", "Or"])
        self.assertEqual((str(game), game.mainline_moves()), (untouched, moves))
        self.assertIn("{After.}", untouched)
        self.assertEqual(game.end().board().fen(), "B:W17:B9")

    def test_an_illegal_line_adds_nothing(self):
        game = pdn.Game()
        move = Board().parse_pdn("11-15")
        self.assertRaises(crownhead.Error, game.add_line, [move, move])
        self.assertEqual(game.variations, [])

    def test_a_file_in_a_code_page_is_read_past_a_bad_game(self):
        with tempfile.TemporaryDirectory() as folder:
            path = Path(folder, "games.pdn")
            path.write_bytes(('[GameType "21"] 1. 11-18 *\n\n' + ANNOTATED).encode("cp1252"))
            bad, good = pdn.read_games(path, encoding="windows-1252")
            with self.assertWarnsRegex(UserWarning, "UTF-8"):
                list(pdn.read_games(path, encoding="UTF-8"))
            self.assertRaises(crownhead.Error, pdn.read_games, Path(folder, "missing.pdn"))
        self.assertIn("line 1", bad.errors[0])
        self.assertRaises(crownhead.Error, str, bad)
        self.assertEqual((good.headers["Event"], good.errors), ("Müller's", []))


class Searches(unittest.TestCase):
    def test_other_threads_run_during_a_search_and_can_stop_it(self):
        analysis = Engine().analysis(Board())
        threading.Timer(0.05, analysis.stop).start()
        self.assertIn(analysis.wait()[0].pv[0], Board().legal_moves)

    def test_ctrl_c_ends_a_search_and_the_engine_goes_on(self):
        # A job in the background starts with the signal ignored.
        signal.signal(signal.SIGINT, signal.default_int_handler)
        engine = Engine()
        threading.Timer(0.05, signal.raise_signal, [signal.SIGINT]).start()
        self.assertRaises(KeyboardInterrupt, engine.play, Board(), Limit(time=1000))
        self.assertEqual(str(engine.play(Board(SHOT), Limit(depth=12)).move), "19-16")

    def test_the_next_request_stops_an_analysis(self):
        engine = Engine({"Hash": 1, "OwnBook": False})
        first = engine.analysis(Board(variant="international"))
        lines = engine.analyse(Board(), Limit(depth=4), multipv=3)
        self.assertEqual([info.multipv for info in lines], [1, 2, 3])
        self.assertTrue(first.wait())

    def test_limits_and_options_are_checked(self):
        engine = Engine()
        self.assertRaisesRegex(ValueError, "must end", engine.play, Board(), Limit(white_clock=1))
        self.assertRaises(ValueError, engine.play, Board(), Limit(depth=0))
        self.assertRaisesRegex(ValueError, "Hsah", engine.configure, {"Hsah": 1})
        self.assertIsNone(engine.play(Board("W:W5:B1"), Limit(depth=1)).move)
        self.assertIsNotNone(engine.play(Board(), Limit(black_clock=0.1)).move)

    def test_the_databases_tell_theory_from_this_games_result(self):
        tablebase = Tablebase("none")
        self.assertIsNone(tablebase.probe(Board()))
        self.assertEqual(tablebase.get_wdl(Board("W:WK14,K15:BK1")), 1)
        late = Board("W:WK14,K15:BK1:H79:F60")
        self.assertEqual((tablebase.get_theory(late), tablebase.get_wdl(late)), (1, 0))


if __name__ == "__main__":
    unittest.main()
