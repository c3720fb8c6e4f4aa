"""Creates, starts and stops the embedded server.

Every command that uses it holds a shared lock on the server's folder, and the last one out stops it.
Arrivals and departures take turns, under an exclusive lock on OBELUS_HOME.
"""

import fcntl
import os
import shutil
import signal
import subprocess
import time
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager, suppress
from pathlib import Path

from psycopg import pq
from psycopg.conninfo import make_conninfo

from accounts.errors import Refused
from config.home import home, make_home, unusable_home
from config.postgres import layout
from config.postgres.account import LOCALE, Account
from config.postgres.binaries import find_binaries
from config.postgres.locks import is_locked, locked

PATIENCE_SECONDS = 60  # pg_ctl's own, which allows for crash recovery or a last checkpoint
POLL_SECONDS = 0.02
FAST_SHUTDOWN = signal.SIGINT  # to PostgreSQL: end every session, checkpoint, and go
# A server that has just died or stopped holds its data folder until its last process has gone.
START_ATTEMPTS = 4
RETRY_SECONDS = 0.5

FIRST_STATEMENTS = f"""
CREATE ROLE {layout.ADMIN_ROLE} LOGIN BYPASSRLS
CREATE ROLE {layout.APP_ROLE} LOGIN
CREATE DATABASE {layout.DATABASE} OWNER {layout.ADMIN_ROLE}
"""
# The socket goes in the data folder, whose permissions are what keeps other users out.
SERVER_OPTIONS = ("-p", str(layout.PORT), "-c", "listen_addresses=", "-c", "unix_socket_directories=.")
# A failed statement, its error and the row that broke a rule may each quote a brief.
DISCREET_LOG = ("--log_min_messages=log", "--log_min_error_statement=panic", "--log_error_verbosity=terse")

# The server that this process started, by home. PostgreSQL takes an unreaped one for one still running.
_started: dict[Path, subprocess.Popen[bytes]] = {}


@contextmanager
def embedded_server() -> Iterator[None]:
    """Keep the server running for the length of the block, adopting one that is already there."""
    with ExitStack() as on_exit:
        try:
            with locked(make_home()):
                account = Account.for_folder(layout.server_folder())
                on_exit.callback(_stop_if_unused)
                on_exit.enter_context(locked(layout.server_folder(), fcntl.LOCK_SH))
                _ensure_running(account)
        except OSError as error:
            raise unusable_home(error) from error
        yield


def revive() -> None:
    """Start the server again if it has died under a long-lived command."""
    with locked(home()):
        _ensure_running(Account.for_folder(layout.server_folder()))


def _ensure_running(account: Account) -> None:
    _link_socket_folder()
    if _comes_up():
        return
    binaries = find_binaries(account)
    with account.way_into(layout.server_folder()) as (folder, keep):
        if not layout.data_folder().exists():
            _create(account, binaries, folder, keep)
        for _ in range(START_ATTEMPTS):
            _end_own_server()
            with open(layout.log_file(), "ab", opener=_open_privately) as log:
                command = (binaries / "postgres", "-D", folder / "data", *SERVER_OPTIONS, *DISCREET_LOG)
                _started[home()] = account.start(*command, output=log, keep=keep)
            if _comes_up():
                return
            time.sleep(RETRY_SECONDS)
    said = _last_words(layout.log_file().read_text(errors="replace"))
    raise Refused(f"The embedded PostgreSQL did not start: {said} Its log is {layout.log_file()}.")


def _create(account: Account, binaries: Path, folder: Path, keep: tuple[int, ...]) -> None:
    """Build under another name and rename, so that a data folder is either whole or absent."""
    draft = layout.server_folder() / "draft"
    shutil.rmtree(draft, ignore_errors=True)
    data = ("-D", folder / draft.name)
    try:
        options = ("-U", layout.SUPERUSER, "--auth-local=trust", "--auth-host=reject", f"--locale={LOCALE}")
        account.run(binaries / "initdb", *data, *options, keep=keep)
        alone = (binaries / "postgres", "--single", *data, "-c", "exit_on_error=on", "postgres")
        account.run(*alone, stdin=FIRST_STATEMENTS, keep=keep)
    except subprocess.CalledProcessError as error:
        raise Refused(
            f"The embedded PostgreSQL could not be set up in {home()}: {_last_words(error.output)} "
            "Set OBELUS_HOME to another folder, or set DATABASE_URL."
        ) from error
    draft.rename(layout.data_folder())


def _comes_up() -> bool:
    """Wait while there is hope: a server answers "not yet", or this process's own is still alive."""
    own, deadline = _started.get(home()), time.monotonic() + PATIENCE_SECONDS
    while (state := _ping()) != pq.Ping.OK:
        has_hope = state == pq.Ping.REJECT or (own and own.poll() is None)
        if not has_hope or time.monotonic() > deadline:
            return False
        time.sleep(POLL_SECONDS)
    return True


def _stop_if_unused() -> None:
    with suppress(FileNotFoundError), locked(home()):  # the home may have been deleted meanwhile
        if is_locked(layout.server_folder()):
            return
        _end_own_server()
        if _owns_socket_folder():
            _end_adopted_server()
            if layout.socket_folder() != layout.data_folder():
                layout.socket_folder().unlink()


def _end_own_server() -> None:
    if server := _started.pop(home(), None):
        server.send_signal(FAST_SHUTDOWN)
        server.communicate()


def _end_adopted_server() -> None:
    if _ping() == pq.Ping.NO_RESPONSE:  # after a crash, the number in the file may belong to a stranger
        return
    pid_file = layout.data_folder() / "postmaster.pid"
    deadline = time.monotonic() + PATIENCE_SECONDS
    with suppress(ProcessLookupError):
        os.kill(int(pid_file.read_text().split()[0]), FAST_SHUTDOWN)
        while pid_file.exists() and time.monotonic() < deadline:
            time.sleep(POLL_SECONDS)


def _ping() -> pq.Ping:
    address = make_conninfo(
        host=str(layout.socket_folder()), port=layout.PORT, user=layout.APP_ROLE, dbname=layout.DATABASE
    )
    return pq.Ping(pq.PGconn.ping(os.fsencode(address)))


def _link_socket_folder() -> None:
    link = layout.socket_folder()
    if link != layout.data_folder():
        with suppress(FileExistsError):
            link.symlink_to(layout.data_folder())
    if not _owns_socket_folder():
        raise Refused(
            f"{link} is not Obelus's link to its database. Remove it, or use a shorter OBELUS_HOME."
        )


def _owns_socket_folder() -> bool:
    """Anyone can put a name in /tmp, so a link there counts only if it is this user's and leads home."""
    link = layout.socket_folder()
    return link == layout.data_folder() or (
        link.is_symlink() and link.lstat().st_uid == os.geteuid() and link.readlink() == layout.data_folder()
    )


def _open_privately(path: str, flags: int) -> int:
    return os.open(path, flags, 0o600)


def _last_words(output: str) -> str:
    lines = output.strip().splitlines() or ["it gave no reason"]
    errors = [line for line in lines if any(level in line for level in ("FATAL", "PANIC", "error:"))]
    return (errors or lines)[-1].rstrip(".") + "."
