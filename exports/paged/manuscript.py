"""A document with every value filled in, as paragraphs, lists, boxes and grids. Lengths are in points."""

from collections.abc import Iterator
from dataclasses import dataclass, field
from itertools import pairwise
from typing import Literal, NamedTuple

PORTRAIT = (595, 842)  # A4
TEXT_WIDTH = 440
LANDSCAPE_WIDTH = 752
LANDSCAPE_MEASURE = 560  # of prose and narrow tables, on a page that is turned
TALLEST_WHOLE = 170  # of a row or a table: a taller one may be split, rather than leave a page part empty
TALLEST_WHOLE_CHART = 380
LOGO_WITHIN = (170, 56)
CELL_GAP = 9  # between the text of two columns
TITLE_SIZES = ((60, 36), (110, 30), (220, 23))  # by its length in characters

Role = Literal["words", "strong", "aside", "mark", "link"]
Style = Literal[
    "heading", "subheading", "body", "caption", "key", "quote", "attribution", "speaker", "speech", "fold"
]
Tone = Literal["verdict", "gap", "copy", "notice", "alarm"]


class Span(NamedTuple):
    text: str
    role: Role = "words"
    target: str = ""  # "#anchor", or a web address
    colour: str = ""  # in place of its role's
    is_figure: bool = False


Text = list[Span]


def plain(text: Text) -> str:
    return "".join(span.text for span in text)


def clipped(words: str, most: int) -> str:
    """Between words, if it has any, so that no figure loses digits or its mark."""
    return words if len(words) <= most else words[:most].rsplit(" ", 1)[0] + "…"


def words_of(text: Text) -> str:
    """Without figures and marks, which say nothing of its direction."""
    return "".join(span.text for span in text if span.role != "mark" and not span.is_figure)


@dataclass
class Paragraph:
    text: Text
    style: Style = "body"


@dataclass
class Listing:
    items: list[Text]
    ordered: bool = False


@dataclass
class Box:
    tone: Tone
    paragraphs: list[Text]


class Shape(NamedTuple):
    """A rectangle, in fractions of its drawing."""

    colour: str
    left: float
    right: float
    top: float = 0.2
    bottom: float = 0.8


@dataclass
class Drawing:
    shapes: list[Shape]
    height: int = 15

    def boxes(
        self, width: float, *, mirrored: bool
    ) -> Iterator[tuple[str, tuple[float, float, float, float]]]:
        """Each shape's colour, and its x, y, width and height."""
        for colour, left, right, top, bottom in self.shapes:
            x = 1 - right if mirrored else left
            yield colour, (x * width, top * self.height, (right - left) * width, (bottom - top) * self.height)


Cell = list[Text | Drawing]  # one under another


@dataclass
class Row:
    cells: list[Cell]
    kind: Literal["head", "body", "total"] = "body"
    anchor: str = ""


@dataclass
class Grid:
    """A chart is a grid too, so that its labels wrap and its figures keep their marks."""

    rows: list[Row]
    widths: list[float]
    at_end: list[bool]  # for each column, whether it is aligned as numbers are
    style: Literal["table", "dense", "chart", "checks"] = "table"
    heights: list[float] = field(default_factory=list)  # of its rows, roughly

    @property
    def insets(self) -> list[int]:
        """More room before a column of words that follows one of figures, or the two would read as one."""
        pairs = pairwise([False, *self.at_end])
        return [8 * (before and not own and self.style != "chart") for before, own in pairs]

    @property
    def is_small(self) -> bool:
        """If so, it is better moved to the next page than split."""
        return 0 < sum(self.heights) <= (TALLEST_WHOLE_CHART if self.style == "chart" else TALLEST_WHOLE)


Matter = Paragraph | Listing | Box | Grid


@dataclass
class Chapter:
    anchor: str
    number: str
    title: Text
    landscape: bool
    matter: list[Matter]

    def heading(self, number_colour: str) -> Text:
        return [Span(f"{self.number}\N{NO-BREAK SPACE} ", colour=number_colour)] * bool(
            self.number
        ) + self.title


@dataclass
class Manuscript:
    title: Text
    subtitle: Text
    language: str
    right_to_left: bool
    notices: list[Box]
    running_title: str
    stamp: str  # the notices in a word or two, for every page
    contents_title: str  # empty if it is too short to need contents
    chapters: list[Chapter] = field(default_factory=list)

    @property
    def title_size(self) -> int:
        """On the cover. A title may be a whole question."""
        return next((size for most, size in TITLE_SIZES if len(plain(self.title)) <= most), 16)

    def texts(self) -> Iterator[Text]:
        yield from (self.title, self.subtitle, [Span(self.contents_title)])
        yield from (chapter.title for chapter in self.chapters)
        for matter in [*self.notices, *(each for chapter in self.chapters for each in chapter.matter)]:
            match matter:
                case Paragraph():
                    yield matter.text
                case Listing(items=texts) | Box(paragraphs=texts):
                    yield from texts
                case Grid():
                    lines = (line for row in matter.rows for cell in row.cells for line in cell)
                    yield from (line for line in lines if not isinstance(line, Drawing))
