"""The parts of a document, written in parallel from the decision. None of them may add to it."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from functools import partial
from typing import Annotated, Any, Generic, TypeVar

from pydantic import BaseModel, Field

from debates.panel import Panel
from debates.transcript import GRAVEST_FIRST, Flag, Severity
from debates.verdict.blanks import refuse_blanks
from debates.verdict.briefing import Lines, decision_for_prompt
from debates.verdict.proofing import Proofing
from debates.verdict.ruling import Ruled, Text
from debates.write_up import WriteUp, write_up_piece
from exports.document import Section
from prose.segments import Prose
from provenance.desk import Piece
from provenance.figures import Origin
from provenance.scribe import Scribe, Shape
from providers.types import Role
from runs.outcomes import StepFailed
from runs.replies import Unreadable, read_json

T = TypeVar("T")

PART_TOKENS = 2_500  # about twice the longest part that is asked for
WRITER: Role = "builder"  # the chair's model would be slower and dearer: see docs/performance.md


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
class Task(Generic[T]):
    """One writer's part. `prompt` is a name under `section/`."""

    prompt: str
    kind: type[T]
    build: Callable[[str, Scribe], T]
    values: Mapping[str, str] = field(default_factory=dict)


@dataclass(frozen=True)
class Written(Generic[T]):
    sections: dict[str, T]  # the format's own
    risks: list[Risk[Prose]]  # empty, like the steps, only if they are among the gaps
    steps: list[NextStep[Prose]]
    write_up: WriteUp
    gaps: dict[str, StepFailed]

    @property
    def failures(self) -> list[str]:
        return list(map(str, self.gaps.values()))


LayOut = Callable[[Written[T]], list[Section]]  # a format's sections, from as much as has been written


async def write_parts(
    panel: Panel,
    ruled: Ruled,
    flags: list[Flag],
    choices: Lines,
    sections: Mapping[str, Task[T]],
    lay_out: LayOut[T],
    *,
    also_printed: object = None,
) -> Written[T]:
    """`choices` are the format's own part of the decision. Its `parts` prompt says who writes what."""
    panel.record.append(decision_for_prompt(panel.register, ruled, choices))
    rules = [panel.run.words("writers", parts=panel.run.words("parts"))]

    def piece(name: str, task: Task[Any]) -> Piece[Any]:
        # One system prompt and no schema for all, so that all read the debate from one cache entry.
        prompt = panel.prompt(f"section/{task.prompt}", cached=True, also=rules, **task.values)
        return Piece(f"section.{name}", WRITER, prompt, PART_TOKENS, task.kind, task.build)

    # The first writes the cache while the rest wait for it, so the longest has that head start.
    pieces = {"risks": piece("risks", Task("risks", Risks[Prose], partial(_risks, len(flags))))}
    pieces |= {name: piece(name, task) for name, task in sections.items()}
    pieces["steps"] = piece("steps", Task("steps", NextSteps[Prose], _steps))
    dissent = [(turn.position, turn.challenge) for turn in ruled.dissenting_turns(panel)]
    if write_up := write_up_piece(
        panel, [ruled, also_printed], rules, only_quoted=[flags, dissent], who=WRITER
    ):
        pieces["register"] = write_up
    proofing = Proofing(panel, lambda parts: lay_out(_written(parts, {})))
    await proofing.begin(ruled.decision.title)
    voice = panel.say.voice(Origin.SYNTHESIS)
    results = await panel.desk.write_all(list(pieces.values()), voice, proofing.show)
    parts: dict[str, Any] = dict(zip(pieces, results, strict=True))
    gaps = {name: parts.pop(name) for name in pieces if isinstance(parts[name], StepFailed)}
    gaps.pop("register", None)  # the register is whole without its write-up
    return _written(parts, gaps)


def _written(finished: Mapping[str, Any], gaps: dict[str, StepFailed]) -> Written[Any]:
    parts = dict(finished)
    risks, steps, notes = parts.pop("risks", None), parts.pop("steps", None), parts.pop("register", {})
    return Written(parts, risks.risks if risks else [], steps.steps if steps else [], notes, gaps)


def read_whole(shape: type[BaseModel], scanned: type[Shape], reply: str, scribe: Scribe) -> Shape:
    """A part that is a few passages of text, none of which may be blank."""
    passages = scribe.shape(read_json(shape, reply), scanned)
    refuse_blanks(passages)
    return passages


def _risks(flags: int, reply: str, scribe: Scribe) -> Risks[Prose]:
    risks = scribe.shape(read_json(Risks[str], reply), Risks[Prose])
    refuse_blanks(*risks.risks)
    raised = set(range(1, flags + 1))
    answered = {number for risk in risks.risks for number in risk.answers_flags}
    if unanswered := sorted(raised - answered):
        raise Unreadable(f"Every audit flag must be answered, and no risk answers these: {unanswered}.")
    for risk in risks.risks:
        risk.answers_flags = sorted(raised.intersection(risk.answers_flags))
    risks.risks.sort(key=lambda risk: GRAVEST_FIRST.index(risk.severity))
    return risks


def _steps(reply: str, scribe: Scribe) -> NextSteps[Prose]:
    steps = scribe.shape(read_json(NextSteps[str], reply), NextSteps[Prose])
    refuse_blanks(*steps.steps)
    return steps
