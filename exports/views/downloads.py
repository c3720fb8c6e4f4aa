"""The download menu, made from the registry of file types."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass

from django.urls import reverse

from exports.editions import Edition
from exports.files import TYPES
from exports.parts import Offer, offers_of

# A type that is not named here is listed all the same.
GOOD_FOR = {
    "pdf": "To send or print",
    "pptx": "To present, with speaker notes",
    "docx": "To edit",
    "xlsx": "The plan as live formulas",
    "html": "One file that opens in any browser",
    "md": "Plain text, with every mark",
    "gamma": "To paste into Gamma, a card a slide",
    "json": "The whole run, for a program",
    "zip": "The whole, each section and each part",
}
FOR_A_PART = ("pdf", "docx", "html", "md")  # a part is prose, so it makes no deck and no workbook


@dataclass(frozen=True)
class Download:
    label: str
    suffix: str
    about: str
    address: str


def downloads(names: Iterable[str], address_of: Callable[[str], str]) -> list[Download]:
    return [Download(TYPES[n].label, TYPES[n].suffix, GOOD_FOR.get(n, ""), address_of(n)) for n in names]


def part_downloads(edition: Edition) -> list[tuple[Offer, list[Download]]]:
    """Each of the format's parts, with its files if it can be had today."""

    def files_of(offer: Offer) -> list[Download]:
        query = {"part": offer.part.name}
        names = (name for name in FOR_A_PART if name in TYPES and offer.edition)
        return downloads(names, lambda name: reverse("download", args=[edition.run.id, name], query=query))

    return [(offer, files_of(offer)) for offer in offers_of(edition)]
