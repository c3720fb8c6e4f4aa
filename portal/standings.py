"""Where a client's work stands, in plain words. A run's failures and limits are the agency's business."""

from dataclasses import dataclass

from accounts.actors import Actor
from briefs.extraction import gaps_in
from briefs.models import Brief
from portal.briefing import questions
from portal.models import Decision, Publication
from portal.reading import shared_with
from runs.models import Run

STAGES = ("Received", "In progress", "Being checked", "Ready for you")


@dataclass(frozen=True)
class Standing:
    label: str
    meaning: str
    tone: str
    stage: int  # of STAGES


RECEIVED = Standing("Received", "We have your brief, and will tell you if we need more.", "queued", 0)
INCOMPLETE = Standing("Needs your answer", "A few things are missing from the brief.", "waiting", 0)
ASKED = Standing("Needs your answer", "We have a question before we can go on.", "waiting", 1)
IN_PROGRESS = Standing("In progress", "We are working on it.", "what_if", 1)
CHECKING = Standing("Being checked", "We are checking the work before we share it.", "what_if", 2)
UPDATING = Standing(
    "Being updated", "We are updating the work, and will tell you when it is ready.", "queued", 2
)
READY = Standing("Ready to read", "Read it, then approve it or ask for changes.", "waiting", 3)
CHANGES = Standing("Changes requested", "We have your request for changes.", "what_if", 3)
APPROVED = Standing("Approved", "You have approved this version.", "done", 3)


def standing_of(publication: Publication) -> Standing:
    if not publication.is_current:
        return UPDATING
    if not (decision := publication.decision):
        return READY
    return APPROVED if decision.outcome == Decision.Outcome.APPROVED else CHANGES


def standing_of_brief(actor: Actor, brief: Brief) -> Standing:
    runs = Run.objects.listed().filter(brief_version__brief=brief)
    if any(question.is_awaited for question in questions().filter(run__in=runs, answer="")):
        return ASKED
    if publication := shared_with(actor).filter(run__in=runs).first():
        return standing_of(publication)
    if concluded := list(runs.values_list("concluded", flat=True)):
        return CHECKING if any(concluded) else IN_PROGRESS
    return INCOMPLETE if gaps_in(brief.latest) else RECEIVED
