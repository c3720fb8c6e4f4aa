from typing import Any, get_args

from drf_spectacular.types import OpenApiTypes
from drf_spectacular.utils import extend_schema_field
from rest_framework import serializers
from rest_framework.request import Request

from accounts.api.bodies import Body, Shape, Text
from accounts.api.clients import Client
from briefs.extracted import State
from briefs.fields import QUESTIONS
from briefs.forms import contents_of
from briefs.models import Brief as BriefRow
from briefs.uploads.actions import warnings_for
from runs.api.shapes import RunSummary


class BriefHead(Shape):
    id = serializers.UUIDField()
    title = serializers.CharField()
    client = Client(allow_null=True)
    from_client = serializers.BooleanField(help_text="A client's user sent it through the portal.")
    created_at = serializers.DateTimeField()


class BriefSummary(BriefHead):
    awaits_run = serializers.BooleanField(help_text="A client sent it, and nobody has run it.")


class Brief(BriefHead):
    version = serializers.IntegerField(source="latest.number")
    text = serializers.CharField(source="latest.text")
    settled = serializers.DictField(source="latest.settlements", child=serializers.CharField())
    warnings = serializers.SerializerMethodField(help_text="What its files hold that was not read.")

    def get_warnings(self, brief: BriefRow) -> list[str]:
        return warnings_for(brief)


class BriefVersionSummary(Shape):
    number = serializers.IntegerField()
    author = serializers.CharField(source="author.email")
    created_at = serializers.DateTimeField()


class BriefVersion(BriefVersionSummary):
    text = serializers.CharField(help_text="What a run reads: the prose, then each settled point.")
    prose = serializers.CharField(allow_blank=True, help_text="The part to edit and send back as `text`.")
    settled = serializers.DictField(source="settlements", child=serializers.CharField())


class BriefPiece(Shape):
    kind = serializers.CharField(help_text="`same`, `removed` or `added`.")
    text = serializers.CharField()


class BriefDifferences(Shape):
    before = serializers.IntegerField()
    after = serializers.IntegerField()
    passages = serializers.ListField(child=BriefPiece(many=True))


class ExtractedValue(Shape):
    text = serializers.CharField(help_text="Cut from the brief.")
    quote = serializers.CharField()
    span = serializers.ListField(child=serializers.IntegerField(), help_text="The quote's, in code points.")
    confidence = serializers.IntegerField(help_text="The model's, from 0 to 100.")
    about = serializers.CharField(allow_blank=True, help_text="What a date or benchmark is of.")


class ExtractedField(Shape):
    name = serializers.CharField()
    state = serializers.CharField(help_text=f"One of {', '.join(get_args(State))}.")
    values = ExtractedValue(many=True)
    proposed = serializers.CharField(allow_blank=True, help_text="What confirming it would settle.")


class Extraction(Shape):
    version = serializers.IntegerField()
    run = RunSummary(help_text="Its `status` says whether `fields` is ready.")
    gaps = serializers.ListField(child=serializers.CharField(), help_text="Missing or in conflict.")

    def get_fields(self) -> dict[str, Any]:  # a serializer has `fields` of its own
        return super().get_fields() | {"fields": ExtractedField(many=True)}


@extend_schema_field(OpenApiTypes.BINARY)
class Upload(serializers.FileField):
    def to_internal_value(self, data: Any) -> Any:
        return contents_of([super().to_internal_value(data)])[0]


class Points(Body):
    def get_fields(self) -> dict[str, Any]:
        settling = {name: Text(required=False, help_text=question) for name, question in QUESTIONS.items()}
        return super().get_fields() | settling


class Words(Points):
    text = Text(required=False)
    file = serializers.ListField(
        child=Upload(allow_empty_file=True),
        default=list,
        help_text="Multipart, repeated: PDF, DOCX, PPTX, text or Markdown. What they say follows `text`.",
    )


class NewBrief(Words):
    title = Text(default="", help_text="By default, its opening words.")
    client = Text(default="", help_text="A name. Runs start from what is known about this client.")


class Confirmation(Points):
    based_on = serializers.IntegerField(
        required=False, help_text="Refuses if this is not the newest version."
    )


class NewBriefVersion(Words, Confirmation):
    pass


def with_every_file(request: Request) -> Any:
    """A form's data gives only the last value of a repeated name."""
    if not request.FILES:
        return request.data
    form: Any = request.POST.copy()
    form["file"] = request.FILES.getlist("file")
    return form
