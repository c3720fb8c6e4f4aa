"""Reading a campaign back: its package as people have since decided, and its rows for the run's JSON."""

from typing import Any

from django.utils import timezone
from pydantic import TypeAdapter

from departments import models
from departments.checking import quantities_of
from departments.claims import Restrictions
from departments.costs import spend_by_department
from departments.package import PACKAGE, Cleared, Decided, Package, Today
from departments.result import edition_for
from exports.document import Document
from prose.claims import find_figures
from prose.numerals import json_number
from provenance.register import Minted
from provenance.sheet import Sheet
from runs.models import Run, Step

PACKAGE_STEP = TypeAdapter(tuple[tuple[Package, Restrictions], Minted])


def package_of(run: Run) -> Package | None:
    step = Step.objects.filter(run=run, key=PACKAGE).order_by("pk").last()
    return PACKAGE_STEP.validate_json(step.output)[0][0] if step else None


def clearances_in_force(run: Run) -> dict[str, Cleared]:
    rows = models.Clearance.objects.filter(claim__run=run).select_related("claim", "author")
    today = timezone.localdate()
    return {
        ref: Cleared(
            wording=row.wording,
            evidence=row.evidence,
            by=row.author.email,
            on=row.created_at.date(),
            expires_on=row.expires_on,
        )
        for ref, row in {row.claim.ref: row for row in rows}.items()
        if row.wording and (row.expires_on or today) >= today
    }


def today_of(run: Run, package: Package, sheet: Sheet) -> Today:
    # A rerun may have found a figure to be internal since it was cleared.
    internal = quantities_of(sheet, package.registers.internal)
    cleared = {
        ref: clearance
        for ref, clearance in clearances_in_force(run).items()
        if not find_figures(clearance.wording, internal, package.language)
    }
    decided = {
        row.point: Decided(
            keeps_wording=row.keeps_wording, reason=row.reason, by=row.author.email, on=row.created_at.date()
        )
        for row in models.Decision.objects.filter(run=run).select_related("author")
    }
    return Today(package, cleared, decided)


def as_of_today(run: Run, sheet: Sheet) -> tuple[Document, dict[str, Any]] | None:
    """None while nobody has cleared or decided anything: the stored document then stands."""
    touched = (
        models.Clearance.objects.filter(claim__run=run).exists()
        or models.Decision.objects.filter(run=run).exists()
    )
    package = package_of(run) if touched else None
    return edition_for(today_of(run, package, sheet), sheet) if package else None


def records(run: Run) -> dict[str, Any]:
    cleared = clearances_in_force(run)
    claims = models.Claim.objects.filter(run=run).prefetch_related("language")
    versions = models.Artifact.objects.filter(run=run).values("agent", "version", "after")
    return {
        "claims": [_claim(claim, cleared.get(claim.ref)) for claim in claims],
        "reviews": list(map(_review, models.Review.objects.filter(run=run))),
        "versions": [{"agent": v["agent"], "version": v["version"], "review": v["after"]} for v in versions],
        "departments": [
            spend._asdict() | {"seconds": round(spend.seconds, 2), "cost_usd": json_number(spend.cost_usd)}
            for spend in spend_by_department(run)
        ],
    }


def _claim(claim: models.Claim, clearance: Cleared | None) -> dict[str, Any]:
    rules = claim.language.all()
    return {
        "id": claim.ref,
        **{name: getattr(claim, name) for name in ("text", "source", "basis", "kind", "raised_by")},
        "status": "CLEARED" if clearance else "GAP",
        "clearance": clearance and clearance.model_dump(mode="json"),
        "evidence_needed": claim.evidence,
        "verify_by": claim.verify_by,
        "signatory": claim.signatory,
        "banned": list(dict.fromkeys(phrase for rule in rules for phrase in rule.banned)),
        "substitutes": list(dict.fromkeys(line for rule in rules for line in rule.substitutes)),
    }


def _review(review: models.Review) -> dict[str, Any]:
    findings = [
        {key: f[key] for key in ("by", "target", "quote", "about", "reason")} for f in review.findings
    ]
    return {
        "id": review.pk,
        **{name: getattr(review, name) for name in ("kind", "by", "target", "reason", "granted")},
        "quote": next((finding["quote"] for finding in findings if finding["by"] == review.by), ""),
        "findings": findings,
    }
