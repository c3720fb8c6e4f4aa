"""Metrics for Prometheus. They are read from PostgreSQL, so every machine gives the whole installation's."""

from collections.abc import Iterable, Iterator, Sequence
from typing import Any

from django.db import connection
from prometheus_client import CollectorRegistry, Metric, generate_latest
from prometheus_client.registry import Collector

from operations import workforce
from operations.timing import REQUESTS

CALL_LABELS = ("vendor", "outcome")


class Installation(Collector):
    def collect(self) -> Iterator[Metric]:
        runs = _rows("SELECT format, status, runs, seconds FROM operations_runs()")
        calls = _rows(
            "SELECT vendor, outcome, calls, seconds, tokens_in, tokens_out, usd FROM operations_calls()"
        )
        ended = [row for row in calls if row[1] != "sent"]
        waiting = [(kind, *figures) for kind, figures in workforce.waiting().items()]
        yield from _gauges(
            runs, ("format", "status"), runs="Runs.", run_seconds="Time that they have worked."
        )
        yield from _gauges(
            [(row[0], row[2]) for row in calls if row[1] == "sent"],
            ("vendor",),
            calls_in_flight="Open calls.",
        )
        yield from _families(
            "counter",
            ended,
            CALL_LABELS,
            calls="Calls to models that have ended.",
            call_seconds="Time that they took.",
            input_tokens="Tokens sent, cached or not.",
            output_tokens="Tokens received.",
            cost_usd="Their cost where it is known, with estimates and simulated calls.",
        )
        yield from _gauges(workforce.clusters().items(), ("work",), clusters="Clusters of workers connected.")
        yield from _gauges(
            waiting, ("work",), waiting="Work that no worker has taken.", waiting_seconds="The longest wait."
        )
        yield from _gauges(
            _rows("SELECT status, deliveries FROM operations_deliveries()"),
            ("status",),
            webhook_deliveries="Deliveries in the webhooks' logs.",
        )
        yield from _gauges(
            _rows("SELECT pg_database_size(current_database())"), (), database_bytes="The database's size."
        )


def exposition() -> bytes:
    registry = CollectorRegistry()
    registry.register(Installation())
    registry.register(REQUESTS)
    return generate_latest(registry)


def _rows(query: str) -> list[Any]:
    with connection.cursor() as cursor:
        cursor.execute(query)
        return list(cursor.fetchall())


def _gauges(rows: Iterable[Sequence[Any]], labels: Sequence[str], **meanings: str) -> Iterator[Metric]:
    return _families("gauge", list(rows), labels, **meanings)


def _families(kind: str, rows: Sequence[Any], labels: Sequence[str], /, **meanings: str) -> Iterator[Metric]:
    """Each row holds its labels, and then a value for each of the named metrics."""
    for column, (name, meaning) in enumerate(meanings.items(), start=len(labels)):
        family = Metric(f"obelus_{name}", meaning, kind)
        for row in rows:
            sample = family.name + ("_total" if kind == "counter" else "")
            family.add_sample(sample, dict(zip(labels, row, strict=False)), float(row[column] or 0))
        yield family
