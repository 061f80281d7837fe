"""`crownhead dxp` against a scripted peer on loopback, and against itself. Also run under Wine."""

import re
import resource
import signal
import socket
import subprocess
import tempfile
import time
import unittest
from pathlib import Path

from support import PATIENCE, UNDER_WINE, Session, run

NAME = "Peer".ljust(32)
QUICK = ("--hash", 1, "--depth", 2)
# A search that ends only when it is told to.
ENDLESS = ("--hash", 1, "--time", 100000)


def request(follower="Z", minutes="001", moves="000", start="A"):
    return f"R01{NAME}{follower}{minutes}{moves}{start}"


def setup(mover, size=50, **pieces):
    squares = ["e"] * size
    for letter, numbers in pieces.items():
        for number in numbers:
            squares[number - 1] = letter
    return f"B{mover}{''.join(squares)}"


# White's only move, 28x19, takes Black's last man.
LAST_CAPTURE = setup("W", w=[28], z=[23])


def tags(name, pdn):
    return re.findall(rf'^\[{name} "(.*)"\]', pdn, re.MULTILINE)


class Peer:
    """The other program's end of a connection."""

    def __init__(self, connection):
        self.socket = connection
        self.socket.settimeout(PATIENCE)
        self.socket.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)

    def send(self, *messages):
        self.socket.sendall("".join(message + "\0" for message in messages).encode())

    def receive(self):
        """The next message, or None once the connection is closed."""
        data = b""
        while (byte := self.socket.recv(1)) not in (b"\0", b""):
            data += byte
        return data.decode() if byte else None

    def ask(self, message):
        self.send(message)
        return self.receive()

    def start(self, **terms):
        answer = self.ask(request(**terms))
        assert re.fullmatch("ACrownhead.{23}0", answer), answer

    def __enter__(self):
        return self

    def __exit__(self, *_):
        self.socket.close()


class Listener(Session):
    """The program listening on a free port, with its notes and its PDN in one stream."""

    def __init__(self, *arguments, **options):
        super().__init__("dxp", "--listen", 0, *arguments, stderr=subprocess.STDOUT, **options)
        self.address = self.until("listening on")[-1].split()[-1]

    def call(self):
        port = int(self.address.split(":")[1])
        return Peer(socket.create_connection(("127.0.0.1", port), PATIENCE))

    def output(self):
        """What it printed about one caller."""
        return "\n".join(self.until("listening on"))


class Following(unittest.TestCase):
    def test_it_listens_on_loopback_only(self):
        with Listener(*QUICK) as engine:
            self.assertRegex(engine.address, r"^127\.0\.0\.1:\d+$")

    def test_a_low_skill_answers_without_using_the_clock(self):
        with Listener("--skill", 1) as engine, engine.call() as peer:
            peer.start(follower="W", minutes="999")
            self.assertRegex(peer.receive(), r"^M\d{4}3\d\d\d00$")

    def test_several_games_on_one_connection_are_saved(self):
        with Listener(*QUICK) as engine, engine.call() as peer:
            peer.start(follower="W", start=LAST_CAPTURE)
            self.assertEqual(peer.receive()[5:], "28190123")
            self.assertEqual(peer.ask("E10"), "E00")

            peer.start(follower="Z", start=LAST_CAPTURE, minutes="2.5")
            self.assertEqual(peer.ask("M000028190123"), "E10")
            peer.send("E00")

            peer.start(minutes=".17")
            self.assertRegex(peer.ask("M0000322800"), r"^M\d{4}(1[6-9]|20)2[1-5]00$")
            self.assertEqual(peer.ask("E21"), "E01")
            self.assertIsNone(peer.receive())
            peer.socket.close()
            pdn = engine.output()
        self.assertEqual(tags("Result", pdn), ["2-0", "2-0", "*"])
        self.assertEqual(tags("TimeControl", pdn), ["60", "150", "10.2"])
        self.assertEqual(tags("Black", pdn)[0], "Peer")
        self.assertEqual(len(tags("FEN", pdn)), 2)
        self.assertIn("1. 32-28", pdn)

    def test_a_claim_is_the_result_only_when_it_can_be_seen_to_be_true(self):
        with Listener(*QUICK) as engine, engine.call() as peer:
            for claim in "E30", "E20", "E10":
                peer.start()
                self.assertEqual(peer.ask(claim), "E00")
            peer.socket.close()
            pdn = engine.output()
        self.assertEqual(tags("Result", pdn), ["*", "*", "0-2"])
        self.assertEqual(tags("Termination", pdn)[0], "Peer claimed a win")

    def test_silent_callers_keep_their_place_and_block_nobody(self):
        with Listener(*QUICK) as engine, engine.call() as first, engine.call():
            with engine.call() as peer:
                peer.start()
            first.start()

    def test_a_caller_that_stalls_gives_way(self):
        with Listener(*QUICK) as engine, engine.call() as stalling, engine.call() as peer:
            stalling.start(minutes=".01")
            peer.send(request())
            self.assertRegex(stalling.receive(), "^C.*another caller is waiting")
            stalling.socket.close()
            self.assertRegex(peer.receive(), "^A.*0$")

    def test_messages_split_or_joined_across_reads(self):
        with Listener(*QUICK) as engine, engine.call() as peer:
            for byte in request().encode():
                peer.socket.sendall(bytes([byte]))
                time.sleep(0.001)
            peer.send("", "Cgood luck", "K0", "M0000322800")
            self.assertEqual([peer.receive()[0], peer.receive()[0]], ["A", "M"])
            engine.until("chat: good luck")

    def test_an_instant_move_does_not_share_a_read_with_the_answer(self):
        """pydraughts would drop it, and wait for ever."""
        with Listener(*QUICK) as engine, engine.call() as peer:
            start = time.monotonic()
            peer.start(follower="W", minutes="000", start=LAST_CAPTURE)
            self.assertEqual(peer.receive()[0], "M")
            self.assertGreater(time.monotonic() - start, 0.15)

    def test_take_backs(self):
        with Listener(*QUICK) as engine, engine.call() as peer:
            self.assertEqual(peer.ask("B001W"), "K2")
            peer.start()
            peer.ask("M0000322800")
            self.assertEqual(peer.ask("B009W"), "K2")
            self.assertEqual(peer.ask("B001Z"), "K0")
            self.assertEqual(peer.receive()[0], "M")
            self.assertEqual(peer.ask("B001W"), "K0")
            self.assertEqual(peer.ask("M0000312600")[0], "M")
            peer.socket.close()
            self.assertRegex(engine.output(), r"\n1\. 31-26 \d+-\d+ \*")

    def test_a_search_gives_way_to_a_take_back_or_the_end_of_the_game(self):
        with Listener(*ENDLESS) as engine, engine.call() as peer:
            peer.start(minutes="000")
            peer.send("M0000322800")
            self.assertEqual(peer.ask("B001W"), "K0")
            peer.send("M0000312600")
            self.assertEqual(peer.ask("E00"), "E00")

    def test_its_own_clock_bounds_a_search(self):
        with Listener(*ENDLESS) as engine, engine.call() as peer:
            peer.start(follower="W", minutes=".01")
            self.assertEqual(peer.receive()[0], "M")

    def test_the_game_ends_after_the_moves_agreed(self):
        with Listener(*QUICK) as engine, engine.call() as peer:
            peer.start(follower="W", moves="001")
            peer.receive()
            self.assertEqual(peer.ask("M0000162100"), "E00")

    def test_english_as_pydraughts_sends_it(self):
        options = ("--variant", "english", "--numbering", "pydraughts-0.6")
        with Listener(*QUICK, *options) as engine, engine.call() as peer:
            peer.start(minutes="000", start="BZeeZeeeeeeeeeeezeeeweeeeeeeeeeeeW")
            self.assertEqual(peer.receive()[5:], "14230118")

    def test_a_folder_without_databases_is_reported_and_play_goes_on(self):
        with Listener(*QUICK, "--endgame", "no such folder") as engine, engine.call() as peer:
            peer.start(follower="W")
            self.assertEqual(peer.receive()[0], "M")
            self.assertIn("no such folder", engine.until("warning")[-1])

    def test_a_request_that_cannot_be_met_is_refused_with_the_reason(self):
        cases = [("R02", "1", "version 2"), (request(start=setup("W", 32)), "2", "32 squares")]
        with Listener(*QUICK) as engine, engine.call() as peer:
            for message, code, reason in cases:
                self.assertEqual(peer.ask(message)[-1], code)
                self.assertRegex(peer.receive(), f"^C.*{reason}")
            peer.start()

    def test_a_fault_ends_the_game_and_the_next_caller_is_taken(self):
        faults = [
            ("M0000322300", "illegal move: 32-23"),
            ("M00", "ends before its time"),
            ("hello", "not a DXP message"),
            (None, "closed the connection"),
        ]
        with Listener(*QUICK) as engine:
            for message, cause in faults:
                with engine.call() as peer:
                    peer.start(minutes=".05")
                    if message:
                        self.assertRegex(peer.ask(message), f"^C.*{cause}")
                        self.assertEqual(peer.receive(), "E01")
                pdn = engine.output()
                self.assertEqual(tags("Result", pdn), ["*"])
                self.assertIn(cause, tags("Termination", pdn)[0])

    @unittest.skipIf(UNDER_WINE, "Windows has no such signal")
    def test_an_interrupt_tells_the_peer_and_saves_the_game(self):
        for number in signal.SIGINT, signal.SIGTERM, signal.SIGHUP:
            with Listener(*QUICK) as engine, engine.call() as peer:
                peer.start()
                peer.ask("M0000322800")
                engine.process.send_signal(number)
                self.assertEqual(peer.receive(), "E01")
                engine.until("1. 32-28")


class Initiating(unittest.TestCase):
    def test_it_proposes_the_terms_given_and_swaps_sides(self):
        terms = ("--games", 2, "--minutes", 0.5, "--moves", 40, "--fen", "W:W28:B23")
        with Listener(*QUICK, "--initiate", *terms) as engine, engine.call() as peer:
            self.assertRegex(peer.receive(), f"^R01Crownhead.{{23}}Z001040{LAST_CAPTURE}$")
            self.assertEqual(peer.ask(f"A{NAME}0")[5:], "28190123")
            self.assertEqual(peer.ask("E10"), "E00")
            self.assertEqual(peer.receive()[35], "W")
            peer.send(f"A{NAME}0", "M000028190123")
            self.assertEqual(peer.receive(), "E11")
            # Scan confirms, and may follow its own `E` with chat.
            peer.send("Cgame ended", "E01")
            peer.socket.close()
            self.assertEqual(engine.process.wait(PATIENCE), 0)

    def test_a_caller_that_never_answers_gives_way(self):
        with Listener(*QUICK, "--initiate") as engine, engine.call(), engine.call() as peer:
            self.assertRegex(peer.receive(), "^R01")

    def test_a_refusal_is_a_failure(self):
        with Listener(*QUICK, "--initiate") as engine, engine.call() as peer:
            peer.receive()
            peer.send(f"A{NAME}3")
            self.assertIn("accepts no games", engine.until("error")[-1])

    def test_whole_games_against_itself_in_both_roles(self):
        propose = ("--initiate", "--minutes", 1)
        for listener, caller in ((), propose), (propose, ()):
            with tempfile.TemporaryDirectory() as folder:
                path = Path(folder, "partijen é шашки.pdn")
                path.write_text("{kept}\n")
                with Listener(*QUICK, *listener, "--games", 2, "--pdn", path) as engine:
                    done = run("dxp", "--connect", engine.address, *QUICK, *caller, "--games", 2)
                    self.assertEqual((done.returncode, engine.process.wait(PATIENCE)), (0, 0))
                self.assertEqual(path.read_text(), "{kept}\n" + done.stdout.replace("\r", ""))
            self.assertEqual(len(tags("Result", done.stdout)), 2)
            self.assertNotIn("*", tags("Result", done.stdout))


class Failing(unittest.TestCase):
    def test_bad_usage(self):
        cases = [
            (("--listen", 0, "--connect", "127.0.0.1:0"), "either"),
            (("--listen", "many"), "port"),
            (("--listen", 0, "--minutes", 1), "--initiate"),
            (("--listen", 0, "--initiate", "--fen", "W:WK46,K47:BK1:H8"), "cannot carry"),
            (("--listen", 0, "--initiate", "--fen", "W:Wc3:Bf6"), "--variant"),
            (("--listen", 0, "--numbering", "mine"), "pydraughts-0.6"),
        ]
        for arguments, cause in cases:
            done = run("dxp", *arguments)
            self.assertEqual(done.returncode, 2)
            self.assertIn(cause, done.stderr)

    def test_a_port_that_is_taken_or_deaf(self):
        with socket.socket() as held:
            held.bind(("127.0.0.1", 0))
            address = f"127.0.0.1:{held.getsockname()[1]}"
            done = run("dxp", "--connect", address)
            self.assertEqual(done.returncode, 1)
            self.assertIn(f"cannot connect to {address}", done.stderr)
            held.listen()
            done = run("dxp", "--listen", address)
            self.assertEqual(done.returncode, 1)
            self.assertIn(f"cannot listen on {address}", done.stderr)

    @unittest.skipIf(UNDER_WINE, "Windows has no such limit")
    def test_a_full_disk_leaves_no_half_game_and_prints_it(self):
        def fill_disk():
            resource.setrlimit(resource.RLIMIT_FSIZE, (100, 100))

        with tempfile.TemporaryDirectory() as folder:
            path = Path(folder, "games.pdn")
            path.write_text("{kept}\n")
            with Listener(*QUICK, "--pdn", path, preexec_fn=fill_disk) as engine:
                with engine.call() as peer:
                    peer.start()
                    peer.ask("M0000322800")
                self.assertIn("1. 32-28", "\n".join(engine.until("error: cannot write")))
            self.assertEqual(path.read_text(), "{kept}\n")

    def test_a_file_that_cannot_be_written_is_reported_before_any_game(self):
        with tempfile.TemporaryDirectory() as folder:
            done = run("dxp", "--listen", 0, "--pdn", Path(folder, "missing", "games.pdn"))
        self.assertEqual(done.returncode, 1)
        self.assertIn("cannot write", done.stderr)
