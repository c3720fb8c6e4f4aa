"""The borders that a page draws, which say where a table's cells are however tightly they are set."""

from collections.abc import Sequence
from dataclasses import dataclass

Box = tuple[float, float, float, float]  # left, bottom, right, top

THICKEST_RULE_POINTS = 3


@dataclass(frozen=True)
class Rules:
    boxes: Sequence[Box] = ()  # of lines and of shaded cells alike

    def walls_at(self, height: float) -> list[float]:
        """Where upright edges cross this height, from the left."""
        walls: list[float] = []
        crossing = (
            box for box in self.boxes if box[1] < height < box[3] and box[3] - box[1] > THICKEST_RULE_POINTS
        )
        for edge in sorted(edge for box in crossing for edge in (box[0], box[2])):
            if not walls or edge - walls[-1] > THICKEST_RULE_POINTS:
                walls.append(edge)
        return walls

    def band_at(self, height: float, left: float, right: float) -> tuple[int, int] | None:
        """The nearest edges below and above a line of text that run from one side of a cell to the other."""
        walls = self.walls_at(height)

        def is_wall(place: float) -> bool:  # as the end of an underline is not
            return any(abs(place - wall) <= THICKEST_RULE_POINTS for wall in walls)

        across = (
            box
            for box in self.boxes
            if box[0] < right and left < box[2] and box[2] - box[0] > THICKEST_RULE_POINTS
        )
        edges = [edge for box in across if is_wall(box[0]) and is_wall(box[2]) for edge in (box[1], box[3])]
        below, above = [e for e in edges if e < height], [e for e in edges if e > height]
        return (round(max(below)), round(min(above))) if below and above else None
