"""A file that a door hands over."""

from dataclasses import dataclass

from django.http import HttpResponse
from django.utils.http import content_disposition_header


@dataclass(frozen=True)
class File:
    name: str
    media_type: str
    content: bytes


def attachment(file: File) -> HttpResponse:
    disposition = content_disposition_header(as_attachment=True, filename=file.name)
    return HttpResponse(file.content, file.media_type, headers={"Content-Disposition": disposition})
