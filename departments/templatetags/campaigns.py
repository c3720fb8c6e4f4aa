"""What a campaign adds to pages that every format shares."""

from uuid import UUID

from django import template

from departments.history import Piece, name_of
from departments.package import Standing
from departments.standing import standings_of
from runs.models import Run

register = template.Library()

register.simple_tag(standings_of)
register.filter("agent_name", name_of)


@register.filter
def of_run(standings: dict[UUID, Standing], run: Run) -> str:
    return standings.get(run.id, "")


@register.filter
def words_in(pieces: list[Piece]) -> int:
    return sum(len(text.split()) for _, text in pieces)


@register.filter
def trimmed(pieces: list[Piece]) -> list[Piece]:
    """Without the blank line that ends a paragraph."""
    *others, (op, text) = pieces
    return [*others, Piece(op, text.rstrip())]
