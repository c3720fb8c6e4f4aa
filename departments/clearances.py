"""Which clearances hold today. Wording for one claim can carry out neither a secret nor another claim."""

from collections.abc import Collection

from django.utils import timezone

from departments import models
from departments.checking import quantities_of
from departments.package import Cleared, Package
from prose.claims import find_figures, find_phrases
from provenance.sheet import Sheet
from runs.models import Run


def clearances_given(run: Run) -> dict[str, Cleared]:
    """Each claim's newest, unless it has been withdrawn or has expired."""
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


def clearances_in_force(run: Run, package: Package, sheet: Sheet) -> dict[str, Cleared]:
    """A rerun may since have found a figure to be internal, or a claim that one leant on be held again."""
    cleared = clearances_given(run)
    while lapsed := [ref for ref, c in cleared.items() if obstacle(ref, c.wording, package, sheet, cleared)]:
        cleared = {ref: clearance for ref, clearance in cleared.items() if ref not in lapsed}
    return cleared


def obstacle(ref: str, wording: str, package: Package, sheet: Sheet, cleared: Collection[str]) -> str | None:
    """Why this wording cannot stand for this claim. Words that are the claim's own are its to release."""
    registers, language = package.registers, package.language
    if leaks := find_figures(wording, quantities_of(sheet, registers.internal), language):
        return f"{leaks[0].text} is an internal or embargoed figure, which no clearance can release."
    if banned := find_phrases(wording, registers.client_bans, language):
        return f"The client has banned “{banned[0].phrase}”, which no clearance can release."
    own = [*registers.banned_for(ref), *(sheet.spell(c.text) for c in registers.claims if c.ref == ref)]
    held = {
        phrase: rule.claim
        for rule in registers.language
        for phrase in rule.banned
        if rule.claim != ref and rule.claim not in cleared
    }
    for found in find_phrases(wording, held, language):
        if not any(find_phrases(words, [found.text], language) for words in own):
            other = held[found.phrase]
            return (
                f"“{found.text}” is barred while claim {other} is held. Leave it out, or clear {other} first."
            )
    return None
