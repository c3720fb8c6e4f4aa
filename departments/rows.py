"""From a campaign in progress to its tables and the event log."""

from typing import Any

from django.db.models import Max

from departments import models
from departments.agents import AGENTS, CLERK, DEPARTMENTS
from departments.claims import Restrictions
from departments.counts import counts_of
from departments.history import Request
from departments.reviews import Review
from departments.work import Work, as_text
from exports.document import Paragraph
from prose.segments import Prose
from provenance.sheet import Sheet
from runs.events import emit
from runs.models import Run


def store_head(sheet: Sheet, work: Work, added: Restrictions, run: Run) -> None:
    """An adversary's head has no gist: its ruling is told of once code has checked it."""
    if AGENTS[work.agent].parts:
        first = next((block.text for block in work.head if isinstance(block, Paragraph)), Prose.of())
        gist = Prose.joined(". ", [work.name, first])
        emit(run.id, "head", agent=work.agent, gist=sheet.spell(gist))
    store_restrictions(sheet, run, added)


def store_restrictions(sheet: Sheet, run: Run, added: Restrictions) -> None:
    for claim in added.claims:
        start, end = claim.span or (None, None)
        quote = run.brief_version.text[start:end] if claim.span else ""
        fields = claim.model_dump(mode="json", exclude={"span"})
        models.Claim.objects.create(run=run, quote=quote, span_start=start, span_end=end, **fields)
    for rule in added.language:
        claim_row = models.Claim.objects.get(run=run, ref=rule.claim)
        models.Language.objects.create(claim=claim_row, **rule.model_dump(exclude={"claim"}))
    if added.claims:
        texts = {claim.ref: sheet.spell(claim.text) for claim in added.claims}
        emit(run.id, "claims", ids=list(texts), texts=list(texts.values()))
    if added.claims or added.language:
        _emit_counts(run)


def store_artifact(sheet: Sheet, work: Work, run: Run) -> None:
    agent = AGENTS[work.agent]
    if agent is CLERK:
        return
    earlier = models.Artifact.objects.filter(run=run, agent=agent.key).aggregate(last=Max("version"))["last"]
    sent_back = models.Review.objects.filter(run=run, granted=True, kind__in=("reject", "bounce"))
    causes = sent_back.filter(target=agent.key, pk__gt=_last_cause(run, agent.key))
    lines = "\n".join(f"{line.ref}: {line.text}" for line in work.lines)
    parts = (sheet.spell(as_text(work.head)), lines, sheet.spell(as_text(work.body)))
    row = models.Artifact.objects.create(
        run=run,
        agent=agent.key,
        version=(earlier or 0) + 1,  # on from any that a rerun set aside
        after=(causes.last() or sent_back.last()) if work.version > 1 else None,
        work=work.model_dump_json(),
        text="\n\n".join(filter(None, parts)),
    )
    emit(
        run.id, "artifact", agent=agent.key, name=agent.name, department=agent.department, version=row.version
    )
    _emit_counts(run)


def _last_cause(run: Run, agent: str) -> int:
    return models.Artifact.objects.filter(run=run, agent=agent).aggregate(last=Max("after"))["last"] or 0


def store_review(review: Review, take: int, run: Run) -> None:
    fields = review.model_dump(mode="json")
    models.Review.objects.create(run=run, take=take, **fields)
    emit(run.id, "review", **fields, **_as_told(review))
    _emit_counts(run)


def _as_told(review: Review) -> dict[str, Any]:
    if not review.findings:
        return {}
    request = Request.of(review.kind, review.target, review.granted, [dict(f) for f in review.findings])
    objections = [objection._asdict() for objection in request.objections]
    return {"title": request.title, "outcome": request.outcome, "objections": objections}


def _emit_counts(run: Run) -> None:
    emit(run.id, "counts", **counts_of(run)._asdict())


def last_claim(run: Run) -> int:
    return models.Claim.objects.filter(run=run).count()


def takes_of(run: Run) -> dict[str, int]:
    """A rerun of one department is a new take for it, and for those that build on it."""
    takes = dict.fromkeys(DEPARTMENTS, 0)
    for number, rerun in enumerate(models.Rerun.objects.filter(run=run), 1):
        takes |= dict.fromkeys(DEPARTMENTS[DEPARTMENTS.index(rerun.department) :], number)
    return takes
