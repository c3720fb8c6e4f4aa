"""Both are drawn by `runs/floor.html`, as one box, so that a question half typed can become a follow-up."""

from django import forms

from debates.remarks import HEARD_BETWEEN_ROUNDS


class RemarkForm(forms.Form):
    kind = forms.ChoiceField(choices=[(kind.value, kind.label) for kind in HEARD_BETWEEN_ROUNDS])
    text = forms.CharField(required=False)
    source = forms.CharField(required=False)


class FollowUpForm(forms.Form):
    text = forms.CharField(required=False)
    seat = forms.CharField(required=False)
