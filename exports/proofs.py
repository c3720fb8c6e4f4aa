"""A document's sections as they finish, for reading before the run has delivered.

Ids are minted only when every writer has finished. Until then a proof cites `AWAITED` wherever its writer
brought in a figure, so that it prints nothing that the register does not hold.
"""

from collections.abc import Collection, Sequence
from dataclasses import replace
from typing import TypeVar

from pydantic import TypeAdapter
from pydantic_core import to_jsonable_python

from exports.document import Document, Section
from exports.editions import Edition
from prose.segments import Cite, Prose, replace_prose
from provenance.figures import Figure, Origin
from provenance.sheet import Sheet
from runs.context import RunContext, adapter_for
from runs.models import Step

T = TypeVar("T")

OUTLINE = "proof"  # the key of its step. Each later proof's begins with it
AWAITED = Figure(ref="awaited", origin=Origin.STATED, text="…", value=None, unit="")
SECTIONS = TypeAdapter(list[Section])


async def set_out(run: RunContext, outline: Document) -> None:
    """A section with no blocks, and a gap in one, stand for what is still to come."""

    async def work() -> Document:
        return outline

    await run.step(OUTLINE, Document, work, event=("proof", {"sections": []}))


async def show_sections(run: RunContext, key: str, sections: Sequence[Section]) -> None:
    """Each takes the place of the outline's section of the same key."""

    async def work() -> list[Section]:
        return list(sections)

    keys = [section.key for section in sections]
    await run.step(f"{OUTLINE}.{key}", list[Section], work, event=("proof", {"sections": keys}))


def citing_only(registered: Collection[str], kind: type[T], written: T) -> T:
    def cite(cited: Cite) -> Cite:
        return cited if cited.figure in registered else Cite(figure=AWAITED.ref)

    def prose(text: Prose) -> Prose:
        return Prose.of(*(cite(s) if isinstance(s, Cite) else s for s in text.segments))

    adapter: TypeAdapter[T] = adapter_for(kind)  # type: ignore[arg-type]
    return adapter.validate_python(replace_prose(to_jsonable_python(written), prose, cite))


def in_proof(edition: Edition) -> Edition | None:
    """An undelivered run with as much of its document as there is. None before the writing begins."""
    steps = Step.objects.filter(run=edition.run).order_by("pk")
    if not (outline := steps.filter(key=OUTLINE).last()):
        return None
    document = Document.model_validate_json(outline.output)
    proofs = steps.filter(key__startswith=f"{OUTLINE}.", pk__gt=outline.pk).values_list("output", flat=True)
    latest = {section.key: section for proof in proofs for section in SECTIONS.validate_json(proof)}
    document.sections = [latest.get(section.key, section) for section in document.sections]
    sheet = Sheet(
        document.language, [*edition.sheet.figures.values(), AWAITED], edition.sheet.entries.values()
    )
    return replace(edition, document=document, original=sheet, sheet=sheet)
