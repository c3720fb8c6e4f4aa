from typing import Any

from django import forms

from accounts.forms import text_field


class FormAbout(forms.Form):
    """One of many on a page, each about its own claim or point."""

    def __init__(self, ref: str, data: Any = None) -> None:
        self.ref = ref.strip().upper()
        super().__init__(data, auto_id=f"{self.ref}-%s" if self.ref.isalnum() else False)


class ClearanceForm(FormAbout):
    evidence = text_field("Evidence", rows=2, help_text="What it is, who holds it, and its date.")
    wording = text_field("Exact wording allowed", help_text="It goes into the public copy word for word.")
    expires_on = forms.DateField(
        label="Last day on which it holds",
        required=False,
        input_formats=["%Y-%m-%d"],
        widget=forms.DateInput({"type": "date"}),
        error_messages={"invalid": "Write the date as YYYY-MM-DD."},
    )


class WithdrawalForm(FormAbout):
    reason = text_field("Why it no longer holds")


class DecisionForm(FormAbout):
    reason = text_field("Your reason")
    keep = forms.BooleanField(required=False)  # sent by the button that overrules
