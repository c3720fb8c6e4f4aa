"""Evaluate: a campaign in, and out again with its positioning, audience, shares and funnel revised."""

from functools import partial
from pathlib import Path

from briefs.intake import take_in
from debates.audit import audit
from debates.convening import convene
from debates.delivering import deliver
from debates.evaluate.deciding import decide
from debates.evaluate.document import evaluation_document, evaluation_sections
from debates.evaluate.evaluation import Evaluation, evaluation_result
from debates.evaluate.writing import write_aspects
from debates.formats import register_debate
from debates.rounds import ROUNDS, argue, round_titles
from debates.seating import marketing_panel
from debates.seats import SEATS
from debates.verdict.blocks import VERDICT_WORDS
from debates.write_up import reword_entries
from runs.context import RunContext
from runs.formats import Sections

HERE = Path(__file__).parent
WORDS = (VERDICT_WORDS, HERE / "wording.toml")
NEEDS = ("market", "product", "budget", "objective", "campaign")
SEATING = marketing_panel([seat for seat in SEATS if seat != "media_planner"])
SECTIONS = Sections(for_clients=("verdict", "positioning", "audience", "channels", "funnel"))


async def evaluate(run: RunContext) -> list[str]:
    phases = ["Intake", *round_titles(run.options["rounds"]), "Audit", "Decision", "Writing"]
    await run.begin("Intake", phases)
    panel = await convene(run, await take_in(run, NEEDS), SEATING, phases, *WORDS)
    await argue(panel)
    await panel.begin("Audit")
    flags = await audit(panel)
    await panel.begin("Decision", closing=True)
    decided = await decide(panel)
    await panel.begin("Writing")
    so_far = partial(Evaluation, panel, flags, decided)
    written = await write_aspects(panel, decided, flags, lambda w: evaluation_sections(so_far(w, [])))
    ranked = await decided.revision.outcome.rank_entries(panel)
    reword_entries(panel.register, written.write_up)
    whole = so_far(written, ranked)
    await deliver(panel, evaluation_document(whole), evaluation_result(whole))
    return written.failures


register_debate(
    "evaluate",
    "Evaluate",
    evaluate,
    answers="Is this campaign right, and what should change?",
    folder=HERE,
    seating=SEATING,
    sections=SECTIONS,
    needs=NEEDS,
    options=[ROUNDS],
)
