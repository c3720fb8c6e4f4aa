"""The moderator's summing-up. It has no place for agreement: code counts that from the closings."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import partial

from pydantic import BaseModel

from debates.moves import judgement
from debates.topic.agreement import without_claims
from debates.topic.closing import Point
from debates.topic.options import MODERATOR
from debates.topic.personas import persona_named
from debates.topic.sitting import Sitting
from prose.segments import Prose
from provenance.listing import with_references
from provenance.scribe import Scribe
from runs.prompts import quoted
from runs.replies import Few, Line, Name, Passage, Unreadable, read_json


class Tension(BaseModel):
    issue: Name
    text: Passage


class Strongest(BaseModel):
    name: Name
    argument: Passage


class Answer(BaseModel):
    number: int
    text: Passage


class SummingUp(BaseModel):
    tensions: Few[Tension]
    strongest: Few[Strongest]
    depends_on: Few[Line]
    recommendation: Passage
    assumption: Line
    open_questions: Few[Line]
    answers: list[Answer] = []
    in_short: Passage


@dataclass(frozen=True)
class Conclusion:
    in_short: Prose
    tensions: list[tuple[Prose, Prose]]
    strongest: dict[str, Prose]  # by seat
    depends_on: list[Prose]
    recommendation: Prose  # empty for an exploration
    assumption: Prose
    open_questions: list[Prose]
    answers: list[tuple[Prose, Prose]]  # to each question that a member put; empty if it was not answered
    faults: list[str]


async def conclude(sitting: Sitting, points: Sequence[Point]) -> Conclusion:
    panel, exploring = sitting.panel, sitting.frame.type == "exploration"
    count = [f"({p.letter}) not accepted by: {', '.join(p.not_accepted_by) or 'nobody'}" for p in points]
    asked = [
        f"{number}. {' '.join(with_references(panel.register, question).split())}"
        for number, question in enumerate(sitting.questions, 1)
    ]
    shown = {"assent_as_counted": count, "members_questions": asked}
    return await judgement(
        panel,
        "summing_up",
        MODERATOR.key,
        "summing_up",
        Conclusion,
        partial(_read, sitting, exploring),
        max_tokens=3_000,
        values={
            "moderator": panel.run.words("moderator"),
            "names": ", ".join(sitting.heard.values()),
            "advice": panel.run.words("no_advice" if exploring else "advice"),
        },
        also=[quoted(tag, "\n".join(lines)) for tag, lines in shown.items() if lines],
        schema=SummingUp,
        review=lambda conclusion, _: conclusion.faults,
    )


def _read(sitting: Sitting, exploring: bool, text: str, scribe: Scribe) -> Conclusion:
    reply, library, faults = read_json(SummingUp, text), sitting.library, list[str]()

    def unclaimed(words: str) -> str:
        kept, claims = without_claims(words)
        faults.extend(
            f"Do not report agreement ({claim!r}): code prints what was agreed." for claim in claims
        )
        return kept

    def advice(words: str) -> Prose:
        return library.prose(scribe, unclaimed(words))

    def evidence(words: str) -> Prose:
        return library.evidence(scribe, unclaimed(words))

    arguments = {persona_named(best.name, sitting.heard): best.argument for best in reply.strongest}
    faults += [
        f"strongest leaves out {name}." for seat, name in sitting.heard.items() if seat not in arguments
    ]
    if library.invents(text):
        faults.append("It cites a source or an address that is not in the list of sources.")
    answers = {answer.number: answer.text for answer in reply.answers}
    questions = dict(enumerate(sitting.questions, 1))
    faults += [f"answers leaves out question {n}." for n in questions if not answers.get(n, "").strip()]
    conclusion = Conclusion(
        in_short=advice(reply.in_short),
        tensions=[(advice(t.issue), said) for t in reply.tensions if (said := advice(t.text))],
        strongest={
            seat: evidence(arguments.get(seat, "")) or t.position for seat, t in sitting.latest.items()
        },
        depends_on=list(filter(None, map(advice, reply.depends_on))),
        recommendation=advice("" if exploring else reply.recommendation),
        assumption=evidence("" if exploring else reply.assumption),
        open_questions=list(filter(None, map(advice, reply.open_questions))),
        answers=[(question, advice(answers.get(n, ""))) for n, question in questions.items()],
        faults=faults,
    )
    needed = ["in_short", *(() if exploring else ("recommendation", "assumption"))]
    if empty := [name for name in needed if not getattr(conclusion, name)]:
        raise Unreadable(" ".join([f"{' and '.join(empty)} must say something.", *faults]))
    return conclusion
