"""A format's named parts: smaller documents cut from a run's own, for readers who should not have it all."""

from dataclasses import replace
from typing import NamedTuple

from accounts.errors import NotFound, Refused
from exports.editions import Edition
from provenance.sheet import Sheet
from runs.formats import Part, format_of
from runs.models import Run

LABELS = ("simulated", "model_written", "loaded_at")  # all that a public part knows of its run


class Offer(NamedTuple):
    part: Part
    edition: Edition | None
    why_not: str = ""


def part_of(edition: Edition, name: str) -> Edition:
    """Always as argued: a what-if must not move a figure in a claim."""
    parts = {part.name: part for part in format_of(edition.run.format).parts}
    if name not in parts:
        choice = f"Choose from: {', '.join(parts)}." if parts else "It is exported whole."
        raise NotFound(f"This {edition.run.format} run has no part {name!r}. {choice}")
    document = parts[name].cut(edition.as_argued())
    if not parts[name].public:
        return replace(edition.as_argued(), document=document, result=None, part=name)
    # A blank run and an empty register, so that no renderer, present or future, has anything to give away.
    blank, sheet = Run(**{label: getattr(edition.run, label) for label in LABELS}), Sheet(document.language)
    return Edition(blank, document, None, sheet, sheet, part=name)


def offers_of(edition: Edition) -> list[Offer]:
    """Each part as it is today, or why it cannot be had. A part has none of its own."""
    if edition.part or not edition.document:
        return []
    return [_offer(edition, part) for part in format_of(edition.run.format).parts]


def _offer(edition: Edition, part: Part) -> Offer:
    try:
        return Offer(part, part_of(edition, part.name))
    except Refused as refusal:
        return Offer(part, None, str(refusal))
