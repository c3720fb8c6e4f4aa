"""Everything in a finished run that is an admin's to decide, read from the run's own records."""

import re
from collections import Counter
from collections.abc import Iterator, Mapping
from datetime import date
from pathlib import Path
from typing import Any

from debates.council.models import Gate
from departments.document import WORK_IN_ORDER
from departments.history import Request, diff, name_of
from departments.models import Artifact, Clearance, Review
from departments.package import OpenPoint, Today
from exports.editions import Edition
from exports.models import Revision
from exports.wording import read_words
from prose.segments import Prose
from provenance.sheet import Sheet
from reviews.approvals import approval_in_force, obstacle_to_approval, version_of
from reviews.correcting.revisions import pieces_of
from reviews.models import Item, Judgement, Kind
from runs.models import Run

MEANINGS = Path(__file__).with_name("meanings.toml")
LAYOUT = re.compile(r"\*\*|(?<=\n)\n+")  # of a draft's Markdown: bold, and blank lines
REWORKED = 1  # a veto's second turn: one that has been upheld can still be changed and run again, once


def items_of(edition: Edition, today: Today | None) -> list[Item]:
    """Unsaved, with the gravest last, since the queue lists the newest first."""
    run, sheet = edition.run, edition.sheet
    items = [*_approval(edition), *_gates(run, sheet)]
    if today:
        items += [*_requests(run), *_claims(run, today, sheet)]
        items += (_point(point, today, sheet) for point in reversed(today.package.points))
    judged = {(j.item, j.turn): j for j in Judgement.objects.filter(run=run).select_related("author")}
    for item in items:
        item.run = run
        reworked = judged.get((item.key, REWORKED)) if item.kind == Kind.VETO else None
        if not item.settled and (judgement := reworked or judged.get((item.key, item.turn))):
            by, day = judgement.author.email, judgement.created_at.date()
            item.settled = _settled(judgement.get_outcome_display(), by, day, judgement.reason)
        if item.settled:
            item.choices = {
                key: does for key, does in item.choices.items() if key == "rework" and not reworked
            }
    return sorted(items, key=lambda item: Kind.values.index(item.kind), reverse=True)


def _meanings(case: str) -> Any:
    return read_words(MEANINGS)[case]


def _settled(how: str, by: str, day: date, reason: str = "") -> str:
    return f"{how} by {by}, {day.day} {day:%b %Y}" + (f": {reason}" if reason else ".")


def _said(sheet: Sheet, quote: Any, *reasons: Any) -> list[dict[str, str]]:
    reason = Prose.joined(" ", map(Prose.model_validate, reasons))
    return [{"quote": sheet.spell(Prose.model_validate(quote)), "reason": sheet.spell(reason)}]


def _change(where: str, old: str, new: str) -> list[dict[str, Any]]:
    old, new = (LAYOUT.sub("", text) for text in (old, new))
    changed = (stretch.pieces for stretch in diff(old, new) if stretch.changed)
    return [{"where": where, "pieces": [piece._asdict() for piece in pieces]} for pieces in changed]


def _approval(edition: Edition) -> Iterator[Item]:
    if obstacle_to_approval(edition):
        return
    approval = approval_in_force(edition)
    yield Item(
        key="approval",
        kind=Kind.APPROVAL,
        ref=version_of(edition),
        title="The deliverable, for publication",
        diff=[
            {
                "where": f"{r.section}, corrected by {r.author.email}",
                "pieces": [p._asdict() for p in pieces_of(r)],
            }
            for r in Revision.objects.filter(run=edition.run).select_related("author")
        ],
        choices=_meanings("approval"),
        settled=_settled("Approved", approval.author.email, approval.created_at.date()) if approval else "",
    )


def _gates(run: Run, sheet: Sheet) -> Iterator[Item]:
    for gate in Gate.objects.filter(run=run) if run.format == "council" else ():
        for fault in gate.faults:
            kind, verb = (
                (Kind.VETO, "vetoed") if fault["verdict"] == "VETO" else (Kind.REJECT, "wants a fix to")
            )
            yield Item(
                key=f"{kind}-{gate.proposal}-{fault['point']}",
                kind=kind,
                ref=gate.proposal,
                title=f"Compliance {verb} the {gate.proposal} proposal, on {fault['point']}",
                objections=_said(
                    sheet, fault["quote"], fault["reason"], Prose.of("Remedy:"), fault["remedy"]
                ),
                choices=_meanings("veto" if kind == Kind.VETO else "fix"),
            )


def _requests(run: Run) -> Iterator[Item]:
    changes: dict[int | None, list[dict[str, Any]]] = {}
    texts: dict[str, str] = {}
    drafts = Artifact.objects.filter(run=run, agent__in=WORK_IN_ORDER)  # not the rulings on them
    for agent, after, text in drafts.values_list("agent", "after", "text"):
        if after and agent in texts:
            changes.setdefault(after, []).extend(_change(name_of(agent), texts[agent], text))
        texts[agent] = text
    for review in Review.objects.filter(run=run, kind__in=(Kind.REJECT, Kind.BOUNCE)):
        request = Request.of(review.kind, review.target, review.granted, review.findings)
        yield Item(
            key=f"{review.kind}-{review.pk}",
            kind=review.kind,
            title=request.title + ("" if review.granted else f" ({request.outcome.lower()})"),
            objections=[{"quote": o.quote, "reason": o.reason} for o in request.objections],
            diff=changes.get(review.pk, []),
            choices=_meanings("redone" if review.granted else "not_redone"),
        )


def _claims(run: Run, today: Today, sheet: Sheet) -> Iterator[Item]:
    turns: Mapping[str, int] = Counter(
        Clearance.objects.filter(claim__run=run).values_list("claim__ref", flat=True)
    )
    stands = today.copy().claims
    registers = today.package.registers
    for claim in reversed(registers.claims):
        cleared = today.cleared.get(claim.ref)
        needs = (Prose.of("Evidence needed:"), claim.evidence, Prose.of("Who must sign:"), claim.signatory)
        substitute = next(iter(registers.substitutes_for(claim.ref)), "")
        yield Item(
            key=f"claim-{claim.ref}",
            kind=Kind.CLAIM,
            ref=claim.ref,
            turn=turns[claim.ref],
            title=f"Claim {claim.ref}, {'stated in the brief' if claim.source == 'stated' else 'inferred'}",
            objections=_said(sheet, claim.text, *needs),
            diff=_change("Public copy", substitute, stands[claim.ref]),
            choices=_meanings("claim"),
            settled=_settled("Signed off", cleared.by, cleared.on, cleared.evidence) if cleared else "",
        )


def _point(point: OpenPoint, today: Today, sheet: Sheet) -> Item:
    item = Item(
        key=f"point-{point.ref}",
        kind=Kind.CONDITION,
        ref=point.ref,
        title=f"{point.ref}, a condition of the Reviewer's approval",
        objections=_said(sheet, point.quote, point.reason),
        choices=_meanings("condition"),
        settled=_closed(point, today),
    )
    if finding := point.finding:
        item.kind = Kind.HELD
        item.title = f"{point.ref}, found by {name_of(finding.by)} in {name_of(finding.target)}"
        item.choices = {"uphold": _meanings("held")["withheld" if point.withholds else "standing"]}
        if point.may_be_kept:
            item.choices["overrule"] = _meanings("held")["overrule"]
        elif point.claim:
            item.choices["uphold"] += (
                f" It cannot be overruled: to say it after all, sign off claim {point.claim}."
            )
    return item


def _closed(point: OpenPoint, today: Today) -> str:
    if corrected := today.corrected.get(point.ref):
        return _settled("Corrected", corrected.by, corrected.on)
    if cleared := today.cleared.get(point.claim or ""):
        return _settled(f"Cleared as {point.claim}", cleared.by, cleared.on)
    if decided := today.decided.get(point.ref):
        how = "Overruled" if decided.keeps_wording else "Upheld" if point.finding else "Signed off"
        return _settled(how, decided.by, decided.on, decided.reason)
    return ""
