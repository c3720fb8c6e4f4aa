"""Reading a campaign back: its package as people have since decided, and its rows for the run's JSON."""

from collections.abc import Mapping
from typing import Any

from pydantic import TypeAdapter

from departments import models
from departments.agents import REVIEWER
from departments.claims import Language, Restrictions
from departments.clearances import clearances_in_force
from departments.corrections import as_corrected
from departments.costs import spend_by_department
from departments.package import PACKAGE, Cleared, Decided, Package, Today
from departments.result import edition_for
from exports.document import Document
from prose.numerals import json_number
from provenance.register import Minted
from provenance.rows import load_sheet
from provenance.sheet import Sheet
from runs.models import Run, Step

PACKAGE_STEP = TypeAdapter(tuple[tuple[Package, Restrictions], Minted])


def package_of(run: Run) -> Package | None:
    step = Step.objects.filter(run=run, key=PACKAGE).order_by("pk").last()
    return PACKAGE_STEP.validate_json(step.output)[0][0] if step else None


def today_of(run: Run, package: Package, sheet: Sheet) -> Today:
    decided = {
        row.point: Decided(
            keeps_wording=row.keeps_wording, reason=row.reason, by=row.author.email, on=row.created_at.date()
        )
        for row in models.Decision.objects.filter(run=run).select_related("author")
    }
    package, corrected = as_corrected(run, package, sheet)
    return Today(package, clearances_in_force(run, package, sheet), decided, corrected)


def package_today(run: Run) -> tuple[Today, Sheet] | None:
    if not (package := package_of(run)):
        return None
    sheet = load_sheet(run.id, package.language)
    return today_of(run, package, sheet), sheet


def as_of_today(run: Run, sheet: Sheet) -> tuple[Document, dict[str, Any]] | None:
    """None while the stored document stands. A correction stores its own, which only a rerun replaces."""
    touched = (
        models.Clearance.objects.filter(claim__run=run).exists()
        or models.Decision.objects.filter(run=run).exists()
        or (
            models.Correction.objects.filter(run=run).exists()
            and models.Rerun.objects.filter(run=run).exists()
        )
    )
    package = package_of(run) if touched else None
    return edition_for(today_of(run, package, sheet), sheet) if package else None


def cleared_today(run: Run) -> Mapping[str, Cleared]:
    read = package_today(run) if models.Clearance.objects.filter(claim__run=run).exists() else None
    return read[0].cleared if read else {}


def records(run: Run) -> dict[str, Any]:
    read = package_today(run)
    cleared = read[0].cleared if read else {}
    reviews = models.Review.objects.filter(run=run)
    if not read or read[0].standing == "held":  # code has the last word, and may not agree
        reviews = reviews.exclude(kind="approval", by=REVIEWER.key)
    claims = models.Claim.objects.filter(run=run).prefetch_related("language")
    versions = models.Artifact.objects.filter(run=run).values("agent", "version", "after")
    return {
        "claims": [_claim(claim, cleared.get(claim.ref)) for claim in claims],
        "reviews": list(map(_review, reviews)),
        "versions": [{"agent": v["agent"], "version": v["version"], "review": v["after"]} for v in versions],
        "departments": [
            spend._asdict() | {"seconds": round(spend.seconds, 2), "cost_usd": json_number(spend.cost_usd)}
            for spend in spend_by_department(run)
        ],
    }


def _claim(claim: models.Claim, clearance: Cleared | None) -> dict[str, Any]:
    rules = Restrictions(
        language=[
            Language(claim=claim.ref, banned=rule.banned, substitutes=rule.substitutes, by=rule.by)
            for rule in claim.language.all()
        ]
    )
    return {
        "id": claim.ref,
        **{name: getattr(claim, name) for name in ("text", "source", "basis", "kind", "raised_by")},
        "status": "CLEARED" if clearance else "GAP",
        "clearance": clearance and clearance.model_dump(mode="json"),
        "evidence_needed": claim.evidence,
        "verify_by": claim.verify_by,
        "signatory": claim.signatory,
        "banned": rules.banned_for(claim.ref),
        "substitutes": rules.substitutes_for(claim.ref),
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
