"""The second move: can each proposal be bought, made and measured? No assessor hears another."""

from collections.abc import Sequence
from functools import partial
from typing import Annotated, Generic, Literal

from pydantic import BaseModel

from debates.council.dossier import Dossier
from debates.council.pitch import NEITHER, Choice, ProposalId, Query, Text
from debates.council.proposing import Proposals
from debates.council.seats import MEDIA_BUYER
from debates.moves import Cue, hear
from debates.panel import Panel
from debates.transcript import Note, Speech, Stage, Turn, lower_case
from prose.segments import Prose
from provenance.assumed import Confidence
from provenance.scribe import Scribe
from runs.replies import Few, Said, Unreadable, read_json

STAGE = Stage("assess", "Assessments", "Blind: each has read the proposals, and no other assessor")
ASSESSMENT_TOKENS = 1_500  # three times what is asked for


class Opinion(BaseModel, Generic[Text]):
    proposal: ProposalId
    finding: Text
    verdict: Annotated[Literal["ready", "doubtful", "blocked"], lower_case]
    remedy: Text
    to_confirm: Query[Text]


class AssessmentReply(BaseModel):
    opinions: Few[Opinion[Said]]
    backs: Choice
    summary: Said
    confidence: Confidence


class Assessment(BaseModel):
    opinions: dict[str, Opinion[Prose]]  # by proposal
    backs: str
    overruled: list[str]  # proposals that the Media Buyer called ready against the arithmetic


async def assess(
    panel: Panel, dossier: Dossier, proposals: Proposals, assessors: Sequence[str]
) -> list[Turn[Assessment]]:
    cues = [
        Cue(
            seat,
            "assess",
            partial(_build, panel, proposals, seat),
            ASSESSMENT_TOKENS,
            values={"seat": panel.names[seat], "mandate": panel.mandate_of(seat)},
            also=dossier.shown(mirrored=bool((panel.run.id.int + place) % 2)),  # neither is always read first
            review=_faults,
            schema=AssessmentReply,
        )
        for place, seat in enumerate(assessors)
    ]
    held = await hear(panel, STAGE, cues, Assessment, on_record=False)
    for turn in held.turns:
        dossier.note(f"{turn.name} backs {turn.shape.backs}: ", turn.position)
        for proposal, opinion in turn.shape.opinions.items():
            dossier.file(proposal, f"{turn.name} finds it {opinion.verdict}.")
            dossier.file_risk(proposal, turn.seat, turn.name, opinion.finding, opinion.remedy)
    for absence in held.absent:
        dossier.note(f"{absence.name} was absent, so that ground is unexamined.")
    return list(held.turns)


def require_on_the_table(choice: str, proposals: Proposals) -> None:
    if choice not in (*proposals, NEITHER):
        raise Unreadable(f"There is no proposal {choice!r}. Name {', '.join(proposals)} or {NEITHER}.")


def _build(panel: Panel, proposals: Proposals, seat: str, text: str, scribe: Scribe) -> Speech[Assessment]:
    say, reply = panel.say, read_json(AssessmentReply, text)
    require_on_the_table(reply.backs, proposals)
    if sorted(opinion.proposal for opinion in reply.opinions) != sorted(proposals):
        raise Unreadable(f"Give exactly one opinion on each of: {', '.join(proposals)}.")
    written: dict[str, Opinion[str]] = {opinion.proposal: opinion for opinion in reply.opinions}
    opinions = {proposal: scribe.shape(written[proposal], Opinion[Prose]) for proposal in proposals}
    overruled = [
        key
        for key, proposal in proposals.items()
        if seat == MEDIA_BUYER.key
        and opinions[key].verdict == "ready"
        and not proposal.can_deliver(panel.register)
    ]
    for key in overruled:
        opinions[key].verdict = "doubtful"
        opinions[key].finding = Prose.joined(" ", [say("overruled_by_arithmetic"), opinions[key].finding])
    notes = [
        Note(label=f"{say.phrases[key]}: {say.phrases[opinion.verdict]}", text=opinion.finding)
        for key, opinion in opinions.items()
    ]
    return Speech(
        position=scribe.prose(reply.summary),
        confidence=reply.confidence,
        notes=[*notes, Note(label=say.phrases["backs"], text=say(reply.backs))],
        shape=Assessment(opinions=opinions, backs=reply.backs, overruled=overruled),
    )


def _faults(speech: Speech[Assessment]) -> list[str]:
    return [
        f"Code's delivery check on {proposal} is not met, so it cannot be ready."
        for proposal in speech.shape.overruled
    ]
