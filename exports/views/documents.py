"""A run's document, the chain of each figure in it, and its files."""

from collections.abc import Iterator
from functools import partial
from typing import Any
from uuid import UUID

from django.http import HttpRequest, HttpResponse
from django.template.response import TemplateResponse
from django.urls import reverse
from django.utils.safestring import SafeString

from accounts.actors import Actor
from accounts.downloads import attachment
from accounts.views.door import READ, Later, page
from exports.chains import Derived, Entered, chain_of
from exports.files import TYPES, export
from exports.html.blocks import DocumentWriter
from exports.html.cards import CardWriter
from exports.html.elements import element
from exports.html.figures import Figures
from exports.html.report import report_context
from exports.html.what_if import what_if_form
from exports.views.downloads import downloads, part_downloads
from exports.views.editions import card_writer, edition_at, nearest_edition
from exports.views.proofs import proof_page
from provenance.figures import Figure, Origin

MOST_LEVERS = 3  # in a computed figure's chain: those on its least tested entries


@page(*READ)
def document(request: HttpRequest, actor: Actor, run_id: UUID) -> HttpResponse:
    edition, fault = nearest_edition(request, actor, run_id)
    if edition.document is None and (unfinished := proof_page(request, edition)):
        return unfinished
    cards = card_writer(actor, edition)
    context = report_context(DocumentWriter(cards))
    context["levers"] = [
        what_if_form(cards.figures, cite.figure, request.path, f"What if the {name} were")
        for name, cite in edition.delivered.levers.items()
    ]
    query = cards.figures.query
    context["downloads"] = downloads(TYPES, lambda name: reverse("download", args=[run_id, name]) + query)
    context["parts"] = part_downloads(edition)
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
        "has_no_value": edition.sheet.value(ref) is None,
    }
    if isinstance(link, Entered):
        context |= {"case": cards.case(link.card), "record_link": cards.record_link(link.card.ref)}
    if edition.document and isinstance(link, Derived):
        context["what_ifs"] = list(_levers_under(cards.figures, figure, request.path))
    elif edition.document and (figure.entry or figure.origin is Origin.STATED):
        label = "What if it were" if figure.entry in (None, ref) else f"What if {figure.entry} were"
        context["what_if"] = what_if_form(cards.figures, figure.entry or ref, request.path, label)
    return _at_these_values(request, "exports/chain.html", cards, fault, context)


def _levers_under(figures: Figures, figure: Figure, action: str) -> Iterator[SafeString]:
    sheet = figures.edition.original
    for entry in sheet.rests_on(figure.ref)[:MOST_LEVERS]:
        label = [element("span", entry.ref, class_="ref"), " ", element("bdi", sheet.spell(entry.statement))]
        yield what_if_form(figures, entry.ref, action, label)
    for ref in sheet.refs_of(Origin.STATED):
        if ref == figure.formula or (ref in figures.levers and ref in sheet.beneath(figure.ref)):
            yield what_if_form(figures, ref, action, f"The {figures.levers.get(ref, 'stated figure')}")


@page("GET")
def download(request: HttpRequest, actor: Actor, run_id: UUID, file_type: str) -> Later:
    part = request.GET.get("part", "")
    return partial(attachment, export(actor, edition_at(request, actor, run_id), file_type, part))


def _at_these_values(
    request: HttpRequest, template: str, cards: CardWriter, fault: str, context: dict[str, Any]
) -> HttpResponse:
    edition = cards.figures.edition
    outcomes = [(c, c.outcome(edition.sheet)) for c in edition.flipped()] if edition.changes else []
    context |= {
        "edition": edition,
        "run": edition.run,
        "document": edition.document,
        "figures": cards.figures,
        "words": cards.words,
        "flipped": [(check, outcome, cards.words[outcome]) for check, outcome in outcomes],
        "fault": fault,
    }
    return TemplateResponse(request, template, context)
