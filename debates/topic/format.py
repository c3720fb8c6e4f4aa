"""The panel: a topic in any field in, and a moderated debate among personas out."""

from pathlib import Path

from briefs.intake import Intake, brief_text
from debates.convening import convene
from debates.delivering import deliver
from debates.formats import register_debate
from debates.showing import show_outcome
from debates.topic.casting import cast_panel
from debates.topic.citing import Library
from debates.topic.clashes import clashes
from debates.topic.closing import closings
from debates.topic.concluding import conclude
from debates.topic.document import panel_document
from debates.topic.following_up import kept_for_follow_ups, read_follow_up
from debates.topic.framing import frame_topic, state_motion
from debates.topic.options import MODERATOR, OPTIONS, SEATING, check
from debates.topic.pressure import pressure_test
from debates.topic.research import research
from debates.topic.result import panel_result
from debates.topic.sitting import Sitting
from debates.topic.speaking import openings
from runs.context import RunContext
from runs.formats import Sections

HERE = Path(__file__).parent
DEBATE = ["Openings", "Clashes", "Pressure test", "Closings", "Summing up"]
SECTIONS = Sections(
    for_clients=(
        "in_short", "motion", "cast", "tensions", "convergence", "strongest", "depends_on", "recommendation",
        "open_questions", "sources",
    ),
    cautions_for_clients=True,
    sealed=("cast", "debate", "sources"),
)  # fmt: skip


async def panel_on_a_topic(run: RunContext) -> list[str]:
    researched = run.options["research"]
    phases = ["Framing", "Casting", *["Research"] * researched, *DEBATE]
    await run.begin("Framing", phases)
    topic = await brief_text(run)
    framing = await frame_topic(run, topic)
    intake = Intake.of_topic(topic, framing.language, framing.currency)
    panel = await convene(run, intake, SEATING, phases, HERE / "wording.toml")
    library = Library(panel.say, topic, researched)
    sitting = Sitting(panel, await state_motion(panel, library, framing), library)
    await panel.begin("Casting")
    await cast_panel(sitting)
    if researched:
        await panel.begin("Research")
        await research(sitting, "research", panel.roster)
    await panel.begin("Openings")
    await openings(sitting)
    await panel.begin("Clashes")
    await clashes(sitting)
    await panel.begin("Pressure test")
    await pressure_test(sitting)
    await panel.begin("Closings")
    points = await closings(sitting)
    await panel.begin("Summing up", closing=True)
    conclusion = await conclude(sitting, points)
    await show_outcome(panel, MODERATOR.key, conclusion.in_short)
    outcome = sitting, points, conclusion
    await deliver(
        panel, panel_document(*outcome), panel_result(*outcome), kept_for_follow_ups(sitting, points)
    )
    return []


register_debate(
    "panel",
    "Panel",
    panel_on_a_topic,
    answers="What would people with opposed interests make of this, in any field?",
    folder=HERE,
    seating=SEATING,
    sections=SECTIONS,
    options=OPTIONS,
    check=check,
    read_follow_up=read_follow_up,
)
