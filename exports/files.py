"""The file types that a run can be exported as. A new type is one line here, and its renderer."""

from dataclasses import dataclass

from django.utils.module_loading import import_string

from accounts.actors import Actor, record
from accounts.errors import NotFound
from exports.editions import Edition
from exports.look import Look, look_of


@dataclass(frozen=True)
class File:
    name: str
    media_type: str
    content: bytes


@dataclass(frozen=True)
class FileType:
    label: str
    suffix: str
    media_type: str
    renderer: str  # a function from an Edition and a Look to bytes. Named, because most are slow to import
    tells_of_run: bool = False  # it holds more than the document, so it is for staff only

    def render(self, edition: Edition, look: Look, stem: str) -> File:
        return File(f"{stem}.{self.suffix}", self.media_type, import_string(self.renderer)(edition, look))


TYPES = {
    "md": FileType("Markdown", "md", "text/markdown; charset=utf-8", "exports.markdown.render"),
    "json": FileType("JSON", "json", "application/json", "exports.run_json.render", tells_of_run=True),
}


def export(actor: Actor, edition: Edition, file_type: str) -> File:
    if file_type not in TYPES:
        raise NotFound(f"There is no export type {file_type!r}. Choose from: {', '.join(TYPES)}.")
    stem = f"{edition.run.format}-{str(edition.run.id)[:8]}"
    file = TYPES[file_type].render(edition, look_of(actor.organisation_id), stem)
    record(actor, f"run.exported.{file_type}", edition.run)
    return file
