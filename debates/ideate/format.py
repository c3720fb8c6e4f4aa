"""Ideate: a product, an audience and an objective in, and five to seven ideas out, scored and ranked."""

from functools import partial
from pathlib import Path

from briefs.intake import take_in
from debates.convening import convene
from debates.delivering import deliver
from debates.formats import register_debate
from debates.ideate.deciding import decide
from debates.ideate.document import ideation_document, ideation_sections
from debates.ideate.ideation import Ideation, ideation_result
from debates.ideate.ranking import rank_ideas, show_ranking
from debates.ideate.scoring import score
from debates.ideate.shortlist import audit_and_shortlist
from debates.ideate.writing import work_up
from debates.rounds import ROUNDS, argue, round_titles
from debates.seating import marketing_panel
from debates.seats import SEATS
from debates.verdict.blocks import VERDICT_WORDS
from debates.write_up import reword_entries
from runs.context import RunContext
from runs.formats import Sections

HERE = Path(__file__).parent
WORDS = (VERDICT_WORDS, HERE / "wording.toml")
NEEDS = ("product", "audience", "objective")
SEATING = marketing_panel([seat for seat in SEATS if seat != "media_planner"])
SECTIONS = Sections(for_clients=("verdict", "idea_*"), sealed=("scores",))


async def ideate(run: RunContext) -> list[str]:
    rounds = round_titles(run.options["rounds"])
    phases = ["Intake", *rounds, "Audit and shortlist", "Scoring", "Decision", "Writing"]
    await run.begin("Intake", phases)
    panel = await convene(run, await take_in(run, NEEDS), SEATING, phases, *WORDS)
    panel.record.append(run.words("idea"))
    await argue(panel)
    await panel.begin("Audit and shortlist")
    flags, ideas = await audit_and_shortlist(panel)
    await panel.begin("Scoring")
    ranking = rank_ideas(ideas, await score(panel, ideas))
    await show_ranking(panel, ranking)
    await panel.begin("Decision", closing=True)
    decided = await decide(panel, ranking)
    await panel.begin("Writing")
    so_far = partial(Ideation, panel, flags, ranking, decided)
    written = await work_up(panel, ranking, decided, flags, lambda w: ideation_sections(so_far(w)))
    reword_entries(panel.register, written.write_up)
    whole = so_far(written)
    await deliver(panel, ideation_document(whole), ideation_result(whole))
    return written.failures


register_debate(
    "ideate",
    "Ideate",
    ideate,
    answers="Which campaign ideas are worth making?",
    folder=HERE,
    seating=SEATING,
    sections=SECTIONS,
    needs=NEEDS,
    options=[ROUNDS],
)
