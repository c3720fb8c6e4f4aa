"""What happened, by four witnesses: the harness, the viewers, the vendor and the database."""

from collections import defaultdict
from dataclasses import dataclass, field
from decimal import Decimal
from itertools import pairwise
from typing import Any

import psycopg
from psycopg.rows import dict_row

from benchmarks.faults.plan import Harm, Order
from benchmarks.faults.vendor import Exchange

Row = dict[str, Any]

# Times are seconds since the epoch, as the harness's own are.
READINGS = {
    "events": "SELECT *, extract(epoch FROM time)::float AS at FROM runs_event ORDER BY seq",
    "calls": "SELECT *, extract(epoch FROM sent_at)::float AS at FROM runs_call ORDER BY id",
    "tallies": "SELECT * FROM spending_tally",
    "turns": "SELECT run_id, key FROM debates_turn",
    "leases": "SELECT run_id FROM runs_lease",
}


@dataclass
class Blow:
    harm: Harm
    at: float
    outage_seconds: float = 0  # until PostgreSQL answered again

    def outage_between(self, start: float, end: float) -> float:
        return max(0, min(end, self.at + self.outage_seconds) - max(start, self.at))


@dataclass
class Story:
    """One run."""

    order: Order
    # As its planner knows it.
    id: str = ""
    heard: list[Row] = field(default_factory=list)
    limits_usd: list[Decimal] = field(default_factory=list)  # its spend limit in each sitting
    shown: Row = field(default_factory=dict)  # what the API gave in the end
    # As the database has it.
    events: list[Row] = field(default_factory=list)
    calls: list[Row] = field(default_factory=list)
    tallies: list[Row] = field(default_factory=list)
    turns: list[Row] = field(default_factory=list)
    leases: list[Row] = field(default_factory=list)

    def __str__(self) -> str:
        return f"{self.order.format} {self.order.mark}"

    def told(self, kind: str, /, **data: object) -> list[Row]:
        of_kind = (event for event in self.events if event["kind"] == kind)
        return [event for event in of_kind if data.items() <= event["data"].items()]

    def take_ups(self) -> list[tuple[Row, Row]]:
        """Each event by which a driver took the run up, after the status that it had until then."""
        pairs = pairwise(self.told("status"))
        return [(before, taken) for before, taken in pairs if taken["data"]["status"] == "running"]

    def adoptions(self) -> list[Row]:
        return [taken for before, taken in self.take_ups() if before["data"]["status"] == "running"]


@dataclass
class Record:
    stories: list[Story]
    exchanges: list[Exchange]
    blows: list[Blow]
    runs_stored: int = 0

    def read(self, database: psycopg.Connection) -> None:
        """As the tables' owner."""
        with database.cursor(row_factory=dict_row) as cursor:
            for name, query in READINGS.items():
                by_run = defaultdict(list)
                for row in cursor.execute(query):
                    by_run[str(row["run_id"])].append(row)
                for story in self.stories:
                    setattr(story, name, by_run[story.id])
            self.runs_stored = cursor.execute("SELECT id FROM runs_run").rowcount
