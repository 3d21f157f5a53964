"""Opening the screen's port, and the addresses that people can reach it by."""

import contextlib
import errno
import ipaddress
import socket

from ..errors import BadInput, cause

LOOPBACK = "127.0.0.1"
NEXT_PORTS, LAST_PORT = 1024, 65535  # Enough to get past all that only root may use.


def bound(host: str, port: int) -> socket.socket:
    """Listen on the port, or on the next that is free, so that a restart has the same one."""
    family = socket.AF_INET6 if ":" in host else socket.AF_INET
    try:
        for each in range(port, min(port + NEXT_PORTS, LAST_PORT + 1)):
            try:
                return socket.create_server((host, each), family=family)
            except OSError as error:
                if error.errno not in (errno.EADDRINUSE, errno.EACCES):
                    raise
        return socket.create_server((host, 0), family=family)
    except OSError as error:
        cure = "Give one of this computer's addresses, or 0.0.0.0 for all."
        raise BadInput(f"Cannot open the screen on {host}: {cause(error)}. {cure}") from error
    except (TypeError, UnicodeError) as error:
        raise BadInput(f"{host!r} is not an address.") from error


def nearest(listener: socket.socket) -> str:
    """Return the address for this computer's own browser, which trusts loopback to stay awake."""
    host = listener.getsockname()[0]
    if ipaddress.ip_address(host).is_unspecified:
        host = "::1" if ":" in host else LOOPBACK
    return f"[{host}]" if ":" in host else str(host)


def reachable(listener: socket.socket) -> str:
    """Return the address to print: for "all addresses", the one on the local network."""
    if listener.getsockname()[0] == "0.0.0.0":
        with contextlib.suppress(OSError), socket.socket(type=socket.SOCK_DGRAM) as probe:
            probe.connect(("192.0.2.1", 9))  # This only looks up a route. Nothing is sent.
            return str(probe.getsockname()[0])
    return nearest(listener)
