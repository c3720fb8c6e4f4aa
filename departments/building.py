"""Agents at work. A head unblocks whoever needs it, and its body is written while they get on."""

import asyncio
from collections.abc import Callable, Sequence
from functools import partial
from typing import TypeVar

from departments.agents import CLERK, DRAFTER, Agent, waves
from departments.asking import in_shape
from departments.entering import Entered, enter_head, scan_for
from departments.firm import Firm
from departments.proofing import show_work
from departments.rows import store_artifact, store_head
from departments.showing import prompt_for
from departments.work import Work
from exports.document import Block, Fold, Heading
from exports.from_markdown import read_markdown
from provenance.desk import Draft, Piece
from provenance.scribe import Scribe
from runs.context import fan_out
from runs.outcomes import StepFailed
from runs.replies import Unreadable

T = TypeVar("T")

HEAD_TOKENS = 4_000  # a usual head has 500, but a brief full of claims makes the clerk's five times that
PART_TOKENS = 4_000  # twice a part of 1,250 words
FEWEST_CHARACTERS = 400  # below this it is an apology or a fragment, not a body


async def build(firm: Firm, agents: Sequence[Agent], also: Sequence[str] = ()) -> None:
    bodies: dict[Agent, list[asyncio.Task[Draft[list[Block]]]]] = {}
    try:
        for wave in waves(agents):
            await write_heads(firm, wave, also)
            for agent in wave:
                parts = (_part(firm, agent, n, also) for n in range(1, agent.parts + 1))
                bodies[agent] = [asyncio.create_task(firm.desk.draft(part, firm.voice)) for part in parts]
    except asyncio.CancelledError:
        for task in (task for tasks in bodies.values() for task in tasks):
            task.cancel()
        raise
    finally:  # bodies under way are paid for, so they finish even if a later head has failed
        drafts = iter(await fan_out(task for tasks in bodies.values() for task in tasks))
    for agent, tasks in bodies.items():
        written = [await firm.desk.enter(_written(next(drafts))) for _ in tasks]
        if agent is DRAFTER:  # its last part stays out of the public kit, or each desk would see the others'
            written.append([Fold(summary=firm.say("pitches"), blocks=written.pop())])
        body = [block for part in written for block in part]
        await keep(firm, firm.works[agent.key].model_copy(update={"body": body}))


async def write_heads(
    firm: Firm,
    agents: Sequence[Agent],
    also: Sequence[str] = (),
    review: Callable[[Work], Sequence[str]] = lambda _: (),
) -> list[Entered]:
    pieces = [_head(firm, agent, also, review) for agent in agents]
    entered = []
    for draft in await fan_out(firm.desk.draft(piece, firm.voice) for piece in pieces):
        entered.append(head := await firm.desk.enter(_written(draft)))
        firm.restrict(head.added)
        firm.works[head.work.agent] = head.work
    return entered


async def keep(firm: Firm, work: Work) -> None:
    firm.works[work.agent] = work
    store = partial(store_artifact, firm.room.register, work)
    await firm.run.once(firm.key("artifact", work.agent, work.version), store)
    await show_work(firm, work)


def _written(draft: T | StepFailed) -> T:
    if isinstance(draft, StepFailed):
        raise draft
    return draft


def _head(
    firm: Firm, agent: Agent, also: Sequence[str], review: Callable[[Work], Sequence[str]]
) -> Piece[Entered]:
    version = firm.next_version(agent)
    task = firm.run.words(f"agents/{agent.key}/head", **_rules(firm))
    key = f"{agent.department}.{agent.key}.{version}.head"
    piece = Piece(
        key if agent is CLERK else firm.key(key),  # the brief's claims, and their clearances, outlast a rerun
        firm.room.model_of(agent.key),
        prompt_for(firm, agent, "head", alone=also, task=task),
        HEAD_TOKENS,
        Entered,
        partial(enter_head, firm, agent, version),
        review=lambda entered, _: [*entered.refusals, *review(entered.work)],
        store=lambda run, entered: store_head(firm.room.register, entered.work, entered.added, run),
    )
    return in_shape(firm, agent, agent.head, piece)


def _part(firm: Firm, agent: Agent, number: int, also: Sequence[str]) -> Piece[list[Block]]:
    work = firm.works[agent.key]
    prompt = prompt_for(
        firm,
        agent,
        "body",
        with_own_head=True,
        also=[*also, firm.run.words(f"rules/{agent.exposure}")],
        key=agent.key,
        task=firm.run.words(f"agents/{agent.key}/body_{number}"),
    )
    key = firm.key(agent.department, agent.key, work.version, "body", number)
    return Piece(key, firm.room.model_of(agent.key), prompt, PART_TOKENS, list[Block], partial(_body, agent))


def _body(agent: Agent, reply: str, scribe: Scribe) -> list[Block]:
    blocks = read_markdown(reply, scan_for(agent.exposure, scribe))
    if len(reply.strip()) < FEWEST_CHARACTERS or all(isinstance(block, Heading) for block in blocks):
        raise Unreadable("It is far too short to be this part of the work.")
    return blocks


def _rules(firm: Firm) -> dict[str, str]:
    words = firm.run.words
    rules = {name: words(f"rules/{name}") for name in ("claims", "public", "directions", "findings")}
    return rules | {"assumptions": words("assumptions")}
