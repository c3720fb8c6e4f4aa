"""What was spent, by month, client, format and model. Simulated cost is never added to real."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from datetime import date
from typing import Any, cast

from django.db import connection
from django.db.models import Count, F, QuerySet, Sum, Value
from django.db.models.functions import Coalesce

from accounts.actors import Actor, record
from accounts.agencies import of_client
from accounts.errors import Refused
from accounts.models import Organisation
from accounts.spreadsheets import to_csv
from prose.numerals import json_number
from runs.models import Run
from runs.spending.models import Tally

DIMENSIONS = ("month", "client", "format", "model")
SUMS = ("calls", "unpriced_calls", "input_tokens", "output_tokens", "cost_usd")
OF_THE_RUN: dict[str, Any] = {"client": Coalesce("run__client__name", Value("")), "format": F("run__format")}

Row = dict[str, Any]


@dataclass(frozen=True)
class Selection:
    by: Sequence[str] = DIMENSIONS
    since: str = ""  # a month, as 2027-01
    until: str = ""
    client: str = ""  # an id or a name
    format: str = ""
    simulated: bool | None = None

    @property
    def columns(self) -> list[str]:
        return [*self.by, "simulated", "runs", *SUMS]


def dimensions_in(text: str) -> tuple[str, ...]:
    named = tuple(dict.fromkeys(filter(None, map(str.strip, text.split(",")))))
    if set(named) - set(DIMENSIONS):
        raise Refused(f"Usage is grouped by any of: {', '.join(DIMENSIONS)}.")
    return named or DIMENSIONS


def usage_for(actor: Actor, chosen: Selection) -> QuerySet[Tally, Row]:
    """Rows for `shown`. A member who is limited to clients sees only theirs, by row-level security."""
    actor.require("read")
    with connection.cursor() as cursor:
        # Under the policies the planner expects a sixteenth of the rows, and would join them one by one.
        cursor.execute("SET LOCAL enable_nestloop = off")
    tallies = (
        Tally.objects.filter(run__in=_runs(chosen)) if chosen.client or chosen.format else Tally.objects.all()
    )
    if chosen.since:
        tallies = tallies.filter(month__gte=_month(chosen.since))
    if chosen.until:
        tallies = tallies.filter(month__lte=_month(chosen.until))
    if chosen.simulated is not None:
        tallies = tallies.filter(simulated=chosen.simulated)
    named = tallies.annotate(**{name: OF_THE_RUN[name] for name in chosen.by if name in OF_THE_RUN})
    totals = {f"total_{name}": Sum(name) for name in SUMS}
    grouped = named.values(*chosen.by, "simulated").annotate(runs=Count("run", distinct=True), **totals)
    return cast("QuerySet[Tally, Row]", grouped.order_by(*chosen.by, "simulated"))


def shown(row: Row) -> Row:
    """With the names of `Selection.columns`."""
    month = {"month": f"{row['month']:%Y-%m}"} if "month" in row else {}
    return {name.removeprefix("total_"): value for name, value in row.items()} | month


def added_up(rows: Iterable[Row], by: str) -> list[Row]:
    """Shown rows, by one dimension alone. Runs add up only across clients and formats: each has one."""
    totals: dict[object, Counter[str]] = defaultdict(Counter)
    for row in rows:
        totals[row[by]].update({name: row[name] for name in ("runs", *SUMS)})
    return [{by: key, **total} for key, total in totals.items()]


def usage_json(row: Row) -> Row:
    return shown(row) | {"cost_usd": json_number(row["total_cost_usd"])}


def export_usage(actor: Actor, chosen: Selection) -> str:
    rows: Iterable[Row] = map(shown, usage_for(actor, chosen))
    cells = [[_cell(row, column) for column in chosen.columns] for row in rows]
    record(actor, "usage.exported", Organisation(id=actor.organisation_id))
    return to_csv(chosen.columns, cells)


def _cell(row: Row, column: str) -> object:
    return round(row[column], 6) if column == "cost_usd" else row[column]


def _runs(chosen: Selection) -> QuerySet[Run]:
    if not (chosen.client + chosen.format).isprintable():
        raise Refused("A client and a format are named in plain text.")
    runs = Run.objects.filter(format=chosen.format) if chosen.format else Run.objects.all()
    return runs.filter(**of_client(chosen.client)) if chosen.client else runs


def _month(text: str) -> date:
    try:
        return date.fromisoformat(f"{text}-01")
    except ValueError:
        raise Refused("Write a month as YYYY-MM, such as 2027-01.") from None
