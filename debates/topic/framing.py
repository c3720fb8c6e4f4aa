"""From a topic to a motion: what kind of question it is, what is at stake, and how it was read."""

from dataclasses import dataclass
from functools import partial
from typing import Annotated, Literal

from pydantic import BaseModel, BeforeValidator

from briefs.fields import CLARIFICATION, CLARIFIED
from debates.panel import Panel
from debates.topic.citing import Library
from debates.topic.options import TYPES
from prose.segments import Prose
from provenance.figures import Origin
from provenance.listing import with_references
from provenance.repairs import repair
from provenance.scribe import Scribe
from runs.context import RunContext
from runs.outcomes import NeedsAnswer
from runs.prompts import Prompt, quoted
from runs.replies import Line, Name, Unreadable, read_json

as_key = BeforeValidator(lambda words: "_".join(str(words).lower().replace("-", " ").split()))


class Framing(BaseModel):
    language: Name
    currency: Name
    question: Line  # empty unless the topic is ambiguous
    reading: Line
    type: Annotated[Literal["decision", "evaluation", "red_team", "exploration"], as_key]
    title: Name
    motion: Line
    stakes: Line


@dataclass(frozen=True)
class Frame:
    type: str
    title: Prose
    motion: Prose
    stakes: Prose
    reading: Prose  # empty unless the topic was ambiguous


async def frame_topic(run: RunContext, topic: str) -> Framing:
    """Raises NeedsAnswer for an ambiguous topic, if someone is there to ask and has not been asked yet."""
    chosen = run.options["type"]
    typing = run.words("type_given", type=chosen) if chosen in TYPES else ""
    prompt = Prompt(run.words("house"), (quoted("brief", topic),), run.words("frame", type=typing))
    ask = partial(run.ask, "frame", "builder", prompt, _read, max_tokens=900, schema=Framing)
    framing: Framing = await run.step("frame", Framing, ask)
    if framing.question.strip() and run.options["ask"] and CLARIFIED.strip() not in topic:
        raise NeedsAnswer(framing.question.strip(), [CLARIFICATION])
    return framing.model_copy(update={"type": chosen}) if chosen in TYPES else framing


def _read(reply: str) -> Framing:
    framing = read_json(Framing, reply)
    if not (framing.motion.strip() and framing.stakes.strip()):
        raise Unreadable("motion and stakes must not be empty.")
    if framing.question.strip() and not framing.reading.strip():
        raise Unreadable("With a question, reading must say how you take the topic if nobody answers.")
    return framing


async def state_motion(panel: Panel, library: Library, framing: Framing) -> Frame:
    """It was written before the topic's figures had ids, so they are tied to them here."""
    voice = panel.say.voice(Origin.GROUNDED)
    reading = framing.reading if framing.question.strip() else ""
    texts = (framing.title, framing.motion, framing.stakes, reading)

    def read(scribe: Scribe) -> Frame:
        return Frame(framing.type, *(library.prose(scribe, text) for text in texts))

    async def enter() -> Frame:
        read(trial := Scribe(panel.register.fork(), voice))
        return read(Scribe(panel.register, voice, await repair(panel.run, "frame", trial)))

    frame = await panel.desk.step("motion", Frame, enter)
    parts = {"motion": frame.motion, "stakes": frame.stakes, "reading_taken": frame.reading}
    shown = (quoted(tag, with_references(panel.register, said)) for tag, said in parts.items() if said)
    panel.record.append("\n".join([*shown, panel.run.words(f"types/{frame.type}")]))
    return frame
