"""Figures as Markdown tables."""

import math
from collections.abc import Iterable, Sequence


def table(columns: Sequence[str], rows: Iterable[Sequence[str]]) -> str:
    lines = [f"| {' | '.join(row)} |" for row in (columns, *rows)]
    return "\n".join([lines[0], "|---" * len(columns) + "|", *lines[1:], ""])


def of_goal(figure: float, goal: float) -> str:
    """Up to 1 meets the goal. Rounded up, so that a near miss never prints as 1."""
    ratio = f"{math.ceil(figure / goal * 100) / 100:.2f}"
    return ratio if figure <= goal else f"**{ratio}**"
