from django import forms


class ErasureForm(forms.Form):
    name = forms.CharField(
        label="Type the agency’s name to confirm",
        widget=forms.TextInput({"autocomplete": "off", "spellcheck": "false", "dir": "auto"}),
    )
