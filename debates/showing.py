"""What a panel tells those who watch. The canvas draws these events alike for every format."""

from collections.abc import Mapping, Sequence
from typing import Literal, NotRequired, TypedDict

from debates.panel import Panel
from prose.segments import Prose

Tone = Literal["good", "caution", "bad", ""]


class Cell(TypedDict):
    text: str
    tone: NotRequired[Tone]
    share: NotRequired[float]  # of the most that it could be, drawn as a bar
    detail: NotRequired[str]


class Row(TypedDict):
    label: str
    cells: list[Cell]
    seat: NotRequired[str]


async def show_cues(panel: Panel, key: str, seats_by_step: Mapping[str, str], note: str = "") -> None:
    """Whose calls are about to be sent. A step's name alone does not say."""
    await panel.show_seats(*seats_by_step.values())
    await panel.run.announce(f"cues.{key}", "cues", steps=seats_by_step, note=note)


async def show_board(panel: Panel, key: str, title: str, columns: Sequence[str], rows: Sequence[Row]) -> None:
    """A small table, which takes the place of any earlier one with this title."""
    await panel.run.announce(f"board.{key}", "board", title=title, columns=columns, rows=rows)


async def show_outcome(
    panel: Panel, seat: str, text: Prose, *, word: str = "", tone: Tone = "", confidence: int | None = None
) -> None:
    """What `seat` concluded, with the `word` for it where the format has one."""
    said = {"seat": seat, "text": panel.register.spell(text), "confidence": confidence}
    await panel.run.announce("outcome", "outcome", **said, word=word, tone=tone)
