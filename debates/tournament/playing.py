"""Holding a tournament's debates. Each is an ordinary run, found again by its key."""

import asyncio
import json
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from decimal import Decimal
from functools import partial
from typing import Any
from uuid import UUID

from accounts.actors import Actor
from accounts.errors import Refused
from briefs.actions import add_brief, start_run
from debates.judged.format import MODE
from debates.tournament.draw import Fixture, Tournament
from exports.models import Deliverable
from providers.gateway import Gateway
from runs.actions import resume_run, run_for, run_started_with, runs_for, stop_run
from runs.bridge import in_database
from runs.driver import HEARTBEAT_SECONDS, open_gateway, work_through
from runs.models import ACTIVE, Status

NOT_STARTED = "not started"


@dataclass(frozen=True)
class Played:
    fixture: Fixture
    run_id: UUID | None = None
    status: str = NOT_STARTED
    error: str = ""
    simulated: bool = False
    cost_usd: Decimal | None = Decimal(0)
    result: dict[str, Any] | None = None  # a partial run has one too, without its baseline


def played_so_far(actor: Actor, tournament: Tournament, fixtures: Sequence[Fixture]) -> list[Played]:
    keys = list(map(tournament.key, fixtures))
    with actor.tenant():
        runs = {run.idempotency_key: run for run in runs_for(actor).filter(idempotency_key__in=keys)}
        delivered = Deliverable.objects.filter(run__in=list(runs.values())).order_by("pk")
        results = {run_id: json.loads(result) for run_id, result in delivered.values_list("run", "result")}
    return [
        Played(fixture, run.id, run.status, run.error, run.simulated, run.cost_usd, results.get(run.id))
        if (run := runs.get(key))
        else Played(fixture)
        for fixture, key in zip(fixtures, keys, strict=True)
    ]


async def play(
    actor: Actor,
    tournament: Tournament,
    fixtures: Sequence[Fixture],
    at_once: int,
    on_end: Callable[[Played], object],
) -> None:
    """A run is made only when its turn comes, so that no worker finds a backlog to spend on."""
    waiting = iter(fixtures)

    async def hold_in_turn(gateway: Gateway) -> None:
        for fixture in waiting:
            run_id = await in_database(partial(_set_going, actor, tournament, fixture))
            await work_through(gateway, run_id)
            while await in_database(partial(_is_active, actor, run_id)):  # in other hands, or a dead driver's
                await asyncio.sleep(HEARTBEAT_SECONDS)
                await work_through(gateway, run_id)
            on_end(*await in_database(partial(played_so_far, actor, tournament, [fixture])))

    try:
        async with open_gateway() as gateway, asyncio.TaskGroup() as group:
            for _ in range(at_once):
                group.create_task(hold_in_turn(gateway))
    except* Refused as refusals:
        raise refusals.exceptions[0] from None


def stop(actor: Actor, tournament: Tournament) -> None:
    """Or a worker would adopt the debates that were under way, and go on spending."""
    keys = list(map(tournament.key, tournament.fixtures()))
    with actor.tenant():
        for run in runs_for(actor).filter(idempotency_key__in=keys, status__in=ACTIVE):
            if run_for(actor, run.id, lock=True).is_active:
                stop_run(actor, run.id)


def unfinished(played: Sequence[Played]) -> list[Played]:
    return [debate for debate in played if debate.status != Status.DONE]


def _set_going(actor: Actor, tournament: Tournament, fixture: Fixture) -> UUID:
    key = tournament.key(fixture)
    with actor.tenant():
        if earlier := run_started_with(actor, key):
            return resume_run(actor, earlier.id).id
        brief = add_brief(actor, fixture.topic)
        return start_run(actor, brief.id, MODE, tournament.options(fixture), idempotency_key=key).id


def _is_active(actor: Actor, run_id: UUID) -> bool:
    with actor.tenant():
        return run_for(actor, run_id).is_active
