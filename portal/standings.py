"""Where a client's work stands, in plain words. A run's failures and limits are the agency's business."""

from collections.abc import Sequence
from dataclasses import dataclass

from django.db.models import prefetch_related_objects

from accounts.actors import Actor
from briefs.extraction import with_gaps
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
    return standings_of_briefs(actor, [brief])[brief]


def standings_of_briefs(actor: Actor, briefs: Sequence[Brief]) -> dict[Brief, Standing]:
    """Each line below overrules those before it."""
    runs = Run.objects.listed().filter(brief_version__brief__in=briefs)
    states = runs.order_by("concluded").values_list("pk", "brief_version__brief", "concluded")
    brief_of = {run: brief for run, brief, _ in states}
    found = {brief: CHECKING if concluded else IN_PROGRESS for _, brief, concluded in states}
    published = shared_with(actor).filter(run__in=brief_of).reverse()
    found |= {brief_of[each.run_id]: standing_of(each) for each in published}
    unanswered = questions().filter(run__in=brief_of, answer="")
    found |= {brief_of[question.run_id]: ASKED for question in unanswered if question.is_awaited}
    unrun = [brief for brief in briefs if brief.pk not in found]
    prefetch_related_objects(unrun, "versions")
    incomplete = with_gaps(actor.organisation_id, [brief.latest for brief in unrun])
    found |= {version.brief_id: INCOMPLETE for version in incomplete}
    return {brief: found.get(brief.pk, RECEIVED) for brief in briefs}
