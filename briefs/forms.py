"""The form that starts a run, made from what the chosen format declares."""

from collections.abc import Sequence
from typing import Any

from django import forms

from accounts.forms import client_field, text_field
from briefs.fields import QUESTIONS
from debates.formats import Debate
from debates.rosters.forms import SeatingForm
from debates.rosters.models import OwnSeat, SavedRoster
from runs.formats import Format, every_option
from runs.options import Option


class BriefForm(SeatingForm):
    """It has every format's points and texts, and hides those of the others, so that none is lost."""

    text = text_field(
        "The brief", "Paste it here. One line will do: what is sold, where, the budget and the goal.", rows=6
    )
    client = client_field(required=False, help_text="The run starts from what you know about them.")
    title = text_field("Title", required=False, help_text="Otherwise, its opening words.")

    def __init__(
        self, data: Any, chosen: Format, own: Sequence[OwnSeat] = (), saved: SavedRoster | None = None
    ) -> None:
        super().__init__(data)
        self.format = chosen
        if not chosen.needs:
            self.fields["text"] = text_field("The topic", "A question or a proposal, in any field.", rows=6)
        for name, question in QUESTIONS.items():
            self.fields[name] = text_field(name.capitalize(), question, required=False)
        texts = [option for option in every_option() if option.kind == "texts"]
        self.fields |= {option.name: _field_for(option) for option in (*texts, *chosen.options)}
        offered = {*chosen.needs, *(option.name for option in chosen.options)}
        self.texts = [*QUESTIONS, *(option.name for option in texts)]
        for name in set(self.texts) - offered:
            self.fields[name].widget = forms.HiddenInput()
        if isinstance(chosen, Debate):
            self.offer_seats(chosen.seating, own, saved)

    def take_over(self, earlier: "BriefForm") -> None:
        """Starts from what was typed there. Options come too, unless they were another format's."""
        kept = [*self.declared_fields, *self.texts]
        if earlier.format == self.format:
            kept += [option.name for option in self.format.options]
        self.initial.update({name: earlier[name].data for name in kept})

    def points(self) -> list[forms.BoundField]:
        return [self[name] for name in QUESTIONS if name in self.format.needs]

    def has_points(self) -> bool:
        return any(point.value() for point in self.points())

    def option_fields(self) -> dict[str, list[forms.BoundField]]:
        """By kind."""
        by_kind: dict[str, list[forms.BoundField]] = {}
        for option in self.format.options:
            by_kind.setdefault(option.kind, []).append(self[option.name])
        return by_kind

    def settled(self) -> dict[str, str]:
        return {point.name: value for point in self.points() if (value := self.cleaned_data[point.name])}

    def run_options(self) -> dict[str, Any]:
        asked = {
            option.name: _asked(option, self.cleaned_data[option.name]) for option in self.format.options
        }
        if not self.seating:
            return asked
        # A saved roster has already filled the form in, and what the form shows is what runs.
        return asked | {
            "roster": self.cleaned_data["seats"],
            "models": self.chosen_models(),
            "saved_roster": "",
        }


def _field_for(option: Option) -> forms.Field:
    shown: dict[str, Any] = {"help_text": option.help, "required": False}
    if option.kind == "texts":
        return text_field(option.label, "One to a line", rows=3, **shown)
    if option.kind == "switch":
        return forms.BooleanField(
            label=option.label, initial=option.needs_a_person or option.default, **shown
        )
    choices = [("", "Automatic")] * (option.default is None) + list(option.choices.items())
    initial = "" if option.default is None else option.default
    return forms.ChoiceField(
        label=option.label, choices=choices, initial=initial, widget=forms.RadioSelect, **shown
    )


def _asked(option: Option, typed: Any) -> Any:
    if option.kind == "texts":
        return [line.strip() for line in typed.splitlines() if line.strip()]
    return None if typed == "" else typed
