"""The council: should this money be spent?"""

from functools import partial
from pathlib import Path
from typing import Any

from accounts.errors import Refused
from briefs.intake import take_in
from debates.convening import convene
from debates.council.assessing import assess
from debates.council.boards import show_gates, show_ruling
from debates.council.consensus import suspect_consensus, warnings_of
from debates.council.council import Council
from debates.council.document import council_document
from debates.council.dossier import Dossier
from debates.council.judging import allowed_by, rule
from debates.council.proposing import propose
from debates.council.refereeing import referee
from debates.council.rows import records, store_ruling
from debates.council.seats import JUDGE, SEATING, take_seats
from debates.council.side_swap import TITLES, swap_sides
from debates.delivering import deliver
from debates.formats import register_debate
from runs.context import RunContext
from runs.formats import Sections
from runs.options import Option

HERE = Path(__file__).parent
NEEDS = ("market", "product", "budget", "objective", "campaign")
LEAN = Option("lean", "Lean council", "Four seats on one model, one proposal and no side-swap.", "switch")
ROUNDS = Option(
    "rounds",
    "Rounds",
    "With 2, the side-swap has rebuttals too.",
    "choice",
    1,
    {1: "1 round", 2: "2 rounds"},
)
SECTIONS = Sections(
    for_clients=("verdict", "card", "next_steps"),
    sealed=("title", "verdict", "proposals", "gate", "argument", "brief"),
    sealed_results=("reason", "risks", "fixes", "way_to_go", "proposals", "devils_advocate"),
)


async def council(run: RunContext) -> list[str]:
    lean = run.options["lean"]
    middle = ["Referees"] if lean else ["Assessments", "Referees", *TITLES[: run.options["rounds"]]]
    phases = ["Intake", "Proposals", *middle, "Ruling"]
    await run.begin("Intake", phases)
    intake = await take_in(run, NEEDS)
    panel = await convene(run, intake, SEATING, phases, HERE / "wording.toml")
    assessors, dossier = take_seats(panel), Dossier(panel.register)

    await panel.begin("Proposals")
    proposals = await propose(panel, dossier)
    assessments = []
    if not lean:
        await panel.begin("Assessments")
        assessments = await assess(panel, dossier, proposals, assessors)
    votes = {turn.seat: turn.shape.backs for turn in assessments}

    await panel.begin("Referees")
    dossier.warnings = warnings_of(panel, votes)
    opposition, gates = await referee(panel, dossier, proposals, intake)
    await show_gates(panel, proposals, gates)
    votes[opposition.seat] = opposition.shape.backs
    dossier.warnings = warnings_of(panel, votes)
    cases = await swap_sides(panel, dossier) if not lean and allowed_by(gates) else []

    await panel.begin("Ruling", closing=True)
    ruling = await rule(panel, dossier, proposals, gates)
    await show_ruling(panel, ruling)
    suspect = suspect_consensus(panel, votes | {JUDGE.key: ruling.reading.named})
    whole = Council(panel, proposals, assessments, opposition, gates, cases, ruling, suspect)
    await run.once("ruling.stored", partial(store_ruling, ruling.word, whole.chosen, intake.currency))
    panel.record += dossier.shown()
    await deliver(panel, council_document(whole), whole.result())
    return []


def _check(options: dict[str, Any]) -> dict[str, Any]:
    if options["lean"] and options["rounds"] > 1:
        raise Refused("A lean council has one round and no side-swap. Leave out the rounds, or lean.")
    if options["lean"] and options["roster"]:
        raise Refused(
            "Your own seats sit as assessors, and a lean council has none. Leave out the seats, or lean."
        )
    return options


register_debate(
    "council",
    "Council",
    council,
    answers="Should this money be spent?",
    folder=HERE,
    seating=SEATING,
    sections=SECTIONS,
    needs=NEEDS,
    options=[LEAN, ROUNDS],
    check=_check,
    records=records,
    pages={"check-in": "Check-in"},
)
