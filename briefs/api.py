from typing import Any
from uuid import UUID

from drf_spectacular.types import OpenApiTypes
from drf_spectacular.utils import extend_schema_field
from rest_framework import serializers
from rest_framework.parsers import MultiPartParser
from rest_framework.request import Request
from rest_framework.response import Response

from accounts.agencies import client_named
from accounts.api.bodies import Body, ExactJSONParser, Shape, Text, read
from accounts.api.clients import Client
from accounts.api.endpoint import Endpoint
from accounts.api.filters import Filters
from accounts.api.openapi import PAGING, operation, page_of
from briefs.actions import add_brief, brief_for, briefs_for
from briefs.fields import QUESTIONS
from briefs.reading import LARGEST_FILE_BYTES, read_file


class BriefSummary(Shape):
    id = serializers.UUIDField()
    title = serializers.CharField()
    client = Client(allow_null=True)
    created_at = serializers.DateTimeField()


class Brief(BriefSummary):
    version = serializers.IntegerField(source="latest.number")
    text = serializers.CharField(source="latest.text")
    settled = serializers.DictField(source="latest.settlements", child=serializers.CharField())


@extend_schema_field(OpenApiTypes.BINARY)
class Upload(serializers.FileField):
    def to_internal_value(self, data: Any) -> Any:
        file = super().to_internal_value(data)
        return read_file(file.read(LARGEST_FILE_BYTES + 1), str(file.name))


class NewBrief(Body):
    text = Text(required=False)
    file = Upload(required=False, allow_empty_file=True, help_text="A text file, in place of `text`.")
    title = Text(default="", help_text="By default, its opening words.")
    client = Text(default="", help_text="A name. Runs start from what is known about this client.")

    def get_fields(self) -> dict[str, Any]:
        settling = {name: Text(required=False, help_text=question) for name, question in QUESTIONS.items()}
        return super().get_fields() | settling

    def validate(self, attrs: dict[str, str]) -> dict[str, str]:
        if ("text" in attrs) == ("file" in attrs):
            raise serializers.ValidationError("Give the brief once: as `text`, or as a multipart `file`.")
        return attrs


class Briefs(Endpoint):
    parser_classes = (ExactJSONParser, MultiPartParser)

    @operation("list_briefs", {200: page_of(BriefSummary)}, parameters=[Filters, *PAGING])
    def get(self, request: Request) -> Response:
        """Newest first, without their text."""
        with self.actor.tenant():
            briefs = briefs_for(self.actor).prefetch_related(None).select_related("client")
            return self.page(Filters(data=request.query_params).narrow(briefs), BriefSummary().to_representation)

    @operation("add_brief", {201: Brief}, body=NewBrief)
    def post(self, request: Request) -> Response:
        """Market, product, audience, objective and budget settle what the text leaves open."""
        body = read(NewBrief(data=request.data))
        text = body["file"] if "file" in body else body["text"]
        settled = {field: body[field] for field in QUESTIONS if body.get(field)}
        with self.actor.tenant():
            client = client_named(self.actor, body["client"]) if body["client"] else None
            brief = add_brief(self.actor, text, title=body["title"], client=client, settled=settled)
            return Response(Brief(brief_for(self.actor, brief.id)).data, 201)


class OneBrief(Endpoint):
    @operation("read_brief", {200: Brief})
    def get(self, request: Request, brief_id: UUID) -> Response:
        """Its latest version."""
        with self.actor.tenant():
            return Response(Brief(brief_for(self.actor, brief_id)).data)
