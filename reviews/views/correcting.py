"""Choosing a passage on the document, and correcting it."""

from uuid import UUID

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.template.response import TemplateResponse
from django.urls import reverse
from django.utils.safestring import SafeString

from accounts.actors import Actor
from accounts.errors import Refused
from accounts.views.door import READ, WRITE, form_page, page, posted, refusals_shown_on
from exports.editions import Edition, edition_of
from exports.html.elements import element
from exports.html.figures import Figures
from prose.segments import Prose
from reviews.correcting.actions import correct_passage, obstacle_to_correction, passages_of
from reviews.correcting.revisions import latest_number
from reviews.forms import CorrectionForm
from reviews.views.reading import reading_page
from runs.actions import run_for


class FiguresWithPencils(Figures):
    def __init__(self, edition: Edition) -> None:
        super().__init__(edition)
        self._address = reverse("passages", args=[edition.run.id])
        # By identity, since two passages may read alike.
        self._keys = {id(prose): key for prose, key in passages_of(edition).printed()}

    def after(self, prose: Prose) -> SafeString | None:
        if key := self._keys.get(id(prose)):
            return element("a", "Edit", href=f"{self._address}{key}/", class_="pencil", lang="en")
        return None


@page(*READ)
def passages(request: HttpRequest, actor: Actor, run_id: UUID) -> TemplateResponse:
    return reading_page(request, FiguresWithPencils(_correctable(actor, run_id)), choosing=True)


@page(*READ, *WRITE)
def passage(request: HttpRequest, actor: Actor, run_id: UUID, key: str) -> HttpResponse:
    run = run_for(actor, run_id, to="write")
    form = CorrectionForm(posted(request))
    if form.is_valid():
        with refusals_shown_on(form):
            made = correct_passage(actor, run_id, key, **form.cleaned_data)
            messages.success(request, f"Saved as revision {made.number}.")
            return redirect(reverse("passages", args=[run_id], fragment=key.rpartition("-")[0]))
    latest = latest_number(run)  # first, so that the passage shown is never older than this says
    edition = edition_of(actor, run_id)
    found = passages_of(edition).named(key)
    form.initial = {"text": found.text}
    context = {"run": run, "passage": found, "revision": latest, "figures": Figures(edition)}
    return form_page(request, "reviews/passage.html", form, **context)


def _correctable(actor: Actor, run_id: UUID) -> Edition:
    if why := obstacle_to_correction(run_for(actor, run_id, to="write")):
        raise Refused(why)
    return edition_of(actor, run_id)
