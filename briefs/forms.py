from typing import Any, NamedTuple

from django import forms

from accounts.forms import client_field, text_field
from briefs.fields import QUESTIONS
from debates.rounds import ROUNDS
from debates.seats import SEATS
from debates.strategy.format import SEATING

LOCKED = SEATING.required


class SeatChoice(NamedTuple):
    key: str
    name: str
    is_chosen: bool
    locked_because: str


class BriefForm(forms.Form):
    text = text_field(
        "The brief", "Paste it here. One line will do: what is sold, where, the budget and the goal.", rows=6
    )
    client = client_field(required=False, help_text="The run starts from what you know about them.")
    title = text_field("Title", required=False, help_text="Otherwise, the brief’s opening words.")
    rounds = forms.TypedChoiceField(
        choices=list(ROUNDS.choices.items()),
        coerce=int,
        initial=ROUNDS.default,
        widget=forms.RadioSelect,
    )
    seats = forms.MultipleChoiceField(choices=list(SEATS.items()), initial=list(SEATS), required=False)

    def __init__(self, *arguments: Any, **options: Any) -> None:
        super().__init__(*arguments, **options)
        for name, question in QUESTIONS.items():
            self.fields[name] = text_field(name.capitalize(), question, required=False)

    def points(self) -> list[forms.BoundField]:
        return [self[name] for name in QUESTIONS]

    def seat_choices(self) -> list[SeatChoice]:
        chosen = self["seats"].value()
        return [SeatChoice(key, name, key in chosen, LOCKED.get(key, "")) for key, name in SEATS.items()]

    def has_details(self) -> bool:
        """Whether anything in the folded part of the form was changed."""
        return self.is_bound and not set(self.changed_data) <= {"text", "client", "title"}

    def settled(self) -> dict[str, str]:
        return {name: self.cleaned_data[name] for name in QUESTIONS if self.cleaned_data[name]}

    def run_options(self) -> dict[str, Any]:
        return {"rounds": self.cleaned_data["rounds"], "roster": self.cleaned_data["seats"]}
