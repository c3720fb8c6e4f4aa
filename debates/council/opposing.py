"""The Devil's Advocate, who opposes until it can name the evidence that turned it."""

from functools import partial
from typing import Annotated, Literal

from pydantic import BaseModel

from briefs.intake import Intake
from briefs.quotes import Span, find_quote
from debates.convening import brief_words
from debates.council.assessing import require_on_the_table
from debates.council.dossier import Dossier
from debates.council.gate import in_quotes
from debates.council.pitch import NEITHER, Choice, ProposalId, Worry
from debates.council.proposing import Proposals
from debates.council.seats import ADVOCATE
from debates.moves import Cue
from debates.panel import Panel
from debates.transcript import Note, Speech, Turn, lower_case
from prose.references import REFERENCE, as_shown
from prose.segments import Cite, Prose
from provenance.assumed import Confidence
from provenance.figures import Origin
from provenance.scribe import Scribe
from runs.models import Remark
from runs.replies import Few, Line, Said, Unreadable, read_json

OPPOSITION_TOKENS = 2_400  # three times what is asked for
FEWEST_OBJECTIONS = 2  # with the proposer's own worry, the judge then has three risks to name
SHORTEST_EVIDENCE = 15  # characters: about the shortest statement of a fact
# What a client wants or plans is no evidence that it will happen.
WISHES = ("budget", "objective", "campaign")


class Objection(BaseModel):
    proposal: ProposalId
    ground: Annotated[Literal["money", "tracking", "execution", "consensus"], lower_case]
    risk: Said
    remedy: Said


class OppositionReply(BaseModel):
    objections: Few[Objection]
    evidence: Few[Line]
    backs: Choice
    summary: Said
    would_turn: Said
    confidence: Confidence


class Opposition(BaseModel):
    objections: dict[str, list[Worry[Prose]]]  # by proposal
    backs: str
    evidence: list[Prose]
    would_turn: Prose
    overruled: bool  # it gave its support without evidence


def opposition_cue(panel: Panel, dossier: Dossier, proposals: Proposals, intake: Intake) -> Cue[Opposition]:
    unfounded = "You back a proposal, and name no evidence that counts. Name some, or back none."
    return Cue(
        ADVOCATE.key,
        "oppose",
        partial(_build, panel, proposals, intake),
        OPPOSITION_TOKENS,
        also=dossier.shown(mirrored=bool(panel.run.id.int % 2)),
        review=lambda speech: [unfounded] if speech.shape.overruled else [],
        schema=OppositionReply,
        cached=False,
    )


def file_opposition(dossier: Dossier, turn: Turn[Opposition]) -> None:
    evidence = Prose.joined("; ", turn.shape.evidence) or "none"
    dossier.note(f"{turn.name} backs {turn.shape.backs}: ", turn.position, " Evidence: ", evidence)
    for proposal, objections in turn.shape.objections.items():
        for number, objection in enumerate(objections, 1):
            dossier.file_risk(proposal, f"{turn.seat}/{number}", turn.name, objection.risk, objection.remedy)


def _build(
    panel: Panel, proposals: Proposals, intake: Intake, text: str, scribe: Scribe
) -> Speech[Opposition]:
    say, reply = panel.say, read_json(OppositionReply, text)
    require_on_the_table(reply.backs, proposals)
    objections = {
        proposal: [scribe.shape(o, Worry[Prose]) for o in reply.objections if o.proposal == proposal]
        for proposal in proposals
    }
    if any(len(raised) < FEWEST_OBJECTIONS for raised in objections.values()):
        raise Unreadable(f"Raise at least {FEWEST_OBJECTIONS} objections to each of: {', '.join(proposals)}.")
    named = reply.evidence if reply.backs != NEITHER else []
    evidence = [found for item in named if (found := _evidence(panel, intake, item, scribe))]
    opposition = Opposition(
        objections=objections,
        backs=reply.backs if evidence else NEITHER,
        evidence=evidence,
        would_turn=scribe.prose(reply.would_turn),
        overruled=reply.backs != NEITHER and not evidence,
    )
    notes = [
        *(Note(label=say.phrases[key], text=o.risk) for key, raised in objections.items() for o in raised),
        Note(label=say.phrases["backs"], text=say(opposition.backs)),
        *(Note(label=say.phrases["turned_by"], text=item) for item in evidence),
        Note(label=say.phrases["would_turn"], text=opposition.would_turn),
    ]
    position = say("unfounded_support") if opposition.overruled else scribe.prose(reply.summary)
    return Speech(position=position, confidence=reply.confidence, notes=notes, shape=opposition)


def _evidence(panel: Panel, intake: Intake, item: str, scribe: Scribe) -> Prose | None:
    """A fact that the agency holds, or words of the brief or of a member's fact. No seat's guess counts."""
    reference = REFERENCE.fullmatch(item.strip())
    ref = scribe.find((reference and reference["name"]) or item)
    entry = panel.register.entries.get(ref or "")
    if entry and entry.origin is Origin.SUPPLIED:
        return Prose.of(entry.statement, " (", Cite(figure=entry.ref), ")")
    if len(quote := as_shown(item).strip()) < SHORTEST_EVIDENCE:
        return None
    for remark in panel.remarks:
        if remark.shape == Remark.Kind.FACT and find_quote(panel.register.unmarked(remark.position), quote):
            return in_quotes(remark.position)
    span = find_quote(intake.text, quote)
    if not span or any(_overlap(span, intake.points[point].span) for point in WISHES):
        return None
    return in_quotes(brief_words(panel.register, intake.text, span))


def _overlap(one: Span, other: Span) -> bool:
    return one[0] < other[1] and other[0] < one[1]
