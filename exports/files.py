"""The file types that a run can be exported as. A new type is one line here, and its renderer."""

from dataclasses import dataclass
from functools import partial

from django.utils.module_loading import import_string

from accounts.actors import Actor, record
from accounts.downloads import File
from accounts.errors import NotFound
from exports.apart.workers import render_apart
from exports.editions import Edition
from exports.look import Look, look_of
from exports.parts import part_of
from exports.printing import slug_of

MARKDOWN = "text/markdown; charset=utf-8"
WORD = "application/vnd.openxmlformats-officedocument.wordprocessingml.document"
POWERPOINT = "application/vnd.openxmlformats-officedocument.presentationml.presentation"
EXCEL = "application/vnd.openxmlformats-officedocument.spreadsheetml.sheet"


@dataclass(frozen=True)
class FileType:
    label: str
    suffix: str
    media_type: str
    renderer: str  # a function from an Edition and a Look to bytes. Named, because most are slow to import
    tells_of_run: bool = False  # it needs more than a client's snapshot has, so it is for staff only
    is_heavy: bool = False  # a server renders it in another process, which has no tenant to read

    def render(self, edition: Edition, look: Look, stem: str) -> File:
        name = f"{stem}.{self.suffix}"
        if self.is_heavy:
            return File(name, self.media_type, partial(render_apart, self.renderer, edition, look))
        return File(name, self.media_type, import_string(self.renderer)(edition, look))


TYPES = {
    "pdf": FileType("PDF", "pdf", "application/pdf", "exports.pdf.rendering.render", is_heavy=True),
    "docx": FileType("Word", "docx", WORD, "exports.word.rendering.render", is_heavy=True),
    "pptx": FileType("PowerPoint", "pptx", POWERPOINT, "exports.slides.deck.render", is_heavy=True),
    "xlsx": FileType(
        "Excel", "xlsx", EXCEL, "exports.workbook.book.render", tells_of_run=True, is_heavy=True
    ),
    "html": FileType("Web page", "html", "text/html; charset=utf-8", "exports.html.standalone.render"),
    "md": FileType("Markdown", "md", MARKDOWN, "exports.markdown.render"),
    "gamma": FileType("Gamma", "gamma.md", MARKDOWN, "exports.slides.gamma.render", is_heavy=True),
    "json": FileType("JSON", "json", "application/json", "exports.run_json.render", tells_of_run=True),
    "zip": FileType("Zip of Markdown", "zip", "application/zip", "exports.archive.render", tells_of_run=True),
}


def export(actor: Actor, edition: Edition, file_type: str, part: str = "") -> File:
    if file_type not in TYPES:
        raise NotFound(f"There is no export type {file_type!r}. Choose from: {', '.join(TYPES)}.")
    chosen = part_of(edition, part) if part else edition
    file = TYPES[file_type].render(chosen, look_of(actor.organisation_id), _stem(chosen))
    detail = {"part": part} if part else {}
    return file.recorded(actor, lambda: record(actor, f"run.exported.{file_type}", edition.run, **detail))


def _stem(edition: Edition) -> str:
    if edition.part:  # its reader knows it by its title, and has no business with the run's id
        return f"{slug_of(edition.sheet, edition.delivered.title)}-{edition.part}".lstrip("-")
    return f"{edition.run.format}-{str(edition.run.id)[:8]}"
