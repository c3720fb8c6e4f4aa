"""The web app's listening socket."""

import errno
import socket
from contextlib import closing
from http import HTTPStatus
from http.client import HTTPConnection, HTTPException

from accounts.errors import Refused

LOOPBACK = "127.0.0.1"
EVERY_ADDRESS = "0.0.0.0"
USUAL_PORTS = range(8000, 8100)
PROBE_SECONDS = 5  # the first request imports every view
RETRY_HINT = "Choose another with --port or --host."


def listen(host: str, port: int | None) -> socket.socket:
    """Without a port, the first free one from 8000."""
    for candidate in USUAL_PORTS if port is None else [port]:
        try:
            listener = socket.create_server((host, candidate), backlog=socket.SOMAXCONN)
        except OSError as error:
            if port is None and error.errno == errno.EADDRINUSE:
                continue
            reason = (error.strerror or str(error)).split(" (")[0]
            raise Refused(f"Cannot listen on {host}, port {candidate}: {reason}. {RETRY_HINT}") from error
        listener.setblocking(False)  # as Twisted requires
        return listener
    raise Refused(f"Ports {USUAL_PORTS[0]} to {USUAL_PORTS[-1]} are all in use. {RETRY_HINT}")


def address_of(listener: socket.socket) -> str:
    """The host and port by which this machine reaches the socket."""
    host, port = listener.getsockname()
    return f"{LOOPBACK if host == EVERY_ADDRESS else host}:{port}"


def is_healthy(listener: socket.socket) -> bool:
    try:
        with closing(HTTPConnection(address_of(listener), timeout=PROBE_SECONDS)) as connection:
            connection.request("GET", "/healthz", headers={"Host": LOOPBACK})
            return connection.getresponse().status == HTTPStatus.OK
    except (OSError, HTTPException):
        return False
