from collections.abc import Iterable
from typing import Any

from django import forms

from accounts.forms import text_field
from briefs.fields import QUESTIONS
from briefs.forms import FilesField
from portal.links import USUAL_DAYS


class SendForm(forms.Form):
    uploads = FilesField("Upload your brief")
    text = text_field(
        "Or write it here", "What is sold, where, the budget and the goal.", rows=7, required=False
    )
    title = text_field("Title", required=False, help_text="Otherwise, its opening words.")


class PointsForm(forms.Form):
    def __init__(self, data: Any, points: Iterable[str]) -> None:
        super().__init__(data)
        self.fields = {point: text_field(QUESTIONS[point], required=False) for point in points}


class AnswerForm(forms.Form):
    answer = text_field("Your answer", rows=2)


class CommentForm(forms.Form):
    text = text_field("Your comment", rows=3)


class DecisionForm(forms.Form):
    outcome = forms.CharField(required=False)
    note = text_field("A note, or what should change", rows=3, required=False)


class ConfirmationForm(forms.Form):
    value = text_field("The real value", required=False, help_text="Leave it empty if ours is right.")
    source = text_field("How you know", "Last spring's sales report", required=False)


class PublishForm(forms.Form):
    version = forms.CharField(required=False)


class LinkForm(forms.Form):
    name = text_field("Who it is for", "Their finance director", required=False)
    days = forms.IntegerField(label="Days until it expires", initial=USUAL_DAYS)


class QuestionForm(forms.Form):
    question = text_field("The question, as the client will read it", rows=3, required=False)
