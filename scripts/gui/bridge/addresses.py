"""Network addresses: those to print, and those a request may name."""

from __future__ import annotations

import contextlib
import ipaddress
import socket
import struct
import sys

LOOPBACK = "127.0.0.1"
EVERY_INTERFACE = "0.0.0.0"


def reachable_at(host: str) -> list[str]:
    """The addresses to type in a browser for a server bound to `host`, this machine's first."""
    if host not in (EVERY_INTERFACE, "::"):
        return [f"[{host}]" if ":" in host else host]
    return [LOOPBACK, *(a for a in _interface_addresses() if not a.startswith("127."))]


def is_own_host(header: str, bound_to: str | None) -> bool:
    """Whether a Host header names this server; `bound_to` is the address given with --host.

    A foreign site can reach the server by pointing its own name here (DNS rebinding). It cannot
    make a browser send `localhost` or a bare address, so those are safe. The port is not compared,
    which lets a forwarded port work.
    """
    name, colon, port = header.lower().rpartition(":")
    if not (colon and port.isdigit()):
        name = header.lower()
    if name == "localhost" or (bound_to is not None and name == bound_to.lower()):
        return True
    try:
        return ipaddress.ip_address(name.strip("[]")).is_loopback or bound_to is not None
    except ValueError:
        return False


def _interface_addresses() -> list[str]:
    addresses: list[str] = []
    if sys.platform == "linux":
        # The host's own name often resolves to loopback here, so ask each interface instead.
        import fcntl

        get_address = 0x8915  # SIOCGIFADDR
        with socket.socket(socket.AF_INET, socket.SOCK_DGRAM) as probe:
            for _, name in socket.if_nameindex():
                with contextlib.suppress(OSError):  # An interface may have no address.
                    answer = fcntl.ioctl(probe, get_address, struct.pack("256s", name.encode()))
                    addresses.append(socket.inet_ntoa(answer[20:24]))
    else:
        with contextlib.suppress(OSError):
            addresses = socket.gethostbyname_ex(socket.gethostname())[2]
    return addresses
