"""The embedded server's names and places. Settings import this, so it starts nothing."""

import hashlib
import os
from pathlib import Path

from config.home import home

DATABASE = "obelus"
APP_ROLE = "obelus_app"
ADMIN_ROLE = "obelus_admin"
SUPERUSER = "postgres"
PORT = 5432  # only names the socket file: the server does not listen on TCP

SOCKET_PATH_BYTES = 103  # macOS's limit; Linux allows four more


def server_folder() -> Path:
    """All that the server's user owns."""
    return home() / "postgres"


def data_folder() -> Path:
    return server_folder() / "data"


def log_file() -> Path:
    return home() / "postgres.log"


def binaries_record() -> Path:
    return home() / "postgres-binaries"


def socket_folder() -> Path:
    """The socket is in the data folder, closed to other users. Clients may need a short link to get there."""
    data = os.fsencode(data_folder())
    fits = len(data) + len(f"/.s.PGSQL.{PORT}") <= SOCKET_PATH_BYTES
    if fits and b"," not in data:  # libpq reads a comma as a list of hosts
        return data_folder()
    # Not TMPDIR, which can be long too, and can differ between commands that share the server.
    return Path("/tmp") / f"obelus-{os.geteuid()}-{hashlib.sha256(data).hexdigest()[:16]}"
