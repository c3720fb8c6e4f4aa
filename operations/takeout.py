"""All of an agency's data as a zip file, written a few rows at a time."""

import json
from shutil import copyfileobj
from tempfile import SpooledTemporaryFile
from typing import IO, Any
from zipfile import ZIP_DEFLATED, ZipFile

from django.core.serializers.json import DjangoJSONEncoder
from django.db.models import BinaryField, Model, QuerySet
from django.utils import timezone

from accounts.actors import Actor, record
from accounts.models import Organisation, User
from operations.ownership import require_owner
from operations.tables import people_named, tenant_models

ROWS_AT_ONCE = 50  # a deliverable or a reply can take a few hundred kilobytes
SPOOL_BYTES = 1 << 20


def is_secret(field_name: str) -> bool:
    """What `accounts.sealing` has encrypted, and the digest of a key or a link."""
    return field_name.startswith("sealed") or field_name == "digest"


def write_takeout(actor: Actor, file: IO[bytes]) -> None:
    require_owner(actor, "export all of the agency's data")
    agency = Organisation.objects.get()
    record(actor, "agency.exported", agency)
    with ZipFile(file, "w", ZIP_DEFLATED, compresslevel=1) as archive:
        counts = {model._meta.db_table: _write_table(archive, model) for model in tenant_models()}
        people = User.objects.filter(pk__in=people_named()).order_by("email").values("id", "email")
        archive.writestr("people.jsonl", b"".join(map(_line, people)))
        about = {"agency": agency.name, "id": agency.id, "made_at": timezone.now(), "rows": counts}
        archive.writestr("about.json", json.dumps(about, cls=DjangoJSONEncoder, indent=2))


def _write_table(archive: ZipFile, model: type[Model]) -> int:
    """A binary value becomes a file of its own, and its column holds that file's path."""
    table, count = model._meta.db_table, 0
    fields = [field for field in model._meta.concrete_fields if not is_secret(field.name)]
    binary = [field.attname for field in fields if isinstance(field, BinaryField)]
    rows: QuerySet[Any, Any] = model._base_manager.order_by("pk").values(*(field.attname for field in fields))
    with SpooledTemporaryFile(SPOOL_BYTES) as lines:  # a zip takes one member at a time
        for row in rows.iterator(chunk_size=1 if binary else ROWS_AT_ONCE):
            count += 1
            for column in binary:
                content, row[column] = row[column], None
                if content:
                    row[column] = f"files/{table}/{count}/{_file_name(row.get('name') or column)}"
                    archive.writestr(row[column], bytes(content))
            lines.write(_line(row))
        lines.seek(0)
        with archive.open(f"tables/{table}.jsonl", "w", force_zip64=True) as member:
            copyfileobj(lines, member)
    return count


def _file_name(given: str) -> str:
    """Whatever an upload was called, it unpacks inside its own folder."""
    return "".join(each if each.isalnum() or each in " .-" else "_" for each in given).strip(". ") or "file"


def _line(row: Any) -> bytes:
    return f"{json.dumps(row, cls=DjangoJSONEncoder, ensure_ascii=False)}\n".encode()
