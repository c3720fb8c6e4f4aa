"""A channel's rates, and what a sum of money buys at them."""

from collections.abc import Sequence
from typing import Annotated, Literal

from pydantic import BaseModel, BeforeValidator

from prose.segments import Cite
from prose.units import COUNT, MULTIPLE, PERCENT
from provenance.naming import figure_named
from provenance.register import Register
from provenance.scribe import Scribe
from runs.replies import Name, Unreadable

Buying = Annotated[
    Literal["CPM", "CPC", "CPL", "FLAT"], BeforeValidator(lambda word: str(word).strip().upper())
]

NEEDED = {
    "CPM": ("unit_cost", "click_rate", "conversion"),
    "CPC": ("unit_cost", "conversion"),
    "CPL": ("unit_cost",),
    "FLAT": ("unit_cost", "impressions_per_booking", "click_rate", "conversion"),
}
FOR_REACH = ("click_rate", "universe", "frequency")


class Rates(BaseModel):
    """Each rate is the id of a figure, or empty where it does not apply."""

    buying: Buying
    unit_cost: Name
    impressions_per_booking: Name
    click_rate: Name
    conversion: Name
    universe: Name
    frequency: Name
    minimum_spend: Name

    def resolved(self, scribe: Scribe, where: str) -> "Rates":
        """With real ids, each checked for its unit. Raises Unreadable."""
        money = scribe.register.currency
        units = {"unit_cost": money, "minimum_spend": money, "click_rate": PERCENT, "conversion": PERCENT}
        refs = {}
        for field, name in self.model_dump(exclude={"buying"}).items():
            if name.strip():
                refs[field] = figure_named(scribe, name, units.get(field, COUNT), f"{where}: {field}")
            elif field in NEEDED[self.buying]:
                raise Unreadable(f"{where}: a {self.buying} buy needs the id of its {field}.")
            else:
                refs[field] = ""
        return self.model_copy(update=refs)

    def for_prompt(self) -> str:
        return ", ".join(f"{field}={value}" for field, value in self if value)

    @property
    def gives_reach(self) -> bool:
        return self.buying != "CPL" and all(getattr(self, field) for field in FOR_REACH)


class Forecast(BaseModel):
    bookings: Cite | None = None
    unspent: Cite | None = None  # what whole bookings leave over
    impressions: Cite | None = None
    clicks: Cite | None = None
    reach: Cite | None = None
    frequency: Cite | None = None
    most_it_can_absorb: Cite | None = None  # past this spend its rates cannot be believed
    leads: Cite
    cost_per_lead: Cite
    results: Cite
    cost_per_result: Cite


class Funnel(BaseModel):
    """From a lead to the result that the objective counts."""

    target: Cite
    rates: list[str]


def forecast(
    register: Register, rates: Rates, spend: Cite, funnel: Sequence[str], name: str = ""
) -> Forecast:
    """Without a `name` the figures are left out of later prompts' lists."""
    cells: dict[str, Cite] = {}
    ids = {**rates.model_dump(), "spend": spend.figure}

    def work_out(cell: str, formula: str, unit: str = COUNT) -> None:
        about = name and f"{name}: {cell.replace('_', ' ')}"
        cells[cell] = register.derive(formula.format_map(ids), unit, about)
        ids[cell] = cells[cell].figure

    if rates.buying == "FLAT":
        work_out("bookings", "floor({spend} / {unit_cost})")
        work_out("unspent", "{spend} - {bookings} * {unit_cost}", register.currency)
        work_out("impressions", "{bookings} * {impressions_per_booking}")
    elif rates.buying == "CPM":
        work_out("impressions", "floor({spend} / {unit_cost} * THOUSAND)")
    elif rates.buying == "CPC":
        work_out("clicks", "floor({spend} / {unit_cost})")
        if rates.click_rate:
            work_out("impressions", "floor({clicks} / {click_rate})")
    if rates.buying in ("FLAT", "CPM"):
        work_out("clicks", "floor({impressions} * {click_rate})")
    work_out(
        "leads", "floor({spend} / {unit_cost})" if rates.buying == "CPL" else "floor({clicks} * {conversion})"
    )
    work_out("cost_per_lead", "{spend} / {leads}", register.currency)
    if funnel:
        work_out("results", f"floor({{leads}} * {' * '.join(funnel)})")
        work_out("cost_per_result", "{spend} / {results}", register.currency)
    else:
        cells |= {"results": cells["leads"], "cost_per_result": cells["cost_per_lead"]}
    if rates.gives_reach:
        work_out("reach", "floor(min({universe}, {impressions}, {impressions} / {frequency}))")
        top = f"{rates.frequency}.high"
        most_often = f"max({{frequency}}, {top})" if top in register.figures else "{frequency}"
        absorbs = f"floor({{spend}} / {{impressions}} * {{universe}} * {most_often})"
        work_out("most_it_can_absorb", absorbs, register.currency)
        work_out("frequency", "{impressions} / {reach}", MULTIPLE)  # last, since it takes the rate's name
    return Forecast(**cells)


def funnel_named(scribe: Scribe, target: str, rates: Sequence[str]) -> Funnel:
    needed = Cite(figure=figure_named(scribe, target, COUNT, "target"))
    return Funnel(
        target=needed, rates=[figure_named(scribe, rate, PERCENT, "funnel") for rate in rates if rate.strip()]
    )
