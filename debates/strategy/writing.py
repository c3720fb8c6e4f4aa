"""The parts of the strategy, written in parallel from the decision. None of them may add to it."""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import partial
from typing import Annotated, Any, Generic

from pydantic import BaseModel, Field

from debates.panel import Panel
from debates.strategy.deciding import Decided
from debates.strategy.decision import Text
from debates.transcript import GRAVEST_FIRST, Flag, Severity
from exports.document import Block, Heading, Paragraph
from exports.from_markdown import read_markdown
from prose.segments import Prose
from provenance.desk import Piece
from provenance.figures import Origin
from provenance.listing import listing, with_references
from provenance.scribe import Scribe
from provenance.sheet import Sheet
from runs.outcomes import StepFailed
from runs.prompts import quoted
from runs.replies import Unreadable, read_json

SECTIONS = (
    "situation",
    "positioning",
    "segments",
    "messaging",
    "territories",
    "media_plan",
    "roadmap",
    "measurement",
    "refusals",
)
PART_TOKENS = 2_500  # about twice the longest part that is asked for
FEWEST_CHARACTERS = 200  # below this it is an apology or a fragment, not a section


class Risk(BaseModel, Generic[Text]):
    risk: Text
    severity: Severity
    mitigation: Text
    answers_flags: list[int] = []


class Risks(BaseModel, Generic[Text]):
    risks: Annotated[list[Risk[Text]], Field(min_length=1)]


class NextStep(BaseModel, Generic[Text]):
    action: Text
    owner: Text
    timing: Text


class NextSteps(BaseModel, Generic[Text]):
    steps: Annotated[list[NextStep[Text]], Field(min_length=1)]


@dataclass(frozen=True)
class Written:
    sections: dict[str, list[Block]]  # the design prompt too
    risks: list[Risk[Prose]] | None
    steps: list[NextStep[Prose]] | None
    gaps: dict[str, StepFailed]


async def write_parts(panel: Panel, decided: Decided, flags: list[Flag]) -> Written:
    decision = quoted("decision", "\n".join(_decision_lines(panel.register, decided)))
    panel.record.append(f"{decision}\n\n{panel.run.words('writers')}")

    def piece(name: str, kind: Any, build: Any) -> Piece[Any]:
        # One system prompt and no schema for all, so that all read the debate from one cache entry.
        return Piece(
            f"section.{name}",
            "builder",
            panel.prompt(f"section/{name}", cached=True),
            PART_TOKENS,
            kind,
            build,
        )

    pieces = {name: piece(name, list[Block], _section) for name in (*SECTIONS, "design_prompt")}
    pieces["risks"] = piece("risks", Risks[Prose], partial(_risks, len(flags)))
    pieces["steps"] = piece("steps", NextSteps[Prose], _steps)
    results = await panel.desk.write_all(list(pieces.values()), panel.say.voice(Origin.SYNTHESIS))
    parts: dict[str, Any] = dict(zip(pieces, results, strict=True))
    gaps = {name: parts.pop(name) for name in pieces if isinstance(parts[name], StepFailed)}
    risks, steps = parts.pop("risks", None), parts.pop("steps", None)
    return Written(parts, risks and risks.risks, steps and steps.steps, gaps)


def _section(reply: str, scribe: Scribe) -> list[Block]:
    if len(reply.strip()) < FEWEST_CHARACTERS:
        raise Unreadable("It is far too short to be this part of the document.")
    blocks = read_markdown(reply, scribe.prose)
    if all(isinstance(block, Heading) for block in blocks):
        raise Unreadable("It has no text under its headings.")
    has_own_title = reply.lstrip().startswith(("# ", "## ")) and not isinstance(blocks[0], Paragraph)
    return blocks[has_own_title:]


def _risks(flags: int, reply: str, scribe: Scribe) -> Risks[Prose]:
    risks = read_json(Risks[str], reply)
    raised, answered = (
        set(range(1, flags + 1)),
        {number for risk in risks.risks for number in risk.answers_flags},
    )
    if unanswered := sorted(raised - answered):
        raise Unreadable(f"Every audit flag must be answered, and no risk answers these: {unanswered}.")
    for risk in risks.risks:
        risk.answers_flags = sorted(raised.intersection(risk.answers_flags))
    risks.risks.sort(key=lambda risk: GRAVEST_FIRST.index(risk.severity))
    return scribe.shape(risks, Risks[Prose])


def _steps(reply: str, scribe: Scribe) -> NextSteps[Prose]:
    return scribe.shape(read_json(NextSteps[str], reply), NextSteps[Prose])


def _decision_lines(sheet: Sheet, decided: Decided) -> Iterator[str]:
    decision, plan = decided.decision, decided.plan

    def line(*parts: Any) -> str:
        return with_references(sheet, Prose.of(*parts))

    closes = sheet.at_least(plan.results, plan.funnel.target)
    yield line("Title: ", decision.title)
    yield line(f"Verdict (confidence {decision.confidence}): ", decision.verdict)
    outcome = ": it clears the target by " if closes else ": it falls short by "
    yield line(
        "Code's arithmetic: ", plan.results, " results against ", plan.funnel.target, outcome, plan.gap, "."
    )
    yield line("Proposition: ", decision.proposition)
    yield from (line("Segment: ", segment.name, ": ", segment.gist) for segment in decision.segments)
    yield from (
        line("Territory: ", territory.name, ": ", territory.gist) for territory in decision.territories
    )
    yield from (line("Phase: ", p.name, f" ({p.starts} to {p.ends}): ", p.aim) for p in decision.phases)
    for chosen, planned in zip(decision.lines, plan.lines, strict=True):
        phases = [phase.name for phase in planned.flight(decision.phases)]
        rates = ", ".join(f"{field}={ref}" for field, ref in planned.rates.model_dump().items() if ref)
        about = Prose.joined("; ", [chosen.placement, chosen.role, chosen.audience, rates])
        kill = ("Stopped above ", planned.kill_above, f" a lead on {chosen.kill_on}; money then goes to ")
        yield line(
            "Line: ",
            chosen.channel,
            ": ",
            about,
            ". Runs in ",
            Prose.joined(", ", phases),
            ". ",
            *kill,
            chosen.then_move_to,
        )
    yield from (line("Not buying: ", item) for item in decision.not_buying)
    yield from (line("Refusal: ", item) for item in decision.refusals)
    for kpi, target in zip(decision.kpis, decided.kpi_targets, strict=True):
        yield line("KPI: ", kpi.name, f": {kpi.direction} ", target, f" by {kpi.by}; ", kpi.measured_with)
    yield from (
        f"In force: {ref}. Do not cite {sheet.entries[ref].supersedes} as current."
        for ref in decided.in_force
    )
    yield "\nThe plan's figures:"
    yield listing(sheet, sheet.refs_of(Origin.SYNTHESIS, Origin.PLANNED, Origin.DERIVED))
