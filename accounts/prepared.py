"""SQL for the few statements that a run makes hundreds of times.

The ORM takes several times as long to write such a statement as PostgreSQL takes to run it, and PostgreSQL
takes longer to plan it than to run it. These are planned once for each connection. A policy still reads the
tenant each time.
"""

from collections.abc import Mapping, Sequence
from functools import cache
from typing import Any, TypeVar

from django.db import DEFAULT_DB_ALIAS, connections
from django.db.backends.postgresql.base import ServerBindingCursor
from django.db.models import Field, JSONField, Model

Row = TypeVar("Row", bound=Model)
Parameters = Sequence[Any] | Mapping[str, Any]


def execute(statement: str, parameters: Parameters = ()) -> list[Any]:
    """Its rows, if it returns any. JSON goes in and comes out as text."""
    database = connections[DEFAULT_DB_ALIAS]
    database.close_if_health_check_failed()
    database.ensure_connection()
    database.connection.prepare_threshold = 0  # the ORM's own cursors never prepare, whatever this says
    with database.wrap_database_errors:
        bound: Any = ServerBindingCursor(database.connection)  # type: ignore[call-arg]
    with (database.make_debug_cursor if database.queries_logged else database.make_cursor)(bound) as cursor:
        cursor.execute(statement, parameters)
        return [] if bound.rownumber is None else bound.fetchall()


def select(
    model: type[Row],
    clauses: str,
    parameters: Parameters = (),
    *,
    defer: tuple[str, ...] = (),
    source: str = "",
) -> list[Row]:
    """`clauses` are all that follows the table's name. A `source` is a function that stands in for it."""
    columns, fields = _selection(model, defer)
    names = [field.attname for field in fields]
    return [
        model.from_db(DEFAULT_DB_ALIAS, names, list(map(_loaded, fields, row)))
        for row in execute(f"SELECT {columns} FROM {source or model._meta.db_table} {clauses}", parameters)
    ]


def insert_all(model: type[Model], rows: Sequence[Mapping[str, Any]]) -> list[Any]:
    """As `bulk_create`, of values by column. Returns the keys."""
    if not rows:
        return []
    table, columns = model._meta.db_table, ", ".join(f'"{column}"' for column in blank_row(model))
    given = f"SELECT {columns} FROM json_populate_recordset(NULL::{table}, %s)"
    whole = as_json([blank_row(model) | dict(row) for row in rows])
    return [key for (key,) in execute(f"INSERT INTO {table} ({columns}) {given} RETURNING id", [whole])]


@cache
def blank_row(model: type[Model]) -> dict[str, Any]:
    """Each column that PostgreSQL does not fill, with its field's default."""
    return {
        field.attname: field.get_default() for field in model._meta.concrete_fields if not field.db_returning
    }


def as_json(value: object) -> str:
    """For a parameter. Decimals, ids and dates go as text, which PostgreSQL reads as their column's type."""
    from pydantic_core import to_json  # commands that run nothing start without it

    return to_json(value).decode()


@cache
def _selection(model: type[Model], defer: tuple[str, ...]) -> tuple[str, list["Field[Any, Any]"]]:
    fields = [field for field in model._meta.concrete_fields if field.name not in defer]
    return ", ".join(f'"{field.column}"' for field in fields), fields


def _loaded(field: "Field[Any, Any]", value: Any) -> Any:
    return field.from_db_value(value, None, None) if isinstance(field, JSONField) else value  # type: ignore[arg-type]
