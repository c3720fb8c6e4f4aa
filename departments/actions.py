"""What a person can do with a campaign. Each is called inside the actor's tenant."""

from datetime import date
from uuid import UUID

from django.utils import timezone

from accounts.actors import Actor, record
from accounts.errors import NotFound, Refused
from briefs.reading import tidy_remark
from departments import models
from departments.agents import DEPARTMENTS
from departments.clearances import clearances_given, clearances_in_force, obstacle
from departments.inheriting import copy_register
from departments.package import Package
from departments.public_copy import SLOT, public_words
from departments.records import package_of
from provenance.rows import load_sheet
from runs.actions import carry_on, create_run, require_made_here, run_for, run_started_with
from runs.events import emit
from runs.models import Run, Status

MOST_RERUNS = 20  # far past what anybody tries before changing the brief


def start_from_strategy(
    actor: Actor, strategy_id: UUID | str, *, profile: str | None = None, idempotency_key: str = ""
) -> Run:
    """Without a `profile`, it takes the strategy's."""
    strategy = run_for(actor, strategy_id, to="control")
    require_made_here(strategy)
    if strategy.format != "strategy" or not strategy.concluded:
        raise Refused(
            f"A campaign needs a finished strategy. This {strategy.format} run is {strategy.status}."
        )
    if idempotency_key and (earlier := run_started_with(actor, idempotency_key)):
        if earlier.options.get("strategy") != str(strategy.id):
            raise Refused("This Idempotency-Key has already started a different run.")
        return earlier
    run = create_run(
        actor,
        "campaign",
        {"strategy": str(strategy.id), "profile": profile or strategy.profile.get("name")},
        brief_version_id=strategy.brief_version_id,
        client_id=strategy.client_id,
        idempotency_key=idempotency_key,
    )
    copy_register(strategy.id, run)
    return run


def clear_claim(
    actor: Actor, run_id: UUID | str, ref: str, *, evidence: str, wording: str, expires_on: date | None = None
) -> models.Clearance:
    """From now on, `wording` stands wherever the public copy calls for this claim."""
    run, package = _delivered(actor, run_id)
    claim, evidence = _claim(run, ref), tidy_remark(evidence, "The evidence")
    wording = " ".join(public_words(tidy_remark(wording, "The wording")).split())
    if not wording or SLOT.search(wording):
        raise Refused("Write the wording out in full, with no ids in it.")
    sheet = load_sheet(run.id, package.language)
    if why := obstacle(claim.ref, wording, package, sheet, clearances_in_force(run, package, sheet)):
        raise Refused(why)
    if expires_on and expires_on < timezone.localdate():
        raise Refused(f"The clearance would already have expired, on {expires_on}.")
    return _add_clearance(
        actor, claim, "claim.cleared", evidence=evidence, wording=wording, expires_on=expires_on
    )


def withdraw_clearance(actor: Actor, run_id: UUID | str, ref: str, *, reason: str) -> models.Clearance:
    """Even during a rerun, since the package last delivered can still be exported."""
    run = _campaign(actor, run_id)
    claim = _claim(run, ref)
    if claim.ref not in clearances_given(run):
        raise Refused(f"Claim {claim.ref} is not cleared.")
    return _add_clearance(actor, claim, "claim.withdrawn", evidence=tidy_remark(reason, "The reason"))


def decide_point(
    actor: Actor, run_id: UUID | str, ref: str, *, reason: str, keep: bool = False
) -> models.Decision:
    """Signs a condition off, or closes a finding: its words are struck out, unless `keep` overrules it."""
    run, package = _delivered(actor, run_id)
    point = next((point for point in package.points if point.ref == ref.strip().upper()), None)
    if point is None:
        raise NotFound(f"This package has no open point {ref}.")
    if point.finding:  # it is what holds the package
        actor.require("review")
    if keep and not point.may_be_kept:
        way = f"Clear claim {point.claim}, with evidence." if point.claim else "Close it without keeping."
        raise Refused(f"Only an objection to quality can be overruled. {way}")
    if models.Decision.objects.filter(run=run, point=point.ref).exists():
        raise Refused(f"{point.ref} has already been decided.")
    decision = models.Decision.objects.create(
        run=run,
        point=point.ref,
        keeps_wording=keep,
        reason=tidy_remark(reason, "The reason"),
        author_id=actor.user_id,
    )
    record(actor, "package.decided", decision, run=run.id, point=point.ref, wording_kept=keep)
    emit(run.id, "decided", point=point.ref)
    return decision


def rerun_department(actor: Actor, run_id: UUID | str, department: str) -> Run:
    """The departments before it stand. Those after it are built again, since they read its work."""
    run, _ = _delivered(actor, run_id)
    if (department := department.strip().lower()) not in DEPARTMENTS:
        raise Refused(f"There is no department {department!r}. Choose from: {', '.join(DEPARTMENTS)}.")
    if models.Rerun.objects.filter(run=run).count() >= MOST_RERUNS:
        raise Refused(f"A campaign can be rerun {MOST_RERUNS} times. Start a new one.")
    models.Rerun.objects.create(run=run, department=department, author_id=actor.user_id)
    run.concluded = False
    carry_on(actor, run, f"run.rerun.{department}")
    return run


def _campaign(actor: Actor, run_id: UUID | str) -> Run:
    """Under the run's lock, so that two people deciding at once take turns."""
    run = run_for(actor, run_id, to="control", lock=True)
    if run.format != "campaign":
        raise Refused(f"This is a {run.format} run, not a campaign.")
    return run


def _delivered(actor: Actor, run_id: UUID | str) -> tuple[Run, Package]:
    run = _campaign(actor, run_id)
    if run.status != Status.DONE or not (package := package_of(run)):
        raise Refused(f"This campaign is {run.status}. Let it finish first.")
    return run, package


def _claim(run: Run, ref: str) -> models.Claim:
    ref = ref.strip().upper()
    claim = next((claim for claim in models.Claim.objects.filter(run=run) if claim.ref == ref), None)
    if claim is None:
        raise NotFound(f"This campaign has no claim {ref}.")
    return claim


def _add_clearance(actor: Actor, claim: models.Claim, action: str, **fields: object) -> models.Clearance:
    clearance = models.Clearance.objects.create(claim=claim, author_id=actor.user_id, **fields)
    record(actor, action, clearance, run=claim.run_id, claim=claim.ref)
    emit(claim.run_id, "claims", ids=[claim.ref])
    return clearance
