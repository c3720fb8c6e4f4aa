"""What a person can do with runs. Each is called inside the actor's tenant."""

from collections.abc import Mapping
from typing import Any
from uuid import UUID

from django.db import connection, transaction

from accounts import prepared
from accounts.actors import Actor, Permission, record
from accounts.branding.guidance import guidance_in_force
from accounts.errors import NotFound, Refused
from accounts.tenancy import tenant
from providers.profiles import STANDARD, Profile, ProfileError
from runs import lifecycle
from runs.events import emit
from runs.formats import Format, format_named
from runs.models import Remark, Run, RunQuerySet, Status
from runs.spending.access import agency_profile
from runs.spending.models import Terms
from runs.workers import summon

LONGEST_IDEMPOTENCY_KEY = 255


def runs_for(actor: Actor) -> RunQuerySet:
    """Newest first, with their cost and title."""
    actor.require("read")
    runs = Run.objects.with_cost().select_related("brief_version__brief", "client")
    return runs.defer("prompts", "brief_version__text").order_by("-created_at")


def run_for(actor: Actor, run_id: UUID | str, *, to: Permission = "read", lock: bool = False) -> Run:
    actor.require(to)
    clauses = "WHERE id = %s FOR NO KEY UPDATE" if lock else "WHERE id = %s"
    try:
        return prepared.select(Run, clauses, [UUID(str(run_id))], defer=("prompts",))[0]
    except (IndexError, ValueError):
        raise NotFound(f"There is no run {run_id}.") from None


def require_made_here(run: Run) -> None:
    """Before a model is asked to carry it on or to build on it."""
    if run.loaded_at:
        raise Refused("This run was loaded from a file, so it calls no model. Start a new run on its brief.")


def profile_for_new_runs(models_by_seat: Mapping[str, str] | None = None) -> Profile:
    """That of the agency whose tenant this is."""
    try:
        return agency_profile(Terms.in_force().models_by_role, models_by_seat or {})
    except ProfileError as error:
        raise Refused(str(error)) from None


def profile_for(chosen: Format, name: str | None, models_by_seat: Mapping[str, str] | None) -> Profile:
    name, gates = STANDARD if name is None else name, {seat: chosen.roles[seat] for seat in chosen.gates}
    try:
        return profile_for_new_runs(models_by_seat).named(name, chosen.anchor, gates)
    except ProfileError as error:
        raise Refused(str(error)) from None


def create_run(
    actor: Actor,
    format_name: str,
    options: Mapping[str, Any],
    *,
    brief_version_id: UUID,
    client_id: UUID | None,
    idempotency_key: str = "",
) -> Run:
    actor.require("control")
    chosen = format_named(format_name)
    settled = chosen.settle_options({name: value for name, value in options.items() if name != "profile"})
    profile = profile_for(chosen, options.get("profile"), settled.get("models"))
    run = Run.objects.create(
        client_id=client_id,
        format=chosen.name,
        started_by_id=actor.user_id,
        idempotency_key=idempotency_key,
        brief_version_id=brief_version_id,
        options=settled,
        profile=profile.to_json(),
        prompts=chosen.read_prompts(),
        guidance=guidance_in_force(client_id),
        simulated=profile.built_in_simulator,
    )
    record(actor, "run.started", run, format=run.format)
    _set_going(actor, run)
    return run


def run_started_with(actor: Actor, idempotency_key: str) -> Run | None:
    """Two requests with one key take turns here, so the second finds what the first started."""
    actor.require("control")
    if len(idempotency_key) > LONGEST_IDEMPOTENCY_KEY or not idempotency_key.isprintable():
        raise Refused(f"An Idempotency-Key has at most {LONGEST_IDEMPOTENCY_KEY} printable characters.")
    with connection.cursor() as cursor:
        cursor.execute(
            "SELECT pg_advisory_xact_lock(hashtextextended(%s, 0))",
            [f"{actor.organisation_id}{idempotency_key}"],
        )
    started = Run.objects.filter(idempotency_key=idempotency_key)
    if (run := started.first()) is None and actor.only_clients is not None:
        with tenant(actor.organisation_id):  # it may have been for a client whom the actor cannot see
            if started.exists():
                raise Refused("This Idempotency-Key has already started a different run.")
    return run


def stop_run(actor: Actor, run_id: UUID | str) -> Run:
    run = run_for(actor, run_id, to="control", lock=True)
    if not run.is_active and run.status != Status.WAITING:
        raise Refused("This run has already ended.")
    lifecycle.end(run, Status.STOPPED)  # its driver finds the lease gone, and aborts the calls in flight
    record(actor, "run.stopped", run)
    return run


def resume_run(actor: Actor, run_id: UUID | str) -> Run:
    """Carry on from the finished steps. A run that is under way, done or needs an answer is left as it is."""
    run = run_for(actor, run_id, to="control", lock=True)
    if run.invites:
        take_up_invitation(actor, run, "")
    elif run.limit_reached or run.status in (Status.PARTIAL, Status.FAILED, Status.STOPPED):
        carry_on(actor, run, "run.resumed")
    return run


def take_up_invitation(actor: Actor, run: Run, text: str) -> None:
    """An empty `text` lets the run go on with nothing added."""
    kind, _, key = run.invites.partition(":")
    add_remark(actor, run, kind, text, invitation=key)
    carry_on(actor, run, "run.answered" if text else "run.resumed")


def add_remark(actor: Actor, run: Run, kind: str, text: str, **more: str) -> Remark:
    remark = Remark.objects.create(run=run, author_id=actor.user_id, kind=kind, text=text, **more)
    if text:
        emit(run.id, "remark", remark=remark.pk, kind=kind)
    return remark


def carry_on(actor: Actor, run: Run, action: str) -> None:
    require_made_here(run)
    run.sitting += 1
    record(actor, action, run)
    _set_going(actor, run)


def _set_going(actor: Actor, run: Run) -> None:
    drives_it_itself = actor.door == "cli"
    lifecycle.enqueue(run, reserved=drives_it_itself)
    if not drives_it_itself:
        transaction.on_commit(summon, robust=True)  # should it fail, the supervisor sends another
