"""The server, its roles and schema, and the workers that are connected to it."""

import shutil
from collections.abc import Iterator

from django.conf import settings
from django.db import connection, connections

from config.database import needs_migrating, one_row, refuse_bound_admin, refuse_privileged_role
from config.environment import is_database_embedded
from config.home import home
from config.postgres.binaries import OLDEST_MAJOR
from config.schema import applied_migrations, known_migrations
from operations import workforce
from operations.doctor.findings import Finding, fail, ok, warn

LOW_DISK_BYTES = 1 << 30  # PostgreSQL's write-ahead log alone may grow to this
LONGEST_WAITS = {"runs": 30, "errands": 300}  # seconds: twice an orphan's adoption; twenty slow receivers
WORK = {"runs": "runs", "errands": "mail and webhooks"}


def server() -> Iterator[Finding]:
    (version,) = one_row("default", "SHOW server_version_num")
    if (major := int(version) // 10_000) < OLDEST_MAJOR:
        yield fail(f"This is PostgreSQL {major}. Upgrade it to {OLDEST_MAJOR} or newer.")
    elif not is_database_embedded():
        yield ok(f"PostgreSQL {major} answers at DATABASE_URL.")
    elif shutil.disk_usage(home()).free < LOW_DISK_BYTES:
        yield warn(f"Less than 1 GB is free under {home()}. Make room, or move OBELUS_HOME.")
    else:
        yield ok(f"PostgreSQL {major}, embedded in {home()}.")


def roles() -> Iterator[Finding]:
    refuse_privileged_role()
    yield ok("Row-level security binds the app's role.")
    if "admin" in connections:
        refuse_bound_admin()
        yield ok("The admin's role can migrate and back up.")


def migrations() -> Iterator[Finding]:
    if not needs_migrating():
        later = applied_migrations(connection) - known_migrations()
        yield (
            fail("A later Obelus has migrated this database. Upgrade this one.")
            if later
            else ok("Up to date.")
        )
    elif "admin" in connections:
        yield warn("The database needs migrating. Run `obelus migrate`, or `obelus up`, which does.")
    else:
        yield fail("The database needs migrating. Set DATABASE_ADMIN_URL, and run `obelus migrate`.")


def workers() -> Iterator[Finding]:
    clusters, waiting = workforce.clusters(), workforce.waiting()
    for kind, work in WORK.items():
        count, seconds = waiting[kind]
        if not clusters[kind]:
            absent = fail if settings.PRODUCTION else warn  # elsewhere, a command drives its own run
            backlog = f", and {count} wait" if count else ""
            yield absent(f"No worker takes {work}{backlog}. Start `obelus up` or `obelus worker`.")
        elif seconds > LONGEST_WAITS[kind]:
            yield fail(
                f"Some {work} have waited {seconds:.0f} s. Read the workers' log, or add `obelus worker`."
            )
        else:
            yield ok(f"Clusters that take {work}: {clusters[kind]}.")
