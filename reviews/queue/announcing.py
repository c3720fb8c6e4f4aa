"""Telling admins that a run has ended with something for them to decide."""

from django.template.defaultfilters import pluralize

from accounts.inbox.telling import tell_staff
from debates.council.models import Gate
from debates.council.verdicts import VETO
from departments.records import package_today
from runs.models import Run


def announce(run: Run) -> None:
    if waiting := _waiting_in(run):
        subject = f"{' and '.join(waiting).capitalize()}: {run.brief_version.brief.title}"
        tell_staff(run.organisation_id, "review", subject, f"/review/?run={run.id}", run.client_id)


def _waiting_in(run: Run) -> list[str]:
    if run.format == "council":
        return ["a veto to review"] * Gate.objects.filter(run=run, verdict=VETO).exists()
    if run.format != "campaign" or not (read := package_today(run)):
        return []
    today = read[0]
    claims = sum(claim.ref not in today.cleared for claim in today.package.registers.claims)
    package = [f"a {today.standing} package"] * (today.standing != "approved")
    return package + [f"{claims} claim{pluralize(claims)} to sign off"] * bool(claims)
