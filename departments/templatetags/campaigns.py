"""What a campaign adds to pages that every format shares."""

from uuid import UUID

from django import template

from departments.history import Piece, name_of
from departments.package import Standing
from departments.parts import NOT_APPROVED, PARTS, press_kit
from departments.standing import standings_of
from exports.files import TYPES
from runs.models import Run

ABOUT_WHOLE = "With its registers, for the agency."

register = template.Library()

register.simple_tag(standings_of)
register.filter("agent_name", name_of)


@register.simple_tag
def downloads(standing: Standing) -> list[dict[str, object]]:
    """The package and its parts, told from its standing alone so that no document has to be read."""
    documents = {name: file_type for name, file_type in TYPES.items() if not file_type.tells_of_run}
    offered: list[dict[str, object]] = [{"title": "Whole package", "about": ABOUT_WHOLE, "types": TYPES}]
    for part in PARTS:
        why_not = NOT_APPROVED.get(standing) if part.cut is press_kit else None
        offered.append({**vars(part), "part": part.name, "types": documents, "why_not": why_not})
    return offered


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
