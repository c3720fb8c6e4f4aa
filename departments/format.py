"""The campaign: from a brief or a strategy to positioning, a campaign, a press kit and a design brief."""

import asyncio
from collections.abc import AsyncIterator, Mapping
from contextlib import asynccontextmanager
from pathlib import Path
from typing import Any

from django.conf import settings

from briefs import intake
from debates import panel
from debates.convening import convene
from debates.seating import Seating
from debates.seats import Seat
from departments import agents, rows
from departments.agents import (
    COMMS,
    CREATIVE,
    CRITIC,
    DESIGNER,
    DRAFTER,
    MARKETING,
    REVIEWER,
    SKEPTIC,
    builders_for,
)
from departments.building import build
from departments.claims import Restrictions
from departments.entering import Entered
from departments.firm import Firm
from departments.handoffs import Handoff
from departments.inheriting import take_up_flags, take_up_strategy
from departments.package import Today
from departments.packing import pack
from departments.parts import PARTS
from departments.proofing import set_out_package
from departments.records import as_of_today, records
from departments.result import edition_for
from departments.ruling import answer_to, answer_to_code, review_package
from exports import wording
from exports.publishing import publish
from provenance import desk
from runs.context import RunContext
from runs.formats import Format, Sections, register
from runs.options import settle_all
from runs.outcomes import RunFailed

HERE = Path(__file__).parent
NEEDS = ("market", "product", "budget", "objective")
PHASES = ("Intake", "Marketing", "Creative", "Comms")
SEATING = Seating([Seat(a.key, a.name, a.role) for a in agents.AGENTS.values()], spokesperson=REVIEWER.key)
# Of the run's own limit: fifteen times a department's usual length, and the error can say which one hung.
DEPARTMENT_SHARE = 1 / 2
SECTIONS = Sections(
    for_clients=(
        "audience", "positioning", "media", "concept", "copy", "art", "comms_strategist", "drafter",
        "design_brief",
    )
)  # fmt: skip


async def campaign(run: RunContext) -> list[str]:
    firm = await _open(run)
    await set_out_package(firm)
    async with _department(firm, MARKETING):
        await build(firm, builders_for(SKEPTIC))
        await _hand_off(firm, await answer_to(firm, SKEPTIC))
    async with _department(firm, CREATIVE):
        await build(firm, builders_for(CRITIC))
        await _hand_off(firm, await answer_to(firm, CRITIC))
    async with _department(firm, COMMS):
        await build(firm, builders_for(REVIEWER))
        await answer_to_code(firm, DRAFTER)
        verdict = await review_package(firm)
        await build(firm, [DESIGNER])
        await answer_to_code(firm, DESIGNER)
        await _hand_off(firm, verdict)
    today = Today(await pack(firm))
    await run.announce(firm.key("packed"), "packed", standing=today.standing)
    await publish(run, *edition_for(today, firm.room.register))
    return []


async def _open(run: RunContext) -> Firm:
    await run.begin("Intake", PHASES)
    taken = await intake.take_in(run, NEEDS)
    room = await convene(run, taken, SEATING, PHASES, HERE / "wording.toml")
    if strategy := run.options["strategy"]:
        await take_up_strategy(room, strategy)
    # Whatever a model makes of the rest, the budget and the targets stay inside.
    targets = room.register.stated_within(*taken.points["objective"].span)
    internal = [*(budget.figure for budget in room.budgets), *(figure.ref for figure in targets)]
    last_claim, takes = await run.transact(lambda row: (rows.last_claim(row), rows.takes_of(row)))
    bans = run.guidance.banned_phrases if run.guidance else []
    registers = Restrictions(internal=internal, client_bans=bans)
    return Firm(room, taken.text, registers, last_claim, takes, bool(strategy))


@asynccontextmanager
async def _department(firm: Firm, department: str) -> AsyncIterator[None]:
    firm.department, name = department, department.capitalize()
    await firm.run.begin(name, PHASES, again=firm.take)
    if firm.take:
        await take_up_flags(firm)
    minutes = settings.OBELUS_RUN_MINUTES * DEPARTMENT_SHARE
    try:
        async with asyncio.timeout(minutes * 60):
            yield
    except TimeoutError:
        raise RunFailed(f"{name} reached its limit of {minutes:g} minutes.") from None


async def _hand_off(firm: Firm, ruling: Entered) -> None:
    handoff = Handoff(
        department=firm.department,
        summary=ruling.summary,
        artifacts={key: work.version for key, work in firm.works.items()},
        note=ruling.note,
        registers=firm.registers,
        inherited=firm.handoffs[-1].registers if firm.handoffs else Restrictions(),
    )
    firm.handoffs.append(handoff)
    spell = firm.room.register.spell
    await firm.run.announce(
        firm.key("handoff", firm.department),
        "handoff",
        department=firm.department,
        summary=spell(handoff.summary),
        note=spell(handoff.note),
        artifacts=[a.key for a in agents.THIRTEEN if a.department == firm.department],
        claims=[claim.ref for claim in handoff.registers.claims],
    )


def settle_options(asked: Mapping[str, Any]) -> dict[str, Any]:
    own = {name: value for name, value in asked.items() if name not in ("strategy", "models") and value}
    seated = SEATING.settle(None, asked.get("models") or {})
    return settle_all("Campaign", (), own) | seated | {"strategy": asked.get("strategy")}


def simulate(step: str, prompt: str) -> str | None:
    from debates.simulated.replies import reply_to  # a real run never loads the simulator
    from departments import simulated

    return reply_to(step, prompt, simulated.reply_to)


register(
    Format(
        name="campaign",
        title="Campaign",
        answers="What do we publish: the campaign, a press kit and a brief for a designer?",
        needs=NEEDS,
        options=(),
        function=campaign,
        follow_up=None,
        settle_options=settle_options,
        prompt_folders=(intake.PROMPTS, desk.PROMPTS, wording.PROMPTS, panel.PROMPTS, HERE / "prompts"),
        simulate=simulate,
        records=records,
        pages={"claims": "Claims"},
        as_of_today=as_of_today,
        sections=SECTIONS,
        parts=PARTS,
        roles=SEATING.roles,
        anchor=SKEPTIC.role,
        gates=[REVIEWER.key],  # the last reading of public copy
    )
)
