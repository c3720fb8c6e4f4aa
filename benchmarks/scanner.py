"""Score the figure scanner on labelled sentences: python -m benchmarks.scanner FILE...

Each line of a file is {"text": "...", "figures": [{"text": "60%", "value": 60, "high": null}]}.
A figure is found when a scanned span overlaps it and has its value and its top.
A scanned span is right when it overlaps a figure that no other span has claimed.
"""

from dataclasses import dataclass, field
from decimal import Decimal
from pathlib import Path
from typing import Any

from benchmarks.labelled import report, rows, share
from prose.scanner import Quantity, scan

TOLERANCE = Decimal("0.002")  # a third may be labelled 33.3


@dataclass
class Score:
    sentences: int = 0
    labelled: int = 0
    found: int = 0
    marked: int = 0
    right: int = 0
    errors: list[str] = field(default_factory=list)

    def add(self, text: str, figures: list[dict[str, Any]]) -> None:
        unclaimed = scan(text)
        self.sentences += 1
        self.labelled += len(figures)
        self.marked += len(unclaimed)
        end = 0
        for figure in figures:
            start = _position(text, figure["text"], end)
            end = start + len(figure["text"])
            match = next((found for found in unclaimed if found.start < end and start < found.end), None)
            if match is None:
                self.errors.append(f"missed {figure['text']!r} in: {text}")
                continue
            unclaimed.remove(match)
            self.right += 1
            if _agrees(match, figure):
                self.found += 1
            else:
                self.errors.append(f"read {figure['text']!r} as {match.value}, {match.high} in: {text}")
        self.errors += [f"marked {found.text!r} in: {text}" for found in unclaimed]

    def __str__(self) -> str:
        recall, precision = share(self.found, self.labelled), share(self.right, self.marked)
        return f"{self.sentences} sentences, recall {recall}, precision {precision}"


def _position(text: str, label: str, start: int) -> int:
    """Where a label is, preferring a place that is not the inside of a longer number or word."""
    places = [at for at in range(start, len(text)) if text.startswith(label, at)]
    if not places:
        raise SystemExit(f"The label {label!r} is missing or out of order in: {text}")
    padded = f" {text} "
    apart = (at for at in places if not (padded[at].isalnum() or padded[at + len(label) + 1].isalnum()))
    return next(apart, places[0])


def _agrees(found: Quantity, figure: dict[str, Any]) -> bool:
    return _is_close(found.value, figure["value"]) and _is_close(found.high, figure.get("high"))


def _is_close(value: Decimal | None, label: Decimal | None) -> bool:
    if value is None or label is None:
        return value is label
    never_ends = value != round(value, 9)
    return abs(value - label) <= abs(label) * TOLERANCE if never_ends else value == label


def score(path: Path) -> Score:
    result = Score()
    for sentence in rows(path):
        result.add(sentence["text"], sentence["figures"])
    return result


if __name__ == "__main__":
    report(score, "Score the figure scanner on labelled sentences.")
