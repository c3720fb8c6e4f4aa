"""Seats, and how a model or a person names one. A built-in seat's mandate is in `prompts/seats/`."""

import re
from collections.abc import Mapping
from dataclasses import dataclass

from prose.references import without_typed_marks
from prose.scanner import scan
from providers.types import Role

LONGEST_NAME = 40


@dataclass(frozen=True)
class Seat:
    key: str
    name: str
    role: Role = "builder"  # whose model it takes, unless the run names one for it
    mandate: str = ""  # in an agency's words, for a seat of its own


# The seats of a marketing panel.
SEATS = {
    "strategist": "Strategist",
    "creative": "Creative",
    "performance": "Performance",
    "skeptic": "Skeptic",
    "audience": "Audience",
    "brand": "Brand",
    "media_planner": "Media Planner",
}
SKEPTIC = "skeptic"
AUDITOR = Seat("auditor", "Auditor", "adversary")
CHAIR = Seat("chair", "Chair", "synthesiser")
MEMBER = "member"  # in place of a seat, for a person who speaks to the panel

ALSO_CALLED = {SKEPTIC: "|sceptic", "media_planner": "|planner"}


def first_seat_named(text: str, names: Mapping[str, str]) -> str | None:
    """A name with a capital wins over a plain word: "the audience that Brand describes" names Brand."""
    named = [
        (not match[0][0].isupper(), match.start(), -match.end(), seat)
        for seat, name in names.items()
        for match in re.finditer(_pattern(seat, name), text)
    ]
    return min(named)[-1] if named else None


def seat_called(text: str, names: Mapping[str, str]) -> str | None:
    """The seat whose key or name is the whole of `text`."""
    text = text.strip()
    return next((s for s, name in names.items() if text == s or re.fullmatch(_pattern(s, name), text)), None)


def _pattern(seat: str, name: str) -> str:
    words = "[ _-]?".join(re.escape(word).replace("'", "['’]?") for word in name.split())
    return rf"(?i)(?<!\w)(?:{words}{ALSO_CALLED.get(seat, '')})(?!\w)"


def plain_name(name: str) -> str:
    """Names are printed unscanned and set bare in prompts. Raises ValueError for one unfit for that."""
    name = " ".join(name.split())
    if not 0 < len(name) <= LONGEST_NAME:
        raise ValueError(f"a name has 1 to {LONGEST_NAME} characters")
    if scan(name) or without_typed_marks(name) != name or re.search(r"[][{}<>,=:|]", name):
        raise ValueError("a name holds no figure, mark, bracket, comma, colon or equals sign")
    return name
