"""Closings, and the only way to an agreement: every persona's own assent to the very words reported."""

from collections.abc import Sequence
from dataclasses import dataclass
from string import ascii_uppercase

from pydantic import BaseModel

from debates.moves import hear
from debates.topic.moderating import decide, intervene
from debates.topic.sitting import Sitting, Stand
from debates.topic.speaking import cue
from debates.transcript import Stage
from prose.segments import Prose
from runs.replies import Few, Line

TITLE = "Closings"
MOST_POINTS = 4


class CommonGround(BaseModel):
    points: Few[Line]


@dataclass(frozen=True)
class Point:
    letter: str
    text: Prose
    accepted_by: list[str]  # names
    not_accepted_by: list[str]  # silence and absence are no assent

    @property
    def agreed(self) -> bool:
        return not self.not_accepted_by


def agreed_of(points: Sequence[Point]) -> list[Prose]:
    return [point.text for point in points if point.agreed]


async def closings(sitting: Sitting) -> list[Point]:
    panel = sitting.panel
    proposed = await decide(sitting, "closing.decision", "common_ground", CommonGround)
    texts = [text for text in proposed.points if sitting.library.with_numbers(text)]
    texts, sitting.left_out_points = texts[:MOST_POINTS], len(texts) > MOST_POINTS
    letters = list(ascii_uppercase[: len(texts)])

    def words(*points: Prose) -> Prose:
        lettered = (Prose.of(f"({letter}) ", point) for letter, point in zip(letters, points, strict=True))
        return Prose.joined("\n", [panel.say("say_points" if points else "say_no_points"), *lettered])

    points = await intervene(sitting, Stage("closing.points", TITLE), "common_ground", words, *texts)
    cues = [cue(sitting, seat, "closing", points=letters) for seat in panel.roster]
    held = await hear(panel, Stage("closing", TITLE), cues, Stand)

    def tally(letter: str, text: Prose) -> Point:
        accepted = [turn.name for turn in held.turns if letter in turn.shape.assents]
        return Point(letter, text, accepted, [n for n in panel.roster_names.values() if n not in accepted])

    return list(map(tally, letters, points))
