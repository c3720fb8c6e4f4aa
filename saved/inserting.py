"""A saved run's rows, written under new ids. No id in the file can name a row that was already here."""

import re
from collections.abc import Mapping
from math import isfinite
from typing import Any
from uuid import UUID, uuid4

from django.contrib.auth.hashers import make_password
from django.core.validators import validate_email
from django.db import connection
from django.db.models import Field, Model, UUIDField

from accounts.models import User
from saved.file import Row, SavedRun
from saved.tables import FACTS, REMARKS, RUN, TABLES, Table

FROM_A_FILE = " (from a file)"  # no address has a space, so nobody can sign in under such a name
NAMES_A_REMARK = re.compile(r"^(remark\.|follow_up\.)(\d+)")
HOLD_A_STEP = ("key", "step", "turn")
BATCH_ROWS = 500


def insert(saved: SavedRun, run_id: UUID, local: Mapping[str, Row]) -> None:
    """`local` has, by table, the values that this agency supplies."""
    ids = {label: _new_ids(TABLES[label], rows) for label, rows in saved.tables.items()}
    ids[RUN] = {saved.run["id"]: run_id}
    ids[User._meta.label] = {old: _stand_in(address) for old, address in saved.people.items()}
    for label, table in TABLES.items():
        rows = (_translated(table, row, ids) | local.get(label, {}) for row in saved.tables.get(label, ()))
        table.model._default_manager.bulk_create([table.model(**row) for row in rows], BATCH_ROWS)
    connection.check_constraints()  # those that would otherwise wait for the commit


def _new_ids(table: Table, rows: list[Row]) -> dict[Any, Any]:
    meta = table.model._meta
    if isinstance(meta.pk, UUIDField):
        return {row["id"]: uuid4() for row in rows}
    with connection.cursor() as cursor:
        cursor.execute(
            "SELECT nextval(pg_get_serial_sequence(%s, 'id')) FROM generate_series(1, %s) ORDER BY 1",
            [meta.db_table, len(rows)],
        )
        return {row["id"]: new for row, (new,) in zip(rows, cursor.fetchall(), strict=True)}


def _stand_in(address: str) -> UUID:
    """What a person signed keeps their name, and is never put down to anyone here."""
    validate_email(address := address.removesuffix(FROM_A_FILE))
    nobody = {"password": make_password(None), "is_active": False}
    return User.objects.get_or_create(email=address + FROM_A_FILE, defaults=nobody)[0].pk


def _translated(table: Table, row: Row, ids: Mapping[str, Mapping[Any, Any]]) -> Row:
    def value_of(column: "Field[Any, Any]", value: Any) -> Any:
        target: type[Model] | None = table.model if column.primary_key else column.related_model
        if value is None or not target:
            return _finite(column.to_python(value))
        return ids[target._meta.label][value]

    if table.label == FACTS and row["assumption_id"] not in ids.get("provenance.Assumption", ()):
        row = row | {"kind": "rate", "assumption_id": None}  # it was learnt from another run
    values = {name: value_of(table.columns[name], value) for name, value in row.items()}
    if remarks := ids.get(REMARKS):
        _renumber_remarks(values, remarks)
    return values


def _finite(value: Any) -> Any:
    """PostgreSQL stores NaN, but JSON cannot hold it: one would break every list that has this run."""
    if isinstance(value, float) and not isfinite(value):
        raise ValueError("not a number")
    return value


def _renumber_remarks(row: Row, remarks: Mapping[int, int]) -> None:
    """The steps that hear a remark are named for its id, as are their events."""
    for holder in (row, row.get("data") or {}):
        for name in HOLD_A_STEP:
            if isinstance(holder.get(name), str):
                holder[name] = NAMES_A_REMARK.sub(lambda at: f"{at[1]}{remarks[int(at[2])]}", holder[name])
        if holder.get("remark"):
            holder["remark"] = remarks[holder["remark"]]
