"""Opening a panel: its language, its register, and the brief at the head of its record."""

import re
from collections import Counter
from collections.abc import Sequence
from pathlib import Path

from briefs.intake import Intake, Point
from debates.panel import WORDS, Panel
from debates.seating import Seating
from debates.seats import Seat
from exports.wording import wording_for
from prose.brief_names import numbered_names
from prose.numerals import locale_for
from prose.references import without_typed_marks
from prose.scanner import scan
from prose.segments import Cite, Part, Prose
from provenance.desk import Desk
from provenance.figures import Figure, Origin
from provenance.listing import as_reference, listing, with_references
from provenance.register import Register
from provenance.supplying import supply_facts
from runs.context import RunContext
from runs.prompts import quoted

NEAR = re.compile(r"(?<!\S)(?:\S+ ){0,2}\S*⟦[^⟧]*⟧\S*(?: \S+){0,2}")
IN_A_TABLE = re.compile(r"[|\t]| … ")


async def convene(
    run: RunContext, intake: Intake, seating: Seating, phases: Sequence[str], *own_words: Path
) -> Panel:
    say = await wording_for(run, intake.language, WORDS, *own_words)
    desk = await Desk.open(run, intake.language, intake.currency)
    register, budget = desk.register, intake.budget
    register.brief_names = numbered_names(intake.text, intake.figures)

    async def enter_stated() -> None:
        register.state(intake.text, intake.figures, {budget: "the total budget"} if budget else {})

    await desk.step("stated", type(None), enter_stated)
    await supply_facts(desk, say.fact_voice)
    guests = [Seat(**guest) for guest in run.options["guests"]]
    panel = Panel(
        run,
        desk,
        say,
        today=await run.today(),
        phases=phases,
        seats={seat.key: seat for seat in (*seating.seats, *guests)},
        roster=list(run.options["roster"]),
        spokesperson=seating.spokesperson,
        budgets=[
            Cite(figure=register.stated_within(amount.start, amount.end)[0].ref)
            for amount in (budget, *intake.budget_again)
            if amount
        ],
        # Plain words rather than citations, so that a what-if cannot put a figure in the client's mouth.
        told={name: Prose.of(_plain(intake.text[slice(*p.span)])) for name, p in intake.points.items()},
        readings={name: _reading(register, intake.text, point) for name, point in intake.points.items()},
    )
    if budget:
        panel.readings["budget"] = Prose.of(panel.budget)
    panel.record.append(_opening(panel, intake))
    if (guidance := run.guidance) and (guidance.notes or guidance.banned_phrases):
        notes = quoted("brand_notes", guidance.notes or "None.")
        phrases = quoted("never_say", "\n".join(guidance.banned_phrases) or "None.")
        panel.record.append(run.words("brand_notes", notes=notes, phrases=phrases))
    return panel


def _opening(panel: Panel, intake: Intake) -> str:
    register = panel.register
    points = {name: register.spell(reading) for name, reading in panel.readings.items()}
    if panel.budgets:
        points["budget"] = with_references(register, panel.readings["budget"])
    facts = register.refs_of(Origin.SUPPLIED)
    return panel.run.words(
        "opening",
        brief=quoted("brief", intake.text),
        points=quoted("settled", "\n".join(f"{name}: {point}" for name, point in points.items())),
        stated=quoted("stated_figures", _stated(register)),
        facts=panel.run.words("facts", facts=quoted("agency_facts", listing(register, facts)))
        if facts
        else "",
        today=panel.today.isoformat(),
        currency=intake.currency or "that of the market",
        language=locale_for(intake.language).english_name,
    )


def _stated(register: Register) -> str:
    """The brief stands just above, so a value that it gives once, in prose, is found by a few words."""
    figures = [register.figures[ref] for ref in register.refs_of(Origin.STATED)]
    times = Counter(figure.text for figure in figures)

    def line(figure: Figure) -> str:
        near = NEAR.search(figure.about)
        if near and times[figure.text] == 1 and not IN_A_TABLE.search(figure.about):
            return f"{as_reference(register, figure.ref)} {near[0]}"
        return listing(register, [figure.ref])

    return "\n".join(map(line, figures))


def brief_words(register: Register, brief: str, span: tuple[int, int]) -> Prose:
    """The brief was scanned whole, so a passage of it takes its figures by position."""
    position, end = span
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
            return brief_words(register, brief, point.span)
        parts += [reading[position : quantity.start], Cite(figure=in_quote[quantity.value, quantity.high])]
        position = quantity.end
    return Prose.of(*parts, reading[position:]) or brief_words(register, brief, point.span)


def _plain(text: str) -> str:
    return without_typed_marks(text).replace("\t", " ").replace("\n", " ")
