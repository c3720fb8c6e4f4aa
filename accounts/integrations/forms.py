from typing import Any, get_args

from django import forms
from django.db.models import QuerySet

from accounts.actors import WORDING, Door
from accounts.forms import text_field
from accounts.integrations.history import Search, in_words
from accounts.keys import SCOPES
from accounts.models import MOST_KEY_DAYS, USUAL_KEY_DAYS, AuditEntry


def door_in_words(door: str) -> str:
    return {"api": "API", "cli": "Command line"}.get(door, door.capitalize())


class KeyForm(forms.Form):
    name = text_field("Name", "What will use it")
    scopes = forms.MultipleChoiceField(
        choices=[(scope, WORDING[scope]) for scope in SCOPES],
        widget=forms.CheckboxSelectMultiple,
        initial=["write", "control"],
        required=False,
    )
    days = forms.IntegerField(
        label="Lasts for",
        widget=forms.Select(
            choices=[(days, f"{days} days") for days in (7, 30, USUAL_KEY_DAYS, MOST_KEY_DAYS)]
        ),
        initial=USUAL_KEY_DAYS,
        required=False,
    )

    def clean_days(self) -> int:
        days: int | None = self.cleaned_data["days"]
        return USUAL_KEY_DAYS if days is None else days


class SearchForm(forms.Form):
    person = forms.CharField(required=False)
    action = forms.CharField(required=False)
    door = forms.ChoiceField(
        choices=[("", "Any"), *((door, door_in_words(door)) for door in get_args(Door))], required=False
    )
    since = forms.DateField(label="From", widget=forms.DateInput({"type": "date"}), required=False)
    until = forms.DateField(label="To", widget=forms.DateInput({"type": "date"}), required=False)
    key = forms.UUIDField(widget=forms.HiddenInput, required=False)
    subject = forms.CharField(widget=forms.HiddenInput, required=False)
    before = forms.IntegerField(required=False)  # the page; unlike a number, it stays put as entries come

    def offer_what_is_in(self, history: QuerySet[AuditEntry]) -> None:
        people = history.order_by("user__email").values_list("user__email", flat=True).distinct()
        actions = history.order_by("action").values_list("action", flat=True).distinct()
        kinds: dict[str, list[tuple[str, str]]] = {}
        for action in actions:
            kinds.setdefault(action.partition(".")[0], []).append((action, in_words(action)))
        choices: list[Any] = [("", "Any")]
        for kind, named in kinds.items():
            whole_kind = [(kind, f"{in_words(kind)}: anything")] if len(named) > 1 else []
            choices += [*whole_kind, *named]
        self.fields["action"].widget = forms.Select(choices=choices)
        self.fields["person"].widget = forms.Select(
            choices=[("", "Anyone"), *zip(people, people, strict=True)]
        )

    @property
    def search(self) -> Search:
        return Search(**{name: value for name, value in self.cleaned_data.items() if name != "before"})
