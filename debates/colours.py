"""A colour for each seat of a run, by number, whatever the seat is called."""

from zlib import crc32

from debates.formats import debates
from runs.models import Run

COLOURS = 12  # the largest roster, its auditor and its chair, and one over. `base.css` holds them.


def colour_of(run: Run, seat: str) -> int:
    """A format's own seat has the same in every run. A guest takes one that no sitting seat has."""
    own: dict[str, int] = {}
    if debate := debates().get(run.format):
        benched = set(debate.seating.choosable) - set(run.options["roster"])
        own = {s.key: n % COLOURS for n, s in enumerate(debate.seating.seats) if s.key not in benched}
    free = [number for number in range(COLOURS) if number not in own.values()] or list(range(COLOURS))
    guests = dict(zip((guest["key"] for guest in run.options.get("guests", ())), free, strict=False))
    return (own | guests).get(seat, free[crc32(seat.encode()) % len(free)])
