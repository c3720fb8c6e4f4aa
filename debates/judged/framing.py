"""From a topic to a motion that has two sides."""

from dataclasses import replace
from functools import partial
from typing import Annotated

from pydantic import BaseModel, StringConstraints

from briefs.intake import Intake, Point, brief_text
from debates.panel import Panel
from prose.scanner import scan
from runs.context import RunContext
from runs.prompts import Prompt, quoted
from runs.replies import Line, Name, read_json

NOT_BLANK = StringConstraints(strip_whitespace=True, min_length=1)
FRAMING_TOKENS = 600  # three sentences, with room for a language that needs more tokens than English


class Framing(BaseModel):
    language: Name
    currency: Name
    motion: Annotated[Line, NOT_BLANK]
    for_means: Annotated[Line, NOT_BLANK]
    against_means: Annotated[Line, NOT_BLANK]

    @property
    def readings(self) -> dict[str, str]:
        return {"motion": self.motion, "for": self.for_means, "against": self.against_means}


async def frame(run: RunContext) -> Intake:
    """The motion is a reading of the topic, which gives way to the topic if it adds a number."""
    topic = await brief_text(run)

    async def ask() -> Framing:
        return await run.ask(
            "framing",
            "utility",
            Prompt(run.words("framing"), (), quoted("brief", topic)),
            partial(read_json, Framing),
            max_tokens=FRAMING_TOKENS,
            schema=Framing,
            review=partial(_new_numbers, topic),
        )

    framing = await run.step("framing", Framing, ask)
    points = {name: Point(reading, (0, len(topic))) for name, reading in framing.readings.items()}
    return replace(Intake.of_topic(topic, framing.language, framing.currency), points=points)


async def show_motion(panel: Panel) -> None:
    parts = [
        {"title": panel.say.phrases[f"reading_{name}"], "points": [panel.register.spell(reading)]}
        for name, reading in panel.readings.items()
    ]
    await panel.run.announce("working_brief", "working_brief", parts=parts)


def _new_numbers(topic: str, framing: Framing) -> list[str]:
    given = {(figure.value, figure.high) for figure in scan(topic)}
    return [
        f"“{figure.text}” is a number that the topic does not give. Leave it out."
        for reading in framing.readings.values()
        for figure in scan(reading)
        if (figure.value, figure.high) not in given
    ]
