"""What a parser hands back."""

from collections.abc import Iterable
from dataclasses import dataclass, field

from briefs.uploads.limits import MOST_PAGES

CELL_BREAK = " | "
TICKS = {True: "☒", False: "☐"}


class Unreadable(Exception):
    """Its message goes after the file's name: "is password-protected. …"."""


@dataclass
class Parsed:
    pages: list[str]  # one for a document that has no fixed pages
    scans: list[int] = field(default_factory=list)  # the numbers of pages that are only pictures of text
    warnings: list[str] = field(default_factory=list)  # each goes after the file's name


def row_of(cells: Iterable[str]) -> str:
    """A table's row on one line. Empty cells keep their places, so that values stay under their headings."""
    flat = ["; ".join(filter(None, map(str.strip, cell.splitlines()))) for cell in cells]
    return CELL_BREAK.join(flat).strip() if any(flat) else ""


def lines_of(parts: Iterable[str]) -> str:
    return "\n".join(part for part in parts if part.strip())


def listed(noun: str, numbers: Iterable[int]) -> str:
    """As in "pages 2, 3 and 7"."""
    *others, last = map(str, numbers)
    return f"{noun}s {', '.join(others)} and {last}" if others else f"{noun} {last}"


def merged_down(text: str) -> str:
    """A cell that spans rows labels each of them. A figure is not repeated, or it would count twice."""
    return "" if any(map(str.isdigit, text)) else text


def limit_pages(count: int, noun: str) -> None:
    if count > MOST_PAGES:
        raise Unreadable(
            f"has {count:,} {noun}s, and the limit is {MOST_PAGES}. Save only those that matter."
        )


def unread_pictures(where: str = "") -> str:
    return (
        f"has pictures{where}, which were not read. If they hold words or figures that matter, paste those."
    )


def unread_embedding(where: str = "") -> str:
    return (
        f"has another file embedded{where or ' in it'}, which was not read. Save it as PDF to include that."
    )
