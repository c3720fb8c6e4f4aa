"""Runs PostgreSQL's programs as a user that they accept: the current one, unless that is root."""

import os
import pwd
import subprocess
import sys
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from dataclasses import dataclass
from pathlib import Path
from typing import IO

from accounts.errors import Refused
from config.home import is_root

# Any UTF-8 locale will do, so that UPPER and ILIKE work beyond ASCII. Each system is sure to have its own.
LOCALE = "en_US.UTF-8" if sys.platform == "darwin" else "C.UTF-8"
OPEN_FILES = Path("/proc/self/fd")


@dataclass(frozen=True)
class Account:
    """`None` stands for the current user and group."""

    uid: int | None = None
    gid: int | None = None

    @classmethod
    def for_folder(cls, folder: Path) -> "Account":
        """The account that owns `folder`, which is made for it if need be."""
        folder.mkdir(mode=0o700, exist_ok=True)
        if not is_root():
            return cls()
        if folder.stat().st_uid == 0:
            user = _unprivileged_user()
            os.chown(folder, user.pw_uid, user.pw_gid)
        return cls(folder.stat().st_uid, folder.stat().st_gid)

    def start(
        self, *command: str | Path, output: IO[bytes] | int = subprocess.PIPE, keep: tuple[int, ...] = ()
    ) -> subprocess.Popen[bytes]:
        return subprocess.Popen(
            command,
            user=self.uid,
            group=self.gid,
            extra_groups=None if self.uid is None else [],
            cwd="/",
            env={"PATH": os.defpath, "LC_ALL": LOCALE, "TZ": "UTC"},  # no vendor's key, no stray PG* variable
            stdin=subprocess.PIPE,
            stdout=output,
            stderr=subprocess.STDOUT,
            pass_fds=keep,
            start_new_session=True,  # Ctrl-C in one terminal must not stop a server that others use
        )

    def run(self, *command: str | Path, stdin: str = "", keep: tuple[int, ...] = ()) -> str:
        """The program's output. Raises CalledProcessError if it fails."""
        with self.start(*command, keep=keep) as process:
            try:
                output = process.communicate(stdin.encode())[0].decode(errors="replace")
            finally:
                process.wait()  # even on Ctrl-C, or initdb would race the next command
        if process.returncode:
            raise subprocess.CalledProcessError(process.returncode, command, output)
        return output

    @contextmanager
    def way_into(self, folder: Path) -> Iterator[tuple[Path, tuple[int, ...]]]:
        """A path by which this account reaches its own `folder`, and the descriptors that the path needs.

        A parent may be closed to the account, as root's temporary folders are. Root then opens the
        folder and hands it over, which gives access to that one folder and changes no permission.
        """
        if self._can_enter(folder):
            yield folder, ()
            return
        if not OPEN_FILES.is_dir():
            raise Refused(
                f"PostgreSQL will not run as root, and no other user can reach {folder}. "
                "Set OBELUS_HOME to a folder that others can pass through, or run Obelus as another user."
            )
        descriptor = os.open(folder, os.O_RDONLY | os.O_DIRECTORY)
        try:
            yield OPEN_FILES / str(descriptor), (descriptor,)
        finally:
            os.close(descriptor)

    def _can_enter(self, folder: Path) -> bool:
        try:
            self.run("test", "-x", folder)
        except subprocess.CalledProcessError:
            return False
        return True


def _unprivileged_user() -> pwd.struct_passwd:
    for name in ("postgres", "nobody"):
        with suppress(KeyError):
            return pwd.getpwnam(name)
    raise Refused(
        "PostgreSQL will not run as root, and this machine has no user postgres or nobody. "
        "Run Obelus as another user, or set DATABASE_URL."
    )
