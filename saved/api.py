from uuid import UUID

from django.http import HttpResponse
from drf_spectacular.types import OpenApiTypes
from drf_spectacular.utils import OpenApiParameter
from rest_framework.parsers import MultiPartParser
from rest_framework.request import Request
from rest_framework.response import Response

from accounts.api.bodies import Body, ExactJSONParser, read
from accounts.api.endpoint import Endpoint
from accounts.api.files import FileOrBase64
from accounts.api.openapi import operation
from accounts.downloads import attachment
from exports.editions import edition_of
from exports.run_json import run_json
from runs.api.shapes import Run
from saved.actions import load_run, save_run
from saved.examples import examples, open_example
from saved.file import LARGEST_BYTES, MEDIA_TYPE


class RunFile(Body):
    file = FileOrBase64(help_text="Multipart, or in JSON its bytes in base64.")


class Save(Endpoint):
    @operation("save_run", {(200, MEDIA_TYPE): OpenApiTypes.BINARY})
    def get(self, request: Request, run_id: UUID) -> HttpResponse:
        """The whole of a run that has ended, as a file that any Obelus can load."""
        with self.actor.tenant():
            return attachment(save_run(self.actor, run_id))


class Load(Endpoint):
    parser_classes = (MultiPartParser, ExactJSONParser)

    @operation("load_run", {201: Run}, body=RunFile)
    def post(self, request: Request) -> Response:
        """Adds a saved run to the agency. The same file again returns the same run."""
        self.actor.require("write")
        content = read(RunFile(data=request.data))["file"].read(LARGEST_BYTES + 1)
        with self.actor.tenant():
            return Response(run_json(edition_of(self.actor, load_run(self.actor, content).id)), 201)


class OneExample(Endpoint):
    @operation(
        "open_example",
        {200: Run},
        parameters=[OpenApiParameter("format_name", location="path", enum=[e.format for e in examples()])],
    )
    def post(self, request: Request, format_name: str) -> Response:
        """The model-written example of a format, added to the agency if it is not there yet."""
        with self.actor.tenant():
            return Response(run_json(edition_of(self.actor, open_example(self.actor, format_name).id)))
