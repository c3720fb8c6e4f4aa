"""The seats of a panel. Each one's mandate is in `prompts/seats/`."""

import re
from collections.abc import Collection, Sequence

from accounts.errors import Refused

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
ALWAYS_SEATED = {SKEPTIC: "somebody must say how the plan fails"}
SMALLEST_ROSTER = 4

SEAT_NAMED = re.compile(
    r"\b(?:(?P<skeptic>s[kc]eptic)|(?P<media_planner>media[ _-]?planner|planner)|"
    + "|".join(f"(?P<{seat}>{seat})" for seat in SEATS if seat not in (SKEPTIC, "media_planner"))
    + r")\b",
    re.IGNORECASE,
)


def first_seat_named(text: str, among: Collection[str]) -> str | None:
    """A name with a capital wins over a plain word: "the audience that Brand describes" names Brand."""
    named = [match for match in SEAT_NAMED.finditer(text) if match.lastgroup in among]
    first = next((match for match in named if match[0][0].isupper()), named[0] if named else None)
    return first.lastgroup if first else None


def settle_roster(asked: Sequence[str], required: dict[str, str]) -> list[str]:
    """In the panel's own order. `required` says why each of those seats cannot be left out."""
    seats = set()
    for name in asked:
        if not (match := SEAT_NAMED.fullmatch(str(name).strip())):
            raise Refused(f"There is no seat {name!r}. Choose from: {', '.join(SEATS)}.")
        seats.add(match.lastgroup)
    for seat, reason in (ALWAYS_SEATED | required).items():
        if seat not in seats:
            raise Refused(f"The roster needs the {SEATS[seat]}: {reason}.")
    if len(seats) < SMALLEST_ROSTER:
        raise Refused(f"A roster has {SMALLEST_ROSTER} to {len(SEATS)} different seats, not {len(seats)}.")
    return [seat for seat in SEATS if seat in seats]
