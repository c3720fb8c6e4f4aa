"""Running PostgreSQL's own programs as the role that owns the tables."""

import os
import subprocess
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from tempfile import TemporaryFile
from typing import IO, Any

from django.db import connections
from psycopg.conninfo import make_conninfo

from accounts.errors import Refused
from config.database import one_row, refuse_bound_admin
from config.postgres.binaries import client_binaries


def require_admin() -> None:
    if "admin" not in connections:
        raise Refused("Only the tables' owner sees every agency. Set DATABASE_ADMIN_URL to that role.")
    refuse_bound_admin()


def ask(query: str) -> Any:
    return one_row("admin", query)[0]


def postgres_major() -> int:
    return int(ask("SHOW server_version_num")) // 10_000


@contextmanager
def running(program: str, *arguments: str, is_fed: bool = False) -> Iterator[IO[bytes]]:
    """Its output; or its input, if it `is_fed`. If it fails, the block is refused in its words."""
    given = connections["admin"].settings_dict
    named = {"dbname": given["NAME"], "user": given["USER"], "host": given["HOST"], "port": given["PORT"]}
    address = make_conninfo(**{name: value for name, value in (named | given["OPTIONS"]).items() if value})
    password = {"PGPASSWORD": given["PASSWORD"]} if given["PASSWORD"] else {}  # arguments are public
    file = str(client_binaries(postgres_major()) / program)
    command = [file, "--no-password", "--dbname", address, *arguments]
    stdin, stdout = (subprocess.PIPE, subprocess.DEVNULL) if is_fed else (subprocess.DEVNULL, subprocess.PIPE)
    with TemporaryFile("w+", errors="replace") as said:
        process = subprocess.Popen(
            command, stdin=stdin, stdout=stdout, stderr=said, env=os.environ | password
        )
        with suppress(BrokenPipeError), process:  # it has given up, and its status says so
            pipe = process.stdin or process.stdout
            assert pipe
            yield pipe
        if process.wait():
            said.seek(0)
            reasons = [line.strip() for line in said if "error" in line.lower()] or ["it gave no reason"]
            raise Refused(f"{program} failed, and nothing was changed: {reasons[0]}")
