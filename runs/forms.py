from django import forms

from accounts.forms import text_field


class AnswerForm(forms.Form):
    answer = text_field("Your answer", rows=2, required=False)  # a pause needs none
