"""The judged debate: a topic in, and a scored contest with a balanced conclusion out."""

from pathlib import Path

from debates.convening import convene
from debates.delivering import deliver
from debates.formats import register_debate
from debates.judged.baseline import compare_with_one_answer
from debates.judged.boards import show_scores, show_winner
from debates.judged.cast import SEATING, check_models, running_order, take_seats
from debates.judged.concluding import conclude
from debates.judged.document import Judged, judged_document, judged_result
from debates.judged.framing import frame, show_motion
from debates.judged.scoring import score
from debates.judged.speaking import speak
from debates.judged.tally import Tally
from runs.context import RunContext
from runs.formats import Sections
from runs.options import Option
from runs.outcomes import StepFailed

HERE = Path(__file__).parent
MODE = "judged"
ROUNDS = Option(
    "rounds",
    "Rebuttal rounds",
    "Rounds of rebuttal between the openings and the closings: 1, 2 or 3. With 2, each side leads once.",
    "choice",
    2,
    {1: "1 round", 2: "2 rounds", 3: "3 rounds"},
)
ADVOCATE = Option(
    "advocate", "Devil's Advocate", "Seat a Devil's Advocate, who tests both sides.", "switch", True
)
OPENS = Option(
    "opens",
    "Who opens",
    "The side that goes first: draw, proponent or opponent. After that they take turns.",
    "choice",
    "draw",
    {"draw": "Draw lots", "proponent": "The Proponent", "opponent": "The Opponent"},
)
BASELINE = Option(
    "baseline",
    "Compare with a single answer",
    "Have the judge compare the conclusion, blind, with one model's single answer.",
    "switch",
)
SECTIONS = Sections(
    for_clients=("conclusion", "cases"),
    cautions_for_clients=True,
    sealed=("title", "scores", "baseline", "transcript"),
    sealed_results=("motion", "scores", "baseline"),
)


async def judged(run: RunContext) -> list[str]:
    options = run.options
    bouts = running_order(run.id, options["rounds"], advocate=options["advocate"], opens=options["opens"])
    phases = ["Motion", *(bout.title for bout in bouts), "Conclusion"]
    phases += ["Comparison"] * run.options["baseline"]
    await run.begin("Motion", phases)
    panel = await convene(run, await frame(run), SEATING, phases, HERE / "wording.toml")
    take_seats(panel)
    await show_motion(panel)
    scores = []
    for bout in bouts:
        await panel.begin(bout.title)
        scores += await score(panel, bout, await speak(panel, bout))
        await show_scores(panel, bouts, Tally(scores))
    tally = Tally(scores)
    await panel.begin("Conclusion", closing=True)
    conclusion = await conclude(panel, tally)
    await show_winner(panel, tally, conclusion.answer)
    baseline, gaps = None, []
    if run.options["baseline"]:
        await panel.begin("Comparison")
        try:
            baseline = await compare_with_one_answer(panel, conclusion.answer)
        except StepFailed as failure:
            gaps.append(str(failure))
    whole = Judged(panel, bouts, tally, conclusion, baseline)
    await deliver(panel, judged_document(whole), judged_result(whole))
    return gaps


register_debate(
    MODE,
    "Judged debate",
    judged,
    answers="Which side of this question has the stronger case?",
    folder=HERE,
    seating=SEATING,
    sections=SECTIONS,
    options=[ROUNDS, OPENS, ADVOCATE, BASELINE],
    check=check_models,
)
