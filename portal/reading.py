"""What a client's user reads. Called inside the client's tenant, which hides every other client's rows."""

from uuid import UUID

from django.db.models import QuerySet
from django.utils.text import slugify

from accounts.actors import Actor, record
from accounts.downloads import File
from accounts.errors import NotFound, Refused
from exports.files import TYPES
from exports.look import look_of
from portal.models import Publication
from portal.snapshots import Snapshot

FILE_TYPES = tuple(name for name, kind in TYPES.items() if not kind.tells_of_run)


def shared_with(actor: Actor) -> QuerySet[Publication]:
    """Newest first, without their snapshots."""
    actor.require("portal")
    shared = Publication.objects.filter(withdrawn_at=None).defer("snapshot")
    return shared.prefetch_related("decisions__author").order_by("-created_at")


def publication_for(actor: Actor, publication_id: UUID, *, lock: bool = False) -> Publication:
    """It may be an earlier version, as long as a later one is published."""
    found = Publication.objects.filter(pk=publication_id, run__in=shared_with(actor).values("run"))
    if publication := (found.select_for_update(no_key=True) if lock else found).first():
        return publication
    raise NotFound("There is no such document. If it was here before, the agency has withdrawn it.")


def snapshot_in(publication: Publication) -> Snapshot:
    require_current(publication)
    return Snapshot.model_validate_json(publication.snapshot)


def require_current(publication: Publication) -> None:
    if publication.withdrawn_at:
        raise Refused("There is a newer version of this document. Read that one first.")
    if not publication.is_current:
        raise Refused("The agency is updating this document. You will be told when it is ready.")


def download(actor: Actor, publication_id: UUID, file_type: str) -> File:
    publication = publication_for(actor, publication_id)
    if file_type not in FILE_TYPES:
        raise NotFound(f"There is no file type {file_type!r}. Choose from: {', '.join(FILE_TYPES)}.")
    stem = f"{slugify(publication.name)[:60]}-v{publication.number}"
    file = TYPES[file_type].render(snapshot_in(publication).edition, look_of(actor.organisation_id), stem)
    detail = {"run": publication.run_id, "type": file_type}
    return file.recorded(actor, lambda: record(actor, "publication.downloaded", publication, **detail))
