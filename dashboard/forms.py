from typing import Any

from django import forms
from django.db.models import QuerySet

from accounts.actors import Actor
from accounts.agencies import clients_for
from accounts.forms import text_field
from runs.formats import formats
from runs.models import ACTIVE, Run, Status

IN_PROGRESS = "active"
STATES = [(IN_PROGRESS, "In progress"), *((s.value, s.label) for s in Status if s not in ACTIVE)]


class RunFilters(forms.Form):
    title = text_field("Title", "Any title", required=False, max_length=200)
    status = forms.ChoiceField(choices=[("", "Any status"), *STATES], required=False)
    mine = forms.BooleanField(label="Started by me", required=False)

    def __init__(self, data: Any, actor: Actor) -> None:
        super().__init__(data)
        self.actor = actor
        titles = [(name, offered.title) for name, offered in formats().items()]
        self.fields["format"] = forms.ChoiceField(choices=[("", "Any format"), *titles], required=False)
        self.fields["client"] = forms.ModelChoiceField(
            clients_for(actor), empty_label="Any client", required=False
        )

    def narrow(self, runs: QuerySet[Run]) -> QuerySet[Run]:
        asked = self.cleaned_data
        lookups = {
            "brief_version__brief__title__icontains": asked["title"],
            "status__in": ACTIVE if asked["status"] == IN_PROGRESS else asked["status"].split(),
            "format": asked["format"],
            "client": asked["client"],
            "started_by": asked["mine"] and self.actor.user_id,
        }
        return runs.filter(**{lookup: value for lookup, value in lookups.items() if value})
