"""What a run's format adds to its pages."""

from collections.abc import Iterable

from django import template

from debates.colours import colour_of
from debates.seats import MEMBER
from runs.formats import format_of
from runs.models import Run

register = template.Library()


@register.filter
def colour(run: Run, seat: str) -> str:
    """A class. Members have no colour: they are not one of the voices."""
    return "" if seat == MEMBER else f"colour-{colour_of(run, seat)}"


@register.filter
def further_pages(run: Run) -> Iterable[tuple[str, str]]:
    return format_of(run.format).pages.items()
