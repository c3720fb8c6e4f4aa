"""Confirming a brief's fields beside the words that they came from."""

from collections.abc import Sequence
from itertools import pairwise
from typing import Any, NamedTuple
from uuid import UUID

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.urls import reverse

from accounts.actors import Actor
from accounts.errors import Refused
from accounts.views.door import READ, WRITE, form_page, page, posted, refusals_shown_on
from briefs.actions import brief_for
from briefs.extracted import Field
from briefs.extraction import confirm_fields, extraction_of, fields_of, start_extraction
from briefs.forms import FieldsForm
from briefs.uploads.actions import warnings_for
from runs.formats import USUAL_FORMAT, offered_format
from runs.spending.estimates import estimate_of


class Stretch(NamedTuple):
    start: int
    text: str
    fields: list[Field]  # those that quote it

    @property
    def is_disputed(self) -> bool:
        spans = (rival.span for field in self.fields if field.state == "conflict" for rival in field.rivals)
        return any(start <= self.start < end for start, end in spans)


@page(*READ, *WRITE)
def check(request: HttpRequest, actor: Actor, brief_id: UUID) -> HttpResponse:
    """Its query holds the format and options that were chosen, on their way to the brief's page."""
    brief = brief_for(actor, brief_id)
    version, chosen = brief.latest, offered_format(request.GET.get("format", USUAL_FORMAT))
    fields = fields_of(version)
    if request.method == "POST":
        actor.require("write")
    form = FieldsForm(posted(request), fields, version, chosen)
    if form.is_valid():
        with refusals_shown_on(form):
            settled = confirm_fields(actor, brief.id, form.answers(), based_on=form.cleaned_data["version"])
            messages.success(request, f"The fields are settled in version {settled.number}.")
            return redirect(f"{_onward(request, 'brief', brief.id)}#start")
    run = extraction_of(version)
    context = {
        "brief": brief,
        "run": run,
        "warnings": warnings_for(brief),
        "stretches": _highlighted(version.source, fields),
        "onward": _onward(request, "brief", brief.id),
        "extract": _onward(request, "extract-brief", brief.id),
    }
    return form_page(request, "briefs/check.html", form, **context, **({} if fields else _who_will_read()))


@page(*WRITE)
def extract(request: HttpRequest, actor: Actor, brief_id: UUID) -> HttpResponse:
    start_extraction(actor, brief_id)
    return redirect(_onward(request, "check-brief", brief_id))


def _onward(request: HttpRequest, name: str, brief_id: UUID) -> str:
    return f"{reverse(name, args=[brief_id])}?{request.GET.urlencode()}".removesuffix("?")


def _who_will_read() -> dict[str, Any]:
    try:
        return {"seen_by": estimate_of(USUAL_FORMAT).seen_by}
    except Refused as refusal:
        return {"cannot_start": refusal}


def _highlighted(text: str, fields: Sequence[Field]) -> list[Stretch]:
    """Cut wherever a quote starts or ends, since quotes may overlap."""
    edges = sorted({0, len(text), *(edge for f in fields for value in f.values for edge in value.span)})
    return [
        Stretch(a, text[a:b], [f for f in fields if any(v.span[0] <= a < v.span[1] for v in f.values)])
        for a, b in pairwise(edges)
    ]
