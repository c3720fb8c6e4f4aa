"""A saved roster in words, for lists."""

from collections.abc import Iterable
from dataclasses import dataclass

from debates.formats import debate_named
from debates.rosters.models import OwnSeat, SavedRoster


@dataclass(frozen=True)
class Listed:
    roster: SavedRoster
    format_title: str
    seats: list[str]
    models: dict[str, str]  # by the seat's name


def listed(roster: SavedRoster, own_seats: Iterable[OwnSeat]) -> Listed:
    debate = debate_named(roster.format)
    names = debate.seating.names | {own.key: own.name for own in own_seats}
    models = {name: roster.seat_models[key] for key, name in names.items() if key in roster.seat_models}
    return Listed(roster, debate.title, [names[key] for key in roster.seats], models)
