"""From an address to the edition that it shows: `?scenario=NAME`, or values such as `?A4=19&budget=280k`."""

from uuid import UUID

from django.http import HttpRequest

from accounts.actors import Actor
from accounts.errors import Refused
from exports.editions import Edition, edition_of, wording_of
from exports.html.cards import CardWriter
from exports.html.figures import Figures
from exports.scenarios import open_scenario


def edition_at(request: HttpRequest, actor: Actor, run_id: UUID) -> Edition:
    edition = edition_of(actor, run_id)
    if "scenario" in request.GET:
        return open_scenario(edition, request.GET["scenario"])
    return with_values(edition, {name: value for name, value in request.GET.dict().items() if name != "part"})


def nearest_edition(request: HttpRequest, actor: Actor, run_id: UUID) -> tuple[Edition, str]:
    """For a page, where one mistyped value should not lose the others: that edition, and what was wrong."""
    if "scenario" in request.GET:
        return edition_at(request, actor, run_id), ""
    edition, values = edition_of(actor, run_id), request.GET.dict()
    try:
        return with_values(edition, values), ""
    except Refused as refusal:
        others = dict(list(values.items())[1:])  # a form sends its own value first
        return with_values(edition, others), str(refusal)


def with_values(edition: Edition, values: dict[str, str]) -> Edition:
    """A box that is emptied, or set back to the value that was argued, asks for no change."""
    if not (typed := {name: value for name, value in values.items() if value.strip()}):
        return edition
    changed = edition.what_if(typed)
    moved = {ref: value for ref, value in changed.changes.items() if value != edition.original.value(ref)}
    return changed if len(moved) == len(typed) else edition.what_if(moved)


def card_writer(actor: Actor, edition: Edition) -> CardWriter:
    return CardWriter(
        Figures(edition), wording_of(edition).phrases, edition.findings, may_record=actor.may("write")
    )
