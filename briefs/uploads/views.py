from uuid import UUID

from django.http import HttpRequest, HttpResponse
from django.utils.http import content_disposition_header

from accounts.actors import Actor
from accounts.views.door import page
from briefs.uploads.actions import download_upload
from briefs.uploads.models import Upload

MEDIA_TYPE = "application/octet-stream"


@page("GET")
def download(request: HttpRequest, actor: Actor, brief_id: UUID, upload_id: UUID) -> HttpResponse:
    return as_attachment(download_upload(actor, brief_id, upload_id))


def as_attachment(upload: Upload) -> HttpResponse:
    """A stranger may have made the file, so a browser must save it and never show it as a page of ours."""
    headers = {
        "Content-Disposition": content_disposition_header(as_attachment=True, filename=upload.name),
        "Content-Security-Policy": "sandbox; default-src 'none'",
        "X-Content-Type-Options": "nosniff",
        "Cache-Control": "private, no-store",
    }
    return HttpResponse(bytes(upload.content), MEDIA_TYPE, headers=headers)
