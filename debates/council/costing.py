"""A proposal's arithmetic: what it spends and brings, and whether its ad sets can leave learning."""

from collections.abc import Iterator
from decimal import Decimal

from pydantic import BaseModel

from debates.council.pitch import WHOLE_BUDGET, Pitch, Placement
from debates.panel import Panel
from exports.document import Check
from exports.wording import Wording
from prose.segments import Cite, Prose
from prose.units import COUNT, MULTIPLE, PERCENT
from provenance.assumed import Assumed
from provenance.figures import Origin
from provenance.naming import figure_named
from provenance.scribe import Scribe
from runs.replies import Unreadable

# The platforms' usual guidance for an auction ad set, in optimisation events a week.
LEARNING_EVENTS = Decimal(50)
LEARNING_RANGE = (Decimal(25), Decimal(75))
LEARNING_CONFIDENCE = 70


class Buy(BaseModel):
    share: Cite
    amount: Cite
    cost_per_event: Cite
    conversions: Cite
    # Only in an auction: a fixed booking has no learning phase.
    ad_sets: Cite | None = None
    weekly_events: Cite | None = None  # for each ad set
    cap: Cite | None = None


class Costing(BaseModel):
    buys: list[Buy]
    production: Cite
    spend: Cite
    held_back: Cite
    conversions: Cite
    target: Cite | None
    cpa: Cite
    mer: Cite
    cpa_by_kill: Cite
    mer_by_kill: Cite
    cpa_ceiling: Cite
    mer_floor: Cite


async def assume_learning_threshold(panel: Panel) -> Cite:
    """A rule of thumb, so it is an entry like any other guess, and a what-if can change it."""
    words = {
        key: panel.say.phrases[f"learning_{key}"] for key in ("statement", "basis", "if_wrong", "validate_by")
    }
    low, high = LEARNING_RANGE
    assumed = Assumed(
        unit="events", value=LEARNING_EVENTS, low=low, high=high, confidence=LEARNING_CONFIDENCE, **words
    )

    async def enter() -> Cite:
        return Cite(figure=Scribe(panel.register, panel.say.voice(Origin.GROUNDED)).assume([assumed])[0])

    return await panel.desk.step("learning_threshold", Cite, enter)


def cost(pitch: Pitch[str], proposal: str, budget: Cite, scribe: Scribe) -> Costing:
    """Raises Unreadable."""
    register, money = scribe.register, scribe.register.currency
    if (total := pitch.share_spent) > WHOLE_BUDGET:
        raise Unreadable(f"The shares and production_share total {total}, which is more than the budget.")

    def plan(value: Decimal | int, unit: str, field: str) -> Cite:
        return register.plan(Decimal(value), unit, f"{proposal}.{field}", "")

    def total_of(parts: list[Cite], unit: str) -> Cite:
        return register.derive(" + ".join(part.figure for part in parts), unit) if parts[1:] else parts[0]

    weeks = plan(pitch.weeks, "weeks", "weeks")

    def buy(placement: Placement[str], field: str) -> Buy:
        share = plan(placement.share, PERCENT, f"{field}.share")
        amount = register.derive(f"{budget.figure} * {share.figure}", money)
        price = figure_named(scribe, placement.cost_per_event, money, f"{field}.cost_per_event")
        events = converted = f"{amount.figure} / {price}"
        if placement.conversion_rate.strip():
            rate = figure_named(scribe, placement.conversion_rate, PERCENT, f"{field}.conversion_rate")
            converted = f"{events} * {rate}"
        conversions = register.derive(converted, COUNT)
        bought = Buy(share=share, amount=amount, cost_per_event=Cite(figure=price), conversions=conversions)
        if placement.bid != "fixed":
            if not placement.ad_sets or (placement.bid == "cost_cap" and not placement.cap):
                raise Unreadable(f"{field}: an auction needs ad_sets, and a cost_cap needs its cap.")
            bought.ad_sets = plan(placement.ad_sets, "ad sets", f"{field}.ad_sets")
            bought.weekly_events = register.derive(
                f"{events} / {weeks.figure} / {bought.ad_sets.figure}", COUNT
            )
            bought.cap = plan(placement.cap, money, f"{field}.cap") if placement.bid == "cost_cap" else None
        return bought

    buys = [buy(placement, f"placements.{index}") for index, placement in enumerate(pitch.placements)]
    production_share = plan(pitch.production_share, PERCENT, "production_share")
    production = register.derive(f"{budget.figure} * {production_share.figure}", money)
    spend = total_of([*(bought.amount for bought in buys), production], money)
    conversions = total_of([bought.conversions for bought in buys], COUNT)
    revenue = figure_named(scribe, pitch.revenue_per_conversion, money, "revenue_per_conversion")
    target = pitch.target.strip() and figure_named(scribe, pitch.target, COUNT, "target")
    # Production is paid first and media evenly, so by the kill date fewer conversions bear the production.
    flight = plan((pitch.ends - pitch.starts).days + 1, "days", "days")
    elapsed = plan((pitch.kill_on - pitch.starts).days, "days", "days_to_kill")
    borne = (
        f"({spend.figure} + {production.figure} * ({flight.figure} - {elapsed.figure}) / {elapsed.figure})"
    )
    costing = Costing(
        buys=buys,
        production=production,
        spend=spend,
        held_back=register.derive(f"{budget.figure} - {spend.figure}", money),
        conversions=conversions,
        target=Cite(figure=target) if target else None,
        cpa=register.derive(f"{spend.figure} / {conversions.figure}", money),
        mer=register.derive(f"{conversions.figure} * {revenue} / {spend.figure}", MULTIPLE),
        cpa_by_kill=register.derive(f"{borne} / {conversions.figure}", money),
        mer_by_kill=register.derive(f"{conversions.figure} * {revenue} / {borne}", MULTIPLE),
        cpa_ceiling=plan(pitch.cpa_ceiling, money, "cpa_ceiling"),
        mer_floor=plan(pitch.mer_floor, MULTIPLE, "mer_floor"),
    )
    results = (costing.cpa, costing.mer, costing.cpa_by_kill, costing.mer_by_kill)
    if any(register.value(result.figure) is None for result in results):
        raise Unreadable("At these costs and rates the proposal has no CPA or no MER.")
    return costing


def _check(say: Wording, key: str, left: Cite, right: Cite, **names: Prose) -> Check:
    holds, fails = (say(f"{key}_{outcome}", left=left, right=right) for outcome in ("holds", "fails"))
    return Check(says=say(key, **names), left=left, right=right, if_holds=holds, if_fails=fails)


def delivery_checks(say: Wording, pitch: Pitch[Prose], costing: Costing, threshold: Cite) -> Iterator[Check]:
    for placement, buy in zip(pitch.placements, costing.buys, strict=True):
        if buy.weekly_events:
            yield _check(say, "learns", buy.weekly_events, threshold, channel=placement.channel)
        if buy.cap:
            yield _check(say, "cap", buy.cap, buy.cost_per_event, channel=placement.channel)


def kill_checks(say: Wording, name: Prose, costing: Costing) -> list[Check]:
    """A plan that fails these would be paused even if all went as it expects."""
    return [
        _check(say, "under_ceiling", costing.cpa_ceiling, costing.cpa_by_kill, name=name),
        _check(say, "over_floor", costing.mer_by_kill, costing.mer_floor, name=name),
    ]


def target_checks(say: Wording, name: Prose, costing: Costing) -> list[Check]:
    return (
        [_check(say, "on_target", costing.conversions, costing.target, name=name)] if costing.target else []
    )
