"""The forms that take a brief, confirm its fields and start a run on it."""

from collections.abc import Iterable, Iterator, Sequence
from typing import Any, NamedTuple
from urllib.parse import urlencode

from django import forms
from django.core.files import File

from accounts.forms import client_field, text_field
from briefs.extracted import LISTS, Field, Value
from briefs.fields import QUESTIONS
from briefs.models import BriefVersion
from briefs.uploads.limits import LARGEST_UPLOAD_BYTES
from briefs.uploads.reading import ACCEPTED
from debates.formats import Debate
from debates.rosters.forms import SeatingForm
from debates.rosters.models import OwnSeat, SavedRoster
from providers.profiles import PROFILES, STANDARD
from runs.formats import Format, every_option
from runs.options import Option

CARRIED = "chosen"  # in a query that holds a whole form's choices, so that a switch left out is off


class FilesInput(forms.FileInput):
    allow_multiple_selected = True


class FilesField(forms.Field):
    """Reading them decides what is too large, empty or of the wrong kind."""

    def __init__(self, label: str, then: str = "") -> None:
        hint = f"PDF, Word, PowerPoint, text or Markdown, several at once.{then}"
        super().__init__(label=label, required=False, help_text=hint, widget=FilesInput({"accept": ACCEPTED}))


def contents_of(uploads: Iterable["File[bytes]"] | None) -> list[tuple[str, bytes]]:
    """Enough of each to see that it is too large."""
    return [(str(upload.name), upload.read(LARGEST_UPLOAD_BYTES + 1)) for upload in uploads or ()]


class StartForm(SeatingForm):
    """Made from what the chosen format declares. It hides the texts of the others, so that none is lost."""

    def __init__(
        self, data: Any, chosen: Format, own: Sequence[OwnSeat] = (), saved: SavedRoster | None = None
    ) -> None:
        super().__init__(data)
        self.format, self.own = chosen, own
        self.fields["profile"] = forms.ChoiceField(
            choices=list(PROFILES.items()), initial=STANDARD, required=False, widget=forms.RadioSelect
        )
        texts = [option for option in every_option() if option.kind == "texts"]
        self.fields |= {option.name: _field_for(option) for option in (*texts, *chosen.options)}
        self.texts = [option.name for option in texts]
        for name in set(self.texts) - {option.name for option in chosen.options}:
            self.fields[name].widget = forms.HiddenInput()
        if isinstance(chosen, Debate):
            self.offer_seats(chosen.seating, own, saved)

    def take_over(self, earlier: "StartForm") -> None:
        """Starts from what was typed there. Options come too, unless they were another format's."""
        kept = [*self.declared_fields, *self.texts, "profile"]
        if earlier.format == self.format:
            kept += [option.name for option in self.format.options]
        self.initial.update({name: earlier[name].data for name in kept})

    def carried(self) -> str:
        """Its choices as a query, from which a later page can draw it again."""
        names = [name for name in self.fields if name not in (*self.declared_fields, *QUESTIONS)]
        choices = {name: value for name in names if (value := self[name].data)}
        return urlencode({CARRIED: 1, "format": self.format.name, **choices}, doseq=True)

    def option_fields(self) -> dict[str, list[forms.BoundField]]:
        """By kind."""
        by_kind: dict[str, list[forms.BoundField]] = {}
        for option in self.format.options:
            by_kind.setdefault(option.kind, []).append(self[option.name])
        return by_kind

    def run_options(self) -> dict[str, Any]:
        asked = {
            option.name: _asked(option, self.cleaned_data[option.name]) for option in self.format.options
        } | {"profile": self.cleaned_data["profile"] or None}
        if not self.seating:
            return asked
        # A saved roster has already filled the form in, and what the form shows is what runs.
        return asked | {
            "roster": self.cleaned_data["seats"],
            "models": self.chosen_models(),
            "saved_roster": "",
        }


class BriefForm(StartForm):
    """A brief is pasted, uploaded, typed point by point, or any mixture of these."""

    text = text_field(
        "The brief",
        "Paste it here. One line will do: what is sold, where, the budget and the goal.",
        rows=6,
        required=False,
    )
    uploads = FilesField("Or upload it", " You see how they were read before the run starts.")
    client = client_field(required=False, help_text="The run starts from what you know about them.")
    title = text_field("Title", required=False, help_text="Otherwise, its opening words.")

    def __init__(
        self, data: Any, chosen: Format, own: Sequence[OwnSeat] = (), saved: SavedRoster | None = None
    ) -> None:
        super().__init__(data, chosen, own, saved)
        if not chosen.needs:
            example = "A question or a proposal, in any field."
            self.fields["text"] = text_field("The topic", example, rows=6, required=False)
        self.offered_points = [name for name in QUESTIONS if chosen.needs and name in (*chosen.needs, *LISTS)]
        self.texts += QUESTIONS
        for name, question in QUESTIONS.items():
            self.fields[name] = text_field(name.capitalize(), question, required=False)
            if name not in self.offered_points:
                self.fields[name].widget = forms.HiddenInput()

    def clean(self) -> None:
        if self.cleaned_data.get("text") or self.cleaned_data.get("uploads") or self.errors:
            return
        if not self.settled():
            ways = "Paste the brief, upload it, or type it point by point."
            self.add_error("text", ways if self.format.needs else "Type the topic, or upload it.")
            return
        for name in set(self.format.needs) - self.settled().keys():
            self.add_error(name, "This format needs it, and there is no text to find it in.")

    def points(self) -> list[forms.BoundField]:
        return [self[name] for name in self.offered_points]

    def has_points(self) -> bool:
        return any(point.value() for point in self.points())

    def settled(self) -> dict[str, str]:
        return {name: value for name in self.offered_points if (value := self.cleaned_data.get(name))}


class VersionForm(forms.Form):
    """It names the version that it was drawn from, so that nobody overwrites a change unseen."""

    version = forms.IntegerField(widget=forms.HiddenInput, required=False)


class RevisionForm(VersionForm):
    text = text_field("The text", rows=18, required=False)
    uploads = FilesField("Add files")

    def __init__(self, data: Any, files: Any, latest: BriefVersion) -> None:
        initial = {"version": latest.number, "text": latest.prose, **latest.settlements}
        super().__init__(data, files, initial=initial)
        for name, question in QUESTIONS.items():
            self.fields[name] = text_field(name.capitalize(), question, required=False)

    def points(self) -> list[forms.BoundField]:
        return [self[name] for name in QUESTIONS]

    def settled(self) -> dict[str, str]:
        return {name: self.cleaned_data[name] for name in QUESTIONS if name in self.data}


class FieldRow(NamedTuple):
    field: Field
    typed: forms.BoundField
    values: list[tuple[Value, Any]]  # each with its radio button or check box, where there is a choice
    is_needed: bool


class FieldsForm(VersionForm):
    def __init__(self, data: Any, found: Sequence[Field], latest: BriefVersion, chosen: Format) -> None:
        super().__init__(data, initial={"version": latest.number})
        # To a format that judges no campaign, past work is only background.
        self.found = [f for f in found if f.name != "campaign" or f.settled or f.name in chosen.needs]
        self.format = chosen
        for field in self.found:
            label, question = field.name.capitalize(), field.question
            self.fields[field.name] = text_field(label, question, required=False, initial=field.proposed)
            if field.state == "conflict" and field.values[1:]:
                self.fields[f"{field.name}-choice"] = _choice_among(field)

    def rows(self) -> Iterator[FieldRow]:
        for field in self.found:
            choice = f"{field.name}-choice"
            inputs = self[choice].subwidgets if choice in self.fields else [None] * len(field.values)
            values = list(zip(field.values, inputs, strict=True))
            yield FieldRow(field, self[field.name], values, field.name in self.format.needs)

    def answers(self) -> dict[str, str]:
        """What is typed comes before what is chosen."""
        answers = {}
        for field in self.found:
            chosen = self.cleaned_data.get(f"{field.name}-choice") or []
            values = [field.values[int(n)] for n in (chosen if isinstance(chosen, list) else [chosen])]
            is_decided = any(value in field.rivals for value in values)  # or else the conflict stays open
            answers[field.name] = self.cleaned_data[field.name] or field.wording(values) * is_decided
        return answers


def _choice_among(field: Field) -> forms.Field:
    choices = list(enumerate(value.text for value in field.values))
    if field.name not in LISTS:
        return forms.ChoiceField(choices=choices, required=False, widget=forms.RadioSelect)
    undisputed = [place for place, value in enumerate(field.values) if value not in field.rivals]
    return forms.MultipleChoiceField(
        choices=choices, required=False, initial=undisputed, widget=forms.CheckboxSelectMultiple
    )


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
