"""Reading a prompt: its tagged blocks, the figures that it lists, and what has been said so far."""

import re
from dataclasses import dataclass
from datetime import date
from decimal import Decimal

from debates.seats import SEATS
from prose.scanner import read_quantity
from prose.units import unit_of

BLOCK = re.compile(r"^<(\w+)>\n(.*?)\n</\1>$", re.DOTALL | re.MULTILINE)
REFERENCE = r"\{(?P<ref>[A-Z]\d+(?:\.low|\.high)?)\|(?P<text>[^{}]+)\}"
LISTED = re.compile(
    rf"^{REFERENCE} (?P<about>.*?)(?: \[(?P<low>[^\[\]]+) to (?P<high>[^\[\]]+), confidence \d+\])?$",
    re.MULTILINE,
)
SPEAKER = re.compile(r"^\[([^][,\n]+?)(?<! was absent)(?:, confidence \d+)?\]$", re.MULTILINE)
OFFER = re.compile(r"^\((D\d+) is offered in place of (\w+)\.\)$", re.MULTILINE)


@dataclass(frozen=True)
class Shown:
    """A figure, as the prompt shows it."""

    ref: str
    text: str
    value: Decimal
    unit: str
    about: str = ""


@dataclass(frozen=True)
class Dispute:
    seat: str
    old: str
    new: str


class Record:
    def __init__(self, prompt: str) -> None:
        # The first of each name, since a retry may echo others.
        self.blocks = dict(reversed(BLOCK.findall(prompt)))
        self.instructions = BLOCK.sub("", prompt)
        self.brief = self.block("brief")
        self.settled = dict(re.findall(r"^(\w+): (.*)$", self.block("settled"), re.MULTILINE))
        self.currency = found(r"currency\W+(?:\w+\W+){0,2}?([A-Z]{3})\b", self.instructions)
        self.figures: dict[str, Shown] = {}
        for tag, text in self.blocks.items():
            # The client's own words may hold anything, so there only a listed figure counts.
            if tag not in ("brief", "settled", "stated_figures", "agency_facts"):
                for cited in re.finditer(REFERENCE, text):
                    self._show(cited["ref"], cited["text"])
        for tag in self.blocks.keys() - {"brief", "settled"}:
            self._list(self.blocks[tag])

    def block(self, tag: str) -> str:
        return str(self.blocks.get(tag, ""))

    @property
    def today(self) -> date:
        return date.fromisoformat(found(r"(\d{4}-\d\d-\d\d)", self.instructions))

    @property
    def budget(self) -> Shown:
        return self.figures[found(REFERENCE, self.settled["budget"])]

    def listed(self, namespaces: str) -> list[Shown]:
        """The described figures whose ids begin with one of these letters, in the order of their ids."""
        figures = (f for f in self.figures.values() if f.about and f.ref[0] in namespaces)
        return sorted(figures, key=lambda figure: (figure.ref[0], int(figure.ref[1:])))

    def described_as(self, about: str) -> Shown | None:
        return next((f for f in self.listed("FASPC") if f.about.casefold() == about.casefold()), None)

    def speakers(self) -> list[str]:
        """The names of all who have spoken, at any stage."""
        said = (text for tag, text in reversed(self.blocks.items()) if tag != "brief")
        return list(dict.fromkeys(name for text in said for name in SPEAKER.findall(text)))

    def turns(self) -> list[tuple[int, str, str]]:
        """Round, seat and words of all that a marketing panel has said."""
        seats = {name: seat for seat, name in SEATS.items()}
        turns = []
        for tag in sorted(tag for tag in self.blocks if re.fullmatch(r"round_\d", tag)):
            _, *spoken = SPEAKER.split(self.blocks[tag])
            pairs = zip(spoken[::2], spoken[1::2], strict=True)
            turns += [(int(tag[-1]), seats[name], words) for name, words in pairs if name in seats]
        return turns

    def heard(self) -> dict[str, int]:
        """The last round in which each seat spoke."""
        return {seat: number for number, seat, _ in self.turns()}

    def disputes(self) -> list[Dispute]:
        return [Dispute(seat, old, new) for _, seat, said in self.turns() for new, old in OFFER.findall(said)]

    def _list(self, text: str) -> None:
        for line in LISTED.finditer(text):
            self._show(line["ref"], line["text"], line["about"])
            for end in ("low", "high"):
                if line[end]:
                    self._show(f"{line['ref']}.{end}", line[end])

    def _show(self, ref: str, text: str, about: str = "") -> None:
        if (about or ref not in self.figures) and (quantity := read_quantity(text)):
            self.figures[ref] = Shown(ref, text, quantity.value, unit_of(quantity, self.currency), about)


def found(pattern: str, text: str) -> str:
    """The first group of the first match, or nothing."""
    return match[1] if (match := re.search(pattern, text, re.MULTILINE)) else ""
