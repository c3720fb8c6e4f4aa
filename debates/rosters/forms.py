from collections.abc import Sequence
from contextlib import suppress
from typing import Any, NamedTuple

from django import forms

from accounts.errors import Refused
from accounts.forms import text_field
from debates.colours import COLOURS
from debates.rosters.actions import LONGEST_MANDATE
from debates.rosters.models import OwnSeat, SavedRoster
from debates.seating import Seating
from debates.seats import Seat
from providers.traits import catalogue
from providers.types import Role
from runs.actions import profile_for_new_runs


class SeatRow(NamedTuple):
    seat: Seat
    colour: int | None  # a guest is given one by each run
    is_choosable: bool
    is_chosen: bool
    locked_because: str
    model: forms.BoundField


class ModelsForm(forms.Form):
    """Its model fields offer the names in `rosters/model_names.html`, and take any other too."""

    def model_field(self, label: str, otherwise: str, **options: Any) -> forms.CharField:
        field = text_field(label, otherwise, required=False, **options)
        field.widget.attrs |= {"list": "model-names", "aria-label": label, "spellcheck": "false"}
        return field

    def model_names(self) -> list[str]:
        """Those that a run could start with here."""
        names = set(_models_by_role().values())
        for vendor, by_role in catalogue()["roles"].items():
            with suppress(Refused):
                models = {role: f"{vendor}:{name}" for role, name in by_role.items()}
                profile_for_new_runs(models)
                names |= set(models.values())
        return sorted(names)


class SeatForm(ModelsForm):
    name = text_field("Name", "Retail Buyer", help_text="The other seats will call it by this name.")
    mandate = text_field(
        "Mandate",
        "You decide what gets shelf space. Ask what the plan does for the shop, and what it would displace.",
        rows=6,
        help_text=f"What it argues for and against, in at most {LONGEST_MANDATE:,} characters.",
    )

    def __init__(self, data: Any, seat: OwnSeat | None) -> None:
        super().__init__(data, initial=forms.model_to_dict(seat) if seat else None)
        self.fields["model"] = self.model_field(
            "Model", _models_by_role().get("builder", ""), help_text="A roster or a run can choose another."
        )


class SeatingForm(ModelsForm):
    """Who sits and on which model, as `rosters/seating.html` shows it."""

    seating: Seating | None = None

    def offer_seats(self, seating: Seating, own: Sequence[OwnSeat], saved: SavedRoster | None) -> None:
        self.seating = seating
        guests = [each.seat for each in own if seating.most_guests]
        self.offered = seating.offered(guests)
        self.seats = sorted([*seating.seats, *guests], key=lambda seat: seat.key not in self.offered)
        self.fields["seats"] = forms.MultipleChoiceField(
            choices=list(self.offered.items()),
            initial=saved.seats if saved else seating.usual,
            required=False,
        )
        by_role, by_seat = _models_by_role(), {each.key: each.model for each in own}
        for seat in self.seats:
            self.fields[f"model-{seat.key}"] = self.model_field(
                f"Model for {seat.name}",
                by_seat.get(seat.key) or by_role.get(seat.role, ""),
                initial=saved.seat_models.get(seat.key) if saved else None,
            )

    def seat_rows(self) -> list[SeatRow]:
        assert self.seating
        chosen, locked = self["seats"].value(), self.seating.required
        colours = {key: number % COLOURS for number, key in enumerate(self.seating.names)}
        return [
            SeatRow(
                seat,
                colours.get(seat.key),
                seat.key in self.offered,
                seat.key in chosen,
                locked.get(seat.key, ""),
                self[f"model-{seat.key}"],
            )
            for seat in self.seats
        ]

    def chosen_models(self) -> dict[str, str]:
        """Of those who sit: a seat's model stays in its box when the seat is unticked."""
        typed = self.cleaned_data
        sitting = [
            seat.key for seat in self.seats if seat.key in typed["seats"] or seat.key not in self.offered
        ]
        return {key: typed[f"model-{key}"] for key in sitting if typed[f"model-{key}"]}


class RosterForm(SeatingForm):
    name = text_field("Name", "Retail launches")
    is_default = forms.BooleanField(
        label="Make it the agency’s default",
        help_text="Runs of this format start from it, unless somebody chooses otherwise.",
        required=False,
    )

    def __init__(
        self, data: Any, seating: Seating, own: Sequence[OwnSeat], saved: SavedRoster | None
    ) -> None:
        super().__init__(
            data, initial={"name": saved.name, "is_default": saved.is_default} if saved else None
        )
        self.offer_seats(seating, own, saved)


def _models_by_role() -> dict[Role, str]:
    try:
        return {role: str(model) for role, model in profile_for_new_runs().models.items()}
    except Refused:  # the page for a new run says why
        return {}
