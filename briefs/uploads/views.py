from uuid import UUID

from django.http import HttpRequest, HttpResponse

from accounts.actors import Actor
from accounts.downloads import File, attachment
from accounts.views.door import page
from briefs.uploads.actions import download_upload
from briefs.uploads.models import Upload

MEDIA_TYPE = "application/octet-stream"


@page("GET")
def download(request: HttpRequest, actor: Actor, brief_id: UUID, upload_id: UUID) -> HttpResponse:
    return as_attachment(download_upload(actor, brief_id, upload_id))


def as_attachment(upload: Upload) -> HttpResponse:
    """A stranger may have made the file, so a browser must save it and never show it as a page of ours."""
    response = attachment(File(upload.name, MEDIA_TYPE, bytes(upload.content)))
    response["Content-Security-Policy"] = "sandbox; default-src 'none'; frame-ancestors 'none'"
    return response
