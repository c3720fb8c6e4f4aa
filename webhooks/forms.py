from django import forms

from accounts.forms import text_field
from webhooks.actions import USUAL_EVENTS


class WebhookForm(forms.Form):
    url = text_field("Address", "https://example.com/hooks/obelus")
    events = text_field(
        "Events",
        initial=" ".join(USUAL_EVENTS),
        help_text="With spaces between: run.status, or any action of the audit history, such as claim.",
    )

    def clean_events(self) -> list[str]:
        return str(self.cleaned_data["events"]).replace(",", " ").split()
