"""Finds PostgreSQL's programs: the machine's own, or else conda-forge's, fetched once."""

import asyncio
import os
import re
import shutil
import subprocess
import sys
from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path

import platformdirs

from accounts.errors import Refused
from config.home import is_root
from config.postgres import layout
from config.postgres.account import Account
from config.postgres.locks import locked

OLDEST_MAJOR = 15  # the first in which a role cannot create tables in `public` unless allowed to
FETCHED_MAJOR = 17
# Where Debian, Red Hat, Homebrew and Postgres.app keep the server, off the PATH.
USUAL_PLACES = (
    "usr/lib/postgresql/*/bin",
    "usr/pgsql-*/bin",
    "opt/homebrew/opt/postgresql*/bin",
    "usr/local/opt/postgresql*/bin",
    "Applications/Postgres.app/Contents/Versions/*/bin",
)


def find_binaries(account: Account) -> Path:
    """The folder of `postgres` and `initdb`. Existing data can be read only by its own major version."""
    version_file = layout.data_folder() / "PG_VERSION"
    needed = int(version_file.read_text()) if version_file.exists() else None
    for folder in _candidates():
        major = _major_version(folder, account)
        if major == needed or (needed is None and major >= OLDEST_MAJOR):
            break
    else:
        folder = fetch(needed or FETCHED_MAJOR)
    layout.binaries_record().write_text(str(folder))
    return folder


def client_binaries(major: int) -> Path:
    """The folder of `pg_dump` and `psql`. Those of a later version write what this one cannot read."""
    on_path = [Path(found).parent for found in [shutil.which("pg_dump")] if found]
    for folder in (*_candidates(), *on_path):
        with suppress(OSError, subprocess.CalledProcessError):
            version = subprocess.check_output([folder / "pg_dump", "--version"], text=True)
            if re.findall(r"\d+", version)[:1] == [str(major)] and (folder / "psql").exists():
                return folder
    return fetch(major)


def _candidates() -> Iterator[Path]:
    if layout.binaries_record().exists():
        yield Path(layout.binaries_record().read_text())
    if initdb := shutil.which("initdb"):
        yield Path(initdb).resolve().parent
    for pattern in USUAL_PLACES:
        yield from sorted(Path("/").glob(pattern), reverse=True)


def _major_version(folder: Path, account: Account) -> int:
    """Zero unless the folder holds a server that the account can run."""
    try:
        found = re.search(r"\d+", account.run(folder / "postgres", "--version"))
    except (OSError, subprocess.CalledProcessError):
        return 0
    return int(found[0]) if found else 0


def fetch(major: int) -> Path:
    """Install into a cache that every OBELUS_HOME shares, since a conda prefix cannot be moved."""
    cache = Path("/var/cache/obelus") if is_root() else platformdirs.user_cache_path("obelus")
    prefix = cache / f"postgresql-{major}"
    finished = prefix / "finished"
    umask = os.umask(0o022)  # under root, another user runs these programs
    try:
        cache.mkdir(parents=True, exist_ok=True)
        with locked(cache):
            if not finished.exists():
                print(f"Fetching PostgreSQL {major} from conda-forge. This happens once.", file=sys.stderr)
                shutil.rmtree(prefix, ignore_errors=True)
                asyncio.run(_install(major, prefix, downloads=cache / "downloads"))
                finished.touch()
    except Exception as error:  # rattler's errors share no base class
        raise Refused(
            f"PostgreSQL {major} is not installed, and fetching it from conda-forge failed: {error}. "
            "Check the network and try again, or install PostgreSQL, or set DATABASE_URL."
        ) from error
    finally:
        os.umask(umask)
    return prefix / "bin"


async def _install(major: int, prefix: Path, downloads: Path) -> None:
    import rattler

    records = await rattler.solve(
        ["conda-forge"],
        [f"postgresql {major}.*"],
        gateway=rattler.Gateway(cache_dir=downloads),
        virtual_packages=rattler.VirtualPackage.detect(),
    )
    await rattler.install(records, prefix, cache_dir=downloads, show_progress=False)
    shutil.rmtree(downloads)
