"""`mock_dxp.py PORT [MESSAGE]` calls a DXP host on loopback, accepts its game, and then sends
MESSAGE in place of a move. `crash` exits instead, and no message leaves the host waiting.
"""

import socket
import sys

port, *answer = sys.argv[1:]
with socket.create_connection(("127.0.0.1", int(port))) as host:
    while message := b"".join(iter(lambda: host.recv(1) or b"\0", b"\0")):
        if message.startswith(b"R"):
            host.sendall(b"A" + b"Mock".ljust(32) + b"0\0")
            if answer == ["crash"]:
                sys.exit(3)
            host.sendall("".join(word + "\0" for word in answer).encode())
