from uuid import UUID

from django.http import HttpResponse
from drf_spectacular.types import OpenApiTypes
from rest_framework import serializers
from rest_framework.request import Request
from rest_framework.response import Response

from accounts.api.bodies import Shape
from accounts.api.endpoint import Endpoint
from accounts.api.openapi import PAGING, operation, page_of
from briefs.uploads.actions import download_upload, uploads_for
from briefs.uploads.views import MEDIA_TYPE, as_attachment


class BriefFile(Shape):
    id = serializers.UUIDField()
    name = serializers.CharField()
    size_bytes = serializers.IntegerField()
    scanned_pages = serializers.ListField(source="scans", child=serializers.IntegerField())
    warnings = serializers.ListField(source="notes", child=serializers.CharField())
    created_at = serializers.DateTimeField()


class Files(Endpoint):
    @operation("list_brief_files", {200: page_of(BriefFile)}, parameters=PAGING)
    def get(self, request: Request, brief_id: UUID) -> Response:
        """The files that a brief came in, newest first."""
        with self.actor.tenant():
            return self.page(uploads_for(self.actor, brief_id), BriefFile().to_representation)


class OneFile(Endpoint):
    @operation("download_brief_file", {(200, MEDIA_TYPE): OpenApiTypes.BINARY})
    def get(self, request: Request, brief_id: UUID, upload_id: UUID) -> HttpResponse:
        """The original, byte for byte."""
        with self.actor.tenant():
            return as_attachment(download_upload(self.actor, brief_id, upload_id))
