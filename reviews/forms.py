from typing import Any

from django import forms

from accounts.forms import text_field
from accounts.models import Client
from departments.forms import ClearanceForm
from reviews.models import Kind


class FilterForm(forms.Form):
    state = forms.ChoiceField(
        label="Show", required=False, choices=[("", "Waiting"), ("settled", "Settled"), ("all", "All")]
    )
    kind = forms.ChoiceField(label="Kind", required=False, choices=[("", "Every kind"), *Kind.choices])
    client = forms.ModelChoiceField(
        Client.objects.order_by("name"), required=False, empty_label="Every client"
    )
    run = forms.UUIDField(required=False, widget=forms.HiddenInput)


class ItemForm(forms.Form):
    """One of many on a page."""

    def __init__(self, item_id: int, data: Any = None) -> None:
        super().__init__(data, auto_id=f"item-{item_id}-%s")


class DecisionForm(ItemForm):
    reason = text_field("Your reason")
    outcome = forms.CharField(required=False)  # sent by the button


class SignOffForm(ItemForm):
    evidence, wording, expires_on = ClearanceForm.base_fields.values()


class ReworkForm(ItemForm):
    proposal = text_field(
        "The changed proposal", rows=4, help_text="In full. It takes the place of the campaign in the brief."
    )


class CorrectionForm(forms.Form):
    text = text_field("The passage", rows=9)
    revision = forms.IntegerField(widget=forms.HiddenInput)


class ApprovalForm(forms.Form):
    version = forms.CharField(widget=forms.HiddenInput)
