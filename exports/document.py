"""The one document tree. Formats build it and renderers print it; neither knows the other.

All text in it is Prose, so a number can only get in as a citation of the register.
"""

from collections.abc import Iterable, Iterator
from datetime import date
from typing import Annotated, Literal

from pydantic import BaseModel, Field

from prose.segments import Cite, Part, Prose
from provenance.sheet import Sheet

NOTHING = "–"  # in a cell that has no value


def row(*cells: Part) -> list[Prose]:
    return [Prose.of(cell) for cell in cells]


def stacked(*lines: Part | None) -> Prose:
    return Prose.joined("\n", filter(None, lines)) or Prose.of(NOTHING)


class Heading(BaseModel):
    kind: Literal["heading"] = "heading"
    text: Prose


class Paragraph(BaseModel):
    kind: Literal["paragraph"] = "paragraph"
    text: Prose
    lead: Prose | None = None  # opening words, set in bold


class Items(BaseModel):
    kind: Literal["items"] = "items"
    items: list[Paragraph]
    ordered: bool = False


class Table(BaseModel):
    """A line break in a cell is meant. The first column names the row."""

    kind: Literal["table"] = "table"
    headers: list[Prose]
    rows: list[list[Prose]]
    total: list[Prose] | None = None
    wide: bool = False  # needs more than the reading width


class Quote(BaseModel):
    kind: Literal["quote"] = "quote"
    text: Prose
    by: Prose | None = None
    voice: Literal["speaker", "chair"] | None = None  # set in a transcript, where the name comes first


class Callout(BaseModel):
    kind: Literal["callout"] = "callout"
    tone: Literal["verdict", "gap", "copy"]  # "copy" is text to be handed on whole, such as a design prompt
    paragraphs: list[Paragraph]


class Check(BaseModel):
    """Holds while `left` is at least `right`. Judged when printed, so that a what-if can flip it."""

    says: Prose
    left: Cite
    right: Cite
    if_holds: Prose
    if_fails: Prose

    def holds(self, sheet: Sheet) -> bool:
        return sheet.at_least(self.left, self.right)

    def outcome(self, sheet: Sheet) -> Literal["holds", "fails", "unknown"]:
        """A key of `Document.words`. Unknown when a what-if leaves either side without a value."""
        if sheet.value(self.left.figure) is None or sheet.value(self.right.figure) is None:
            return "unknown"
        return "holds" if self.holds(sheet) else "fails"

    def finding(self, sheet: Sheet) -> Prose:
        return self.if_holds if self.holds(sheet) else self.if_fails


class Checks(BaseModel):
    kind: Literal["checks"] = "checks"
    checks: list[Check]


class Labelled(BaseModel):
    label: Prose
    value: Cite


class Bars(BaseModel):
    """A picture of figures that a table nearby also gives, so a text renderer leaves it out."""

    kind: Literal["bars"] = "bars"
    title: Prose
    bars: list[Labelled]


class Share(Labelled):
    share: Cite  # in percent of the whole


class Shares(BaseModel):
    """How a whole is split. Like Bars, a picture only."""

    kind: Literal["shares"] = "shares"
    title: Prose
    whole: Cite
    parts: list[Share]


class Period(BaseModel):
    name: Prose
    dates: Prose  # as the document's language writes them
    starts: date
    ends: date  # its last day

    @property
    def days(self) -> int:
        return max((self.ends - self.starts).days + 1, 1)


class Flight(BaseModel):
    label: Prose
    amounts: list[Cite | None]  # one for each period, and None where the channel is dark


class Flighting(BaseModel):
    """Spend by channel over time. Like Bars, a picture only."""

    kind: Literal["flighting"] = "flighting"
    title: Prose
    periods: list[Period]
    flights: list[Flight]


class Stage(Labelled):
    rate: Cite | None = None  # in percent of the stage before, where the two can be compared


class Funnel(BaseModel):
    """Widest stage first, and often thousands of times the last. Like Bars, a picture only."""

    kind: Literal["funnel"] = "funnel"
    title: Prose
    stages: list[Stage]
    target: Cite | None = None  # for the last stage; its label is `words["goal"]`


class Swing(BaseModel):
    entry: str
    statement: Prose
    at_low: Cite  # the result with the entry at each end of its range
    at_high: Cite


class Tornado(BaseModel):
    """Like Bars, a picture only."""

    kind: Literal["tornado"] = "tornado"
    title: Prose
    result: Cite
    target: Cite
    swings: list[Swing]


class Card(BaseModel):
    ref: str
    statement: Prose
    value: Cite
    range: Prose
    confidence: int
    basis: Prose
    if_wrong: Prose
    validate_by: Prose
    history: Prose  # who raised it and who challenged it


class Cards(BaseModel):
    """Entries of the register. Their labels are in `Document.words`, under each field's name."""

    kind: Literal["cards"] = "cards"
    cards: list[Card]


class Link(BaseModel):
    title: Prose
    url: str = Field(pattern=r"^(?i:https?)://")  # any other scheme could run a script when clicked
    ref: str = ""  # what the text calls it
    excerpt: Prose | None = None


class Sources(BaseModel):
    kind: Literal["sources"] = "sources"
    links: list[Link]


class Fold(BaseModel):
    """Closed on a screen until it is asked for, and open in print."""

    kind: Literal["fold"] = "fold"
    summary: Prose
    blocks: list["Block"]


Chart = Bars | Shares | Flighting | Funnel | Tornado
Block = Annotated[
    Heading | Paragraph | Items | Table | Quote | Callout | Checks | Chart | Cards | Sources | Fold,
    Field(discriminator="kind"),
]
Fold.model_rebuild()


def unfolded(blocks: Iterable[Block]) -> Iterator[Block]:
    for block in blocks:
        yield from unfolded(block.blocks) if isinstance(block, Fold) else [block]


class Section(BaseModel):
    key: str
    title: Prose
    blocks: list[Block]
    number: int | None = None


class Notice(BaseModel):
    """What a reader must know before reading on."""

    kind: Literal["simulated", "what_if", "partial", "absent", "same_family", "caution", "held"]
    text: Prose


class Document(BaseModel):
    title: Prose
    subtitle: Prose
    language: str
    notices: list[Notice]
    sections: list[Section]
    words: dict[str, str]  # a renderer's own labels, in the document's language
    # Stated figures that a what-if can change by name, such as "budget".
    levers: dict[str, Cite]
    # Figures that a what-if moves along with another: the entry in force for one that it replaced, say.
    twins: dict[str, list[str]]
    headlines: list[Labelled]  # the few figures to watch while values change

    def lever_names(self) -> dict[str, str]:
        """By the figure's id."""
        return {cite.figure: name for name, cite in self.levers.items()}

    def blocks(self) -> Iterator[Block]:
        return unfolded(block for section in self.sections for block in section.blocks)

    def cards(self) -> dict[str, Card]:
        """By the entry's id."""
        return {card.ref: card for block in self.blocks() if isinstance(block, Cards) for card in block.cards}

    def checks(self) -> Iterator[Check]:
        """Each once, though a document may print one twice."""
        seen = set()
        for block in self.blocks():
            for check in block.checks if isinstance(block, Checks) else ():
                if (key := (check.says, check.left, check.right)) not in seen:
                    seen.add(key)
                    yield check
