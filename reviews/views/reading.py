from typing import Any

from django.http import HttpRequest
from django.template.response import TemplateResponse

from exports.editions import wording_of
from exports.html.blocks import DocumentWriter
from exports.html.cards import CardWriter
from exports.html.figures import Figures
from prose.numerals import locale_for


def reading_page(request: HttpRequest, figures: Figures, **context: Any) -> TemplateResponse:
    """The whole document, without the tools for trying values."""
    edition = figures.edition
    cards = CardWriter(figures, wording_of(edition).phrases, edition.findings, may_record=False)
    context |= {
        "edition": edition,
        "run": edition.run,
        "document": edition.delivered,
        "figures": figures,
        "sections": DocumentWriter(cards).sections(),
        "direction": locale_for(edition.delivered.language).text_direction,
    }
    return TemplateResponse(request, "reviews/reading.html", context)
