"""The strategy debate: a brief in, and a ten-section strategy with a media plan out."""

from collections.abc import Mapping
from pathlib import Path
from typing import Any

from accounts.errors import Refused
from briefs import intake
from debates import panel as panels
from debates.audit import audit
from debates.rounds import hold_round
from debates.rows import records
from debates.seats import SEATS, settle_roster
from debates.strategy.deciding import decide
from debates.strategy.document import strategy_document
from debates.strategy.grounding import ground_brief
from debates.strategy.result import Strategy, strategy_result
from debates.strategy.writing import write_parts
from debates.write_up import reword_entries
from exports import wording
from exports.publishing import publish
from provenance import desk
from provenance.sensitivity import Sensitivity, rank
from runs.context import RunContext
from runs.formats import Format, register

HERE = Path(__file__).parent
NEEDS = ("market", "product", "budget", "objective")
ROUNDS = (3, 2)  # the default first; longer debates drift from the question
REQUIRED_SEATS = {"media_planner": "a strategy ends in a plan that can be bought"}


async def strategy(run: RunContext) -> list[str]:
    rounds = run.options["rounds"]
    phases = [
        "Intake",
        "Grounding",
        *(f"Round {n + 1}" for n in range(rounds)),
        "Audit",
        "Decision",
        "Writing",
    ]

    await run.begin("Intake", phases)
    panel = await panels.convene(run, await intake.take_in(run, NEEDS), HERE / "wording.toml")
    await run.begin("Grounding", phases)
    working_brief = await ground_brief(panel)
    for number in range(1, rounds + 1):
        await run.begin(f"Round {number}", phases)
        await hold_round(panel, number, of=rounds)
    await run.begin("Audit", phases)
    flags = await audit(panel)
    await run.begin("Decision", phases)
    decided = await decide(panel)
    await run.begin("Writing", phases)
    written = await write_parts(panel, decided, flags)

    async def rank_entries() -> list[Sensitivity]:
        return rank(panel.register, decided.plan.results, decided.plan.funnel.target)

    ranked = await panel.desk.step("sensitivity", list[Sensitivity], rank_entries)
    reword_entries(panel.register, written.write_up)
    whole = Strategy(panel, working_brief, flags, decided, written, ranked)
    document = strategy_document(whole)
    await publish(run, document, strategy_result(whole, document))
    return [str(failure) for failure in written.gaps.values()]


def settle_options(asked: Mapping[str, Any]) -> dict[str, Any]:
    rounds, roster = asked.get("rounds"), asked.get("roster")
    if rounds not in (None, *ROUNDS):
        raise Refused(f"A strategy debate has 2 or 3 rounds, not {rounds}.")
    return {
        "rounds": rounds or ROUNDS[0],
        "roster": settle_roster(list(SEATS) if roster is None else roster, REQUIRED_SEATS),
    }


def simulate(step: str, prompt: str) -> str | None:
    from debates.strategy.simulated import reply_to  # a real run never loads it

    return reply_to(step, prompt)


register(
    Format(
        name="strategy",
        title="Strategy",
        function=strategy,
        settle_options=settle_options,
        prompt_folders=(intake.PROMPTS, desk.PROMPTS, wording.PROMPTS, panels.PROMPTS, HERE / "prompts"),
        simulate=simulate,
        records=records,
    )
)
