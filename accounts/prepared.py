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
    model: type[Row], clauses: str, parameters: Parameters = (), *, defer: tuple[str, ...] = ()
) -> list[Row]:
    """`clauses` are all that follows the table's name."""
    head, fields = _selection(model, defer)
    names = [field.attname for field in fields]
    return [
        model.from_db(DEFAULT_DB_ALIAS, names, list(map(_loaded, fields, row)))
        for row in execute(f"{head} {clauses}", parameters)
    ]


def insert(model: type[Row], /, **values: Any) -> Row:
    """As `create`, but that it sends no signal, and reads back only the key."""
    row = model(**values)
    given = [field for field in model._meta.concrete_fields if not field.db_returning]
    given += [field for field in model._meta.db_returning_fields if field.attname in values]
    columns, places = ", ".join(f'"{field.column}"' for field in given), ", ".join(["%s"] * len(given))
    [(row.pk,)] = execute(
        f"INSERT INTO {model._meta.db_table} ({columns}) VALUES ({places}) RETURNING id",
        _stored(given, [getattr(row, field.attname) for field in given]),
    )
    return row


def update(row: Model, /, **values: Any) -> None:
    fields = [row._meta.get_field(name) for name in values]
    changes = ", ".join(f'"{name}" = %s' for name in values)
    execute(
        f"UPDATE {row._meta.db_table} SET {changes} WHERE id = %s",
        [*_stored(fields, list(values.values())), row.pk],
    )


@cache
def _selection(model: type[Model], defer: tuple[str, ...]) -> tuple[str, list["Field[Any, Any]"]]:
    fields = [field for field in model._meta.concrete_fields if field.name not in defer]
    columns = ", ".join(f'"{field.column}"' for field in fields)
    return f"SELECT {columns} FROM {model._meta.db_table}", fields


def _loaded(field: "Field[Any, Any]", value: Any) -> Any:
    return field.from_db_value(value, None, None) if isinstance(field, JSONField) else value  # type: ignore[arg-type]


def _stored(fields: Sequence[Any], values: Sequence[Any]) -> list[Any]:
    database = connections[DEFAULT_DB_ALIAS]
    return [field.get_db_prep_save(value, database) for field, value in zip(fields, values, strict=True)]
