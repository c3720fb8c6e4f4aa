"""What a person can do with a brief's files. Each is called inside the actor's tenant."""

from collections.abc import Mapping, Sequence
from uuid import UUID

from django.db.models import QuerySet

from accounts.actors import Actor, record
from accounts.errors import NotFound, Refused
from accounts.models import Client
from accounts.tenancy import tenant
from briefs.actions import add_brief, brief_for, require_may_write_briefs
from briefs.models import Brief
from briefs.uploads.models import Upload
from briefs.uploads.reading import Read, ReadFile, joined, read_each, refuse_scans_alone, scan_warning
from runs.actions import profile_for_new_runs


def add_brief_from(
    actor: Actor,
    text: str,
    files: Sequence[tuple[str, bytes]],
    *,
    title: str = "",
    client: Client | None = None,
    settled: Mapping[str, str] | None = None,
) -> Brief:
    """A brief of what was typed and then what the files say. `warnings_for` tells what was not read."""
    if not files:
        return add_brief(actor, text, title=title, client=client, settled=settled)
    read = read_for(actor, text, files)
    brief = add_brief(actor, read.text, title=title.strip() or read.title, client=client, settled=settled)
    keep_files(actor, brief, read.files)
    return brief


def read_for(actor: Actor, text: str, files: Sequence[tuple[str, bytes]]) -> Read:
    """Scans alone make a brief only for an agency whose models can read them."""
    require_may_write_briefs(actor)
    read = read_each(files)
    model_reads_scans = any(file.scans for file in read) and has_real_model(actor.organisation_id)
    if not (model_reads_scans or text.strip()):
        refuse_scans_alone(read)
    return joined(text, read, model_reads_scans=model_reads_scans)


def keep_files(actor: Actor, brief: Brief, files: Sequence[ReadFile]) -> None:
    for file in files:
        upload = Upload.objects.create(
            brief=brief,
            name=file.name,
            content=file.content,
            size_bytes=len(file.content),
            scans=list(file.scans),
            notes=list(file.notes),
            author_id=actor.user_id,
        )
        record(actor, "brief.file_added", brief, file=upload.name)


def has_real_model(organisation_id: UUID) -> bool:
    with tenant(organisation_id):  # a client's own tenant cannot see the agency's models
        try:
            return not profile_for_new_runs().built_in_simulator
        except Refused:
            return False


def uploads_for(actor: Actor, brief_id: UUID | str) -> QuerySet[Upload]:
    """Newest first, without their bytes."""
    return uploads_of(brief_for(actor, brief_id))


def uploads_of(brief: Brief) -> QuerySet[Upload]:
    return Upload.objects.filter(brief=brief).defer("content").order_by("-created_at")


def download_upload(actor: Actor, brief_id: UUID | str, upload_id: UUID) -> Upload:
    brief = brief_for(actor, brief_id)
    if not (upload := Upload.objects.filter(brief=brief, pk=upload_id).first()):
        raise NotFound(f"There is no file {upload_id}.")
    record(actor, "brief.file_downloaded", brief, file=upload.name)
    return upload


def warnings_for(brief: Brief) -> list[str]:
    """What its files hold that its latest version lacks."""
    uploads = list(uploads_of(brief))
    unread = [(upload, pages) for upload in uploads if (pages := upload.unread_in(brief.latest.prose))]
    model_reads_scans = bool(unread) and has_real_model(brief.organisation_id)
    return [
        *(note for upload in uploads for note in upload.notes),
        *(scan_warning(upload.name, pages, model_reads_scans) for upload, pages in unread),
    ]
