"""Picking out what a brief says. A model finds the words, code checks them, and a person fills the gaps."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import partial
from pathlib import Path

from pydantic import BaseModel

from briefs.extracted import Extracted, checked
from briefs.extraction import extracted_for
from briefs.fields import QUESTIONS, budget_in, is_a_budget
from briefs.models import BriefVersion
from briefs.quotes import Span, find_quote
from briefs.uploads.scans import settle_scans
from prose.numerals import locale_for
from prose.scanner import Quantity, read_quantity, scan
from prose.units import is_currency, unit_of
from runs.context import RunContext
from runs.outcomes import NeedsAnswer
from runs.prompts import Prompt, quoted
from runs.replies import Few, Line, Name, read_json

PROMPTS = Path(__file__).parent / "prompts"
TEXT_FIELDS = ("market", "product", "audience", "objective", "campaign")


class Finding(BaseModel):
    quote: Line
    reading: Line


class Amount(BaseModel):
    quote: Line
    amount: Name


class Findings(BaseModel):
    language: Name
    currency: Name
    market: Finding
    product: Finding
    audience: Finding
    objective: Finding
    campaign: Finding
    budgets: Few[Amount]


class Taken(Findings):
    rivals: dict[str, list[str]] = {}  # the quotes of each point on which an extraction found a conflict


@dataclass(frozen=True)
class Point:
    reading: str  # the model's short wording; empty where a person settled the point
    span: Span


@dataclass(frozen=True)
class Intake:
    text: str
    language: str
    currency: str
    figures: list[Quantity]  # every figure in the brief
    points: dict[str, Point]
    budget: Quantity | None
    budget_again: list[Quantity]

    @classmethod
    def of_topic(cls, text: str, language: str, currency: str) -> "Intake":
        """For a text with no points to pick out. `language` and `currency` are a model's codes."""
        language, code = locale_for(language.strip()).language, currency.strip().upper()
        return cls(text, language, code * is_currency(code), _in_language(scan(text), language), {}, None, [])


async def brief_text(run: RunContext) -> str:
    await settle_scans(run)
    return await run.transact(lambda row: row.brief_version.text)


async def take_in(run: RunContext, needs: Sequence[str]) -> Intake:
    """Raises NeedsAnswer if the brief leaves out one of `needs`, or gives two budgets."""
    await settle_scans(run)
    version = await run.transact(lambda row: row.brief_version)
    figures = scan(version.text)

    async def ask() -> Taken:
        if extracted := await run.transact(extracted_for):
            return _as_findings(version.source, extracted)
        # The model sees the prose alone, so a settled point costs no second call.
        found = await run.ask(
            "intake",
            "utility",
            Prompt(run.words("intake"), (), quoted("brief", version.source)),
            partial(read_json, Findings),
            max_tokens=1_500,
            schema=Findings,
            review=partial(_misquotes, version, figures),
        )
        return Taken(**dict(found))

    findings = await run.step("intake", Taken, ask)
    points = _points(version, findings)
    if "campaign" not in (*needs, *version.settled):  # to other formats, past work is only background
        points.pop("campaign", None)
    budgets = _budgets(version, figures, findings)
    if len(budgets) == 1 and budgets[0][0].high is None:
        points["budget"] = Point("", budgets[0][1])
    if missing := [field for field in needs if field not in points]:
        questions = (_question(field, version.text, budgets, findings.rivals) for field in missing)
        raise NeedsAnswer(" ".join(questions), missing)
    taken = replace(Intake.of_topic(version.text, findings.language, findings.currency), points=points)
    if "budget" not in points:
        return taken
    budget = budgets[0][0]
    located = filter(None, (_locate(version, figures, amount) for amount in findings.budgets))
    again = [figure for figure, _ in located if figure.value == budget.value and figure != budget]
    return replace(taken, currency=unit_of(budget, taken.currency), budget=budget, budget_again=again)


def _as_findings(text: str, extracted: Extracted) -> Taken:
    values = checked(text, extracted)
    rivals = {field: [value.quote for value in values[field]] for field in TEXT_FIELDS if values[field][1:]}
    findings = dict.fromkeys(TEXT_FIELDS, Finding(quote="", reading="")) | {
        field: Finding(quote=value.quote, reading=value.reading)
        for field in TEXT_FIELDS
        if field not in rivals
        for value in values[field]
    }
    budgets = [Amount(quote=value.quote, amount=value.text) for value in values["budget"]]
    return Taken(
        language=extracted.language, currency=extracted.currency, budgets=budgets, rivals=rivals, **findings
    )


def _in_language(figures: list[Quantity], language: str) -> list[Quantity]:
    """2,125 % in German is a rate of interest. Shares alone: EUR 350,000 is EUR 350 in no brief."""
    return [
        replace(figure, value=read.value, high=read.high, step=read.step)
        if figure.kind == "percent"
        and (read := read_quantity(figure.text, language))
        and read.text == figure.text
        else figure
        for figure in figures
    ]


def _points(version: BriefVersion, findings: Findings) -> dict[str, Point]:
    points = {}
    for field in TEXT_FIELDS:
        finding: Finding = getattr(findings, field)
        if field in version.settled:
            start, end = version.settled[field]
            points[field] = Point("", (start, end))
        elif span := find_quote(version.source, finding.quote):
            points[field] = Point(finding.reading.strip(), span)
    return points


def _budgets(
    version: BriefVersion, figures: list[Quantity], findings: Findings
) -> list[tuple[Quantity, Span]]:
    """Each different amount that may be the budget, with the span of its quote."""
    if "budget" in version.settled:
        start, end = version.settled["budget"]
        value = budget_in(version.text[start:end]).value
        return [(f, (start, end)) for f in _money_within(figures, (start, end)) if f.value == value][:1]
    located = filter(None, (_locate(version, figures, budget) for budget in findings.budgets))
    return list({(f.value, unit_of(f, findings.currency.upper())): (f, span) for f, span in located}.values())


def _locate(version: BriefVersion, figures: list[Quantity], budget: Amount) -> tuple[Quantity, Span] | None:
    if not (span := find_quote(version.source, budget.quote)):
        return None
    meant = {quantity.value for quantity in scan(budget.amount)}
    return next(
        ((f, span) for f in _money_within(figures, span) if f.value in meant and is_a_budget(f)), None
    )


def _money_within(figures: list[Quantity], span: Span) -> list[Quantity]:
    return [f for f in figures if f.kind == "money" and f.start < span[1] and span[0] < f.end]


def _misquotes(version: BriefVersion, figures: list[Quantity], findings: Findings) -> list[str]:
    quotes = {field: getattr(findings, field).quote for field in TEXT_FIELDS if field not in version.settled}
    faults = [
        f"The {field} quote is not in the brief word for word."
        for field, quote in quotes.items()
        if quote.strip() and not find_quote(version.source, quote)
    ]
    if "budget" not in version.settled:
        faults += [
            f"The budget {budget.amount!r} is not a sum of money inside an exact quote of the brief."
            for budget in findings.budgets
            if not _locate(version, figures, budget)
        ]
    return faults


def _question(
    field: str, text: str, budgets: list[tuple[Quantity, Span]], rivals: dict[str, list[str]]
) -> str:
    if field in rivals:
        quotes = " and ".join(f'"{quote}"' for quote in rivals[field])
        return f"The brief gives more than one {field}: {quotes}. {QUESTIONS[field]}"
    if field != "budget" or not budgets:
        return f"The brief gives no {field}. {QUESTIONS[field]}"
    if len(budgets) == 1:
        return f"The brief gives the budget as a range, {budgets[0][0].text}. Which amount should be planned?"
    amounts = " and ".join(f'{figure.text} ("{" ".join(text[a:b].split())}")' for figure, (a, b) in budgets)
    return f"The brief gives more than one budget: {amounts}. Which amount is the budget?"
