from django import forms

from accounts.forms import text_field


class ScenarioForm(forms.Form):
    name = text_field("Scenario name", "Name this scenario")
