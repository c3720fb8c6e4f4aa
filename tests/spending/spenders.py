"""A format of one fan-out, so that keys and limits are tested in a few calls whose cost is known."""

import asyncio
from decimal import Decimal

import pytest

from accounts.models import Organisation
from briefs.actions import add_brief, start_run
from runs import formats
from runs.context import fan_out
from runs.driver import open_gateway, work_through
from runs.models import Call, Run
from runs.prompts import Prompt
from tests.api.calling import expect
from tests.cast import add_format

SEATS = 3
TOKENS = 10_000  # $0.10 on the builder, which a reply all but fills
WORST_USD = Decimal("0.10")
REPLY = "word " * 7_200  # $0.09


async def spend(run):
    def ask(seat):
        prompt = Prompt("Be brief.", (), f"Run {run.id}, seat {seat}.", False)
        return run.ask(f"seat.{seat}", "builder", prompt, str, max_tokens=TOKENS - 100)

    return [str(said) for said in await fan_out(map(ask, range(SEATS))) if not isinstance(said, str)]


@pytest.fixture
def spender(monkeypatch, simulator):
    from providers.simulator import server

    monkeypatch.setattr(server, "CHUNK_CHARACTERS", len(REPLY) // 2)
    made = formats.Format(
        "spender", "Spender", "", (), (), spend, None, dict, (), lambda *_: REPLY, lambda _: {}, {}
    )
    add_format(monkeypatch, made)
    return simulator


def start(agency, client=None):
    with agency.planner.tenant():
        return start_run(agency.planner, add_brief(agency.planner, "Spend it.", client=client).id, "spender")


def drive_together(*runs):
    """As one worker would: on one loop, through one gateway."""

    async def work():
        async with open_gateway() as gateway:
            await asyncio.gather(*(work_through(gateway, run.id) for run in runs))

    asyncio.run(work())


def now(agency, run):
    with agency.owner.tenant():
        return Run.objects.with_cost().get(pk=run.id)


def calls_of(agency):
    with agency.owner.tenant():
        return list(Call.objects.all())


def withhold_operator_keys(agency):
    with agency.owner.tenant():
        Organisation.objects.update(may_use_operator_keys=False)


def put(api, path, body, status=200):
    return expect(api.send("PUT", path, body), status)


def patch(api, path, body, status=200):
    return expect(api.send("PATCH", path, body), status)
