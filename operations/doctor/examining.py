"""Every check in turn. One that fails does not keep the others from being made."""

from collections.abc import Callable, Iterator
from contextlib import ExitStack

from accounts.errors import Refused
from config.database import database_running, needs_migrating
from operations.doctor import database, models, surroundings
from operations.doctor.findings import Finding, Verdict, fail

Check = Callable[[], Iterator[Finding]]


def examine() -> Iterator[tuple[str, Finding]]:
    with ExitStack() as held:

        def reach() -> Iterator[Finding]:
            held.enter_context(database_running())
            yield from database.server()

        reached = list(_made("database", reach))
        yield from reached
        if reached[0][1].verdict != Verdict.FAIL:
            yield from _made("roles", database.roles)
            yield from _made("migrations", database.migrations)
            if not needs_migrating():
                yield from _made("workers", database.workers)
                yield from _made("agencies", models.of_agencies)
    yield from _made("models", models.of_operator)
    yield from _made("mail", surroundings.mail)
    yield from _made("settings", surroundings.production_settings)


def _made(subject: str, check: Check) -> Iterator[tuple[str, Finding]]:
    try:
        for finding in check():
            yield subject, finding
    except Refused as refusal:
        yield subject, fail(str(refusal))
