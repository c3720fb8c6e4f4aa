"""What the whole plan delivers on the way to its leads."""

from itertools import pairwise

from pydantic import BaseModel

from debates.panel import Panel
from debates.strategy.plan import Plan
from prose.segments import Cite
from prose.units import COUNT, PERCENT
from provenance.register import Register


class Total(BaseModel):
    value: Cite
    is_whole: bool = True  # false if some line does not count it, as one that is bought by the lead
    rate: Cite | None = None  # from the stage before, where both count every line


async def total_stages(panel: Panel, plan: Plan) -> dict[str, Total]:
    """By the name of a forecast's cell, from the top of the funnel down."""

    async def work_out() -> dict[str, Total]:
        return _totals(panel.register, plan)

    return await panel.desk.step("totals", dict[str, Total], work_out)


def _totals(register: Register, plan: Plan) -> dict[str, Total]:
    totals = {}
    for name, called in (("impressions", "impressions"), ("clicks", "visits")):
        if cells := [cell.figure for line in plan.lines if (cell := getattr(line.forecast, name))]:
            value = register.derive(" + ".join(cells), COUNT, f"expected {called}, in all")
            totals[name] = Total(value=value, is_whole=len(cells) == len(plan.lines))
    totals["leads"] = Total(value=plan.leads)
    if plan.funnel.rates:
        totals["results"] = Total(value=plan.results)
    for (_, before), (name, total) in pairwise(totals.items()):
        if before.is_whole and total.is_whole:
            # The last step is the plan's own assumption, and must carry that one's mark.
            ratio = f"{total.value.figure} / {before.value.figure}"
            formula = " * ".join(plan.funnel.rates) if name == "results" else ratio
            total.rate = register.derive(formula, PERCENT, f"{name}, as a share of the stage before")
    return totals
