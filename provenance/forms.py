from django import forms

from accounts.forms import client_field, text_field
from provenance.models import Fact


class FindingForm(forms.Form):
    kind = forms.ChoiceField(
        choices=[(kind.value, kind.label) for kind in (Fact.Kind.CONFIRMED, Fact.Kind.REFUTED)],
        widget=forms.RadioSelect,
    )
    value = text_field("The real value", required=False, help_text="Leave it empty if it was as assumed.")
    evidence = text_field("Evidence", "Where it comes from: a report, an invoice, a test", rows=3)
    client = client_field(required=False, help_text="This run names none. Whose later runs should know?")


class RateForm(forms.Form):
    statement = text_field("What it measures", "Paid social CPM, Portugal")
    value = text_field("Value, with its unit", "EUR 7.50")
    source = text_field("Source", "This year’s rate card")
