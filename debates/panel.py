"""A panel at work: its register, its language, and the record that every later prompt begins with."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from datetime import date
from pathlib import Path

from briefs.intake import Intake, Point
from debates.seats import SEATS
from debates.transcript import Round, Turn
from exports.wording import Wording, wording_for
from prose.brief_names import numbered_names
from prose.numerals import locale_for
from prose.references import without_typed_marks
from prose.scanner import scan
from prose.segments import Cite, Part, Prose
from provenance.desk import Desk
from provenance.figures import Origin
from provenance.listing import as_reference, listing
from provenance.register import Register
from provenance.supplying import supply_facts
from runs.context import RunContext
from runs.prompts import Prompt, quoted

PROMPTS = Path(__file__).parent / "prompts"


@dataclass
class Panel:
    run: RunContext
    desk: Desk
    say: Wording
    today: date
    roster: list[str]
    budget: Cite
    budget_again: list[str]  # other places where the brief gives the same budget
    told: dict[str, Prose]  # the brief's own words for each point
    readings: dict[str, Prose]
    record: list[str] = field(default_factory=list)  # it only grows, so each call reads the last one's cache
    rounds: list[Round] = field(default_factory=list)

    @property
    def register(self) -> Register:
        return self.desk.register

    @property
    def turns(self) -> list[Turn]:
        return [turn for held in self.rounds for turn in held.turns]

    def prompt(
        self, name: str, /, *, cached: bool = False, also: Sequence[str] = (), **values: object
    ) -> Prompt:
        """`also` is shown after the record, without joining it."""
        system = f"{self.run.words('house')}\n\n{self.run.words('references')}"
        return Prompt(system, (*self.record, *also), self.run.words(name, **values), cached)

    def seat_names(self) -> str:
        return ", ".join(SEATS[seat] for seat in self.roster)


async def convene(run: RunContext, intake: Intake, own_words: Path) -> Panel:
    say = await wording_for(run, intake.language, own_words)
    desk = await Desk.open(run, intake.language, intake.currency)
    register = desk.register
    register.brief_names = numbered_names(intake.text, intake.figures)

    async def enter_stated() -> None:
        register.state(intake.text, intake.figures, {intake.budget: "the total budget"})

    await desk.step("stated", type(None), enter_stated)
    await supply_facts(desk, say.fact_voice)
    first, *again = (
        register.stated_within(q.start, q.end)[0].ref for q in (intake.budget, *intake.budget_again)
    )
    budget = Cite(figure=first)
    panel = Panel(
        run,
        desk,
        say,
        today=await run.today(),
        roster=run.options["roster"],
        budget=budget,
        budget_again=again,
        # Plain words rather than citations, so that a what-if cannot put a figure in the client's mouth.
        told={name: Prose.of(_plain(intake.text[slice(*p.span)])) for name, p in intake.points.items()},
        readings={name: _reading(register, intake.text, point) for name, point in intake.points.items()}
        | {"budget": Prose.of(budget)},
    )
    panel.record.append(_opening(panel, intake))
    return panel


def _opening(panel: Panel, intake: Intake) -> str:
    register = panel.register
    points = {name: register.spell(reading) for name, reading in panel.readings.items()}
    points["budget"] = as_reference(register, panel.budget.figure)
    facts = register.refs_of(Origin.SUPPLIED)
    return panel.run.words(
        "opening",
        brief=quoted("brief", intake.text),
        points=quoted("settled", "\n".join(f"{name}: {point}" for name, point in points.items())),
        stated=quoted("stated_figures", listing(register, register.refs_of(Origin.STATED))),
        facts=panel.run.words("facts", facts=quoted("agency_facts", listing(register, facts)))
        if facts
        else "",
        today=panel.today.isoformat(),
        currency=intake.currency,
        language=locale_for(intake.language).english_name,
    )


def _brief_words(register: Register, brief: str, point: Point) -> Prose:
    """The brief was scanned whole, so a passage of it takes its figures by position."""
    position, end = point.span
    parts: list[Part] = []
    for figure in register.stated_within(position, end):
        assert figure.span
        parts += [_plain(brief[position : figure.span[0]]), Cite(figure=figure.ref)]
        position = figure.span[1]
    return Prose.of(*parts, _plain(brief[position:end]))


def _reading(register: Register, brief: str, point: Point) -> Prose:
    """The model's short wording of a point, unless it holds a number that its quote does not."""
    in_quote = {(figure.value, figure.high): figure.ref for figure in register.stated_within(*point.span)}
    reading, position = _plain(point.reading), 0
    parts: list[Part] = []
    for quantity in scan(reading, register.language):
        if (quantity.value, quantity.high) not in in_quote:
            return _brief_words(register, brief, point)
        parts += [reading[position : quantity.start], Cite(figure=in_quote[quantity.value, quantity.high])]
        position = quantity.end
    return Prose.of(*parts, reading[position:]) or _brief_words(register, brief, point)


def _plain(text: str) -> str:
    return without_typed_marks(text).replace("\t", " ").replace("\n", " ")
