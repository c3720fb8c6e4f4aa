"""Filters for the templates. `figures|prose:text` prints scanned prose with its marks and links."""

import re
from typing import Any

from django import template
from django.utils.safestring import SafeString

from exports.html.elements import joined
from exports.html.figures import Figures, mark_element
from exports.printing import typeset
from exports.reruns import run_before
from prose.references import without_typed_marks
from prose.segments import Prose
from provenance.facts import fact_text
from runs.costs import dollars
from runs.formats import title_of

TRAILING_MARK = re.compile(r"([†‡§¶][A-Z]\d+)+$|=$")

register = template.Library()

register.filter("dollars", dollars)
register.filter("format_title", title_of)
register.filter("fact_text", fact_text)
register.filter("unmarked", without_typed_marks)
register.filter("run_before", run_before)
register.filter("marked", Figures.marked)
register.filter("has_moved", Figures.has_moved)


@register.filter
def link(figures: Figures, ref: str) -> SafeString:
    return figures.link(ref)


@register.filter
def prose(figures: Figures, text: Prose | dict[str, Any]) -> SafeString:
    return figures.prose(Prose.model_validate(text))


@register.filter
def quoted(figures: Figures, text: Prose | dict[str, Any]) -> SafeString:
    return figures.quoted(Prose.model_validate(text))


@register.filter
def spelled(figures: Figures, text: Prose) -> str:
    """For where there can be no link: inside another, or in the page's title."""
    return figures.sheet.spell(typeset(figures.sheet, text))


@register.filter
def as_argued(figures: Figures, ref: str) -> SafeString:
    return set_marks(figures.edition.original.marked(ref))


@register.filter
def set_marks(spelled: str) -> SafeString:
    """For a figure that is already text, with its mark on the end."""
    mark = TRAILING_MARK.search(spelled)
    return joined([spelled[: mark.start()], mark_element(mark[0])] if mark else spelled)


@register.filter
def duration(seconds: float) -> str:
    minutes, rest = divmod(round(seconds), 60)
    return f"{minutes} min {rest} s" if minutes else f"{rest} s"
