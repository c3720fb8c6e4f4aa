"""Row-level security for staff who are limited to certain clients.

The policies follow from the models' keys and are made after each migration, so no new table can be missed.
"""

from collections.abc import Iterator

from django.apps import apps
from django.db.backends.utils import CursorWrapper
from django.db.models import ForeignKey

from accounts.constraints import unless_null
from accounts.tenancy import LIMIT_SETTING

LIMIT = f"NULLIF(current_setting('{LIMIT_SETTING}', true), '')::uuid[]"
# The column that names the client. A brief or a run that has none is hidden too.
ROOTS = {"accounts_client": "id", "briefs_brief": "client_id", "runs_run": "client_id"}
STILL_WITHOUT = """
    SELECT table_name, column_name FROM information_schema.columns
    WHERE table_schema = 'public'
        AND table_name NOT IN (SELECT tablename FROM pg_policies WHERE policyname = 'client_limit')
"""


def install_client_limits(cursor: CursorWrapper) -> None:
    cursor.execute(STILL_WITHOUT)
    columns = set(cursor.fetchall())
    for table, column, visible in _limits():
        if (table, column) in columns:
            rule = unless_null(LIMIT, visible)
            cursor.execute(f"CREATE POLICY client_limit ON {table} AS RESTRICTIVE USING ({rule})")


def _limits() -> Iterator[tuple[str, str, str]]:
    """The roots, then each table that must name a row of a limited one, by the shortest way to a root."""
    yield from (
        (table, column, f"{column} = ANY((SELECT {LIMIT})::uuid[])") for table, column in ROOTS.items()
    )
    keys = [
        (model._meta.db_table, field.column, field.target_field.model._meta.db_table)
        for model in apps.get_models()
        for field in model._meta.local_fields
        if isinstance(field, ForeignKey) and not field.null and not field.db_constraint  # type: ignore[attr-defined]
    ]
    limited = list(ROOTS)
    for parent in limited:  # which grows as it is read
        for table, column, target in keys:
            if target == parent and table not in limited:
                limited.append(table)
                yield table, str(column), f"EXISTS (SELECT FROM {parent} WHERE id = {table}.{column})"
