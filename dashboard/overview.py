"""What the dashboard shows. Each part is read when its template asks, inside the actor's tenant."""

from collections import Counter
from dataclasses import dataclass
from datetime import date, timedelta
from decimal import Decimal
from functools import cached_property
from typing import Any, NamedTuple

from django.db.models import Count, Q, QuerySet, Sum
from django.utils import timezone

from accounts.actors import Actor
from dashboard.digesting import Doubt, worth_checking
from dashboard.listing import Row, listed_runs, rows_of
from dashboard.models import Digest
from debates.council.check_ins import with_open_kill_date
from debates.council.models import Ruling
from provenance.models import Fact
from reviews.models import Kind
from runs.models import ACTIVE, Run, Status
from runs.spending.limits import this_month
from runs.spending.models import Tally, Terms

SHOWN = 5  # rows in a panel
SHOWN_IN_HISTORY = 8
COUNTED = 99  # past this, a count only says that there are more
DOUBTED_RUNS = 20  # the plans recent enough for a check to change them
DOUBTED_DAYS = 90
DOUBTS_OF_ONE_RUN = 3
NEAR_THE_LIMIT = Decimal("0.8")
UNFINISHED = (*ACTIVE, Status.WAITING)


class Spend(NamedTuple):
    real_usd: Decimal
    simulated_usd: Decimal
    limit_usd: Decimal | None  # None for someone who sees only part of what counts against it

    @property
    def is_near_limit(self) -> bool:
        return self.limit_usd is not None and self.real_usd >= self.limit_usd * NEAR_THE_LIMIT


class KillDate(NamedTuple):
    ruling: Ruling
    days_left: int


@dataclass
class Overview:
    actor: Actor

    @cached_property
    def is_first_visit(self) -> bool:
        return not listed_runs(self.actor).filter(loaded_at=None).exists()

    @cached_property
    def counts(self) -> dict[str, int]:
        active, waiting = (
            Count("pk", filter=Q(status__in=ACTIVE)),
            Count("pk", filter=Q(status=Status.WAITING)),
        )
        return self._unfinished().aggregate(active=active, waiting=waiting)

    @cached_property
    def in_progress(self) -> list[Row]:
        return rows_of(self.actor, self._unfinished().filter(status__in=ACTIVE)[:SHOWN], with_phase=True)

    @cached_property
    def waiting(self) -> list[Row]:
        return rows_of(self.actor, self._unfinished().filter(status=Status.WAITING)[:SHOWN])

    @cached_property
    def history(self) -> list[Row]:
        ended = listed_runs(self.actor).exclude(status__in=UNFINISHED, loaded_at=None)
        return rows_of(self.actor, ended[:SHOWN_IN_HISTORY])

    @cached_property
    def spend(self) -> Spend:
        tallies = Tally.objects.filter(month=this_month()).values_list("simulated")
        spent = dict(tallies.annotate(Sum("counted_usd")))
        limit = Terms.in_force().month_limit_usd if self.actor.only_clients is None else None
        return Spend(spent.get(False, Decimal(0)), spent.get(True, Decimal(0)), limit)

    @cached_property
    def review_count(self) -> str:
        count = self._to_review()[: COUNTED + 1].count()
        return f"{COUNTED}+" if count > COUNTED else str(count)

    @cached_property
    def to_review(self) -> list[tuple[Run, list[tuple[Kind, int]]]]:
        digests = _with_runs(self._to_review())[:SHOWN]
        return [(each.run, [(Kind(kind), count) for kind, count in each.to_review]) for each in digests]

    @cached_property
    def kill_dates(self) -> list[KillDate]:
        """Those that are overdue never crowd out those to come."""
        today, rulings = timezone.localdate(), with_open_kill_date()
        overdue = list(rulings.filter(kill_on__lte=today).reverse()[:SHOWN])[::-1]
        coming = rulings.filter(kill_on__gt=today)[:SHOWN]
        return [KillDate(each, _days_until(each.kill_on, today)) for each in (*overdue, *coming)]

    @cached_property
    def doubts(self) -> list[tuple[Run, Doubt]]:
        """From the newest plan of each recent brief, less what has been confirmed or refuted."""
        since = timezone.now() - timedelta(days=DOUBTED_DAYS)
        recent = Digest.objects.filter(doubts__isnull=False, started_at__gte=since).order_by("-started_at")
        oldest_first = reversed(_with_runs(recent)[:DOUBTED_RUNS])
        newest = {each.run.brief_version.brief_id: each for each in oldest_first}.values()
        findings = Fact.objects.filter(assumption__run__in=[each.run_id for each in newest])
        checked = set(findings.values_list("assumption__run", "assumption__ref"))
        unchecked = [
            (e.run, d) for e in newest for d in e.doubts or () if (e.run_id, d["ref"]) not in checked
        ]
        taken: Counter[Run] = Counter()
        doubts = []
        for run, doubt in sorted(unchecked, key=lambda pair: worth_checking(pair[1]), reverse=True):
            taken[run] += 1
            if taken[run] <= DOUBTS_OF_ONE_RUN:
                doubts.append((run, doubt))
        return doubts[:SHOWN]

    def _unfinished(self) -> QuerySet[Run]:
        return listed_runs(self.actor).filter(status__in=UNFINISHED, loaded_at=None)

    def _to_review(self) -> QuerySet[Digest]:
        self.actor.require("review")
        waiting = Digest.objects.filter(gravity__isnull=False, run__concluded=True)
        return waiting.order_by("gravity", "-started_at")


def _with_runs(digests: QuerySet[Digest]) -> QuerySet[Any]:
    with_runs = digests.select_related("run__brief_version__brief", "run__client")
    return with_runs.defer("run__prompts", "run__profile", "run__options", "run__brief_version__text")


def _days_until(day: date | None, today: date) -> int:
    assert day is not None
    return (day - today).days
