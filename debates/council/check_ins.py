"""Checking in: a person enters a campaign's real figures. Each action is called inside the actor's tenant."""

from decimal import Decimal
from typing import Any
from uuid import UUID

from django.db.models import QuerySet
from django.utils import timezone

from accounts.actors import Actor, record
from accounts.errors import Refused
from debates.council.kill_criteria import Actuals, Criteria, weigh
from debates.council.models import PLACES, CheckIn, Ruling
from prose.numerals import json_number
from prose.units import COUNT
from provenance.figures import Figure, Origin
from provenance.values import read_value
from runs.actions import run_for
from runs.models import Run


def ruling_to_spend(run: Run) -> Ruling:
    ruling = Ruling.objects.filter(run=run).first()
    if ruling is None:
        raise Refused("This run has no council's ruling, so it has no kill criteria to check in against.")
    if ruling.kill_on is None:
        raise Refused("The ruling was NO-GO, so there is no campaign to check in on.")
    return ruling


def criteria_of(ruling: Ruling) -> Criteria:
    assert ruling.cpa_ceiling is not None
    assert ruling.mer_floor is not None
    return Criteria(ruling.currency, ruling.cpa_ceiling, ruling.mer_floor)


def check_in(
    actor: Actor, run_id: UUID | str, spend: object, revenue: object, conversions: object
) -> CheckIn:
    """Totals since the campaign began, each a number or words such as "EUR 12k"."""
    ruling = ruling_to_spend(run_for(actor, run_id, to="write"))
    money = f"an amount in the plan's currency, {ruling.currency}"
    count = _read("Conversions", conversions, COUNT, "a count")
    if count != count.to_integral_value():
        raise Refused("Conversions must be a whole number.")
    actuals = Actuals(
        _read("Spend", spend, ruling.currency, money),
        _read("Revenue", revenue, ruling.currency, money),
        int(count),
    )
    carry_on, reasons = weigh(actuals, criteria_of(ruling))
    entered = CheckIn.objects.create(
        ruling=ruling,
        author_id=actor.user_id,
        early=ruling.kill_on is not None and timezone.localdate() < ruling.kill_on,
        advice=CheckIn.Advice.CONTINUE if carry_on else CheckIn.Advice.PAUSE,
        reasons=reasons,
        **vars(actuals),
    )
    record(actor, "council.checked_in", entered)
    return entered


def _read(name: str, value: object, unit: str, expected: str) -> Decimal:
    asked_for = Figure(ref=name, origin=Origin.SUPPLIED, text=expected, value=None, unit=unit)
    return round(read_value(asked_for, value), PLACES)


def awaiting_check_in() -> QuerySet[Ruling]:
    """Campaigns whose kill date has come, and whose figures nobody has entered since."""
    return with_open_kill_date().filter(kill_on__lte=timezone.localdate())


def with_open_kill_date() -> QuerySet[Ruling]:
    """Soonest first. A run that was loaded from a file is no campaign of this agency's."""
    dated = Ruling.objects.filter(kill_on__isnull=False, run__loaded_at=None)
    with_titles = dated.exclude(check_ins__early=False).select_related(
        "run__brief_version__brief", "run__started_by"
    )
    return with_titles.defer("run__prompts", "run__brief_version__text").order_by("kill_on")


def check_in_json(entered: CheckIn) -> dict[str, Any]:
    actuals, currency = Actuals(entered.spend, entered.revenue, entered.conversions), entered.ruling.currency
    return {
        "id": entered.pk,
        "author": entered.author.email,
        "created_at": entered.created_at.isoformat(),
        "early": entered.early,
        "currency": currency,
        "spend": json_number(actuals.spend),
        "revenue": json_number(actuals.revenue),
        "conversions": actuals.conversions,
        "cpa": _hundredths(actuals.cpa),
        "mer": _hundredths(actuals.mer),
        "advice": entered.advice,
        "reasons": entered.reasons,
    }


def _hundredths(value: Decimal | None) -> float | None:
    return None if value is None else round(float(value), 2)
