"""Fields that the apps' forms share. Limits and rules are the actions' business, not theirs."""

from typing import Any

from django import forms


def text_field(label: str, example: str = "", *, rows: int = 0, **options: Any) -> forms.CharField:
    attributes = {"dir": "auto", "placeholder": example, "autocomplete": "off"}
    widget = forms.Textarea(attributes | {"rows": rows}) if rows else forms.TextInput(attributes)
    return forms.CharField(label=label, widget=widget, **options)


def client_field(**options: Any) -> forms.CharField:
    """Offers the names in `accounts/client_names.html`, and takes a new one too."""
    field = text_field("Client", **options)
    field.widget.attrs["list"] = "client-names"
    return field


class ClientForm(forms.Form):
    name = text_field("New client", "Their name")
