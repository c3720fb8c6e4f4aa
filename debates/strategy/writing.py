"""The sections of a strategy, each written as Markdown."""

from debates.abridging import POSITIONS, Reading
from debates.panel import Panel
from debates.strategy.briefing import choices_for_writers
from debates.strategy.deciding import Decided
from debates.transcript import Flag
from debates.verdict.writing import LayOut, Task, Written, write_parts
from exports.document import Block, Heading, Paragraph
from exports.from_markdown import read_markdown
from provenance.scribe import Scribe
from runs.replies import Unreadable

SECTIONS = (
    "situation",
    "positioning",
    "segments",
    "messaging",
    "territories",
    "media_plan",
    "roadmap",
    "measurement",
    "refusals",
)
LONGEST = "territories"
FEWEST_CHARACTERS = 200  # below this it is an apology or a fragment, not a section


async def write_sections(
    panel: Panel, decided: Decided, flags: list[Flag], lay_out: LayOut[list[Block]]
) -> Written[list[Block]]:
    tasks = {name: Task(name, list[Block], _section) for name in (LONGEST, *SECTIONS, "design_prompt")}
    choices = choices_for_writers(panel.register, decided)
    return await write_parts(panel, decided, flags, choices, tasks, lay_out, reading=Reading(last=POSITIONS))


def _section(reply: str, scribe: Scribe) -> list[Block]:
    if len(reply.strip()) < FEWEST_CHARACTERS:
        raise Unreadable("It is far too short to be this part of the document.")
    blocks = read_markdown(reply, scribe.prose)
    if all(isinstance(block, Heading) for block in blocks):
        raise Unreadable("It has no text under its headings.")
    has_own_title = reply.lstrip().startswith(("# ", "## ")) and not isinstance(blocks[0], Paragraph)
    return blocks[has_own_title:]
