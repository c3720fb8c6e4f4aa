"""What a slide can hold. Whatever it shortens or leaves out is in its notes, in full."""

from dataclasses import dataclass, field
from typing import Literal

from exports.document import Block, Chart, Labelled, Section
from prose.segments import Prose

NO_TEXT = Prose.of()


@dataclass
class Point:
    head: Prose
    text: Prose
    notes: list[Block] = field(default_factory=list)
    outcome: str = ""  # of a check
    is_quoted: bool = False  # a speaker's words, whose numbers no what-if may change
    url: str = ""

    @property
    def line(self) -> Prose:
        return Prose.joined(" ", [self.head, self.text])


@dataclass
class Points:
    points: list[Point]
    style: Literal["bullets", "numbers", "plain", "columns"] = "bullets"
    first_number: int = 1
    headlines: list[Labelled] = field(default_factory=list)
    size: float = 0  # of the type, once it is fitted


@dataclass
class Row:
    cells: list[Prose]
    notes: list[Block] = field(default_factory=list)
    outcome: str = ""
    is_total: bool = False


@dataclass
class Grid:
    headers: list[Prose]
    rows: list[Row]
    is_numeric: list[bool]
    has_names: bool = False  # its rows open with a short line, which is set in bold
    size: float = 0
    padding: float = 0  # above and below a cell's text
    widths: list[float] = field(default_factory=list)
    heights: list[float] = field(default_factory=list)  # the headers' first


@dataclass
class Cover:
    subtitle: Prose
    notices: list[Prose]


@dataclass
class Contents:
    entries: list[tuple[Prose, int]]  # each section, and the number of its first slide
    key_to_marks: dict[str, str]


@dataclass
class Statement:
    """The title alone, set large."""


@dataclass
class Slide:
    title: Prose
    body: Cover | Contents | Statement | Points | Grid | Chart
    caption: Prose = NO_TEXT  # where in the document it is
    lede: Prose = NO_TEXT
    notes: list[Block] = field(default_factory=list)
    section: Section | None = None
    sequel: str = ""  # "2/3"
    is_overview: bool = False  # of several of its section's topics
    is_titled_by_a_sentence: bool = False  # its passage's first
    is_workings: bool = False  # so it is in the appendix
