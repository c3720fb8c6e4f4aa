"""The parts of the strategy, written in parallel from the decision. None of them may add to it."""

from dataclasses import dataclass
from functools import partial
from typing import Annotated, Any, Generic

from pydantic import BaseModel, Field

from debates.panel import Panel
from debates.strategy.briefing import decision_for_prompt
from debates.strategy.deciding import Decided
from debates.strategy.decision import Text
from debates.transcript import GRAVEST_FIRST, Flag, Severity
from debates.write_up import WriteUp, write_up_piece
from exports.document import Block, Heading, Paragraph
from exports.from_markdown import read_markdown
from prose.segments import Prose
from provenance.desk import Piece
from provenance.figures import Origin
from provenance.scribe import Scribe
from runs.outcomes import StepFailed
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
    write_up: WriteUp
    gaps: dict[str, StepFailed]


async def write_parts(panel: Panel, decided: Decided, flags: list[Flag]) -> Written:
    panel.record.append(decision_for_prompt(panel.register, decided))
    rules = [panel.run.words("writers")]

    def piece(name: str, kind: Any, build: Any) -> Piece[Any]:
        # One system prompt and no schema for all, so that all read the debate from one cache entry.
        prompt = panel.prompt(f"section/{name}", cached=True, also=rules)
        return Piece(f"section.{name}", "builder", prompt, PART_TOKENS, kind, build)

    pieces = {name: piece(name, list[Block], _section) for name in (*SECTIONS, "design_prompt")}
    pieces["risks"] = piece("risks", Risks[Prose], partial(_risks, len(flags)))
    pieces["steps"] = piece("steps", NextSteps[Prose], _steps)
    dissent = [(turn.position, turn.challenge) for turn in panel.turns if turn.key in decided.dissent]
    if write_up := write_up_piece(panel, [decided, flags, dissent], rules):
        pieces["register"] = write_up
    results = await panel.desk.write_all(list(pieces.values()), panel.say.voice(Origin.SYNTHESIS))
    parts: dict[str, Any] = dict(zip(pieces, results, strict=True))
    gaps = {name: parts.pop(name) for name in pieces if isinstance(parts[name], StepFailed)}
    gaps.pop("register", None)  # the register is whole without its write-up
    risks, steps, notes = parts.pop("risks", None), parts.pop("steps", None), parts.pop("register", {})
    return Written(parts, risks and risks.risks, steps and steps.steps, notes, gaps)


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
    raised = set(range(1, flags + 1))
    answered = {number for risk in risks.risks for number in risk.answers_flags}
    if unanswered := sorted(raised - answered):
        raise Unreadable(f"Every audit flag must be answered, and no risk answers these: {unanswered}.")
    for risk in risks.risks:
        risk.answers_flags = sorted(raised.intersection(risk.answers_flags))
    risks.risks.sort(key=lambda risk: GRAVEST_FIRST.index(risk.severity))
    return scribe.shape(risks, Risks[Prose])


def _steps(reply: str, scribe: Scribe) -> NextSteps[Prose]:
    return scribe.shape(read_json(NextSteps[str], reply), NextSteps[Prose])
