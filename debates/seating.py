"""Which seats a format has, and settling who sits and on which model."""

from collections.abc import Mapping, Sequence
from dataclasses import asdict, dataclass, field
from typing import Any

from accounts.errors import Refused
from debates.seats import AUDITOR, CHAIR, SEATS, SKEPTIC, Seat, seat_called
from providers.types import Model, Role

SMALLEST_ROSTER = 4
LARGEST_ROSTER = 9  # past this a round is too long to read, and seats begin to repeat one another
LONGEST_MODEL = 200  # as much as the ledger holds


@dataclass(frozen=True)
class Seating:
    seats: Sequence[Seat]  # every part that a model can be chosen for
    spokesperson: str  # who answers a follow-up
    # Seats that a person may choose among. With none, the format seats itself.
    choosable: Sequence[str] = ()
    usual: Sequence[str] = ()
    required: Mapping[str, str] = field(default_factory=dict)  # each with its reason
    most_guests: int = 0  # seats of the agency's own

    @property
    def names(self) -> dict[str, str]:
        return {seat.key: seat.name for seat in self.seats}

    @property
    def roles(self) -> dict[str, Role]:
        return {seat.key: seat.role for seat in self.seats}

    def offered(self, own_seats: Sequence[Seat]) -> dict[str, str]:
        """The name of each seat that a person may choose, in the panel's own order, with guests last."""
        guests = {seat.key: seat.name for seat in own_seats if self.most_guests}
        return {key: self.names[key] for key in self.choosable} | guests

    def seated(self, roster: Sequence[str] | None, own_seats: Sequence[Seat]) -> dict[str, str]:
        """The name of every part that would be played: those chosen, and those that are not for choosing."""
        offered = self.offered(own_seats)
        asked = set(self.usual) if roster is None else {_key_of(name, offered) for name in roster}
        self._check(asked, [seat for seat in own_seats if seat.key in asked])
        return {
            key: name for key, name in (self.names | offered).items() if key in asked or key not in offered
        }

    def settle(
        self, roster: Sequence[str] | None, models: Mapping[str, str], own_seats: Sequence[Seat] = ()
    ) -> dict[str, Any]:
        """What a run pins. Where `models` names a seat twice, by key and by name, the later wins."""
        seated = self.seated(roster, own_seats)
        return {
            "roster": [key for key in self.offered(own_seats) if key in seated],
            "guests": [asdict(seat) for seat in own_seats if seat.key in seated],
            "models": {_key_of(seat, seated): model_name(model) for seat, model in models.items()},
        }

    def _check(self, roster: set[str], guests: list[Seat]) -> None:
        for seat, reason in self.required.items():
            if seat not in roster:
                raise Refused(f"The roster needs the {self.names[seat]}: {reason}.")
        if len(guests) > self.most_guests:
            raise Refused(f"This format seats at most {self.most_guests} of your own seats.")
        if self.choosable and not SMALLEST_ROSTER <= len(roster) <= LARGEST_ROSTER:
            raise Refused(
                f"A roster has {SMALLEST_ROSTER} to {LARGEST_ROSTER} different seats, not {len(roster)}."
            )


def marketing_panel(usual: Sequence[str], required: Mapping[str, str] | None = None) -> Seating:
    return Seating(
        seats=[*(Seat(key, name) for key, name in SEATS.items()), AUDITOR, CHAIR],
        spokesperson=CHAIR.key,
        choosable=list(SEATS),
        usual=usual,
        required={SKEPTIC: "somebody must say how the plan fails", **(required or {})},
        most_guests=LARGEST_ROSTER,
    )


def _key_of(name: str, names: Mapping[str, str]) -> str:
    if key := seat_called(str(name), names):
        return key
    choice = f"Choose from: {', '.join(names.values())}." if names else "This format seats itself."
    raise Refused(f"There is no seat {name!r} here. {choice}")


def model_name(text: str) -> str:
    if len(text) > LONGEST_MODEL or not text.isprintable():
        raise Refused(f"A model's name has at most {LONGEST_MODEL} printable characters.")
    try:
        return str(Model.parse(text))
    except ValueError as error:
        raise Refused(str(error)) from None
