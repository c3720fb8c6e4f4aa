"""The parts of a document, written in parallel from the decision. None of them may add to it."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, field, replace
from functools import partial
from typing import Annotated, Any, Generic, TypeVar

from pydantic import BaseModel, Field

from debates.abridging import WITHOUT_THE_DEBATE, Reading
from debates.panel import Panel
from debates.transcript import GRAVEST_FIRST, Flag, Severity
from debates.verdict.blanks import refuse_blanks
from debates.verdict.briefing import Lines, decision_in_words, with_its_figures
from debates.verdict.proofing import Proofing
from debates.verdict.ruling import Ruled, Text
from debates.write_up import WriteUp, write_up_piece
from exports.document import Section
from prose.segments import Prose
from provenance.contradictions import reconciled
from provenance.desk import Draft, Piece
from provenance.figures import Origin
from provenance.scribe import Scribe, Shape
from providers.types import Role
from runs.outcomes import StepFailed
from runs.replies import Row, Unreadable, read_json

T = TypeVar("T")

PART_TOKENS = 2_500  # about twice the longest part that is asked for
RISK_PARTS = ("risks", "other_risks")
WRITER: Role = "builder"  # the chair's model would be slower and dearer: see docs/performance.md
CLERK: Role = "utility"  # for parts that only set out what others have decided


class Risk(Row, Generic[Text]):
    risk: Text
    severity: Severity
    mitigation: Text
    answers_flags: list[int] = []


class Risks(BaseModel, Generic[Text]):
    risks: Annotated[list[Risk[Text]], Field(min_length=1)]


class NextStep(Row, Generic[Text]):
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

    @classmethod
    def nothing(cls) -> "Written[T]":
        return _written({}, {})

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
    reading: Reading,
    also_printed: object = None,
    short: bool = False,
) -> Written[T]:
    """`choices` are the format's own part of the decision. Its `parts` prompt says who writes what.

    Where the sections are `short`, the risks are shared out, or all would wait for them. Long ones are
    read for contradictions, and the first of them should be the longest.
    """
    decision = decision_in_words(panel.register, ruled, choices)
    panel.record.append(with_its_figures(panel.register, decision))
    record, writers = reading.of(panel), panel.run.words("writers", parts=panel.run.words("parts"))
    rules = [f"{writers}\n\n{panel.run.words('form')}"]

    def piece(name: str, task: Task[Any]) -> Piece[Any]:
        # One system prompt and no schema for all, so that all read the debate from one cache entry.
        prompt = panel.prompt(f"section/{task.prompt}", cached=True, also=rules, record=record, **task.values)
        return Piece(f"section.{name}", WRITER, prompt, PART_TOKENS, task.kind, task.build)

    # The first writes the cache while the rest wait for it, so the longest has that head start.
    risks = _risk_tasks(panel, len(flags), short)
    tasks: dict[str, Task[Any]] = {**risks, **sections} if short else {**sections, **risks}
    tasks["steps"] = Task("steps", NextSteps[Prose], _steps)
    pieces = {name: piece(name, task) for name, task in tasks.items()}
    if short:  # these steps follow from a brief decision and the audit, with no need of the debate
        prompt = panel.prompt("section/steps", record=WITHOUT_THE_DEBATE.of(panel), also=[writers])
        pieces["steps"] = replace(pieces["steps"], who=CLERK, prompt=prompt)
    dissent = [(turn.position, turn.challenge) for turn in ruled.dissenting_turns(panel)]
    if write_up := write_up_piece(panel, ruled, also_printed, [flags, dissent], CLERK):
        pieces["register"] = write_up
    proofing = Proofing(panel, lambda parts: lay_out(_written(parts, {})))
    await proofing.begin(ruled.decision.title)
    voice = panel.say.voice(Origin.SYNTHESIS)
    drafted = await panel.desk.draft_all(list(pieces.values()), voice, proofing.show)
    drafts = dict(zip(pieces, drafted, strict=True))
    if not short:
        own = {name: draft for name in tasks if isinstance(draft := drafts[name], Draft)}
        drafts |= await reconciled(panel.desk, "contradictions", decision, own)
    parts: dict[str, Any] = dict(zip(drafts, await panel.desk.enter_all(drafts.values()), strict=True))
    failed = {name: parts.pop(name) for name in pieces if isinstance(parts[name], StepFailed)}
    # The register is whole without its write-up, and the risks are one table, whoever wrote them.
    gaps = {"risks" if name in RISK_PARTS else name: failed[name] for name in tasks if name in failed}
    return _written(parts, gaps)


def _risk_tasks(panel: Panel, flags: int, shared_out: bool) -> dict[str, Task[Risks[Prose]]]:
    def task(which: str, to_answer: int) -> Task[Risks[Prose]]:
        values = {"which": panel.run.words(f"section/{which}")}
        return Task("risks", Risks[Prose], partial(_risks, to_answer), values)

    if shared_out and flags:
        return dict(zip(RISK_PARTS, (task("risks_flagged", flags), task("risks_other", 0)), strict=True))
    return {"risks": task("risks_all", flags)}


def _written(finished: Mapping[str, Any], gaps: dict[str, StepFailed]) -> Written[Any]:
    parts = dict(finished)
    risks = [risk for name in RISK_PARTS if name in parts for risk in parts.pop(name).risks]
    risks.sort(key=lambda risk: GRAVEST_FIRST.index(risk.severity))
    steps = parts.pop("steps", None)
    write_up: WriteUp = parts.pop("register", {})
    return Written(parts, [] if "risks" in gaps else risks, steps.steps if steps else [], write_up, gaps)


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
    return risks


def _steps(reply: str, scribe: Scribe) -> NextSteps[Prose]:
    steps = scribe.shape(read_json(NextSteps[str], reply), NextSteps[Prose])
    refuse_blanks(*steps.steps)
    return steps
