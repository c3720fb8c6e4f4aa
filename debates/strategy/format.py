"""The strategy debate: a brief in, and a ten-section strategy with a media plan out."""

from functools import partial
from pathlib import Path

from briefs.intake import take_in
from debates.audit import audit
from debates.convening import convene
from debates.delivering import deliver
from debates.formats import register_debate
from debates.rounds import ROUNDS, argue, round_titles
from debates.seating import marketing_panel
from debates.seats import SEATS
from debates.strategy.deciding import decide
from debates.strategy.document import strategy_document, strategy_lay_out
from debates.strategy.grounding import ground_brief
from debates.strategy.result import Strategy, strategy_result
from debates.strategy.totals import total_stages
from debates.strategy.writing import write_sections
from debates.verdict.blocks import VERDICT_WORDS
from debates.verdict.writing import Written
from debates.write_up import reword_entries
from runs.context import RunContext
from runs.formats import Sections

HERE = Path(__file__).parent
NEEDS = ("market", "product", "budget", "objective")
SEATING = marketing_panel(list(SEATS), {"media_planner": "a strategy ends in a plan that can be bought"})
SECTIONS = Sections(
    for_clients=(
        "verdict", "situation", "positioning", "segments", "messaging", "territories", "media_plan",
        "roadmap", "measurement", "refusals", "design_prompt",
    )
)  # fmt: skip


async def strategy(run: RunContext) -> list[str]:
    phases = ["Intake", "Grounding", *round_titles(run.options["rounds"]), "Audit", "Decision", "Writing"]
    await run.begin("Intake", phases)
    panel = await convene(
        run, await take_in(run, NEEDS), SEATING, phases, VERDICT_WORDS, HERE / "wording.toml"
    )
    await panel.begin("Grounding")
    working_brief = await ground_brief(panel)
    await argue(panel)
    await panel.begin("Audit")
    flags = await audit(panel)
    await panel.begin("Decision", closing=True)
    decided = await decide(panel, working_brief)
    await panel.begin("Writing")
    so_far = partial(Strategy, panel, working_brief, flags, decided)
    written = await write_sections(panel, decided, flags, strategy_lay_out(so_far(Written.nothing(), [], {})))
    ranked = await decided.plan.outcome.rank_entries(panel)
    totals = await total_stages(panel, decided.plan)
    reword_entries(panel.register, written.write_up)
    whole = so_far(written, ranked, totals)
    document = strategy_document(whole)
    await deliver(panel, document, strategy_result(whole, document))
    return written.failures


register_debate(
    "strategy",
    "Strategy",
    strategy,
    answers="What should this client do, and where should the money go?",
    folder=HERE,
    seating=SEATING,
    sections=SECTIONS,
    needs=NEEDS,
    options=[ROUNDS],
)
