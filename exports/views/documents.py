"""A run's document, the chain of each figure in it, and its files."""

from typing import Any
from uuid import UUID

from django.http import HttpRequest, HttpResponse
from django.template.response import TemplateResponse
from django.utils.http import content_disposition_header

from accounts.actors import Actor
from accounts.views.door import READ, page
from exports.chains import Entered, chain_of
from exports.files import TYPES, export
from exports.html.blocks import DocumentWriter
from exports.html.cards import CardWriter
from exports.html.what_if import what_if_form
from exports.views.editions import card_writer, edition_at, nearest_edition
from prose.numerals import locale_for
from provenance.figures import Origin


@page(*READ)
def document(request: HttpRequest, actor: Actor, run_id: UUID) -> HttpResponse:
    edition, fault = nearest_edition(request, actor, run_id)
    tree, cards = edition.delivered, card_writer(actor, edition)
    levers = [
        what_if_form(cards.figures, cite.figure, request.path, f"What if the {name} were")
        for name, cite in tree.levers.items()
    ]
    context = {
        "sections": DocumentWriter(cards).sections(),
        "direction": locale_for(tree.language).text_direction,
        "levers": levers,
        "file_types": TYPES,
    }
    return _at_these_values(request, "exports/document.html", cards, fault, context)


@page(*READ)
def chain(request: HttpRequest, actor: Actor, run_id: UUID, ref: str) -> HttpResponse:
    edition, fault = nearest_edition(request, actor, run_id)
    link, cards = chain_of(edition, ref), card_writer(actor, edition)
    figure = edition.original.figures[ref]
    context: dict[str, Any] = {
        "chain": link,
        "figure": figure,
        "meaning": cards.words[f"origin_{figure.origin}"],
    }
    if isinstance(link, Entered):
        context |= {"case": cards.case(link.card), "record_link": cards.record_link(link.card.ref)}
    source = edition.original.figures.get(figure.entry or figure.formula, figure)  # a formula may be one id
    if edition.document and (source.entry or source.origin is Origin.STATED):
        label = "What if it were" if source.value == figure.value else f"What if {source.ref} were"
        context["what_if"] = what_if_form(cards.figures, source.entry or source.ref, request.path, label)
    return _at_these_values(request, "exports/chain.html", cards, fault, context)


@page("GET")
def download(request: HttpRequest, actor: Actor, run_id: UUID, file_type: str) -> HttpResponse:
    file = export(actor, edition_at(request, actor, run_id), file_type, request.GET.get("part", ""))
    disposition = content_disposition_header(as_attachment=True, filename=file.name)
    return HttpResponse(file.content, file.media_type, headers={"Content-Disposition": disposition})


def _at_these_values(
    request: HttpRequest, template: str, cards: CardWriter, fault: str, context: dict[str, Any]
) -> HttpResponse:
    edition = cards.figures.edition
    flipped = [(check, check.holds(edition.sheet)) for check in edition.flipped()] if edition.changes else []
    context |= {
        "edition": edition,
        "run": edition.run,
        "document": edition.document,
        "figures": cards.figures,
        "words": cards.words,
        "flipped": flipped,
        "fault": fault,
    }
    return TemplateResponse(request, template, context)
