from django.http import FileResponse
from drf_spectacular.types import OpenApiTypes
from rest_framework.request import Request

from accounts.api.endpoint import Endpoint
from accounts.api.openapi import operation
from operations.downloads import takeout_download


class Takeout(Endpoint):
    @operation("export_agency", {(200, "application/zip"): OpenApiTypes.BINARY})
    def get(self, request: Request) -> FileResponse:
        """All of the agency's data but its secrets, for an owner. The export is itself recorded."""
        with self.actor.tenant():
            return takeout_download(self.actor)
