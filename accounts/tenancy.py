"""Telling PostgreSQL whose rows a transaction may see. With no tenant set, a query sees nothing."""

from collections.abc import Collection, Iterator
from contextlib import AbstractContextManager, contextmanager
from typing import Any
from uuid import UUID

from django.db import connection, transaction

from accounts import prepared

ORGANISATION_SETTING = "obelus.organisation"
CLIENT_SETTING = "obelus.client"
DIRECTORY_SETTING = "obelus.directory"
LIMIT_SETTING = "obelus.only_clients"

SETTINGS = (ORGANISATION_SETTING, CLIENT_SETTING, LIMIT_SETTING, DIRECTORY_SETTING)
READ = "SELECT " + ", ".join(f"coalesce(current_setting('{name}', true), '')" for name in SETTINGS)
WRITE = "SELECT " + ", ".join(f"set_config('{name}', %s, true)" for name in SETTINGS)


def tenant(
    organisation_id: UUID, client_id: UUID | None = None, only_clients: Collection[UUID] | None = None
) -> AbstractContextManager[None]:
    """One transaction as this agency, one of its clients, or staff limited to some. Never `await` inside."""
    return _transaction_with(*settings_of(organisation_id, client_id, only_clients).values())


def call_as_tenant(organisation_id: UUID, function: str, *arguments: object) -> Any:
    """What an SQL function returns, in a transaction of its own as this agency: one trip to the database."""
    call = f"SELECT {function}({', '.join(['%s'] * len(arguments))})"
    if connection.in_atomic_block:
        with tenant(organisation_id):
            return prepared.execute(call, arguments)[0][0]
    entering = settings_of(organisation_id).values()
    statement = f"WITH entered AS MATERIALIZED ({WRITE}) {call} FROM entered"
    return prepared.execute(statement, [*entering, *arguments])[0][0]


def settings_of(
    organisation_id: UUID, client_id: UUID | None = None, only_clients: Collection[UUID] | None = None
) -> dict[str, str]:
    limit = "" if only_clients is None else f"{{{','.join(map(str, only_clients))}}}"
    return dict(zip(SETTINGS, (str(organisation_id), str(client_id or ""), limit, ""), strict=True))


def across_agencies() -> AbstractContextManager[None]:
    """Read who belongs to which agency, and nothing else: how a door finds the tenant to enter."""
    return _transaction_with("", "", "", directory="open")


@contextmanager
def _transaction_with(organisation: str, client: str, limit: str, directory: str) -> Iterator[None]:
    outer = prepared.execute(READ)[0] if connection.in_atomic_block else None
    with transaction.atomic():
        prepared.execute(WRITE, [organisation, client, limit, directory])
        yield
        # A local setting outlives a released savepoint, so an inner block must put the outer one back.
        if outer is not None and not transaction.get_rollback():
            prepared.execute(WRITE, outer)
