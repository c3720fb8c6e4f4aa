"""Making briefs and runs searchable."""

from collections.abc import Iterator, Sequence
from typing import Any

from django.contrib.postgres.search import SearchVectorField
from django.db.models import Func, Value

from accounts.tenancy import tenant
from briefs.models import Brief, BriefVersion
from dashboard.models import Searchable
from dashboard.search.words import lexemes
from exports.document import Cards, Section, unfolded
from exports.editions import Edition
from exports.flattening import passages_of
from prose.segments import Prose
from reviews.queue.indexing import bring_up_to_date
from runs.formats import formats
from runs.models import Run


def index_brief(version: BriefVersion) -> None:
    with tenant(version.organisation_id):  # a client's own tenant has no access to the index
        _store(version.brief, None, "", version.text.splitlines(), created_at=version.created_at)


def index_run(run: Run, lines: Sequence[str] = (), sections: Sequence[Any] = ()) -> None:
    if offered := formats().get(run.format):
        heading = f"{offered.title} {run.id}"
        _store(run.brief_version.brief, run, heading, lines, sections=sections, created_at=run.created_at)


def index_loaded(run_id: str) -> None:
    run = Run.objects.get(pk=run_id)
    index_brief(run.brief_version)
    index_run(run)
    bring_up_to_date(Run.objects.filter(pk=run_id))


def index_document(edition: Edition) -> None:
    lines: list[str] = []
    sections = []
    for section in edition.document.sections if edition.document else ():
        passages = [" ".join(edition.sheet.spell(each).split()) for each in _passages(section)]
        sections.append((len(lines), section.key, passages[0]))
        lines += passages
    index_run(edition.run, lines, sections)


def _passages(section: Section) -> Iterator[Prose]:
    yield section.title
    yield from passages_of(section)
    for block in unfolded(section.blocks):
        for card in block.cards if isinstance(block, Cards) else ():
            yield Prose.joined(" · ", [card.statement, card.basis, card.if_wrong, card.validate_by])


def _store(brief: Brief, run: Run | None, heading: str, lines: Sequence[str], **more: Any) -> None:
    heading, text = f"{heading} {brief.title} {brief.client.name if brief.client else ''}", "\n".join(lines)
    words = {"heading_words": _vector(heading), "words": _vector(f"{heading} {text}")}
    if not Searchable.objects.filter(brief=brief, run=run).update(text=text, **words, **more):
        Searchable.objects.create(brief=brief, run=run, text=text, **words, **more)


def _vector(text: str) -> Func:
    template = "array_to_tsvector(string_to_array(%(expressions)s, ' '))"
    return Func(Value(" ".join(lexemes(text))), template=template, output_field=SearchVectorField())
